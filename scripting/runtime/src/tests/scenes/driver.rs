//! Lets a test make a script's calls in its own body.

use crate::RuntimeWindow;
use crate::lanes::WorldLane;
use crate::tests::Rig;
use perro_ids::NodeID;

impl Rig {
    /// Hands `calls` the `ctx.run` of a world-lane script that is on no node.
    pub(super) fn script<V>(
        &mut self,
        calls: impl FnOnce(&mut RuntimeWindow<'_, WorldLane<'_, ()>>) -> V,
    ) -> V {
        self.hook(NodeID::nil(), |ctx| calls(ctx.run))
    }
}
