//! One dense table per node type, for the fields that are not in the shared columns.

use crate::columns::{Cell, Slot};
use perro_digest::Digest;
use perro_nodes::{NodeData, NodeType, NodeVisitor};
use std::any::Any;

/// Whether `T` has fields of its own, and so a table.
#[inline(always)]
pub(crate) const fn has_table<T: NodeData>() -> bool {
    size_of::<T::Row>() != 0
}

/// Whether `T` is `UiNode`, the one base that lives inside the rows of other types.
#[inline(always)]
pub(crate) const fn is_ui_base<T: NodeData>() -> bool {
    matches!(T::TYPE, NodeType::UiNode)
}

struct Table<T: NodeData> {
    rows: Vec<Cell<T::Row>>,
    owners: Vec<Slot>,
}

pub(crate) trait AnyTable: Any + Send + Sync {
    /// Drops a row, and returns the owner of the one that took its place.
    fn swap_remove(&mut self, row: usize) -> Option<Slot>;

    /// The address of a row.
    fn address(&self, row: usize) -> *mut u8;

    /// Each row's node.
    fn owners(&self) -> &[Slot];

    /// The digest of a row; with `None`, of that of a new node.
    fn digest(&self, row: Option<usize>) -> u64;
}

impl<T: NodeData> AnyTable for Table<T> {
    fn swap_remove(&mut self, row: usize) -> Option<Slot> {
        self.rows.swap_remove(row);
        self.owners.swap_remove(row);
        self.owners.get(row).copied()
    }

    fn address(&self, row: usize) -> *mut u8 {
        self.rows[row].as_ptr().cast()
    }

    fn owners(&self) -> &[Slot] {
        &self.owners
    }

    fn digest(&self, row: Option<usize>) -> u64 {
        match row {
            // SAFETY: rows are written through `&self` only in a parallel pass, which takes no digest.
            Some(row) => unsafe { &*self.rows[row].as_ptr() }.digest(),
            None => T::scene_default().split().1.digest(),
        }
    }
}

/// Entry `T::TYPE` is a `Table<T>` if `T` [`has_table`], and otherwise `None`.
pub(crate) struct Tables([Option<Box<dyn AnyTable>>; NodeType::COUNT]);

impl Tables {
    pub(crate) fn new() -> Self {
        struct Make;
        impl NodeVisitor for Make {
            type Output = Option<Box<dyn AnyTable>>;
            fn visit<T: NodeData>(self) -> Self::Output {
                let (rows, owners) = (Vec::new(), Vec::new());
                has_table::<T>().then(|| Box::new(Table::<T> { rows, owners }) as _)
            }
        }
        let mut tables = [const { None }; NodeType::COUNT];
        for kind in NodeType::ALL {
            tables[*kind as usize] = kind.visit(Make).flatten();
        }
        Self(tables)
    }

    pub(crate) fn of(&self, kind: NodeType) -> Option<&dyn AnyTable> {
        self.0[kind as usize].as_deref()
    }

    /// Stores the row of a new node, and returns its index.
    #[inline]
    pub(crate) fn push<T: NodeData>(&mut self, owner: Slot, row: T::Row) -> u32 {
        let Some(table) = self.0[T::TYPE as usize].as_deref_mut() else {
            return 0;
        };
        // SAFETY: `new` put a `Table<T>` at `T::TYPE`, and `NodeData` is sealed, one type a case.
        let table = unsafe { &mut *std::ptr::from_mut(table).cast::<Table<T>>() };
        table.rows.push(Cell::new(row));
        table.owners.push(owner);
        table.rows.len() as u32 - 1
    }

    /// Drops a node's row, and returns the node whose row now has that index.
    #[inline]
    pub(crate) fn remove(&mut self, kind: NodeType, row: u32) -> Option<Slot> {
        self.0[kind as usize].as_mut()?.swap_remove(row as usize)
    }

    /// The address of the `UiNode` in a row, if `kind` is a UI type. It is valid as that of
    /// [`cell`](Self::cell) is.
    #[inline]
    pub(crate) fn ui_base(&self, kind: NodeType, row: u32) -> Option<*mut u8> {
        let offset = kind.ui_offset()?;
        Some(
            self.0[kind as usize]
                .as_ref()?
                .address(row as usize)
                .wrapping_add(offset),
        )
    }

    /// The address of a row, which is valid until the table next gains or loses one.
    ///
    /// # Safety
    /// If `T` [`has_table`], `row` must be the row of a live node whose type is exactly `T`.
    #[inline(always)]
    pub(crate) unsafe fn cell<T: NodeData>(&self, row: u32) -> *mut T::Row {
        if !has_table::<T>() {
            return std::ptr::dangling_mut();
        }
        // SAFETY: `new` put a `Table<T>` at `T::TYPE`; the caller vouches for the index.
        unsafe {
            let table = self.0[T::TYPE as usize].as_deref().unwrap_unchecked();
            let table = &*std::ptr::from_ref(table).cast::<Table<T>>();
            debug_assert!((row as usize) < table.rows.len());
            table.rows.get_unchecked(row as usize).as_ptr()
        }
    }
}
