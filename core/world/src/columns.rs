//! The per-slot columns.
//!
//! All columns have the same length and never shrink, and a [`Slot`] is only ever made for a row
//! that exists. Slots never leave this crate, nor the `Nodes` that made them, so indexing by one
//! needs no bounds check.

use perro_math::{Quaternion, Transform3D, Vector3};
use perro_nodes::{Look, NodeType};
use std::borrow::Cow;
use std::cell::UnsafeCell;
use std::ops::{Index, IndexMut};

/// The index of a row that exists, live or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct Slot(u32);

impl Slot {
    /// Row 0, which never holds a node, stands for "no node" in links.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) fn is_some(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u32 {
        self.0
    }
}

/// A value that the one thread which holds its row may write through a shared reference.
#[repr(transparent)]
pub(crate) struct Cell<T>(UnsafeCell<T>);

// SAFETY: the only way to write through `&Cell` is `as_ptr`. Its users in this crate hold a borrow
// that began as `&mut Nodes`, and give each row to one thread.
unsafe impl<T: Send + Sync> Sync for Cell<T> {}

impl<T> Cell<T> {
    #[inline(always)]
    pub(crate) fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut T {
        self.0.get()
    }
}

/// One value per slot.
pub(crate) struct Column<T>(Vec<Cell<T>>);

impl<T> Column<T> {
    /// The row's address, for the thread that holds the row during a parallel pass.
    #[inline(always)]
    pub(crate) fn cell(&self, slot: Slot) -> *mut T {
        debug_assert!((slot.0 as usize) < self.0.len());
        // SAFETY: a `Slot` is below the length of every column (see the module's invariant).
        unsafe { self.0.get_unchecked(slot.0 as usize) }.as_ptr()
    }
}

impl<T> Index<Slot> for Column<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &T {
        // SAFETY: in bounds by `cell`. During a parallel pass a row that is written is read by its
        // holder alone; at any other time writing needs `&mut self`.
        unsafe { &*self.cell(slot) }
    }
}

impl<T> IndexMut<Slot> for Column<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        // SAFETY: in bounds by `cell`, and unique by `&mut self`.
        unsafe { &mut *self.cell(slot) }
    }
}

macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $empty:expr,)*) => {
        /// Everything that is stored for each slot.
        pub(crate) struct Columns {
            $($(#[$doc])* pub(crate) $name: Column<$type>,)*
        }

        impl Columns {
            pub(crate) fn new() -> Self {
                Self { $($name: Column(vec![Cell::new($empty)]),)* }
            }

            /// Adds an empty row.
            pub(crate) fn grow(&mut self) -> Slot {
                let slot = u32::try_from(self.len()).expect("at most 2^32 nodes");
                $(self.$name.0.push(Cell::new($empty));)*
                Slot(slot)
            }
        }
    };
}

columns! {
    /// Counts the nodes that the slot has held.
    generation: u32 = 0,
    /// `None` while the slot is free.
    kind: Option<NodeType> = None,
    /// See [`crate::changes`].
    fresh: u8 = 0,
    /// What a parallel edit has changed, until it is merged; see [`crate::own`].
    marks: u8 = 0,
    /// Where the rest of the node is in its type's table.
    row: u32 = 0,
    name: Cow<'static, str> = Cow::Borrowed(""),
    /// The head of the node's list in [`crate::tags`].
    first_tag: u32 = 0,

    parent: Slot = Slot::NONE,
    first_child: Slot = Slot::NONE,
    next: Slot = Slot::NONE,
    /// The sibling before; for a first child, the last one.
    previous: Slot = Slot::NONE,
    /// The parent, if the local transform is relative to it.
    anchor: Slot = Slot::NONE,

    /// A node is 2D or 3D, never both, so the two share these; see [`crate::Space`].
    position: Vector3 = Vector3::ZERO,
    rotation: Quaternion = Quaternion::IDENTITY,
    scale: Vector3 = Vector3::ONE,
    look: Look = Look::DEFAULT,
    /// The cached world transform.
    world: Transform3D = Transform3D::IDENTITY,
}

impl Columns {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.generation.0.len()
    }

    /// The row at `index`, if there is one.
    #[inline(always)]
    pub(crate) fn slot(&self, index: u32) -> Option<Slot> {
        ((index as usize) < self.len()).then_some(Slot(index))
    }

    /// `count` rows from `first` on, if all exist.
    #[inline]
    pub(crate) fn slots(
        &self,
        first: u32,
        count: usize,
    ) -> Option<impl Iterator<Item = Slot> + Clone + use<>> {
        let end = (first as usize)
            .checked_add(count)
            .filter(|&end| end <= self.len())?;
        Some((first as usize..end).map(|index| Slot(index as u32)))
    }

    /// The row at an `index` that is all but sure to exist.
    #[inline(always)]
    pub(crate) fn slot_or_none(&self, index: u32) -> Slot {
        self.slot(index).unwrap_or_else(|| {
            std::hint::cold_path();
            Slot::NONE
        })
    }

    #[inline(always)]
    pub(crate) fn local(&self, slot: Slot) -> Transform3D {
        Transform3D {
            position: self.position[slot],
            rotation: self.rotation[slot],
            scale: self.scale[slot],
        }
    }

    #[inline(always)]
    pub(crate) fn set_local(&mut self, slot: Slot, local: Transform3D) {
        self.position[slot] = local.position;
        self.rotation[slot] = local.rotation;
        self.scale[slot] = local.scale;
    }

    /// The row after `slot` in a depth-first walk of the subtree at `top`, or [`Slot::NONE`] at its
    /// end. The children of `slot` are passed over unless `descend` is set.
    #[inline(always)]
    pub(crate) fn step(&self, top: Slot, mut slot: Slot, descend: bool) -> Slot {
        if descend && self.first_child[slot].is_some() {
            return self.first_child[slot];
        }
        while slot != top {
            if self.next[slot].is_some() {
                return self.next[slot];
            }
            slot = self.parent[slot];
        }
        Slot::NONE
    }
}
