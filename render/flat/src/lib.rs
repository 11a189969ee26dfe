//! Draws the 2D world.

use perro_gpu::{Gpu, Stage, Targets};
use perro_sight::View;

/// Every 2D world.
pub struct Flat;

impl Flat {
    /// Creates every pipeline.
    pub fn new(_gpu: &Gpu) -> Self {
        Self
    }

    /// Catches up with the game.
    pub fn extract(&mut self, _stage: &mut Stage<'_>) {}

    /// Draws the 2D world and its lights over what `targets` hold.
    pub fn draw(
        &mut self,
        _gpu: &Gpu,
        _encoder: &mut wgpu::CommandEncoder,
        _view: &View,
        _targets: &Targets,
    ) {
    }

    /// Draws on the finished picture what lights and effects must miss.
    pub fn draw_overlay(
        &mut self,
        _gpu: &Gpu,
        _encoder: &mut wgpu::CommandEncoder,
        _view: &View,
        _targets: &Targets,
        _finished: &wgpu::TextureView,
    ) {
    }
}
