//! What lights ask of the meshes that cast their shadows.

use glam::{Mat4, Vec4};
use perro_gpu::Gpu;
use perro_sight::View;

/// One depth picture from a light.
pub struct ShadowMap {
    /// From the world to its clip space.
    pub view_proj: Mat4,
    /// One layer of a [`DEPTH`](perro_gpu::DEPTH) texture, which it fills.
    pub target: wgpu::TextureView,
    /// Its side in texels.
    pub side: u32,
    /// Casters that are farther than this from its sides, in clip space, may be left out. The order is -X, +X, -Y, +Y.
    pub hole: Option<Vec4>,
}

/// The meshes that cast shadows.
pub trait Casters {
    /// A count that stays the same while every caster does, so that a map need not be drawn again.
    fn shadow_version(&self) -> u64;

    /// Clears each map and draws on it the casters that `view` may see, with no depth bias.
    /// It is called at most once for a view.
    fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        maps: &[ShadowMap],
    );
}
