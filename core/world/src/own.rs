//! Many threads, each editing nodes that no other touches.
//!
//! A parallel writer changes its own row and nothing else. If anyone has to hear of that, it notes
//! the row in its [`Marks`], and [`Nodes::merge`] spreads the news once the threads are done.

use crate::columns::Slot;
use crate::lend::{Changed, Shared, Store, lend_mut};
use crate::{Fit, Nodes};
use perro_ids::NodeID;
use perro_nodes::NodeData;

/// The store, opened for parallel edits.
#[derive(Clone, Copy)]
pub struct Rows<'a>(pub(crate) &'a Nodes);

/// The edits of one task that others have yet to hear of.
#[derive(Default)]
pub struct Marks(Vec<(Slot, Mark)>);

#[derive(Clone, Copy)]
enum Mark {
    Edited,
    Moved,
    Reanchored,
}

/// One node, held by one thread.
pub struct OwnRow<'a> {
    nodes: &'a Nodes,
    slot: Slot,
    marks: &'a mut Marks,
}

impl Nodes {
    /// Opens the store for parallel edits. Afterwards, [`merge`](Self::merge) each task's marks.
    pub fn rows(&mut self) -> Rows<'_> {
        Rows(self)
    }

    /// Does for parallel edits what a serial edit does at once, and empties `marks`.
    #[inline]
    pub fn merge(&mut self, marks: &mut Marks) {
        for (slot, mark) in marks.0.drain(..) {
            // Marks can be handed to a store that did not make them.
            let Some(slot) = self.columns.slot(slot.get()) else {
                continue;
            };
            match mark {
                Mark::Edited => self.mark_edited(slot),
                Mark::Moved => self.mark_moved(slot),
                Mark::Reanchored => self.reanchor(slot),
            }
        }
    }
}

impl<'a> Rows<'a> {
    /// Takes hold of the node that is in the slot of `id`. The generation is not compared.
    ///
    /// # Safety
    /// No other `OwnRow` for the same slot may be alive at the same time.
    #[inline(always)]
    pub unsafe fn own(self, id: NodeID, marks: &'a mut Marks) -> OwnRow<'a> {
        let nodes = self.0;
        let slot = nodes.columns.slot(id.index()).unwrap_or(Slot::NONE);
        OwnRow { nodes, slot, marks }
    }
}

impl OwnRow<'_> {
    /// Shows `read` the node, if it fits `T`.
    #[inline(always)]
    pub fn read<T: NodeData, V>(&self, fit: Fit, read: impl FnOnce(&T) -> V) -> Option<V> {
        self.nodes.read_at(self.slot, fit, read)
    }

    /// Lets `edit` change the node, if it fits `T`.
    #[inline(always)]
    pub fn edit<T: NodeData, V>(&mut self, fit: Fit, edit: impl FnOnce(&mut T) -> V) -> Option<V> {
        let row = self.nodes.row_at::<T>(self.slot, fit)?;
        // SAFETY: this is the slot's only `OwnRow`, and a table row belongs to one slot.
        Some(unsafe { lend_mut(self.nodes.shared(self.slot), row, self, edit) })
    }
}

impl Store for &mut OwnRow<'_> {
    #[inline(always)]
    fn store(&mut self, new: Shared, changed: Changed) {
        // SAFETY: this is the slot's only `OwnRow`.
        unsafe { self.nodes.write_shared(self.slot, new, changed) };
        self.marks.note(self.nodes, self.slot, changed);
    }
}

impl Marks {
    #[inline(always)]
    pub(crate) fn note(&mut self, nodes: &Nodes, slot: Slot, changed: Changed) {
        if changed.top_level {
            self.push(slot, Mark::Reanchored);
        } else if nodes.columns.fresh[slot] != 0 {
            if changed.moved() {
                self.push(slot, Mark::Moved);
            } else if changed.edited() {
                self.push(slot, Mark::Edited);
            }
        }
    }

    /// Out of line, so that the loops of the lanes stay small.
    #[inline(never)]
    fn push(&mut self, slot: Slot, mark: Mark) {
        self.0.push((slot, mark));
    }
}
