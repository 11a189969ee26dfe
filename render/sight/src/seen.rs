//! One node as it is drawn.

use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Transform3D};
use perro_nodes::NodeType;
use perro_world::Space;

/// What a node's base fields and its ancestors make of it.
///
/// A type with no base, such as `Sky3D`, keeps `visible` and `render_layers` in its own struct;
/// here it has only what it inherits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// The node.
    pub id: NodeID,
    /// Its type.
    pub kind: NodeType,
    /// The sub-view whose world it is in; nil for the main world.
    pub world: NodeID,
    /// Whether it and all its ancestors are visible.
    pub visible: bool,
    /// Its own tints times those that its ancestors hand down.
    pub tint: [f32; 4],
    /// Its render layers.
    pub layers: BitMask,
    /// Its place in the 2D order.
    pub z_index: i32,
    pub(crate) pose: Transform3D,
}

impl Seen {
    pub(crate) const NONE: Self = Self {
        id: NodeID::nil(),
        kind: NodeType::Node,
        world: NodeID::nil(),
        visible: true,
        tint: [1.0; 4],
        layers: BitMask::ALL,
        z_index: 0,
        pose: Transform3D::IDENTITY,
    };

    /// Where a 3D node is drawn: its world transform, between two fixed steps if it glides.
    #[inline]
    pub fn pose_3d(&self) -> Transform3D {
        self.pose
    }

    /// The same for a 2D node.
    #[inline]
    pub fn pose_2d(&self) -> Transform2D {
        Transform2D::unpack(self.pose)
    }

    /// Whether a camera in `world` that leaves out the layers of `mask` sees the node.
    #[inline]
    pub fn is_shown(&self, world: NodeID, mask: BitMask) -> bool {
        self.visible && self.world == world && !self.layers.intersects(mask)
    }
}
