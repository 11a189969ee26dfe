//! Lends a node to a closure as the plain struct that scripts expect.
//!
//! The struct is assembled on the stack from the columns and the type's table, and taken apart
//! again afterwards. A column other than the position is written only if its value differs. Once the closure is inlined the
//! compiler decides that comparison for every field it leaves alone, so those cost nothing.

use crate::Nodes;
use crate::columns::Slot;
use crate::tables::{has_table, is_ui_base};
use crate::words::Words;
use perro_ids::NodeID;
use perro_math::{Quaternion, Transform3D, Vector3};
use perro_nodes::{Look, NodeBase, NodeData, NodeType};
use std::mem::ManuallyDrop;
use std::panic::resume_unwind;

/// Which nodes a closure over `T` accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Those whose type is `T`.
    Exact,
    /// Those whose type is `T` or derives from it.
    Base,
}

impl Fit {
    /// If this accepts, either `kind` is exactly `T`, or `T` has no table.
    #[inline(always)]
    pub(crate) fn accepts<T: NodeData>(self, kind: Option<NodeType>) -> bool {
        if self == Self::Base && !has_table::<T>() {
            kind.is_some_and(|kind| kind.is_a(T::TYPE))
        } else {
            kind == Some(T::TYPE)
        }
    }
}

/// The node to edit.
#[derive(Clone, Copy)]
pub struct Target {
    /// The node.
    pub id: NodeID,
    /// Whether it is known to be alive, so that its generation need not be compared.
    pub alive: bool,
}

impl From<NodeID> for Target {
    #[inline(always)]
    fn from(id: NodeID) -> Self {
        Self { id, alive: false }
    }
}

/// What a node has in the shared columns.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    pub(crate) local: Transform3D,
    pub(crate) look: Look,
}

/// Which parts of a node differ from before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changed {
    pub(crate) position: bool,
    pub(crate) rotation: bool,
    pub(crate) scale: bool,
    pub(crate) look: bool,
    pub(crate) top_level: bool,
    /// Rows are not compared: this says that one was lent.
    pub(crate) row: bool,
}

impl Changed {
    /// Floats are compared as bits, so that a NaN left alone counts as unchanged.
    #[inline(always)]
    pub(crate) fn between(old: &Shared, new: &Shared, row: bool) -> Self {
        let differs = |a: f32, b: f32| a.to_bits() != b.to_bits();
        let vector =
            |a: Vector3, b: Vector3| differs(a.x, b.x) | differs(a.y, b.y) | differs(a.z, b.z);
        let quaternion = |a: Quaternion, b: Quaternion| {
            differs(a.x, b.x) | differs(a.y, b.y) | differs(a.z, b.z) | differs(a.w, b.w)
        };
        Self {
            position: vector(old.local.position, new.local.position),
            rotation: quaternion(old.local.rotation, new.local.rotation),
            scale: vector(old.local.scale, new.local.scale),
            look: old.look != new.look,
            top_level: old.look.top_level != new.look.top_level,
            row,
        }
    }

    #[inline(always)]
    pub(crate) fn moved(self) -> bool {
        self.position | self.rotation | self.scale
    }

    #[inline(always)]
    pub(crate) fn edited(self) -> bool {
        self.look | self.row
    }
}

/// Where a lent node's shared part goes back to.
pub(crate) trait Store {
    fn store(&mut self, new: Shared, changed: Changed);
}

/// Shows `read` the node made of `shared` and `row`.
///
/// # Safety
/// `row` must be valid for reads, with no writer, until the call returns.
#[inline(always)]
pub(crate) unsafe fn lend<T: NodeData, V>(
    shared: Shared,
    row: *const T::Row,
    read: impl FnOnce(&T) -> V,
) -> V {
    let base = T::Base::from_columns(shared.local, shared.look);
    // SAFETY: the copy is never dropped, and node types have no interior mutability, so the
    // original stays the sole owner of what both point to.
    let node = ManuallyDrop::new(T::join(base, unsafe { row.read() }));
    read(&node)
}

/// Lets `edit` change the node made of `shared` and `row`, and writes it back, even on a panic.
///
/// # Safety
/// `row` must be valid for reads and writes, and used by nothing else, until the call returns.
#[inline(always)]
pub(crate) unsafe fn lend_mut<T: NodeData, V>(
    shared: Shared,
    row: *mut T::Row,
    mut store: impl Store,
    edit: impl FnOnce(&mut T) -> V,
) -> V {
    let base = T::Base::from_columns(shared.local, shared.look);
    // SAFETY: the caller lends the place to us alone, and a row is moved back into it below.
    let mut words = unsafe { Words::read(row) };
    // SAFETY: the words are those of a row, which is moved out of them here.
    let mut node = ManuallyDrop::new(T::join(base, unsafe { words.take() }));
    // Not a drop guard: the compiler will not inline one, and the whole node then lives in memory.
    let result = perro_jobs::catch(|| edit(&mut node));
    // SAFETY: both places are valid for a row, and hold one that was moved out.
    let base = unsafe {
        let base = ManuallyDrop::into_inner(node).split_into(words.as_mut_ptr());
        words.write(row);
        base
    };
    let mut new = shared;
    base.to_columns(&mut new.local, &mut new.look);
    store.store(new, Changed::between(&shared, &new, has_table::<T>()));
    match result {
        Ok(value) => value,
        Err(panic) => resume_unwind(panic),
    }
}

