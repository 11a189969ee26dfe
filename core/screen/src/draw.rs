//! Shapes that are drawn for one frame.

use perro_ids::TextureID;
use perro_math::{Color, Vector2};

macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident = $Case:ident($($field:ident: $Type:ty),*);)*) => {
        /// A shape for `draw!`. Points are fractions of the screen, from its bottom left; sizes,
        /// radii and thicknesses are virtual pixels.
        #[derive(Clone, Debug, PartialEq)]
        pub struct DrawShape2D(Shape);

        /// What a [`DrawShape2D`] holds. Scripts do not see this type.
        #[derive(Clone, Debug, PartialEq)]
        #[expect(missing_docs, reason = "the fields are the arguments of the constructors")]
        pub enum Shape {
            $($(#[$doc])* $Case { $($field: $Type),* },)*
        }

        impl Shape {
            /// What `shape` holds.
            pub fn of(shape: DrawShape2D) -> Self {
                shape.0
            }
        }

        impl DrawShape2D {$(
            $(#[$doc])*
            pub const fn $name($($field: $Type),*) -> Self {
                Self(Shape::$Case { $($field),* })
            }
        )*}
    };
}

shapes! {
    /// A filled circle.
    circle = Circle(radius: f32, color: Color);
    /// A circle's outline.
    ring = Ring(radius: f32, color: Color, thickness: f32);
    /// A filled rectangle.
    rect = Rect(size: Vector2, color: Color);
    /// A rectangle's outline.
    rect_stroke = RectStroke(size: Vector2, color: Color, thickness: f32);
    /// A line from the position that it is drawn at.
    line = Line(end: Vector2, color: Color, thickness: f32);
    /// Lines from point to point.
    polyline = Polyline(points: Vec<Vector2>, color: Color, thickness: f32);
    /// Lines from point to point, and back to the first.
    polygon = Polygon(points: Vec<Vector2>, color: Color, thickness: f32);
    /// A stroke through the points.
    path = Path(points: Vec<Vector2>, color: Color, thickness: f32);
    /// A texture.
    sprite = Sprite(texture: TextureID, size: Vector2, tint: Color);
    /// The part `[x, y, width, height]` of a texture.
    atlas_sprite = AtlasSprite(texture: TextureID, size: Vector2, tint: Color, region: [f32; 4]);
}
