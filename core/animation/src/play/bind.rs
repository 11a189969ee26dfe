//! Finds the node, bone and asset behind each name. It runs when a clip, a binding or a skeleton changes.

use std::collections::BTreeMap;

use perro_assets::{Assets, Baked};
use perro_ids::{AssetKind, LoadAsset, NodeID};
use perro_nodes::{
    AnimationObjectBinding, AnimationPlayer, AnimationTree, NodeType, Skeleton2D, Skeleton3D,
};
use perro_world::Nodes;
use rustc_hash::FxHashMap;

use super::blend::Graph;
use super::fields::asset_value;
use super::playhead::Playhead;
use super::rig::{Cell, Entry, Feed, Rig, Sink, Slot};
use crate::bones::Stamp;
use crate::sample::neutral;
use crate::{ArchivedAction, ArchivedClip, ArchivedTarget, BlendTree, Clip, Property};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Selector<'a> {
    Node,
    Index(u32),
    Name(&'a str),
}

/// Tracks blend only if all this agrees.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Identity<'a> {
    slot_of_node: u32,
    pub(super) object: &'a str,
    pub(super) selector: Selector<'a>,
    pub(super) property: Property,
    relative: bool,
    lane: u32,
}

impl<'a> From<&'a ArchivedTarget> for Selector<'a> {
    fn from(target: &'a ArchivedTarget) -> Self {
        match target {
            ArchivedTarget::Node => Self::Node,
            ArchivedTarget::BoneIndex(index) => Self::Index(index.to_native()),
            ArchivedTarget::BoneName(name) => Self::Name(name),
        }
    }
}

impl std::fmt::Display for Selector<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Node => Ok(()),
            Self::Index(index) => index.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

pub(super) fn bound(bindings: &[AnimationObjectBinding], object: &str) -> NodeID {
    let binding = bindings.iter().find(|binding| binding.object == object);
    binding.map_or(NodeID::nil(), |binding| binding.node)
}

/// Where a line of a clip is, or else which clip it is.
pub(super) fn place(clip: &ArchivedClip, line: Option<&rkyv::rend::u32_le>) -> String {
    match line {
        Some(line) => format!("{}:{line}", clip.origin.file),
        None => format!("the clip `{}`", clip.name),
    }
}

impl Slot {
    fn bind(&mut self, entry: Entry<'_>, assets: &Assets) {
        if self.id != entry.clip {
            *self = Self::default();
            (self.id, self.clip) = (entry.clip, assets.get::<Clip>(entry.clip));
            if let Some(clip) = self.clip.clone() {
                self.playhead = Playhead::new(clip.last_frame.to_native(), clip.smooth);
                self.request(&clip, assets);
            }
        }
        self.bindings = entry.bindings.into();
        let objects = self.clip.iter().flat_map(|clip| clip.objects.iter());
        self.objects = objects.map(|it| bound(entry.bindings, &it.name)).collect();
    }

    /// Returns whether the clip is another now.
    fn follow_assets(&mut self, assets: &Assets) -> bool {
        let is_new = |new: &Baked<Clip>| !self.clip.as_ref().is_some_and(|old| old.is(new));
        let Some(clip) = assets.get::<Clip>(self.id).filter(is_new) else {
            return false;
        };
        let frame = self.playhead.position();
        self.playhead = Playhead::new(clip.last_frame.to_native(), clip.smooth);
        self.playhead.seek(frame);
        self.request(&clip, assets);
        (self.clip, self.time) = (Some(clip), None);
        true
    }

    /// A model's clip finds each object that has no binding by its name, under the player's parent.
    fn bind_by_name(&mut self, nodes: &Nodes, player: NodeID) {
        let clip = self.clip.as_deref().filter(|it| it.smooth);
        let Some((clip, parent)) = clip.zip(nodes.parent(player)) else {
            return;
        };
        let names = clip.objects.iter().map(|it| it.name.as_str());
        let mut open: FxHashMap<_, _> = names.zip(&mut self.objects).collect();
        for binding in self.bindings.iter() {
            open.remove(&*binding.object);
        }
        let mut candidates = nodes.descendants(parent).skip(1);
        while !open.is_empty()
            && let Some(id) = candidates.next()
        {
            if let Some(object) = nodes.name(id).and_then(|name| open.remove(&**name)) {
                *object = id;
            }
        }
    }

