//! What nodes inherit from their ancestors: visibility, tint, their sub-view and their body.
//!
//! What a parent passes on is cached only while that of its own parent is, so forgetting a subtree
//! stops at the first parent that is not.

use perro_ids::NodeID;
use perro_math::{BitMask, Color, Transform3D};
use perro_nodes::{Look, NodeData, NodeType};
use perro_world::{Nodes, Reader, Space};
use rustc_hash::FxHashMap;

/// How a node appears, all its ancestors considered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// Whether it and all its ancestors are visible.
    pub visible: bool,
    /// The product of its tints and theirs.
    pub tint: [f32; 4],
    /// Its own `render_layers`.
    pub layers: BitMask,
    /// Its own `z_index`.
    pub z_index: i32,
    /// The sub-view in whose world it is, or nil for the main world.
    pub world: NodeID,
    /// The nearest body that moves it, which may be the node itself.
    body: NodeID,
}

/// What a parent passes to its children.
#[derive(Clone, Copy, PartialEq)]
struct Passed {
    visible: bool,
    tint: [f32; 4],
    world: NodeID,
    body: NodeID,
}

const ROOT: Passed = Passed {
    visible: true,
    tint: [1.0; 4],
    world: NodeID::nil(),
    body: NodeID::nil(),
};

/// The cache of what parents pass on.
#[derive(Default)]
pub struct Lineage {
    /// By slot: the node that the entry is for, and that node's parent.
    passed: Vec<Option<(NodeID, NodeID, Passed)>>,
    /// For a body between two fixed steps: its packed world transform, and where it is drawn.
    shifts: FxHashMap<NodeID, (Transform3D, Transform3D)>,
    changed: Vec<NodeID>,
    stack: Vec<NodeID>,
}

fn times(tint: [f32; 4], first: Color, second: Color) -> [f32; 4] {
    if first == Color::WHITE && second == Color::WHITE {
        return tint;
    }
    let (first, second) = (first.to_rgba(), second.to_rgba());
    std::array::from_fn(|channel| tint[channel] * first[channel] * second[channel])
}

impl Passed {
    #[inline]
    fn body_of(&self, id: NodeID, kind: NodeType, is_anchored: bool) -> NodeID {
        use NodeType::*;
        match kind {
            RigidBody2D | RigidBody3D | CharacterBody2D | CharacterBody3D => id,
            _ if is_anchored => self.body,
            _ => NodeID::nil(),
        }
    }

    fn through(&self, nodes: &Nodes, id: NodeID, kind: NodeType, look: Look) -> Self {
        if matches!(
            kind,
            NodeType::SubView2D | NodeType::SubView3D | NodeType::UiSubView
        ) {
            return Self { world: id, ..ROOT };
        }
        Self {
            visible: self.visible && look.visible,
            tint: times(
                self.tint,
                look.modulate.modulate,
                look.modulate.children_modulate,
            ),
            world: self.world,
            body: self.body_of(id, kind, nodes.anchor(id).is_some()),
        }
    }
}

impl Lineage {
    /// Takes in what changed. Call it once a frame, before anything reads.
    pub fn update(&mut self, nodes: &mut Nodes) {
        let mut changed = std::mem::take(&mut self.changed);
        nodes.take_changes(Reader::Lineage, &mut changed);
        for &id in &changed {
            let Some(&(_, parent, old)) = self.entry(id) else {
                continue;
            };
            let is_same = nodes.parent(id) == Some(parent) && self.derive(nodes, id) == Some(old);
            if is_same {
                nodes.watch(Reader::Lineage, id);
            } else {
                self.forget(nodes, id);
            }
        }
        self.changed = changed;
    }

    /// Draws `body`, and all that it moves, as if it were at `drawn` and not at `now`. This holds
    /// until [`Self::clear_shifts`], for nodes that have moved since they were last at rest.
    pub fn shift<S: Space>(&mut self, body: NodeID, now: S, drawn: S) {
        self.shifts.insert(body, (now.pack(), drawn.pack()));
    }

    /// Draws every body where it is.
    pub fn clear_shifts(&mut self) {
        self.shifts.clear();
    }

