//! One player or tree at work. A player is a tree with one slot and no nodes.

use std::ops::Range;
use std::sync::Arc;

use perro_assets::{Assets, Baked};
use perro_ids::{AnimationID, AnimationTreeID, NodeID};
use perro_nodes::{AnimationObjectBinding, AnimationPlaybackType, AnimationPlayer, AnimationTree};
use perro_world::Nodes;
use smallvec::SmallVec;

use super::blend::Graph;
use super::playhead::Playhead;
use crate::bones::Stamp;
use crate::sample::{Numbers, sample};
use crate::{ArchivedBlendTree, BlendTree, Clip, Property};

pub(super) type Borrowed = Vec<(NodeID, Vec<perro_nodes::Bone3D>)>;

/// How many clips can be fading out of one player. With one more, the lowest ends at once.
const MOST_FADES: usize = 8;

#[derive(Default)]
pub(super) struct Rig {
    pub(super) id: NodeID,
    /// Whether the world is paused for it.
    pub(super) held: bool,
    /// Whether it must be bound before it can step.
    pub(super) stale: bool,
    /// Whether the cells have yet to be written.
    pub(super) due: bool,
    /// Whether the node has yet to hear where its playheads are.
    pub(super) moved: bool,
    pub(super) tree: AnimationTreeID,
    pub(super) graph: Option<Box<Graph>>,
    pub(super) slots: SmallVec<[Slot; 1]>,
    /// Those of one node are together, and within those the cells of one bone.
    pub(super) cells: Vec<Cell>,
    pub(super) feeds: Vec<Feed>,
    /// The offset that each node's transform was last given. It outlives a change of clip.
    pub(super) offsets: Vec<(NodeID, Property, Numbers)>,
    /// The skeletons in which bones were looked up.
    pub(super) skeletons: Vec<(NodeID, Option<Stamp>)>,
    /// The events that were reached, each with its slot.
    pub(super) fired: Vec<(usize, usize)>,
    /// How much of what lies beneath still shows through its clip, from 1 to 0; and by how much a second that falls.
    pub(super) fade: (f32, f32),
    /// The clips that a player is fading from, the lowest first. Each is a rig with none of its own.
    pub(super) beneath: Vec<Rig>,
    /// The bones that it poses beside other rigs in this frame, and whether it has nothing else to write.
    pub(super) borrowed: Borrowed,
    pub(super) poses_only: bool,
}

#[derive(Default)]
pub(super) struct Slot {
    pub(super) id: AnimationID,
    pub(super) clip: Option<Baked<Clip>>,
    pub(super) bindings: Arc<[AnimationObjectBinding]>,
    /// The node of each of the clip's objects.
    pub(super) objects: Vec<NodeID>,
    /// The ID of each of the clip's paths, as a value.
    pub(super) assets: Vec<Numbers>,
    pub(super) playhead: Playhead,
    /// The frame that the node has been told of.
    pub(super) frame: u32,
    /// The time that was last sampled, in the clip's unit.
    pub(super) time: Option<f32>,
    pub(super) sought: bool,
    /// The speed and the mode that it last had, and keeps while it fades out.
    pace: (f32, AnimationPlaybackType),
}

/// One value of one node.
pub(super) struct Cell {
    pub(super) node: NodeID,
    pub(super) property: Property,
    pub(super) sink: Sink,
    /// Its place in [`Rig::feeds`].
    pub(super) feeds: Range<u32>,
    /// `None` if the blend left it out.
    pub(super) value: Option<Numbers>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sink {
    Field,
    /// An index in [`Rig::offsets`].
    Offset(u32),
    /// The weight of this morph target.
    Morph(u32),
    /// The cells of one `group` pose the bone together.
    Bone {
        index: u32,
        group: u32,
        relative: bool,
    },
}

/// A track that gives a cell a value.
#[derive(Clone, Copy)]
pub(super) struct Feed {
    pub(super) slot: u32,
    pub(super) track: u32,
}

/// What a node says about one of its clips.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry<'a> {
    pub(super) clip: AnimationID,
    pub(super) bindings: &'a [AnimationObjectBinding],
    speed: f32,
    paused: bool,
    mode: AnimationPlaybackType,
}

