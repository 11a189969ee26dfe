//! Who needs to hear that a node changed.
//!
//! Each row has a byte of *fresh* bits: one says that its cached world transform is current, the
//! others that a reader has seen the row as it is. A row whose byte is zero is known to be stale
//! by everyone, so writing to it costs one test. A row's world bit is set only while that of the
//! row it is placed by is set, so marking a subtree stops at the first stale row.
//!
//! The slow paths that a script's loop may take are `extern "C"`, which cannot unwind. Around a call
//! that can, the compiler keeps the loop's values in memory, even if the call is never made.

use crate::columns::Slot;
use crate::{Nodes, Space};
use perro_ids::NodeID;
use perro_nodes::NodeType;

/// The fresh bit of the cached world transform.
pub(crate) const WORLD: u8 = 1;

/// A part of the engine that keeps its own copy of some nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// The 2D physics world.
    Physics2D,
    /// The 3D physics world.
    Physics3D,
    /// The renderer.
    Drawing,
    /// The user interface.
    Ui,
}

impl Reader {
    const ALL: [Self; 4] = [Self::Physics2D, Self::Physics3D, Self::Drawing, Self::Ui];

    const fn bit(self) -> u8 {
        WORLD << (1 + self as u8)
    }
}

/// What each reader has yet to hear.
pub(crate) struct Changes {
    lists: [Vec<NodeID>; Reader::ALL.len()],
    /// Per node type, the bits of the readers that hear of each new node.
    subscribers: [u8; NodeType::COUNT],
    /// `None` until someone asks.
    pub(crate) relinked: Option<Vec<NodeID>>,
}

impl Changes {
    pub(crate) fn new() -> Self {
        Self {
            lists: Default::default(),
            subscribers: [0; NodeType::COUNT],
            relinked: None,
        }
    }

    #[inline]
    pub(crate) fn created(&mut self, id: NodeID, kind: NodeType) {
        let readers = self.subscribers[kind as usize];
        if readers != 0 {
            self.tell(readers, id);
        }
    }

    pub(crate) fn is_subscribed(&self, reader: Reader, kind: NodeType) -> bool {
        self.subscribers[kind as usize] & reader.bit() != 0
    }

    fn tell(&mut self, bits: u8, id: NodeID) {
        for reader in Reader::ALL {
            if bits & reader.bit() != 0 {
                self.lists[reader as usize].push(id);
            }
        }
    }
}

impl Nodes {
    /// From now on, `reader` hears of each new node of these types.
    pub fn subscribe(&mut self, reader: Reader, types: &[NodeType]) {
        for &kind in types {
            self.changes.subscribers[kind as usize] |= reader.bit();
        }
    }

    /// Whether there is a node that `reader` has yet to hear of.
    #[inline]
    pub fn has_changes(&self, reader: Reader) -> bool {
        !self.changes.lists[reader as usize].is_empty()
    }

    /// Replaces the contents of `changed` with the nodes that `reader` has yet to hear of, in the
    /// order in which they changed. A listed node may be dead, or may turn out to be as it was.
    ///
    /// A node is listed once: to hear of its next change, watch it again.
    pub fn take_changes(&mut self, reader: Reader, changed: &mut Vec<NodeID>) {
        changed.clear();
        std::mem::swap(changed, &mut self.changes.lists[reader as usize]);
    }

    /// The nodes that were given a parent since the last call, if there was one. A node that has left
    /// its parent and come back shows no other trace, though it is now the last child.
    pub fn take_relinked(&mut self) -> std::vec::Drain<'_, NodeID> {
        self.changes.relinked.get_or_insert_default().drain(..)
    }

    /// Lists `id` for `reader` when it is next edited, renamed, reparented or removed.
    pub fn watch(&mut self, reader: Reader, id: NodeID) {
        if let Some(slot) = self.slot(id) {
            self.columns.fresh[slot] |= reader.bit();
        }
    }

    /// Lists `id` for the readers that watch it, as an edit would.
    pub fn touch(&mut self, id: NodeID) {
        if let Some(slot) = self.slot(id) {
            self.mark_edited(slot);
        }
    }

    /// Whether `reader` still watches `id`, which then has not changed.
    #[inline]
    pub fn is_watched(&self, reader: Reader, id: NodeID) -> bool {
        (self.slot(id)).is_some_and(|slot| self.columns.fresh[slot] & reader.bit() != 0)
    }

    /// Like [`watch`](Self::watch), and also lists `id` when an ancestor moves it.
    /// Returns its world transform.
    #[inline]
    pub fn watch_world<S: Space>(&mut self, reader: Reader, id: NodeID) -> Option<S> {
        let slot = self.slot_in::<S>(id)?;
        self.columns.fresh[slot] |= reader.bit();
        Some(self.world_at(slot))
    }

    /// Lets `reader` write its results to `id` without hearing of that write itself.
    /// Other readers, and nodes that move along with `id`, are told as usual.
    #[inline]
    pub fn write_back<S: Space>(
        &mut self,
        reader: Reader,
        id: NodeID,
        write: impl FnOnce(&mut Self),
    ) {
        let Some(slot) = self.slot(id) else { return };
        let watched = self.columns.fresh[slot] & reader.bit() != 0;
        self.columns.fresh[slot] &= !reader.bit();
        write(self);
        if watched && self.anchor(id).is_some() {
            self.watch_world::<S>(reader, id);
        } else if watched {
            self.watch(reader, id);
        }
    }

    /// Whether a change to the row has to be noted at all.
    #[inline(always)]
    pub(crate) fn is_heeded(&self, slot: Slot) -> bool {
        self.columns.fresh[slot] != 0
    }

    /// Notes a change to a row that leaves its transform as it was.
    #[inline]
    pub(crate) fn mark_edited(&mut self, slot: Slot) {
        if self.columns.fresh[slot] & !WORLD != 0 {
            self.tell_readers(slot);
        }
    }

    /// Notes that a row has moved, and with it all that it places.
    #[inline]
    pub(crate) fn mark_moved(&mut self, slot: Slot) {
        if self.is_heeded(slot) {
            self.mark_subtree(slot);
        }
    }

    #[inline(never)]
    extern "C" fn tell_readers(&mut self, slot: Slot) {
        self.changes.tell(self.columns.fresh[slot], self.id(slot));
        self.columns.fresh[slot] &= WORLD;
    }

    #[inline(never)]
    extern "C" fn mark_subtree(&mut self, top: Slot) {
        self.settled = false;
        let mut slot = top;
        while slot.is_some() {
            let moves = slot == top || self.columns.anchor[slot].is_some();
            let cached = moves && self.columns.fresh[slot] & WORLD != 0;
            if cached || slot == top {
                self.mark_edited(slot);
                self.columns.fresh[slot] = 0;
            }
            slot = self.columns.step(top, slot, cached);
        }
    }
}
