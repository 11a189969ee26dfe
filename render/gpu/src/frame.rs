//! What a part of the renderer is handed in each of the two halves of a frame.

use perro_assets::Assets;
use perro_extract::Lineage;
use perro_world::Nodes;

use crate::{Gpu, Textures};

/// The game's time at the frame that is drawn. Nothing that draws reads another clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Seconds since the start.
    pub elapsed: f64,
    /// Seconds since the frame before.
    pub delta: f32,
    /// The frame's number.
    pub frame: u64,
}

/// The game, held still while the renderer copies what it needs.
pub struct Extract<'a> {
    /// The nodes. Only the renderer's own watches are changed.
    pub nodes: &'a mut Nodes,
    /// What they inherit, up to date.
    pub lineage: &'a mut Lineage,
    /// The assets. Read them now: the next frame's scripts may replace them.
    pub assets: &'a Assets,
    /// The textures on the GPU.
    pub textures: &'a mut Textures,
    /// The device.
    pub gpu: &'a Gpu,
    /// The time.
    pub clock: Clock,
}

/// A frame that is being encoded. It is submitted once, so a buffer holds one value throughout it.
pub struct Frame<'a> {
    /// Takes the passes.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The textures on the GPU.
    pub textures: &'a Textures,
    /// The device.
    pub gpu: &'a Gpu,
    /// The time.
    pub clock: Clock,
}
