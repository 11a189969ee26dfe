//! The light of the 3D world: lamps, shadows, the sky, occlusion and decals.
//!
//! This crate fills group 0 of every material shader.

mod casters;
mod scene;

pub use casters::{Casters, ShadowMap};
pub use scene::SceneUniform;

use perro_gpu::{Binding, Gpu, Stage};
use perro_ids::NodeID;
use perro_sight::View;
use wgpu::{BufferUsages, ShaderStages};

/// The light of every 3D world.
pub struct Lighting {
    layout: wgpu::BindGroupLayout,
}

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct LitView {}

impl Lighting {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, Binding::UNIFORM),
            (ShaderStages::FRAGMENT, Binding::STORAGE),
        ];
        Self {
            layout: gpu.group_layout("lighting", bindings),
        }
    }

    /// The layout of group 0.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Catches up with the game.
    pub fn extract(&mut self, _stage: &mut Stage<'_>) {}

    /// Whether `world` has a sky.
    pub fn has_sky(&self, _world: NodeID) -> bool {
        false
    }

    /// Whether [`prepare`](Self::prepare) needs the depth of the opaque meshes.
    pub fn wants_depth(&self, gpu: &Gpu) -> bool {
        gpu.quality.ssao != perro_baked::settings::Ssao::Off
    }

    /// Records all that comes before the colour pass of a view with a 3D eye, and gives group 0.
    /// `depth` has one sample, and is not bound in that group.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        _encoder: &mut wgpu::CommandEncoder,
        view: &View,
        _kept: &mut LitView,
        _depth: Option<&wgpu::TextureView>,
        _casters: &mut dyn Casters,
    ) -> wgpu::BindGroup {
        let eye = view.eye_3d.expect("a 3D view");
        let mut scene = SceneUniform::new(view, view.projection(&eye) * eye.view(), eye.position);
        (scene.ambient_color, scene.horizon_light) = ([1.0, 1.0, 1.0, 0.35], [0.2625; 4]);
        let uniform = gpu.buffer("scene", size_of::<SceneUniform>(), BufferUsages::UNIFORM);
        gpu.write(&uniform, 0, &[scene]);
        let lights = gpu.buffer("lights", 256, BufferUsages::STORAGE);
        gpu.group(
            &self.layout,
            [uniform.as_entire_binding(), lights.as_entire_binding()],
        )
    }

    /// Draws the sky of the view that was last prepared where the depth is still 1. The pass has a
    /// `COLOR` and a `DEPTH` target with the samples of the GPU's quality. Bind groups are changed.
    pub fn draw_sky(&self, _pass: &mut wgpu::RenderPass<'_>, _view: &View) {}
}
