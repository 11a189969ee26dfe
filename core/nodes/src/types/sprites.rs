//! Pictures in the 2D world.

use super::Node2D;
use super::groups::{flips_2d, texture};
use crate::declare::declare;

declare! {
    /// An image centred on the node, one unit to a texel.
    node Sprite2D: Node2D {
        use texture;
        use flips_2d;
    }
}