impl<'a> Entry<'a> {
    pub(super) fn of_player(player: &'a AnimationPlayer) -> Self {
        Self {
            clip: player.animation,
            bindings: &player.bindings,
            speed: player.speed,
            paused: player.paused,
            mode: player.playback_type,
        }
    }

    pub(super) fn of_tree(tree: &'a AnimationTree, slot: usize) -> Self {
        let entry = tree.animations.get(slot).map(|entry| Self {
            clip: entry.animation,
            bindings: &entry.bindings,
            speed: tree.speed * entry.speed,
            paused: tree.paused || entry.paused,
            mode: entry.playback_type,
        });
        entry.unwrap_or_default()
    }
}

impl Slot {
    fn is_bound(&self, entry: Entry<'_>) -> bool {
        self.id == entry.clip && *self.bindings == *entry.bindings
    }

    pub(super) fn seek(&mut self, frame: f32) {
        self.playhead.seek(frame);
        self.sought = true;
    }

    /// Moves on, notes the events on the way, and returns whether the pose has changed.
    fn advance(
        &mut self,
        entry: Entry<'_>,
        delta: Option<f32>,
        mut fire: impl FnMut(usize),
    ) -> bool {
        let sought = std::mem::take(&mut self.sought);
        let Some(clip) = self.clip.as_deref() else {
            return false;
        };
        let (fps, delta) = (clip.fps.to_native(), delta.filter(|_| !entry.paused));
        self.pace = (entry.speed, entry.mode);
        self.playhead.set_mode(entry.mode);
        let stops = (self.playhead).advance(delta.map_or(0.0, |delta| delta * fps * entry.speed));
        let position = self.playhead.position();
        self.frame = position as u32;
        let time = if clip.smooth {
            position / fps
        } else {
            self.frame as f32
        };
        let changed = self.time.replace(time) != Some(time) || sought && delta.is_none();

        let events = &clip.events;
        let mut visit = |first: u32, last: u32| {
            let before = |frame| events.partition_point(|event| event.frame < frame);
            let (low, mut end) = (
                before(first.min(last)),
                before(first.max(last).saturating_add(1)),
            );
            while first > last && end > low {
                let start = before(events[end - 1].frame.to_native());
                (start..end).for_each(&mut fire);
                end = start;
            }
            (low..end).for_each(&mut fire);
        };
        if events.is_empty() {
        } else if stops.0 != stops.1 {
            self.playhead.travel(stops, visit);
        } else if changed {
            visit(self.frame, self.frame);
        }
        changed
    }

    pub(super) fn value(&self, cell: &Cell, feed: Feed) -> Option<Numbers> {
        let clip = self.clip.as_deref()?;
        let lane = match cell.sink {
            Sink::Morph(target) => target as usize,
            _ => 0,
        };
        let value = sample(clip, &clip.tracks[feed.track as usize], lane, self.time?);
        match cell.property.asset() {
            Some(_) => self.assets.get(value[0] as usize).copied(),
            None => Some(value),
        }
    }
}

impl Rig {
    pub(super) fn new(id: NodeID) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    /// Advances and samples. False, with nothing done, if the node has changed since it was bound.
    pub(super) fn step(&mut self, nodes: &Nodes, delta: f32) -> bool {
        let (id, delta) = (self.id, (!self.held).then_some(delta));
        let same_bones = (self.skeletons.iter()).all(|&(id, stamp)| Stamp::of(nodes, id) == stamp);
        let stepped = same_bones
            && (nodes.with(id, |player| self.step_player(player, delta)))
                .or_else(|| nodes.with(id, |tree| self.step_tree(tree, delta)))
                .unwrap_or(true);
        if stepped && self.due {
            self.fill_cells();
        }
        stepped
    }

