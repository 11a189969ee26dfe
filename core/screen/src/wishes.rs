//! What scripts want in the picture besides their nodes.

use crate::Shape;
use perro_ids::{NodeID, TextureID};
use perro_math::Vector2;
use perro_variant::{ColorBlindSetting, PostProcessSet};

/// What scripts want in the picture besides their nodes.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// This frame's shapes, in order, each with its position as a fraction of the screen.
    pub shapes: Vec<(Shape, Vector2)>,
    /// The button that is hovered, or nil; and whether it is pressed.
    pub lit: (NodeID, bool),
    /// The effects that follow the camera's own.
    pub post: PostProcessSet,
    /// The filter that follows those.
    pub color_blind: Option<ColorBlindSetting>,
    /// The textures that stand for the picture of a camera stream. The list only grows.
    pub streams: Vec<(TextureID, NodeID)>,
}
