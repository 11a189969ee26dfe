//! What there is to draw.

use crate::{Rect, Setting};
use glam::{Vec2, Vec4};
use perro_ids::{NodeID, TextureID};
use std::sync::Arc;

/// sRGB and alpha, with all tints applied.
pub type Rgba = Vec4;

/// One thing to draw.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Where it is, before it is turned.
    pub rect: Rect,
    /// Nothing is drawn outside this.
    pub clip: Rect,
    /// A point, and the radians by which it is turned about that, against the clock.
    pub turn: (Vec2, f32),
    /// Whether it lies over every node of its surface.
    pub is_popup: bool,
    /// What it is.
    pub shape: Shape,
}

/// What an image is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A texture.
    Texture(TextureID),
    /// The picture of a camera stream or sub-view.
    Picture(NodeID),
}

/// What a [`Mark`] shows. Radii go clockwise from the top left.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each case describes its fields")]
pub enum Shape {
    /// A fill that changes from one colour to another `along` a vector, with a stroke inside its rim.
    Box {
        fill: [Rgba; 2],
        along: Vec2,
        stroke: Rgba,
        width: f32,
        radii: [f32; 4],
    },
    /// `count` copies of the box, moved by `shift`, that grow from the first of `grow` by up to the
    /// second while they fade. They are filled if `width` is 0, and else are strokes.
    Stack {
        color: Rgba,
        count: f32,
        shift: Vec2,
        grow: [f32; 2],
        width: f32,
        radii: [f32; 4],
        is_cut: bool,
    },
    /// A triangle that points right.
    Triangle {
        fill: Rgba,
        stroke: Rgba,
        width: f32,
    },
    /// A `region` of an image, in texels.
    Image {
        source: Source,
        region: Rect,
        tint: Rgba,
        radii: [f32; 4],
    },
    /// The same in nine parts. The `margins` are its texels, each of which is `scale` pixels.
    Slices {
        source: Source,
        region: Rect,
        tint: Rgba,
        margins: [f32; 4],
        scale: Vec2,
    },
    /// Text, from the rectangle's top left.
    Text { setting: Arc<Setting>, color: Rgba },
    /// A disc with every hue around it and white in its middle, all times `tint`. Above 0, `steps`
    /// is the number of its sectors.
    Wheel { tint: Rgba, steps: f32 },
}

impl Shape {
    /// A box of one colour.
    pub fn plain(color: Rgba, radii: [f32; 4]) -> Self {
        Self::Box {
            fill: [color; 2],
            along: Vec2::ZERO,
            stroke: Vec4::ZERO,
            width: 0.0,
            radii,
        }
    }
}

impl Mark {
    /// All that it may cover, before it is turned and clipped.
    pub fn bounds(&self) -> Rect {
        match self.shape {
            Shape::Stack {
                shift,
                grow: [first, more],
                is_cut: false,
                ..
            } => Rect::new(self.rect.min + shift, self.rect.size)
                .grown(Vec2::splat(first + more.max(0.0))),
            _ => self.rect,
        }
    }
}
