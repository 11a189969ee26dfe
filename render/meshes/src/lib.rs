//! Draws the meshes of the 3D world.

use perro_gpu::{Gpu, Stage, Targets};
use perro_ids::NodeID;
use perro_lights::{Lighting, LitView};
use perro_sight::View;

/// The meshes of every 3D world.
pub struct Meshes;

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct MeshView {
    _lit: LitView,
}

impl Meshes {
    /// Creates every built-in pipeline.
    pub fn new(_gpu: &Gpu, _lighting: &Lighting) -> Self {
        Self
    }

    /// Catches up with the game.
    pub fn extract(&mut self, _stage: &mut Stage<'_>) {}

    /// Whether `world` has a mesh.
    pub fn has_any(&self, _world: NodeID) -> bool {
        false
    }

    /// Clears `targets` and draws the sky and the meshes. The view has a 3D eye.
    pub fn draw(
        &mut self,
        _gpu: &Gpu,
        _encoder: &mut wgpu::CommandEncoder,
        _view: &View,
        _kept: &mut MeshView,
        _lighting: &mut Lighting,
        _targets: &Targets,
    ) {
    }
}