struct Serial<'a>(&'a mut Nodes, Slot);

impl Store for Serial<'_> {
    #[inline(always)]
    fn store(&mut self, new: Shared, changed: Changed) {
        let Self(nodes, slot) = self;
        // SAFETY: `&mut Nodes` holds every row.
        unsafe { nodes.write_shared(*slot, new, changed) };
        if changed.top_level {
            nodes.reanchor(*slot);
        } else if nodes.is_heeded(*slot) {
            std::hint::cold_path();
            if changed.moved() {
                nodes.mark_moved(*slot);
            } else if changed.edited() {
                nodes.mark_edited(*slot);
            }
        }
    }
}

impl Nodes {
    /// Shows `read` a node whose type is exactly `T`.
    #[inline(always)]
    pub fn with<T: NodeData, V>(&self, id: NodeID, read: impl FnOnce(&T) -> V) -> Option<V> {
        self.read(id, Fit::Exact, read)
    }

    /// Lets `edit` change a node whose type is exactly `T`.
    #[inline(always)]
    pub fn with_mut<T: NodeData, V>(
        &mut self,
        id: NodeID,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V> {
        self.edit(id, Fit::Exact, edit)
    }

    /// Shows `read` a node that fits `T`.
    #[inline(always)]
    pub fn read<T: NodeData, V>(
        &self,
        id: NodeID,
        fit: Fit,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V> {
        let slot = self.current(id)?;
        let row = self.row_at::<T>(slot, fit)?;
        // SAFETY: `&self` keeps writers away.
        Some(unsafe { lend(self.shared(slot), row, read) })
    }

    /// Lets `edit` change a node that fits `T`.
    #[inline(always)]
    pub fn edit<T: NodeData, V>(
        &mut self,
        id: impl Into<Target>,
        fit: Fit,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V> {
        let slot = match id.into() {
            Target { id, alive: true } => self.columns.slot(id.index()),
            Target { id, .. } => self.current(id),
        }?;
        let row = self.row_at::<T>(slot, fit)?;
        // SAFETY: `edit` cannot reach `self`, and `Serial` touches no table.
        Some(unsafe { lend_mut(self.shared(slot), row, Serial(self, slot), edit) })
    }

    /// The address of the node's table row, or of the `UiNode` in it, if the node fits `T`.
    #[inline(always)]
    pub(crate) fn row_at<T: NodeData>(&self, slot: Slot, fit: Fit) -> Option<*mut T::Row> {
        // SAFETY: the type is read from the node's own row.
        unsafe { self.row_of::<T>(slot, self.columns.kind[slot], fit) }
    }

    /// # Safety
    /// `kind` must be that of the node in `slot`.
    #[inline(always)]
    pub(crate) unsafe fn row_of<T: NodeData>(
        &self,
        slot: Slot,
        kind: Option<NodeType>,
        fit: Fit,
    ) -> Option<*mut T::Row> {
        if const { is_ui_base::<T>() } && fit == Fit::Base {
            return Some(self.tables.ui_base(kind?, self.columns.row[slot])?.cast());
        }
        if !fit.accepts::<T>(kind) {
            return None;
        }
        // SAFETY: by `accepts`, the node is live and exactly a `T`, or `T` has no table.
        Some(unsafe { self.tables.cell::<T>(self.columns.row[slot]) })
    }

    #[inline(always)]
    pub(crate) fn shared(&self, slot: Slot) -> Shared {
        Shared {
            local: self.columns.local(slot),
            look: self.columns.look[slot],
        }
    }

    /// Writes the columns that changed, and tells nobody.
    ///
    /// # Safety
    /// Nothing else may read or write the row meanwhile.
    #[inline(always)]
    pub(crate) unsafe fn write_shared(&self, slot: Slot, new: Shared, changed: Changed) {
        let columns = &self.columns;
        // SAFETY: the caller holds the row.
        unsafe {
            // Most edits are moves, so a test would cost more than it saves. Coming first, the store
            // is dropped by the compiler when it writes back what was read.
            columns.position.cell(slot).write(new.local.position);
            if changed.rotation {
                columns.rotation.cell(slot).write(new.local.rotation);
            }
            if changed.scale {
                columns.scale.cell(slot).write(new.local.scale);
            }
            if changed.look {
                columns.look.cell(slot).write(new.look);
            }
        }
    }
}
