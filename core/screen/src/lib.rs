//! What scripts ask of the window and the picture, apart from their nodes.

mod shapes;

use perro_math::Vector2;
use perro_variant::{ColorBlindFilter, PostProcessSet};

pub use shapes::{DrawShape2D, Shape};

/// What scripts add to the window's picture.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// The shapes of this frame, each with its position.
    pub shapes: Vec<(DrawShape2D, Vector2)>,
    /// The effects on the whole screen.
    pub post: PostProcessSet,
    /// The colour-blind filter, and its strength.
    pub filter: Option<(ColorBlindFilter, f32)>,
}
