//! The geometry of 2D bodies.

use perro_baked::Value;

use super::Node2D;
use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, KeyInfo, Read, Reader};

declare! {
    /// Gives a shape to its direct parent. A parent may have several.
    node CollisionShape2D: Node2D {
        /// The geometry, before scaling.
        shape: Shape2D;
    }
}

/// A flat shape around its node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape2D {
    /// A rectangle.
    Quad {
        /// The full extent along X.
        width: f32,
        /// The full extent along Y.
        height: f32,
    },
    /// A disc.
    Circle {
        /// The distance from the centre to the rim.
        radius: f32,
    },
    /// A triangle with its tip up.
    Triangle {
        /// Where the corners lie.
        kind: Triangle2DKind,
        /// The full extent along X.
        width: f32,
        /// The full extent along Y.
        height: f32,
    },
}

impl Default for Shape2D {
    #[inline]
    fn default() -> Self {
        Self::Quad {
            width: 1.0,
            height: 1.0,
        }
    }
}

words! {
    /// The form of a [`Shape2D::Triangle`].
    pub enum Triangle2DKind {
        /// Three equal sides, centred on its centroid.
        Equilateral = equilateral,
        /// A square corner at the bottom left, centred on its centroid.
        Right = right,
        /// Two equal sides, centred on its box.
        Isosceles = isosceles,
    }
}

mod object {
    use super::*;

    words! {
        /// The cases of [`Shape2D`].
        pub enum Kind {
            Quad = quad | rect | rectangle,
            Circle = circle,
            Triangle = triangle | tri,
        }
    }

    declare! {
        /// A shape as a scene writes it.
        record Outline: Copy {
            /// The kind of shape.
            script kind: Option<Kind>;
            /// The kind of shape.
            key type | kind => kind;
            /// The full width of a quad or a triangle.
            width: Option<f32>;
            /// The full height of a quad or a triangle. It is the width if left out.
            height: Option<f32>;
            /// The radius of a circle.
            radius: Option<f32>;
            /// The form of a triangle.
            triangle | variant: Option<Triangle2DKind>;
        }
    }
}

impl Read for Shape2D {
    const EXPECTED: Expected = Expected::Other("a shape such as `{ type = quad, width = 32 }`");

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        use object::{Kind, Outline};

        let Value::Object(entries) = value else {
            return Err(Fault::shape(Self::EXPECTED, value));
        };
        let kind: Kind = reader.case(entries, "kind")?;
        let outline: Outline = reader.new_value(value)?;
        let unused = [
            (".width", outline.width.is_some() && kind == Kind::Circle),
            (".height", outline.height.is_some() && kind == Kind::Circle),
            (".radius", outline.radius.is_some() && kind != Kind::Circle),
            (
                ".triangle",
                outline.triangle.is_some() && kind != Kind::Triangle,
            ),
        ];
        for (key, _) in unused.into_iter().filter(|&(_, unused)| unused) {
            reader.at(format_args!("{key}"), |_| Err(Fault::Inert));
        }
        let width = outline.width.unwrap_or(1.0);
        let height = outline.height.unwrap_or(width);
        *self = match kind {
            Kind::Quad => Self::Quad { width, height },
            Kind::Circle => Self::Circle {
                radius: outline.radius.unwrap_or(0.5),
            },
            Kind::Triangle => Self::Triangle {
                kind: outline.triangle.unwrap_or_default(),
                width,
                height,
            },
        };
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        object::Outline::members()
    }
}