    fn fill_cells(&mut self) {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let feeds = &self.feeds[cell.feeds.start as usize..cell.feeds.end as usize];
            cell.value = match &mut self.graph {
                Some(graph) => graph.value(index, cell, feeds, &self.slots),
                None => feeds
                    .last()
                    .and_then(|&feed| self.slots[0].value(cell, feed)),
            };
        }
    }

    /// Lets the clips beneath play on, without their events, and fade.
    fn step_beneath(&mut self, delta: Option<f32>) {
        let fall =
            |(left, rate): &mut (f32, f32)| *left = (*left - *rate * delta.unwrap_or(0.0)).max(0.0);
        fall(&mut self.fade);
        for old in &mut self.beneath {
            let (speed, mode) = old.slots[0].pace;
            old.slots[0].advance(
                Entry {
                    speed,
                    mode,
                    ..Entry::default()
                },
                delta,
                drop,
            );
            old.fill_cells();
            fall(&mut old.fade);
        }
        self.due |= delta.is_some();
    }

    /// Puts the clip that it has beneath the one that it is about to get.
    pub(super) fn begin_fade(&mut self, seconds: f32) {
        let mut old = std::mem::replace(self, Self::new(self.id));
        // An offset that the old clip does not move is one that it was left with, and stays.
        let is_moved = |index| {
            old.cells
                .iter()
                .any(|cell| cell.sink == Sink::Offset(index))
        };
        self.offsets = (0..)
            .zip(&old.offsets)
            .filter(|it| !is_moved(it.0))
            .map(|it| *it.1)
            .collect();
        (self.held, self.fade) = (old.held, (1.0, seconds.recip().min(f32::MAX)));
        self.beneath = std::mem::take(&mut old.beneath);
        self.beneath.push(old);
        if self.beneath.len() > MOST_FADES {
            self.beneath[1].fade.0 = 0.0;
        }
    }

    fn step_player(&mut self, player: &AnimationPlayer, delta: Option<f32>) -> bool {
        let entry = Entry::of_player(player);
        let Some(slot) = self.slots.first_mut().filter(|slot| slot.is_bound(entry)) else {
            return false;
        };
        if slot.clip.is_some() {
            if player.sought || player.current_frame != slot.frame {
                slot.seek(player.current_frame as f32);
            }
            self.due |= slot.advance(entry, delta, |event| self.fired.push((0, event)));
            self.moved = player.sought || player.current_frame != slot.frame;
        }
        if self.fade.0 > 0.0 {
            self.step_beneath(delta.filter(|_| !entry.paused));
        }
        true
    }

    fn step_tree(&mut self, tree: &AnimationTree, delta: Option<f32>) -> bool {
        let is_bound = |(index, slot): (_, &Slot)| slot.is_bound(Entry::of_tree(tree, index));
        if self.tree != tree.tree || !self.slots.iter().enumerate().all(is_bound) {
            return false;
        }
        let Some(graph) = &mut self.graph else {
            return true;
        };
        self.due |= graph.weigh(&tree.weights);
        self.moved |= !tree.seeks.is_empty() || tree.slots.len() != self.slots.len();
        for (name, seconds) in &tree.seeks {
            for index in graph.slots_under(name) {
                let slot = &mut self.slots[index];
                let fps = slot.clip.as_ref().map_or(0.0, |clip| clip.fps.to_native());
                let frame = tree.slots.get(index).map_or(0.0, |slot| slot.1 as f32);
                slot.seek(seconds.map_or(frame, |seconds| seconds * fps));
            }
        }
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let fire = |event| self.fired.push((index, event));
            self.due |= slot.advance(Entry::of_tree(tree, index), delta, fire);
        }
        self.moved |= self.due;
        true
    }
}

/// Gives a tree node the slot names of its file, so that scripts can use them. Returns that file.
pub fn name_slots(node: &mut AnimationTree, assets: &Assets) -> Option<Baked<BlendTree>> {
    let tree = assets.get::<BlendTree>(node.tree)?;
    copy_names(node, &tree);
    Some(tree)
}

pub(super) fn copy_names(node: &mut AnimationTree, tree: &ArchivedBlendTree) {
    let names = tree.slots.iter().map(|slot| slot.name.as_str());
    if !names.clone().eq(node.slots.iter().map(|slot| &*slot.0)) {
        node.slots = names.map(|name| (name.to_owned().into(), 0)).collect();
    }
}
