//! Edits to a copy of one node, while every thread may read the whole store.
//!
//! A [`Draft`] logs what differs into its task's [`Edits`], a log per column, and
//! [`Edits::commit`] applies the logs when no one reads any more. The logs keep their capacity,
//! copied table rows included, so a steady frame allocates nothing.

use crate::columns::Slot;
use crate::lend::{Changed, Shared, Store, lend, lend_mut};
use crate::tables::{has_table, is_ui_base};
use crate::{Fit, Marks, Nodes, Rows};
use perro_ids::NodeID;
use perro_math::{Quaternion, Vector3};
use perro_nodes::{Look, NodeData, NodeType, NodeVisitor};
use std::any::Any;

/// What the drafts of one task have changed.
#[derive(Default)]
pub struct Edits {
    positions: Vec<(Slot, Vector3)>,
    rotations: Vec<(Slot, Quaternion)>,
    scales: Vec<(Slot, Vector3)>,
    looks: Vec<(Slot, Look)>,
    rows: Vec<(NodeType, Box<dyn AnyRowLog>)>,
}

/// Copies of table rows. Those past `used` are spares, kept for their allocations.
struct RowLog<T: NodeData> {
    rows: Vec<(Slot, T::Row)>,
    used: usize,
}

trait AnyRowLog: Any + Send {
    /// # Safety
    /// As for [`Edits::commit`].
    unsafe fn commit(&mut self, nodes: &Nodes, marks: &mut Marks);
}

impl<T: NodeData> AnyRowLog for RowLog<T> {
    unsafe fn commit(&mut self, nodes: &Nodes, marks: &mut Marks) {
        let changed = Changed {
            row: true,
            ..Changed::default()
        };
        for (slot, copy) in &mut self.rows[..std::mem::take(&mut self.used)] {
            if let Some(row) = nodes.row_at::<T>(*slot, Fit::Exact) {
                // SAFETY: the caller holds the rows of this log.
                unsafe {
                    row.swap(copy);
                    marks.note(nodes, *slot, changed);
                }
            }
        }
    }
}

impl Edits {
    /// Applies the edits, and empties the logs. Afterwards, [`Nodes::merge`] the marks.
    ///
    /// # Safety
    /// `rows` must be of the store that the drafts were taken from, and no other thread may use
    /// any of the drafted nodes meanwhile.
    pub unsafe fn commit(&mut self, rows: Rows<'_>, marks: &mut Marks) {
        let (nodes, columns) = (rows.0, &rows.0.columns);
        let moved = Changed {
            position: true,
            ..Changed::default()
        };
        // SAFETY: the caller holds the rows of these logs.
        unsafe {
            for (slot, position) in self.positions.drain(..) {
                columns.position.cell(slot).write(position);
                marks.note(nodes, slot, moved);
            }
            for (slot, rotation) in self.rotations.drain(..) {
                columns.rotation.cell(slot).write(rotation);
                marks.note(nodes, slot, moved);
            }
            for (slot, scale) in self.scales.drain(..) {
                columns.scale.cell(slot).write(scale);
                marks.note(nodes, slot, moved);
            }
            for (slot, look) in self.looks.drain(..) {
                let old = columns.look.cell(slot).replace(look);
                let changed = Changed {
                    look: true,
                    top_level: old.top_level != look.top_level,
                    ..Changed::default()
                };
                marks.note(nodes, slot, changed);
            }
            for (_, log) in &mut self.rows {
                log.commit(nodes, marks);
            }
        }
    }

    /// Logs a copy of `row`, and returns the copy's address.
    fn copy_row<T: NodeData>(&mut self, slot: Slot, row: &T::Row) -> *mut T::Row {
        let known = self.rows.iter().position(|(kind, _)| *kind == T::TYPE);
        let index = known.unwrap_or_else(|| {
            let (rows, used) = (Vec::new(), 0);
            self.rows
                .push((T::TYPE, Box::new(RowLog::<T> { rows, used })));
            self.rows.len() - 1
        });
        let log: &mut dyn Any = self.rows[index].1.as_mut();
        let log: &mut RowLog<T> = log.downcast_mut().expect("logs are filed by type");
        match log.rows.get_mut(log.used) {
            Some(spare) => {
                spare.0 = slot;
                spare.1.clone_from(row);
            }
            None => log.rows.push((slot, row.clone())),
        }
        log.used += 1;
        &raw mut log.rows[log.used - 1].1
    }
}

