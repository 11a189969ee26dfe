//! The main thread's lane: everything, at once.

use super::{Access, Me, Reach, View};
use crate::{Game, Project, Site};
use perro_ids::NodeID;
use perro_nodes::NodeData;
use perro_variant::Variant;
use perro_world::{Fit, Space, Target, Time};
use std::marker::PhantomData;

pub struct WorldLane<'a, P, const CROWD: bool = false> {
    game: Game<'a>,
    /// A short cut to the running script's state. Any call that could move or drop that clears it.
    me: Option<Me>,
    /// The depth of calls, counting the running one. It is recorded when the script reaches out.
    depth: u32,
    project: PhantomData<P>,
}

impl<'a, P, const CROWD: bool> WorldLane<'a, P, CROWD> {
    #[inline(always)]
    pub(crate) fn new(game: Game<'a>, me: Me, depth: u32) -> Self {
        Self {
            depth,
            game,
            me: Some(me),
            project: PhantomData,
        }
    }

    /// A lane with no short cut to a state.
    pub(crate) fn bare(game: Game<'a>) -> Self {
        Self {
            depth: game.scripts.depth.now,
            game,
            me: None,
            project: PhantomData,
        }
    }

    /// Whether the script has made a call that may have changed any batch.
    #[inline(always)]
    pub(crate) fn has_reached_out(&self) -> bool {
        self.me.is_none()
    }
}

impl<P: Project, const CROWD: bool> Access for WorldLane<'_, P, CROWD> {
    const IS_CROWD: bool = CROWD;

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
        // Most edits are of the own node, where this test is decided while compiling.
        let alive = self.me.is_some_and(|me| me.id == id);
        self.game.nodes.edit(Target { id, alive }, fit, edit)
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
    fn call_known<const METHOD: u64>(&mut self, id: NodeID, args: &[Variant]) -> Variant {
        let game = self.game("call_method!");
        P::call::<METHOD>(Site { game, id, args })
    }

    #[inline(always)]
    fn view(&self, _: &'static str) -> View<'_> {
        View {
            nodes: self.game.nodes,
            physics: self.game.physics,
            timers: &self.game.scripts.timers,
            assets: self.game.assets,
        }
    }

    #[inline(always)]
    fn reach(&mut self, _: &'static str) -> Reach<'_> {
        self.me = None;
        self.game.scripts.depth.now = self.depth;
        Reach::Now(self.game.reborrow())
    }
}
