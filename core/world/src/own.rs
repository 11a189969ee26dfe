//! Many threads, each editing nodes that no other touches.
//!
//! A parallel writer changes its own row and nothing else. If anyone has to hear of that, it marks
//! the row, and [`Nodes::merge`] spreads the news once the threads are done. Nothing on that path
//! calls or allocates, so a lane's loop keeps its values in registers.

use crate::columns::Slot;
use crate::lend::{Changed, Shared, Store, lend, lend_mut};
use crate::{Fit, Nodes};
use perro_ids::NodeID;
use perro_nodes::{NodeData, NodeType};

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

/// Nodes of one type in neighbouring slots, none of which anybody heeds. A loop over them needs no
/// test for each node, and walks the columns in step.
#[derive(Clone, Copy)]
pub struct Streak<'a> {
    nodes: &'a Nodes,
    first: u32,
    kind: NodeType,
}

/// One node, held by one thread.
pub struct OwnRow<'a> {
    nodes: &'a Nodes,
    slot: Slot,
    kind: NodeType,
    /// Whether it is known that nobody heeds the node.
    quiet: bool,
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
        let (kind, quiet) = (nodes.columns.kind[slot]?, false);
        Some(OwnRow {
            nodes,
            slot,
            kind,
            quiet,
            marks,
        })
    }

    /// The nodes in `count` slots from that of `first` on, if they are a streak.
    pub fn streak(self, first: NodeID, count: usize) -> Option<Streak<'a>> {
        let (nodes, first) = (self.0, first.index());
        let slots = nodes.columns.slots(first, count)?;
        let kind = nodes.columns.kind[slots.clone().next()?]?;
        let differs = |slot| (nodes.columns.kind[slot] != Some(kind)) | nodes.is_heeded(slot);
        // With no early exit, this is tested a vector at a time.
        let broken = slots.fold(false, |broken, slot| broken | differs(slot));
        (!broken).then_some(Streak { nodes, first, kind })
    }
}

impl<'a> Streak<'a> {
    /// Takes hold of the streak's node number `index`.
    ///
    /// # Safety
    /// `index` must be below the streak's count, and no other `OwnRow` for that node may be alive.
    #[inline(always)]
    pub unsafe fn own(self, index: usize, marks: &'a mut Marks) -> OwnRow<'a> {
        let Self { nodes, first, kind } = self;
        // SAFETY: `Rows::streak` found a slot for each index below the count.
        let slot = unsafe {
            nodes
                .columns
                .slot(first.unchecked_add(index as u32))
                .unwrap_unchecked()
        };
        OwnRow {
            nodes,
            slot,
            kind,
            quiet: true,
            marks,
        }
    }
}

impl OwnRow<'_> {
    /// Shows `read` the node, if it fits `T`.
    #[inline(always)]
    pub fn read<T: NodeData, V>(&self, fit: Fit, read: impl FnOnce(&T) -> V) -> Option<V> {
        // SAFETY: `kind` is the node's, and this is its only `OwnRow`.
        unsafe {
            let row = self.nodes.row_of::<T>(self.slot, Some(self.kind), fit)?;
            Some(lend(self.nodes.shared(self.slot), row, read))
        }
    }

    /// Lets `edit` change the node, if it fits `T`.
    #[inline(always)]
    pub fn edit<T: NodeData, V>(&mut self, fit: Fit, edit: impl FnOnce(&mut T) -> V) -> Option<V> {
        // SAFETY: as in `read`; and a table row belongs to one node.
        unsafe {
            let row = self.nodes.row_of::<T>(self.slot, Some(self.kind), fit)?;
            Some(lend_mut(self.nodes.shared(self.slot), row, self, edit))
        }
    }
}

impl Store for &mut OwnRow<'_> {
    #[inline(always)]
    fn store(&mut self, new: Shared, changed: Changed) {
        // SAFETY: this is the slot's only `OwnRow`.
        unsafe {
            self.nodes.write_shared(self.slot, new, changed);
            if !self.quiet || changed.top_level {
                self.marks.note(self.nodes, self.slot, changed);
            }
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
