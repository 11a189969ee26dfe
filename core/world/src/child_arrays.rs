//! Children as arrays, for the calls that index or lend them.
//!
//! An array is built when it is first asked for, by whichever thread asks. It follows appends, and
//! the removal of the last child or of the one that was just looked up; any other removal drops it.

use crate::Nodes;
use crate::columns::Slot;
use perro_ids::NodeID;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

/// A child up to this index is found by following links.
const NEAR_CHILD: usize = 16;

#[derive(Default)]
pub(crate) struct ChildArrays {
    pub(crate) by_parent: RwLock<FxHashMap<Slot, Vec<NodeID>>>,
    /// The index that was last asked for. It is only a hint.
    looked_up: AtomicUsize,
}

impl ChildArrays {
    #[inline]
    fn arrays(&mut self) -> &mut FxHashMap<Slot, Vec<NodeID>> {
        self.by_parent
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn append(&mut self, parent: Slot, child: NodeID) {
        if let Some(array) = self.arrays().get_mut(&parent) {
            array.push(child);
        }
    }

    pub(crate) fn remove(&mut self, parent: Slot, child: NodeID) {
        let hint = *self.looked_up.get_mut();
        let Some(array) = self.arrays().get_mut(&parent) else {
            return;
        };
        let places = [array.len().wrapping_sub(1), hint];
        match places.into_iter().find(|&at| array.get(at) == Some(&child)) {
            Some(at) => _ = array.remove(at),
            None => self.forget(parent),
        }
    }

    #[inline]
    pub(crate) fn forget(&mut self, parent: Slot) {
        if !self.arrays().is_empty() {
            self.arrays().remove(&parent);
        }
    }
}

impl Nodes {
    /// Shows `read` the node's children.
    pub fn with_children<V>(&self, id: NodeID, read: impl FnOnce(&[NodeID]) -> V) -> Option<V> {
        let (slot, lock) = (self.slot(id)?, &self.child_arrays.by_parent);
        let arrays = || lock.read().unwrap_or_else(PoisonError::into_inner);
        if !self.columns.first_child[slot].is_some() {
            return Some(read(&[]));
        }
        if let Some(array) = arrays().get(&slot) {
            return Some(read(array));
        }
        let array = self.children(id).collect();
        lock.write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(slot, array);
        arrays().get(&slot).map(|array| read(array))
    }

    /// The node's child at `index`.
    pub fn child_at(&self, id: NodeID, index: usize) -> Option<NodeID> {
        if index < NEAR_CHILD {
            return self.children(id).nth(index);
        }
        self.child_arrays.looked_up.store(index, Relaxed);
        self.with_children(id, |children| children.get(index).copied())?
    }
}
