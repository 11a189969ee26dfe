//! Many threads, each editing nodes that no other touches.
//!
//! A parallel writer changes its own row and nothing else. If anyone has to hear of that, it marks
//! the row, and [`Nodes::merge`] spreads the news once the threads are done. Nothing on that path
//! calls or allocates, so a lane's loop keeps its values in registers.

use crate::columns::Slot;
use crate::lend::{Changed, Shared, Store, lend_mut};
use crate::{Fit, Nodes};
use perro_ids::NodeID;
use perro_nodes::NodeData;

/// The store, opened for parallel edits.
#[derive(Clone, Copy)]
pub struct Rows<'a>(pub(crate) &'a Nodes);

/// Whether one task has marked any row.
#[derive(Default)]
pub struct Marks(bool);

/// The bits of the `marks` column.
const EDITED: u8 = 1;
const MOVED: u8 = 2;
const REANCHORED: u8 = 4;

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

    /// Does for the parallel edits of one task what a serial edit does at once.
    /// `ids` are the nodes that the task held.
    #[inline]
    pub fn merge(&mut self, marks: &mut Marks, ids: &[NodeID]) {
        if !std::mem::take(&mut marks.0) {
            return;
        }
        for id in ids {
            let slot = self.columns.slot_or_none(id.index());
            match std::mem::take(&mut self.columns.marks[slot]) {
                0 => {}
                REANCHORED.. => self.reanchor(slot),
                MOVED.. => self.mark_moved(slot),
                EDITED => self.mark_edited(slot),
            }
        }
    }

    /// How many slots there are, free ones included. The number never falls.
    pub fn slot_count(&self) -> usize {
        self.columns.len()
    }
}

impl<'a> Rows<'a> {
    /// Takes hold of the node that is in the slot of `id`, if there is one; nil finds none.
    /// The generation is not compared.
    ///
    /// # Safety
    /// The index of `id` must be below [`Nodes::slot_count`], and no other `OwnRow` for the same
    /// node may be alive at the same time.
    #[inline(always)]
    pub unsafe fn own(self, id: NodeID, marks: &'a mut Marks) -> Option<OwnRow<'a>> {
        let nodes = self.0;
        // SAFETY: the caller vouches for the index.
        let slot = unsafe { nodes.columns.slot(id.index()).unwrap_unchecked() };
        nodes.columns.kind[slot].map(|_| OwnRow { nodes, slot, marks })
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
        unsafe {
            self.nodes.write_shared(self.slot, new, changed);
            self.marks.note(self.nodes, self.slot, changed);
        }
    }
}

impl Marks {
    /// # Safety
    /// The calling thread must hold the row.
    #[inline(always)]
    pub(crate) unsafe fn note(&mut self, nodes: &Nodes, slot: Slot, changed: Changed) {
        if changed.top_level || nodes.is_heeded(slot) {
            std::hint::cold_path();
            let bit = |set: bool, bit: u8| if set { bit } else { 0 };
            let marks = bit(changed.edited(), EDITED)
                | bit(changed.moved(), MOVED)
                | bit(changed.top_level, REANCHORED);
            // SAFETY: the caller holds the row.
            unsafe { *nodes.columns.marks.cell(slot) |= marks };
            self.0 = true;
        }
    }
}