    fn request(&mut self, clip: &ArchivedClip, assets: &Assets) {
        self.assets.resize(clip.paths.len(), asset_value(0));
        for track in clip.tracks.iter() {
            let kind = match Property::from(&track.channel.property) {
                Property::Texture => AssetKind::Texture,
                Property::Mesh => AssetKind::Mesh,
                Property::Material => AssetKind::Material,
                _ => continue,
            };
            let values = &clip.values[track.first_value.to_native() as usize..];
            for path in &values[..track.keys().len() * track.stride()] {
                let path = path.to_native() as usize;
                self.assets[path] = asset_value(assets.load(kind, &clip.paths[path]));
            }
        }
    }
}

/// The bone that a track moves, if it moves one. An error says why the track cannot play.
fn locate(
    nodes: &Nodes,
    id: NodeID,
    kind: NodeType,
    it: &Identity<'_>,
) -> Result<Option<u32>, String> {
    let (object, selector, found) = (it.object, it.selector, kind.name());
    macro_rules! bone {
        ($Skeleton:ty) => {
            nodes.with(id, |skeleton: &$Skeleton| match selector {
                Selector::Name(name) => skeleton.bone_index(name).map(|index| index as u32),
                Selector::Index(index) if (index as usize) < skeleton.bones.len() => Some(index),
                _ => None,
            })
        };
    }
    let bone = match selector {
        Selector::Node if it.property.fits(kind) => return Ok(None),
        Selector::Node => {
            let key = it.property.key();
            return Err(format!(
                "`{object}` is bound to a `{found}`, which this `{key}` does not fit"
            ));
        }
        _ if it.property < Property::Position3D => bone!(Skeleton2D),
        _ => bone!(Skeleton3D),
    };
    match bone {
        None => Err(format!(
            "`{object}` is bound to a `{found}`, which has no such bones"
        )),
        Some(None) => Err(format!(
            "the skeleton of `{object}` has no bone `{selector}`"
        )),
        Some(bone) => Ok(bone),
    }
}

impl Rig {
    pub(super) fn follow_assets(
        &mut self,
        nodes: &Nodes,
        assets: &Assets,
        warnings: &mut Vec<String>,
    ) {
        let is_new =
            |new: Baked<BlendTree>| !self.graph.as_ref().is_some_and(|old| old.tree.is(&new));
        let mut is_stale = assets.get::<BlendTree>(self.tree).is_some_and(is_new);
        if is_stale {
            self.tree = Default::default();
        }
        for slot in &mut self.slots {
            is_stale |= slot.follow_assets(assets);
        }
        if is_stale {
            self.bind(nodes, assets, warnings);
        }
    }

    pub(super) fn bind(&mut self, nodes: &Nodes, assets: &Assets, warnings: &mut Vec<String>) {
        let id = self.id;
        nodes.with(id, |player: &AnimationPlayer| {
            let is_new = self
                .slots
                .first()
                .is_some_and(|it| it.id != player.animation);
            if is_new && player.fade_seconds > 0.0 {
                self.begin_fade(player.fade_seconds);
            } else if is_new {
                (self.fade.0, self.due) = (0.0, true);
            }
            self.slots.resize_with(1, Slot::default);
            self.slots[0].bind(Entry::of_player(player), assets);
        });
        nodes.with(id, |tree: &AnimationTree| {
            if std::mem::replace(&mut self.tree, tree.tree) != tree.tree {
                self.graph = assets
                    .get::<BlendTree>(tree.tree)
                    .map(|it| Box::new(Graph::new(it)));
                let count = self
                    .graph
                    .as_ref()
                    .map_or(0, |graph| graph.tree.slots.len());
                self.slots = (0..count).map(|_| Slot::default()).collect();
            }
            for (index, slot) in self.slots.iter_mut().enumerate() {
                slot.bind(Entry::of_tree(tree, index), assets);
            }
        });
        for slot in &mut self.slots {
            slot.bind_by_name(nodes, id);
        }
        let owner = nodes.name(id).map_or("", |name| name);
        self.make_cells(nodes, &mut |message, place| {
            warnings.push(format!(
                "`{owner}` cannot play all of its animation: {message}\n --> {place}"
            ));
        });
        self.due = true;
    }

