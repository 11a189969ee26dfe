//! Upright rectangles.

use glam::Vec2;
use perro_math::Vector2;
use perro_nodes::{UiRect, UiTextAlign};

/// An upright rectangle. +Y is down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub min: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Rect {
    /// The rectangle from this corner on.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, size }
    }

    /// The rectangle around this centre.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Its bottom right corner.
    pub fn max(self) -> Vec2 {
        self.min + self.size
    }

    /// Its centre.
    pub fn centre(self) -> Vec2 {
        self.min + self.size / 2.0
    }

    /// Whether it holds the point. The right and bottom edges are outside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max()).all()
    }

    /// The part that is in `other` too.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self::new(min, (self.max().min(other.max()) - min).max(Vec2::ZERO))
    }

    /// Whether the two share an area.
    pub fn meets(self, other: Self) -> bool {
        self.within(other).size.min_element() > 0.0
    }

    /// The rectangle that is larger by this much on each side.
    #[must_use]
    pub fn grown(self, by: Vec2) -> Self {
        Self::around(self.centre(), (self.size + 2.0 * by).max(Vec2::ZERO))
    }

    /// The rectangle less these insets, each times `unit`.
    #[must_use]
    pub fn inset(self, by: UiRect, unit: Vec2) -> Self {
        let (lead, both) = (Vec2::new(by.left, by.top), sum(by));
        Self::new(
            self.min + lead * unit,
            (self.size - both * unit).max(Vec2::ZERO),
        )
    }

    /// The same for the shape with these corner radii, clockwise from the top left.
    pub(crate) fn holds(self, point: Vec2, radii: [f32; 4]) -> bool {
        let at = point - self.centre();
        let radius = radii[[[0, 1], [3, 2]][usize::from(at.y > 0.0)][usize::from(at.x > 0.0)]];
        let past = (at.abs() - self.size / 2.0 + radius).max(Vec2::ZERO);
        self.contains(point) && past.length() <= radius
    }
}

pub(crate) fn vec2(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// A vector of an author's, whose +Y is up.
pub(crate) fn flipped(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, -vector.y)
}

/// Both insets of each axis together.
pub(crate) fn sum(insets: UiRect) -> Vec2 {
    Vec2::new(insets.horizontal(), insets.vertical())
}

/// The share of the spare room that comes before what is aligned.
pub(crate) fn share(align: UiTextAlign) -> f32 {
    match align {
        UiTextAlign::Start => 0.0,
        UiTextAlign::Center => 0.5,
        UiTextAlign::End => 1.0,
    }
}
