//! Lengths and insets in the user interface.

use perro_baked::Value;
use perro_math::Vector2;

use crate::declare::declare;
use crate::keys::{Expected, Fault, Read, Reader, array, readers};

/// A length along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UiUnit {
    /// Pixels of the window.
    Pixels(f32),
    /// Hundredths of the parent's length.
    Percent(f32),
}

impl UiUnit {
    /// A length in pixels.
    pub const fn px(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }

    /// A length in hundredths of the parent's.
    pub const fn pct(percent: f32) -> Self {
        Self::Percent(percent)
    }

    /// A length as a share of the parent's.
    pub const fn ratio(ratio: f32) -> Self {
        Self::Percent(ratio * 100.0)
    }

    /// The length in pixels, in a parent that is `axis` pixels long.
    pub fn resolve(self, axis: f32) -> f32 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Percent(percent) => axis * percent / 100.0,
        }
    }
}

impl Default for UiUnit {
    fn default() -> Self {
        Self::Pixels(0.0)
    }
}

/// A length along each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UiVector2 {
    /// The horizontal length.
    pub x: UiUnit,
    /// The vertical length.
    pub y: UiUnit,
}

impl UiVector2 {
    /// No length.
    pub const ZERO: Self = Self::pixels(0.0, 0.0);

    /// Two lengths of any units.
    pub const fn new(x: UiUnit, y: UiUnit) -> Self {
        Self { x, y }
    }

    /// Two lengths in pixels.
    pub const fn pixels(x: f32, y: f32) -> Self {
        Self::new(UiUnit::px(x), UiUnit::px(y))
    }

    /// Two lengths in hundredths of the parent's.
    pub const fn percent(x: f32, y: f32) -> Self {
        Self::new(UiUnit::pct(x), UiUnit::pct(y))
    }

    /// Two lengths as shares of the parent's.
    pub const fn ratio(x: f32, y: f32) -> Self {
        Self::new(UiUnit::ratio(x), UiUnit::ratio(y))
    }

    /// The lengths in pixels, in a parent of this size.
    pub fn resolve(self, parent: Vector2) -> Vector2 {
        Vector2::new(self.x.resolve(parent.x), self.y.resolve(parent.y))
    }
}

impl From<Vector2> for UiVector2 {
    fn from(pixels: Vector2) -> Self {
        Self::pixels(pixels.x, pixels.y)
    }
}

/// An inset from each edge of a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UiRect {
    /// From the left edge.
    pub left: f32,
    /// From the top edge.
    pub top: f32,
    /// From the right edge.
    pub right: f32,
    /// From the bottom edge.
    pub bottom: f32,
}

impl UiRect {
    /// No inset.
    pub const ZERO: Self = Self::all(0.0);

    /// An inset for each edge.
    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// One inset for every edge.
    pub const fn all(inset: f32) -> Self {
        Self::symmetric(inset, inset)
    }

    /// One inset for the sides, and one for the top and bottom.
    pub const fn symmetric(horizontal: f32, vertical: f32) -> Self {
        Self::new(horizontal, vertical, horizontal, vertical)
    }

    /// Left and right together.
    pub fn horizontal(self) -> f32 {
        self.left + self.right
    }

    /// Top and bottom together.
    pub fn vertical(self) -> f32 {
        self.top + self.bottom
    }
}

declare! {
    keys UiRect {
        /// The inset from the left.
        key left => left;
        /// The inset from the top.
        key top => top;
        /// The inset from the right.
        key right => right;
        /// The inset from the bottom.
        key bottom => bottom;
    }
}

readers! {
    UiRect: Expected::Other("one number, `(left, top, right, bottom)` or an object of those"), |reader| {
        Value::Number(all) => Some(Self::all(*all)),
        Value::Tuple(items) => array(items).map(|[l, t, r, b]| Self::new(l, t, r, b)),
        Value::Object(entries) => {
            let mut rect = Self::ZERO;
            reader.entries(&mut rect, entries);
            Some(rect)
        },
    } literal |rect| Value::Tuple(vec![rect.left, rect.top, rect.right, rect.bottom]);
}
