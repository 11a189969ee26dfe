//! The lane that holds one node and one state, and nothing else.

use super::{Access, Me, trap};
use perro_ids::NodeID;
use perro_nodes::NodeData;
use perro_world::{Fit, OwnRow, Time};

pub(crate) struct OwnLane<'a, const CROWD: bool> {
    pub(crate) me: Me,
    pub(crate) row: OwnRow<'a>,
    pub(crate) time: &'a Time,
}

impl<const CROWD: bool> OwnLane<'_, CROWD> {
    #[inline(always)]
    fn insist_on_own(&self, id: NodeID) {
        if id != self.me.id {
            trap("reaching another node");
        }
    }
}

impl<const CROWD: bool> Access for OwnLane<'_, CROWD> {
    const IS_CROWD: bool = CROWD;

    #[inline(always)]
    fn time(&self) -> &Time {
        self.time
    }

    #[inline(always)]
    fn read_node<T: NodeData, V>(
        &self,
        id: NodeID,
        fit: Fit,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V> {
        self.insist_on_own(id);
        self.row.read(fit, read)
    }

    #[inline(always)]
    fn edit_node<T: NodeData, V>(
        &mut self,
        id: NodeID,
        fit: Fit,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V> {
        self.insist_on_own(id);
        self.row.edit(fit, edit)
    }

    #[inline(always)]
    fn state<T: 'static>(&self, id: NodeID) -> Option<&T> {
        self.insist_on_own(id);
        self.me.state()
    }

    #[inline(always)]
    fn state_mut<T: 'static>(&mut self, id: NodeID) -> Option<&mut T> {
        self.insist_on_own(id);
        self.me.state_mut()
    }
}
