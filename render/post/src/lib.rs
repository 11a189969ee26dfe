//! Finishes a picture: effects, the tone map and anti-aliasing.

use glam::Vec2;
use perro_gpu::{COLOR, Encoding, Gpu, Stage, Targets};
use perro_sight::View;
use perro_variant::{ColorBlindSetting, PostProcessEffect};

/// What is to be done to a view's scene.
pub struct Finish<'a> {
    /// In order.
    pub effects: &'a [PostProcessEffect],
    /// The filter that follows them.
    pub color_blind: Option<ColorBlindSetting>,
    /// The brightest white of the tone map, over the ordinary one. `None` leaves values as they are.
    pub tone_map: Option<f32>,
}

/// The passes, and what views share.
pub struct Post(Encoding);

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct PostView {}

impl Post {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        Self(Encoding::new(gpu, COLOR))
    }

    /// Takes note of what a view is to get in this frame, and gives the jitter to draw it with.
    pub fn extract(
        &mut self,
        _stage: &mut Stage<'_>,
        _kept: &mut PostView,
        _finish: &Finish<'_>,
    ) -> Vec2 {
        Vec2::ZERO
    }

    /// Fills `finished`, which is `COLOR` and of the view's output size, from `targets`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        _view: &View,
        _kept: &mut PostView,
        targets: &Targets,
        finished: &wgpu::TextureView,
    ) {
        self.0.copy(gpu, encoder, &targets.color, finished);
    }
}
