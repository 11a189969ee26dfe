//! Brings the stale world transforms of all parents up to date, in parallel.
//!
//! Leaves are left alone: once its parent is cached, a leaf is one compose away, and most leaves
//! are never asked.

use crate::Nodes;
use crate::changes::WORLD;
use crate::columns::Slot;
use crate::space::{Dimension, Space};
use perro_jobs::Pacer;
use perro_math::Transform2D;

/// Few tops are split into their children until there are this many to share among the threads.
const ENOUGH_TOPS: usize = 128;
/// How many levels that splitting may go down.
const SPLIT_LEVELS: usize = 8;

/// Buffers that are kept from one settling to the next.
#[derive(Default)]
pub(crate) struct Settling {
    tops: Vec<Slot>,
    below: Vec<Slot>,
    pacer: Pacer,
}

impl Nodes {
    /// Makes every [`peek_world`](Self::peek_world) cost one compose at most, until the next edit.
    pub fn settle(&mut self) {
        if std::mem::replace(&mut self.settled, true) {
            return;
        }
        let mut settling = std::mem::take(&mut self.settling);
        let Settling { tops, below, pacer } = &mut settling;
        let nodes = &*self;
        let columns = &nodes.columns;

        let mut stale = 0;
        tops.clear();
        for slot in nodes.parents.iter().filter_map(|index| columns.slot(index)) {
            if !nodes.is_cached(slot) && Dimension::of(columns.kind[slot]).is_some() {
                stale += 1;
                let anchor = columns.anchor[slot];
                if !anchor.is_some() || nodes.is_cached(anchor) {
                    tops.push(slot);
                }
            }
        }
        for _ in 0..SPLIT_LEVELS {
            if tops.len() >= ENOUGH_TOPS {
                break;
            }
            for top in tops.drain(..) {
                // SAFETY: no other thread has the store yet.
                unsafe { nodes.cache(top) };
                below.extend(nodes.child_slots(top).filter(|&slot| nodes.follows(slot)));
            }
            std::mem::swap(tops, below);
        }
        pacer.for_each_mut(stale, tops, |_, &mut top| {
            let mut slot = top;
            while slot.is_some() {
                let included = slot == top || nodes.follows(slot);
                if included {
                    // SAFETY: a task writes the parents that its top places, and reads besides them
                    // only the top's anchor. No top places another or its anchor, since all that a
                    // stale row places is stale, and a top's anchor is not.
                    unsafe { nodes.cache(slot) };
                }
                slot = columns.step(top, slot, included);
            }
        });
        self.settling = settling;
    }

    /// Whether `slot` is a parent that moves with its own parent.
    fn follows(&self, slot: Slot) -> bool {
        self.columns.first_child[slot].is_some() && self.columns.anchor[slot].is_some()
    }

    /// Caches the world transform of a row whose anchor is cached.
    ///
    /// # Safety
    /// No other thread may use the row's `world` or `fresh`, nor write its anchor's, meanwhile.
    unsafe fn cache(&self, slot: Slot) {
        let world = match Dimension::of(self.columns.kind[slot]) {
            Some(Dimension::Two) => self.composed::<Transform2D>(slot).pack(),
            _ => self.composed(slot),
        };
        // SAFETY: the caller holds these two cells.
        unsafe {
            self.columns.world.cell(slot).write(world);
            *self.columns.fresh.cell(slot) |= WORLD;
        }
    }
}
