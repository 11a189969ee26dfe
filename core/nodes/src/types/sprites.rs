//! Pictures in the 2D world.

use perro_baked::Value;
use perro_ids::TextureID;

use super::Node2D;
use super::groups::flips_2d;
use crate::declare::declare;
use crate::keys::{Expected, Fault, Read, Reader, array, readers};

declare! {
    /// An image centred on the node, one unit to a texel.
    node Sprite2D: Node2D {
        /// The image.
        texture: TextureID;
        /// The part to show, as x, y, width and height in texels. `None` shows all of it.
        script texture_region: Option<[f32; 4]>;
        /// The part to show, as x, y, width and height in texels from the top left.
        key texture_region | region | atlas_region => |sprite, region: Region| {
            sprite.texture_region = Some(region.0);
        };
        use flips_2d;
    }
}

/// A rectangle that is not empty.
#[derive(Default)]
struct Region([f32; 4]);

readers! {
    Region: Expected::Other("`(x, y, width, height)` with a width and a height above 0"), |_| {
        Value::Tuple(items) => array(items).filter(|&[_, _, w, h]| w > 0.0 && h > 0.0).map(Self),
    };
}