/// A private copy of one node.
pub struct Draft<'a> {
    nodes: &'a Nodes,
    edits: &'a mut Edits,
    slot: Slot,
    old: Shared,
    new: Shared,
    /// The copy of the table row in `edits`, once there is one. Its type is the node's own.
    row: *mut (),
}

impl<'a> Draft<'a> {
    /// Copies the node that is in the slot of `id`. The generation is not compared.
    #[inline(always)]
    pub fn new(nodes: &'a Nodes, id: NodeID, edits: &'a mut Edits) -> Self {
        let slot = nodes.columns.slot_or_none(id.index());
        let old = nodes.shared(slot);
        Self {
            nodes,
            edits,
            slot,
            old,
            new: old,
            row: std::ptr::null_mut(),
        }
    }

    /// Shows `read` the copy, if the node fits `T`.
    #[inline(always)]
    pub fn read<T: NodeData, V>(&self, fit: Fit, read: impl FnOnce(&T) -> V) -> Option<V> {
        let mut row = self.nodes.row_at::<T>(self.slot, fit)?;
        if has_table::<T>() && !self.row.is_null() {
            row = self.in_copy::<T>()?;
        }
        // SAFETY: the store is borrowed for reading, and the copy is ours.
        Some(unsafe { lend(self.new, row, read) })
    }

    /// Lets `edit` change the copy, if the node fits `T`.
    #[inline(always)]
    pub fn edit<T: NodeData, V>(&mut self, fit: Fit, edit: impl FnOnce(&mut T) -> V) -> Option<V> {
        let mut row = self.nodes.row_at::<T>(self.slot, fit)?;
        if has_table::<T>() {
            if const { is_ui_base::<T>() } && self.row.is_null() {
                self.row = self.copy_ui_row()?;
            } else if self.row.is_null() {
                // SAFETY: the store is borrowed for reading.
                self.row = self.edits.copy_row::<T>(self.slot, unsafe { &*row }).cast();
            }
            row = self.in_copy::<T>()?;
        }
        // SAFETY: the row has no size, or is the copy, which stays put while we borrow `edits`.
        Some(unsafe { lend_mut(self.new, row, &mut self.new, edit) })
    }

    /// The `T::Row` in the copy of a node that fits `T`. Of the types with a table, only `UiNode`
    /// fits nodes of other types.
    #[inline(always)]
    fn in_copy<T: NodeData>(&self) -> Option<*mut T::Row> {
        if const { is_ui_base::<T>() } {
            let offset = self.nodes.columns.kind[self.slot]?.ui_offset()?;
            return Some(self.row.wrapping_byte_add(offset).cast());
        }
        Some(self.row.cast())
    }

    /// Logs a copy of the whole row of a UI node, whatever its type.
    fn copy_ui_row(&mut self) -> Option<*mut ()> {
        self.nodes.columns.kind[self.slot]?.visit(CopyUiRow(self))?
    }

    /// Logs what differs from the store.
    #[inline(always)]
    pub fn finish(self) {
        let changed = Changed::between(&self.old, &self.new, false);
        let Shared { local, look } = self.new;
        if changed.position {
            self.edits.positions.push((self.slot, local.position));
        }
        if changed.rotation {
            self.edits.rotations.push((self.slot, local.rotation));
        }
        if changed.scale {
            self.edits.scales.push((self.slot, local.scale));
        }
        if changed.look {
            self.edits.looks.push((self.slot, look));
        }
    }
}

struct CopyUiRow<'d, 'a>(&'d mut Draft<'a>);

impl NodeVisitor for CopyUiRow<'_, '_> {
    type Output = Option<*mut ()>;

    fn visit<T: NodeData>(self) -> Self::Output {
        let Draft {
            nodes, edits, slot, ..
        } = self.0;
        // The test is a constant, so that no log is compiled for other types.
        if const { T::TYPE.is_a(NodeType::UiNode) } {
            let row = nodes.row_at::<T>(*slot, Fit::Exact)?;
            // SAFETY: the store is borrowed for reading.
            Some(edits.copy_row::<T>(*slot, unsafe { &*row }).cast())
        } else {
            None
        }
    }
}

impl Store for &mut Shared {
    #[inline(always)]
    fn store(&mut self, new: Shared, _: Changed) {
        **self = new;
    }
}