    /// How a node appears, if it exists.
    pub fn seen(&mut self, nodes: &mut Nodes, id: NodeID) -> Option<Seen> {
        self.learn(nodes, nodes.parent(id)?);
        self.peek(nodes, id, nodes.kind(id)?)
    }

    /// Where a node of the space `S` is drawn. `seen` is that node's.
    #[inline]
    pub fn place<S: Space>(&self, nodes: &Nodes, id: NodeID, seen: &Seen) -> Option<S> {
        let world = nodes.peek_world::<S>(id)?;
        Some(self.shift_of(seen).map_or(world, |&(now, drawn)| {
            S::compose(S::unpack(drawn), S::inverse_compose(S::unpack(now), world))
        }))
    }

    /// Shows `visit` each node of exactly the type `T`, by slot, with where it is drawn: the
    /// identity if it is not of the space `S`.
    pub fn each<T: NodeData, S: Space>(
        &mut self,
        nodes: &mut Nodes,
        mut visit: impl FnMut(NodeID, &T, Seen, S),
    ) {
        let mut ids = std::mem::take(&mut self.changed);
        ids.clear();
        ids.extend(nodes.of_type(T::TYPE));
        for &id in &ids {
            if let Some(seen) = self.seen(nodes, id) {
                let place = self.place(nodes, id, &seen).unwrap_or(S::IDENTITY);
                nodes.with(id, |node| visit(id, node, seen, place));
            }
        }
        self.changed = ids;
    }

    #[inline]
    pub(crate) fn shift_of(&self, seen: &Seen) -> Option<&(Transform3D, Transform3D)> {
        self.shifts
            .get(Some(&seen.body).filter(|body| !body.is_nil())?)
    }

    /// [`Self::seen`], unless what the node's parent passes on is not cached.
    #[inline]
    pub(crate) fn peek(&self, nodes: &Nodes, id: NodeID, kind: NodeType) -> Option<Seen> {
        let (look, above) = (nodes.look(id)?, self.passed(nodes.parent(id)?)?);
        Some(Seen {
            visible: above.visible && look.visible,
            tint: times(
                above.tint,
                look.modulate.modulate,
                look.modulate.self_modulate,
            ),
            layers: look.render_layers,
            z_index: look.z_index,
            world: above.world,
            body: above.body_of(id, kind, nodes.anchor(id).is_some()),
        })
    }

    #[inline]
    fn entry(&self, id: NodeID) -> Option<&(NodeID, NodeID, Passed)> {
        let entry = self.passed.get(id.index() as usize)?.as_ref();
        entry.filter(|(owner, ..)| *owner == id)
    }

    #[inline]
    fn passed(&self, parent: NodeID) -> Option<&Passed> {
        if parent.is_nil() {
            return Some(&ROOT);
        }
        self.entry(parent).map(|(.., passed)| passed)
    }

    fn derive(&self, nodes: &Nodes, id: NodeID) -> Option<Passed> {
        let above = self.passed(nodes.parent(id)?)?;
        Some(above.through(nodes, id, nodes.kind(id)?, nodes.look(id)?))
    }

    /// Caches what `parent` and its ancestors pass on.
    fn learn(&mut self, nodes: &mut Nodes, mut parent: NodeID) {
        while self.passed(parent).is_none() {
            self.stack.push(parent);
            parent = nodes.parent(parent).unwrap_or_default();
        }
        while let Some(id) = self.stack.pop() {
            let slot = id.index() as usize;
            if slot >= self.passed.len() {
                self.passed.resize(slot + 1, None);
            }
            self.passed[slot] = self.derive(nodes, id).map(|passed| (id, parent, passed));
            nodes.watch(Reader::Lineage, id);
            parent = id;
        }
    }

    /// Drops what `top` and the parents under it pass on, and wakes the nodes that took it.
    fn forget(&mut self, nodes: &mut Nodes, top: NodeID) {
        self.passed[top.index() as usize] = None;
        self.stack.extend(nodes.children(top));
        while let Some(id) = self.stack.pop() {
            nodes.notify(Reader::Drawing2D, id);
            nodes.notify(Reader::Drawing3D, id);
            if self.entry(id).is_some() {
                self.passed[id.index() as usize] = None;
                self.stack.extend(nodes.children(id));
            }
        }
    }
}
