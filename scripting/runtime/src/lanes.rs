//! The three things that can be behind `ctx.run`.
//!
//! The whole script API is written once, over [`Access`]. A lane answers the few hot calls itself,
//! and traps on whatever it cannot do: a wrong choice of lane is a reported panic, never a race.

mod own;
mod shared;
mod world;

pub(crate) use own::OwnLane;
pub(crate) use shared::{Frozen, SharedLane};
pub(crate) use world::WorldLane;

use crate::Game;
use crate::commands::Commands;
use crate::timers::Timers;
use perro_assets::Assets;
use perro_ids::{NodeID, ScriptMemberID};
use perro_nodes::NodeData;
use perro_variant::Variant;
use perro_world::{Fit, Nodes, Physics, Space, Time};
use std::any::TypeId;
use std::ptr::NonNull;

/// What any thread may read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) nodes: &'a Nodes,
    pub(crate) physics: &'a dyn Physics,
    pub(crate) timers: &'a Timers,
    /// To read by ID only: a request would give out IDs in no fixed order.
    pub(crate) assets: &'a Assets,
}

/// How a lane changes the world.
pub enum Reach<'a> {
    /// At once.
    Now(Game<'a>),
    /// By commands that are applied after the batch.
    Later(View<'a>, &'a mut Commands),
}

/// A lane's way to the world. `call` names the script's call, for the message of a trap.
pub trait Access {
    /// Whether this is the copy of a profiled hook that runs a large batch.
    const IS_CROWD: bool = false;

    /// The clock.
    fn time(&self) -> &Time;

    /// Shows `read` a node.
    fn read_node<T: NodeData, V>(
        &self,
        id: NodeID,
        fit: Fit,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V>;

    /// Lets `edit` change a node.
    fn edit_node<T: NodeData, V>(
        &mut self,
        id: NodeID,
        fit: Fit,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V>;

    /// The state of the script on `id`, if it is a `T`.
    fn state<T: 'static>(&self, id: NodeID) -> Option<&T>;

    /// The same, to change.
    fn state_mut<T: 'static>(&mut self, id: NodeID) -> Option<&mut T>;

    /// A node's world transform.
    fn world<S: Space>(&mut self, _id: NodeID) -> Option<S> {
        trap("reading a global transform")
    }

    /// A variable of a script, in a lane that reads [`Reach::Later`].
    fn frozen_var(&self, _id: NodeID, _member: ScriptMemberID) -> Variant {
        trap("get_var!")
    }

    /// Calls the method whose name has the hash `METHOD`.
    fn call_known<const METHOD: u64>(&mut self, _id: NodeID, _args: &[Variant]) -> Variant {
        trap("call_method!")
    }

    /// The world, to read.
    fn view(&self, call: &'static str) -> View<'_> {
        trap(call)
    }

    /// The world, to change now or later.
    fn reach(&mut self, call: &'static str) -> Reach<'_> {
        trap(call)
    }

    /// The world, to change now.
    #[inline(always)]
    fn game(&mut self, call: &'static str) -> Game<'_> {
        match self.reach(call) {
            Reach::Now(game) => game,
            Reach::Later(..) => trap(call),
        }
    }
}

/// A lane's way to the assets.
pub trait AssetAccess {
    /// The assets.
    fn assets(&self, call: &'static str) -> &Assets;
}

impl AssetAccess for Assets {
    #[inline(always)]
    fn assets(&self, _: &'static str) -> &Assets {
        self
    }
}

/// `ctx.res` in a parallel lane, where the order of requests, and so the IDs, would be left to chance.
pub(crate) struct NoAssets;

impl AssetAccess for NoAssets {
    fn assets(&self, call: &'static str) -> &Assets {
        trap(call)
    }
}

/// The instance whose code is running.
#[derive(Clone, Copy)]
pub(crate) struct Me {
    id: NodeID,
    state: NonNull<()>,
    state_type: TypeId,
}

impl Me {
    /// # Safety
    /// The lane that is given this must have sole use of `state` for as long as it keeps it.
    #[inline(always)]
    pub(crate) unsafe fn new<S: 'static>(id: NodeID, state: *mut S) -> Self {
        Self {
            id,
            // SAFETY: a state that can be used is not at address 0.
            state: unsafe { NonNull::new_unchecked(state.cast()) },
            state_type: TypeId::of::<S>(),
        }
    }

    #[inline(always)]
    fn state<T: 'static>(&self) -> Option<&T> {
        // SAFETY: the type is the one given to `new`, whose caller lent us the state.
        (self.state_type == TypeId::of::<T>()).then(|| unsafe { self.state.cast().as_ref() })
    }

    #[inline(always)]
    fn state_mut<T: 'static>(&mut self) -> Option<&mut T> {
        // SAFETY: as in `state`.
        (self.state_type == TypeId::of::<T>()).then(|| unsafe { self.state.cast().as_mut() })
    }
}

#[cold]
#[inline(never)]
fn trap(call: &str) -> ! {
    panic!("{call} is not possible in a hook that runs in a parallel lane")
}
