//! The game as the parts of the renderer find it between two frames.

use crate::{Gpu, Textures};
use perro_assets::Assets;
use perro_screen::Wishes;
use perro_sight::{Moment, Sight};
use perro_world::Nodes;

/// All that a part may extract from. Drawing must not change what scripts see, so an asset that is
/// named by a path is read with [`Assets::get_at`].
pub struct Stage<'a> {
    /// The GPU.
    pub gpu: &'a Gpu,
    /// The nodes.
    pub nodes: &'a Nodes,
    /// How they appear, and which may have changed.
    pub sight: &'a Sight,
    /// The game's assets.
    pub assets: &'a Assets,
    /// Its images, on the GPU.
    pub textures: &'a mut Textures,
    /// Whether an ID or a path may stand for other data than in the frame before. A part then
    /// looks up again each asset and picture that it holds, and lets go of those that it does not use.
    pub assets_changed: bool,
    /// What scripts want besides their nodes.
    pub wishes: &'a Wishes,
    /// The frame's time.
    pub time: Moment,
}
