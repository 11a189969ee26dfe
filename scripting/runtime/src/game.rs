//! Everything that a script can reach, borrowed for one job.

use crate::Scripts;
use perro_assets::Assets;
use perro_input::Input;
use perro_world::{Nodes, Physics, Time};

/// The parts of a running game that scripts use. Each exclusive job of the frame builds one from
/// its parameters.
pub struct Game<'a> {
    /// The nodes. Remove them through [`remove_node`](Self::remove_node), so that their scripts go too.
    pub nodes: &'a mut Nodes,
    /// The script instances, with their signals and timers.
    pub scripts: &'a mut Scripts,
    /// The physics worlds.
    pub physics: &'a mut dyn Physics,
    /// The assets.
    pub assets: &'a Assets,
    /// The input of this frame.
    pub input: &'a Input,
    /// The clock.
    pub time: &'a Time,
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Game<'_> {
        Game {
            nodes: self.nodes,
            scripts: self.scripts,
            physics: self.physics,
            assets: self.assets,
            input: self.input,
            time: self.time,
        }
    }
}
