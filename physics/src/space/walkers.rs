//! What is remembered of each character body between its moves.

use perro_ids::NodeID;
use rustc_hash::FxHashMap;

use super::character::Footing;

#[derive(Default)]
struct Walker {
    fall_speed: f32,
    footing: Option<Footing>,
    /// What it has hit since the last step.
    hit: Vec<NodeID>,
    /// What it had hit by the last step before which it moved.
    hit_before: Vec<NodeID>,
    has_moved: bool,
}

#[derive(Default)]
pub struct Walkers {
    by_node: FxHashMap<NodeID, Walker>,
    moved: Vec<NodeID>,
}

impl Walkers {
    pub fn forget(&mut self, id: NodeID) {
        self.by_node.remove(&id);
    }

    pub fn footing(&self, id: NodeID) -> Option<Footing> {
        self.by_node.get(&id)?.footing
    }

    pub fn rides(&self, id: NodeID, floor: NodeID) -> bool {
        self.footing(id).is_some_and(|it| it.floor == floor)
    }

    pub fn set_footing(&mut self, id: NodeID, footing: Option<Footing>) {
        self.by_node.entry(id).or_default().footing = footing;
    }

    pub fn fall_speed(&self, id: NodeID) -> f32 {
        self.by_node.get(&id).map_or(0.0, |it| it.fall_speed)
    }

    pub fn set_fall_speed(&mut self, id: NodeID, speed: f32) {
        self.by_node.entry(id).or_default().fall_speed = speed;
    }

    /// Notes that a character has moved, and what it has `met` on its way.
    pub fn note_move(&mut self, id: NodeID, met: impl Iterator<Item = NodeID>) {
        let walker = self.by_node.entry(id).or_default();
        if !std::mem::replace(&mut walker.has_moved, true) {
            self.moved.push(id);
        }
        for other in met {
            if !walker.hit.contains(&other) {
                walker.hit.push(other);
            }
        }
    }

    #[inline]
    pub fn have_moved(&self) -> bool {
        !self.moved.is_empty()
    }

    /// Tells `met` of each character and body that it has newly run into.
    pub fn new_touches(&mut self, mut met: impl FnMut(NodeID, NodeID)) {
        for id in self.moved.drain(..) {
            if let Some(walker) = self.by_node.get_mut(&id) {
                let new = walker
                    .hit
                    .iter()
                    .filter(|it| !walker.hit_before.contains(it));
                new.for_each(|&other| met(id, other));
                std::mem::swap(&mut walker.hit, &mut walker.hit_before);
                walker.hit.clear();
                walker.has_moved = false;
            }
        }
    }
}
