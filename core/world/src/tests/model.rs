//! The store written the obvious way: a map of structs, recursion, and no cache.

use super::bits;
use crate::{Fit, Nodes, Space};
use perro_ids::{MaterialID, NodeID};
use perro_math::{BitMask, Transform2D, Transform3D};
use perro_nodes::{MeshInstance3D, NodeData, NodeType};
use std::collections::{BTreeMap, BTreeSet};

/// The type whose new nodes the reader hears of.
pub const SUBSCRIBED: NodeType = NodeType::MeshInstance3D;

pub struct Twin {
    pub kind: NodeType,
    pub name: &'static str,
    pub parent: NodeID,
    pub children: Vec<NodeID>,
    /// As [`Space::pack`] gives it.
    pub local: Transform3D,
    pub top_level: bool,
    pub layers: BitMask,
    pub tags: Vec<&'static str>,
    pub materials: Vec<MaterialID>,
}

impl Twin {
    pub fn is_in<S: Space>(&self) -> bool {
        self.kind.is_a(S::Node::TYPE)
    }
}

#[derive(Default)]
pub struct Model {
    pub twins: BTreeMap<NodeID, Twin>,
    /// The watched nodes, each with whether its world transform is watched too.
    pub watched: BTreeMap<NodeID, bool>,
    pub must_hear: BTreeSet<NodeID>,
    /// Nodes that an ancestor moved while only their own fields were watched.
    pub may_hear: BTreeSet<NodeID>,
}

impl Model {
    pub fn add(&mut self, id: NodeID, kind: NodeType) -> &mut Twin {
        assert!(!id.is_nil() && !self.twins.contains_key(&id));
        if kind == SUBSCRIBED {
            self.must_hear.insert(id);
        }
        let spatial = kind != NodeType::Node;
        self.twins.entry(id).or_insert(Twin {
            kind,
            name: "Node",
            parent: NodeID::nil(),
            children: Vec::new(),
            local: if kind.is_a(NodeType::Node2D) {
                Transform2D::IDENTITY.pack()
            } else {
                Transform3D::IDENTITY
            },
            top_level: false,
            layers: if spatial { BitMask::ALL } else { BitMask::NONE },
            tags: Vec::new(),
            materials: Vec::new(),
        })
    }

    pub fn twin(&mut self, id: NodeID) -> &mut Twin {
        self.twins.get_mut(&id).unwrap()
    }

    pub fn descendants(&self, id: NodeID) -> Vec<NodeID> {
        let Some(twin) = self.twins.get(&id) else {
            return Vec::new();
        };
        let below = twin
            .children
            .iter()
            .rev()
            .flat_map(|&child| self.descendants(child));
        std::iter::once(id).chain(below).collect()
    }

    pub fn anchor(&self, id: NodeID) -> Option<NodeID> {
        let twin = self.twins.get(&id)?;
        let parent = self.twins.get(&twin.parent)?;
        let both = |base| twin.kind.is_a(base) && parent.kind.is_a(base);
        let anchored = !twin.top_level && (both(NodeType::Node2D) || both(NodeType::Node3D));
        anchored.then_some(twin.parent)
    }

    fn frame<S: Space>(&self, id: NodeID) -> Option<S> {
        self.world(self.anchor(id)?)
    }

    pub fn world<S: Space>(&self, id: NodeID) -> Option<S> {
        let local = S::unpack(self.twins.get(&id).filter(|twin| twin.is_in::<S>())?.local);
        Some(
            self.frame(id)
                .map_or(local, |frame| S::compose(frame, local)),
        )
    }

    pub fn set_world<S: Space>(&mut self, id: NodeID, world: S) -> bool {
        let fits = self.twins.get(&id).is_some_and(Twin::is_in::<S>);
        if fits {
            let local = self
                .frame(id)
                .map_or(world, |frame| S::inverse_compose(frame, world));
            self.twin(id).local = local.pack();
            self.moved(id);
        }
        fits
    }

    pub fn relink(&mut self, parent: NodeID, child: NodeID) {
        let old = std::mem::replace(&mut self.twin(child).parent, parent);
        if let Some(old) = self.twins.get_mut(&old) {
            old.children.retain(|&other| other != child);
        }
        if let Some(new) = self.twins.get_mut(&parent) {
            new.children.push(child);
        }
    }

    pub fn reparent(&mut self, parent: NodeID, child: NodeID) -> bool {
        let alive = |id| self.twins.contains_key(&id);
        if !alive(child)
            || !(parent.is_nil() || alive(parent))
            || self.descendants(child).contains(&parent)
        {
            return false;
        }
        if self.twins[&child].parent != parent {
            let worlds = (
                self.world::<Transform2D>(child),
                self.world::<Transform3D>(child),
            );
            self.relink(parent, child);
            match worlds {
                (Some(world), _) => _ = self.set_world(child, world),
                (_, Some(world)) => _ = self.set_world(child, world),
                _ => self.edited(child),
            }
        }
        true
    }

    pub fn remove(&mut self, id: NodeID) -> bool {
        let alive = self.twins.contains_key(&id);
        if alive {
            self.relink(NodeID::nil(), id);
        }
        for id in self.descendants(id) {
            self.edited(id);
            self.twins.remove(&id);
        }
        alive
    }

    pub fn edited(&mut self, id: NodeID) {
        if self.watched.remove(&id).is_some() {
            self.must_hear.insert(id);
        }
    }

    pub fn moved(&mut self, id: NodeID) {
        self.edited(id);
        self.carry_children(id);
    }

    fn carry_children(&mut self, id: NodeID) {
        for child in self.twins[&id].children.clone() {
            if self.anchor(child).is_some() {
                match self.watched.get(&child) {
                    Some(true) => self.edited(child),
                    Some(false) => _ = self.may_hear.insert(child),
                    None => {}
                }
                self.carry_children(child);
            }
        }
    }

    /// Compares every node, and leaves the store's caches as they are.
    pub fn assert_matches(&self, nodes: &Nodes) {
        nodes.assert_consistent();
        assert_eq!(nodes.count(), self.twins.len());
        for (&id, twin) in &self.twins {
            assert_eq!(nodes.kind(id), Some(twin.kind));
            assert_eq!(nodes.name(id).unwrap(), twin.name);
            assert_eq!(nodes.parent(id), Some(twin.parent));
            assert_eq!(nodes.children(id).collect::<Vec<_>>(), twin.children);
            assert_eq!(nodes.anchor(id), self.anchor(id));
            assert_eq!(nodes.tags(id).unwrap(), twin.tags);
            self.assert_placed::<Transform2D>(nodes, id);
            self.assert_placed::<Transform3D>(nodes, id);
            let materials = nodes.with(id, |mesh: &MeshInstance3D| {
                let surfaces = mesh.surfaces.iter();
                surfaces
                    .filter_map(|surface| surface.material)
                    .collect::<Vec<_>>()
            });
            assert_eq!(materials.unwrap_or_default(), twin.materials);
        }
    }

    fn assert_placed<S: Space>(&self, nodes: &Nodes, id: NodeID) {
        let twin = &self.twins[&id];
        let local = nodes.read(id, Fit::Base, |node: &S::Node| bits(**node));
        assert_eq!(local, twin.is_in::<S>().then(|| bits(twin.local)));
        assert_eq!(
            nodes.peek_world::<S>(id).map(bits),
            self.world::<S>(id).map(bits)
        );
    }
}