    fn make_cells(&mut self, nodes: &Nodes, warn: &mut dyn FnMut(String, String)) {
        let mut found = BTreeMap::<_, (NodeID, Option<u32>, Vec<Feed>)>::new();
        let mut skeletons = BTreeMap::new();
        for (slot, own) in (0..).zip(&self.slots) {
            let Some(clip) = own.clip.as_deref() else {
                continue;
            };
            let mut is_used = vec![false; clip.objects.len()];
            for (track, keys) in (0..).zip(clip.tracks.iter()) {
                let (channel, object) = (&keys.channel, keys.channel.object.to_native() as usize);
                let (node, property) = (own.objects[object], Property::from(&channel.property));
                is_used[object] = true;
                let Some(kind) = nodes.kind(node) else {
                    continue;
                };
                let identity = Identity {
                    slot_of_node: node.index(),
                    object: &clip.objects[object].name,
                    selector: (&channel.target).into(),
                    property,
                    relative: channel.relative && property.is_transform(),
                    lane: 0,
                };
                if identity.selector != Selector::Node {
                    skeletons.insert(node.index(), (node, Stamp::of(nodes, node)));
                }
                let lanes = property.width().map_or(keys.width.to_native(), |_| 1);
                match locate(nodes, node, kind, &identity) {
                    Err(cause) => warn(cause, place(clip, clip.origin.tracks.get(track as usize))),
                    Ok(bone) => (0..lanes).for_each(|lane| {
                        let entry = found.entry(Identity { lane, ..identity });
                        entry
                            .or_insert((node, bone, Vec::new()))
                            .2
                            .push(Feed { slot, track });
                    }),
                }
            }
            for event in clip.events.iter() {
                if let ArchivedAction::Call(object) | ArchivedAction::Set(object) = event.action {
                    is_used[object.to_native() as usize] = true;
                }
            }
            for object in (0..is_used.len()).filter(|&it| is_used[it] && own.objects[it].is_nil()) {
                let message = format!("no node is bound to `{}`", clip.objects[object].name);
                warn(message, place(clip, clip.origin.objects.get(object)));
            }
        }
        self.skeletons = skeletons.into_values().collect();
        if let Some(graph) = &mut self.graph {
            graph.mask(found.keys());
            graph.review(&self.slots, warn);
        }

        self.offsets.retain(|offset| nodes.contains(offset.0));
        let keys = self.offsets.iter().map(|offset| (offset.0, offset.1));
        let mut offsets: FxHashMap<_, _> = keys.zip(0..).collect();
        let (mut group, mut before) = (0, None);
        self.cells.clear();
        self.feeds.clear();
        for (identity, (node, bone, feeds)) in found {
            let Identity {
                property, relative, ..
            } = identity;
            let part = Some((node, identity.object, identity.selector));
            group += u32::from(std::mem::replace(&mut before, part) != part);
            let sink = match bone {
                Some(index) => Sink::Bone {
                    index,
                    group,
                    relative,
                },
                None if property == Property::MorphWeights => Sink::Morph(identity.lane),
                None if relative => {
                    Sink::Offset(*offsets.entry((node, property)).or_insert_with(|| {
                        self.offsets.push((node, property, neutral(property)));
                        self.offsets.len() as u32 - 1
                    }))
                }
                None => Sink::Field,
            };
            let first = self.feeds.len() as u32;
            self.feeds.extend(feeds);
            self.cells.push(Cell {
                node,
                property,
                sink,
                feeds: first..self.feeds.len() as u32,
                value: None,
            });
        }
    }
}
