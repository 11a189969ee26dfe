//! World transforms: right whenever they are read, computed only when they are.
//!
//! Every path composes from the top down with [`Space::compose`], so cached and uncached answers
//! have the same bits.

use crate::changes::WORLD;
use crate::columns::Slot;
use crate::space::Dimension;
use crate::{Fit, Nodes, Space};
use perro_ids::NodeID;
use smallvec::SmallVec;

impl Nodes {
    /// The node's world transform, if it is in the space `S`.
    #[inline(always)]
    pub fn world<S: Space>(&mut self, id: NodeID) -> Option<S> {
        let slot = self.slot_in::<S>(id)?;
        Some(self.world_at(slot))
    }

    /// [`world`](Self::world) for a reader that cannot fill the cache. It costs a step for each
    /// stale ancestor; after [`settle`](Self::settle) there is none.
    #[inline]
    pub fn peek_world<S: Space>(&self, id: NodeID) -> Option<S> {
        Some(self.peek_world_at(self.slot_in::<S>(id)?))
    }

    /// The node that the local transform of `id` is relative to, if any: its parent, unless that is
    /// of another space or `id` is `top_level`.
    #[inline]
    pub fn anchor(&self, id: NodeID) -> Option<NodeID> {
        let anchor = self.columns.anchor[self.slot(id)?];
        anchor.is_some().then(|| self.id(anchor))
    }

    /// Stores the local transform that puts the node at `world`.
    pub fn set_world<S: Space>(&mut self, id: NodeID, world: S) -> bool {
        let frame = self.anchor(id).and_then(|anchor| self.world(anchor));
        let local = frame.map_or(world, |frame| S::inverse_compose(frame, world));
        self.edit(id, Fit::Base, |node: &mut S::Node| **node = local)
            .is_some()
    }

    #[inline(always)]
    pub(crate) fn slot_in<S: Space>(&self, id: NodeID) -> Option<Slot> {
        self.current(id)
            .filter(|&slot| Fit::Base.accepts::<S::Node>(self.columns.kind[slot]))
    }

    #[inline(always)]
    pub(crate) fn world_at<S: Space>(&mut self, slot: Slot) -> S {
        if self.is_cached(slot) {
            return S::unpack(self.columns.world[slot]);
        }
        let anchor = self.columns.anchor[slot];
        if !anchor.is_some() {
            // Left uncached, the row stays free to write.
            return S::unpack(self.columns.local(slot));
        }
        if !self.is_cached(anchor) {
            self.refresh_chain::<S>(anchor);
        }
        self.refresh(slot)
    }

    #[inline(always)]
    pub(crate) fn is_cached(&self, slot: Slot) -> bool {
        self.columns.fresh[slot] & WORLD != 0
    }

    /// The world transform of a row whose anchor, if it has one, is cached.
    #[inline(always)]
    pub(crate) fn composed<S: Space>(&self, slot: Slot) -> S {
        let (anchor, local) = (self.columns.anchor[slot], self.columns.local(slot));
        if anchor.is_some() {
            S::compose(S::unpack(self.columns.world[anchor]), S::unpack(local))
        } else {
            S::unpack(local)
        }
    }

    #[inline(always)]
    fn refresh<S: Space>(&mut self, slot: Slot) -> S {
        let world = self.composed::<S>(slot);
        self.columns.world[slot] = world.pack();
        self.columns.fresh[slot] |= WORLD;
        world
    }

    /// `extern "C"` for the reason given in [`crate::changes`].
    #[inline(never)]
    extern "C" fn refresh_chain<S: Space>(&mut self, slot: Slot) {
        let mut chain = std::mem::take(&mut self.scratch);
        chain.extend(self.stale_chain(slot));
        while let Some(slot) = chain.pop() {
            self.refresh::<S>(slot);
        }
        self.scratch = chain;
    }

    /// `slot` and its anchors, up to the first that is cached.
    fn stale_chain(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&slot| Some(self.columns.anchor[slot]))
            .take_while(|&slot| slot.is_some() && !self.is_cached(slot))
    }

    #[inline]
    pub(crate) fn peek_world_at<S: Space>(&self, slot: Slot) -> S {
        let anchor = self.columns.anchor[slot];
        if self.is_cached(slot) {
            S::unpack(self.columns.world[slot])
        } else if !anchor.is_some() || self.is_cached(anchor) {
            self.composed(slot)
        } else {
            self.peek_chain(slot)
        }
    }

    #[inline(never)]
    fn peek_chain<S: Space>(&self, slot: Slot) -> S {
        let mut chain: SmallVec<[Slot; 32]> = self.stale_chain(slot).collect();
        let top = chain.pop().unwrap_or(slot);
        chain.iter().rfold(self.composed(top), |parent, &slot| {
            S::compose(parent, S::unpack(self.columns.local(slot)))
        })
    }

    /// Decides anew what a row is placed by, after its parent or its `top_level` changed.
    #[inline(never)]
    pub(crate) fn reanchor(&mut self, slot: Slot) {
        let columns = &mut self.columns;
        let parent = columns.parent[slot];
        let top_level = columns.look[slot].top_level;
        let anchored = Dimension::anchors(columns.kind[parent], columns.kind[slot], top_level);
        columns.anchor[slot] = if anchored { parent } else { Slot::NONE };
        self.settled = false;
        self.mark_moved(slot);
    }
}
