//! The main thread's lane: everything, at once.

use super::{Access, Me, Reach, View};
use crate::Game;
use perro_ids::NodeID;
use perro_nodes::NodeData;
use perro_world::{Fit, Space, Time};

pub(crate) struct WorldLane<'a> {
    game: Game<'a>,
    /// A short cut to the running script's state. Any call that could move or drop that clears it.
    me: Option<Me>,
}

impl<'a> WorldLane<'a> {
    #[inline(always)]
    pub(crate) fn new(game: Game<'a>, me: Me) -> Self {
        Self { game, me: Some(me) }
    }
}

impl Access for WorldLane<'_> {
    #[inline(always)]
    fn time(&self) -> &Time {
        self.game.time
    }

    #[inline(always)]
    fn read_node<T: NodeData, V>(
        &self,
        id: NodeID,
        fit: Fit,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V> {
        self.game.nodes.read(id, fit, read)
    }

    #[inline(always)]
    fn edit_node<T: NodeData, V>(
        &mut self,
        id: NodeID,
        fit: Fit,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V> {
        self.game.nodes.edit(id, fit, edit)
    }

    #[inline(always)]
    fn state<T: 'static>(&self, id: NodeID) -> Option<&T> {
        match &self.me {
            Some(me) if me.id == id => me.state(),
            _ => self.game.scripts.state(id),
        }
    }

    #[inline(always)]
    fn state_mut<T: 'static>(&mut self, id: NodeID) -> Option<&mut T> {
        match &mut self.me {
            Some(me) if me.id == id => me.state_mut(),
            _ => self.game.scripts.state_mut(id),
        }
    }

    #[inline(always)]
    fn world<S: Space>(&mut self, id: NodeID) -> Option<S> {
        self.game.nodes.world(id)
    }

    #[inline(always)]
    fn view(&self, _: &'static str) -> View<'_> {
        View {
            nodes: self.game.nodes,
            physics: self.game.physics,
            timers: &self.game.scripts.timers,
        }
    }

    #[inline(always)]
    fn reach(&mut self, _: &'static str) -> Reach<'_> {
        self.me = None;
        Reach::Now(self.game.reborrow())
    }
}
