//! Polygons of the 2D world, which bones can bend.

use std::borrow::Cow;

use perro_ids::{NodeID, TextureID};
use perro_math::{Color, Vector2};

use super::Node2D;
use crate::declare::declare;

declare! {
    /// A filled polygon, which may have an image and follow the bones of a `Skeleton2D`.
    node Polygon2D: Node2D {
        /// The corners, in order round the outline.
        points: Vec<Vector2>;
        /// Three indices of points for each triangle. With none, the outline is filled.
        triangles: Vec<u32>;
        /// The fill, which multiplies the image.
        color: Color = Color::WHITE;
        /// The image.
        texture: TextureID;
        /// For each point, its texel from the top left. With none, the image lies as that of a `Sprite2D` does.
        uvs: Vec<Vector2>;
        /// The skeleton. The points are given for its rest pose.
        skeleton: NodeID, unquoted();
        /// The bones that move the points.
        bones: Vec<PolygonBone>;
    }
}

declare! {
    /// How much one bone moves the points of a polygon.
    record PolygonBone {
        /// Its name.
        bone: Cow<'static, str>;
        /// One for each point. Those of a point count in proportion, and with none above 0 it stays.
        weights: Vec<f32>;
    }
}
