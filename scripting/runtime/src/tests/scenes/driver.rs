//! Lets a test make a script's calls in its own body.

use crate::RuntimeWindow;
use crate::lanes::{Me, WorldLane};
use crate::tests::Rig;
use perro_ids::NodeID;

impl Rig {
    /// Hands `calls` the `ctx.run` of a world-lane script that is on no node.
    pub(super) fn script<V>(
        &mut self,
        calls: impl FnOnce(&mut RuntimeWindow<'_, WorldLane<'_, ()>>) -> V,
    ) -> V {
        // SAFETY: the state is of no size, so every use of it is the sole one.
        let me = unsafe { Me::new(NodeID::nil(), std::ptr::dangling_mut::<()>()) };
        calls(&mut RuntimeWindow(&mut WorldLane::<()>::new(
            self.game(),
            me,
            0,
        )))
    }
}
