//! The lane of `#[parallel]` hooks: read the world as it was, edit a copy of the own node.

use super::{Access, Me, Reach, View, trap};
use crate::Scripts;
use crate::commands::Commands;
use crate::scripts::Instance;
use perro_ids::{NodeID, ScriptMemberID};
use perro_nodes::NodeData;
use perro_variant::Variant;
use perro_world::{Draft, Fit, Space, Time};

/// The world while one batch runs in the shared lane.
pub(crate) struct Frozen<'a> {
    pub(crate) view: View<'a>,
    pub(crate) time: &'a Time,
    pub(crate) scripts: &'a Scripts,
    /// The running batch, whose states are being written.
    pub(crate) batch: u32,
}

// SAFETY: only `scripts` is not `Sync` already. Of it the lane reads the instance tables, which are
// plain, and states that `readable` lets through: `Sync` ones that no thread is writing.
unsafe impl Sync for Frozen<'_> {}

impl Frozen<'_> {
    #[inline]
    fn readable(&self, instance: Instance) -> Instance {
        if instance.batch == self.batch {
            trap("reading the state of another instance of the same script");
        }
        if !self.scripts.batch(instance).script.plain {
            trap("reading state that is not plain data");
        }
        instance
    }
}

pub(crate) struct SharedLane<'a, const CROWD: bool> {
    pub(crate) me: Me,
    pub(crate) draft: Draft<'a>,
    pub(crate) world: &'a Frozen<'a>,
    pub(crate) commands: &'a mut Commands,
}

impl<const CROWD: bool> Access for SharedLane<'_, CROWD> {
    const IS_CROWD: bool = CROWD;

    #[inline(always)]
    fn time(&self) -> &Time {
        self.world.time
    }

    #[inline(always)]
    fn read_node<T: NodeData, V>(
        &self,
        id: NodeID,
        fit: Fit,
        read: impl FnOnce(&T) -> V,
    ) -> Option<V> {
        if id == self.me.id {
            self.draft.read(fit, read)
        } else {
            self.world.view.nodes.read(id, fit, read)
        }
    }

    #[inline(always)]
    fn edit_node<T: NodeData, V>(
        &mut self,
        id: NodeID,
        fit: Fit,
        edit: impl FnOnce(&mut T) -> V,
    ) -> Option<V> {
        if id != self.me.id {
            trap("changing another node");
        }
        self.draft.edit(fit, edit)
    }

    #[inline(always)]
    fn state<T: 'static>(&self, id: NodeID) -> Option<&T> {
        if id == self.me.id {
            return self.me.state();
        }
        let scripts = self.world.scripts;
        self.world.readable(scripts.instance_of::<T>(id)?);
        scripts.state(id)
    }

    #[inline(always)]
    fn state_mut<T: 'static>(&mut self, id: NodeID) -> Option<&mut T> {
        if id != self.me.id {
            trap("changing the state of another script");
        }
        self.me.state_mut()
    }

    #[inline(always)]
    fn world<S: Space>(&mut self, id: NodeID) -> Option<S> {
        let nodes = self.world.view.nodes;
        if id != self.me.id {
            return nodes.peek_world(id);
        }
        let local = self.draft.read(Fit::Base, |node: &S::Node| **node)?;
        let frame = nodes.anchor(id).and_then(|anchor| nodes.peek_world(anchor));
        Some(frame.map_or(local, |frame| S::compose(frame, local)))
    }

    fn frozen_var(&self, id: NodeID, member: ScriptMemberID) -> Variant {
        let scripts = self.world.scripts;
        let Some(instance) = scripts.instance(id) else {
            return Variant::Null;
        };
        if id != self.me.id {
            self.world.readable(instance);
        }
        match scripts.var(instance, member) {
            Ok(value) => value.unwrap_or(Variant::Null),
            Err(panic) => panic!("{panic}"),
        }
    }

    #[inline(always)]
    fn view(&self, _: &'static str) -> View<'_> {
        self.world.view
    }

    #[inline(always)]
    fn reach(&mut self, _: &'static str) -> Reach<'_> {
        Reach::Later(self.world.view, self.commands)
    }
}
