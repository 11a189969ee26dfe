//! Draws the 2D worlds.

use perro_baked::Settings;
use perro_gpu::{Extract, Frame, Gpu, Target, View};
use perro_world::Nodes;

/// Draws the 2D worlds.
pub struct Draw2D {}

impl Draw2D {
    /// Makes the pipelines, for targets with `samples` samples.
    pub fn new(_gpu: &Gpu, _settings: &Settings, _samples: u32, _nodes: &mut Nodes) -> Self {
        Self {}
    }

    /// Copies what has changed, for all worlds.
    pub fn extract(&mut self, _game: &mut Extract<'_>, _picture: &perro_screen::Picture) {}

    /// Draws one view. What is kept for a view goes once a frame has not drawn it.
    pub fn draw(&mut self, _frame: &mut Frame<'_>, _view: &View, _target: &Target<'_>) {}
}
