//! What the names in `space/` mean in 2D, and Perro's maths types to Rapier's and back.

pub use perro_math::{Transform2D as Placement, Vector2 as NodeVector};
pub use perro_nodes::{
    Area2D as AreaNode, CharacterBody2D as CharacterNode, CollisionShape2D as ShapeNode, NodeData,
    PhysicsForceEmitter2D as EmitterNode, RigidBody2D as RigidNode, Shape2D as NodeShape,
    StaticBody2D as StaticNode, WaterBody2D as WaterNode,
};
pub use rapier2d::parry::query::DefaultQueryDispatcher as Dispatcher;
pub use rapier2d::{control, data, parry, prelude::*};

pub use super::seams::hide_seams;
pub use super::tiles::{TileMaps, tile_map_label};

use perro_ids::NodeID;
use perro_nodes::{DistanceJoint2D, FixedJoint2D, NodeType, PinJoint2D, TileMap2D};
use perro_world::{Nodes, Reader};

use super::space::{JointCopy, JointKind, read_joint};
use crate::limits::{SIGNED, within};

pub const READER: Reader = Reader::Physics2D;
pub const JOINT_TYPES: &[NodeType] = &[PinJoint2D::TYPE, FixedJoint2D::TYPE, DistanceJoint2D::TYPE];
pub const TILE_MAP_TYPES: &[NodeType] = &[TileMap2D::TYPE];

#[inline]
pub fn vector(from: NodeVector) -> Vector {
    Vector::new(from.x, from.y)
}

#[inline]
pub fn node_vector(from: Vector) -> NodeVector {
    NodeVector::new(from.x, from.y)
}

#[inline]
pub fn node_rotation(from: Rotation) -> f32 {
    libm::atan2f(from.im, from.re)
}

pub fn narrow_rotation(from: glam::Quat) -> Rotation {
    let [re, im, _] = (from * glam::Vec3::X).to_array();
    Rotation { re, im }
}

#[inline]
pub fn node_spin(from: f32) -> f32 {
    from
}

/// The body's angular velocity, with each number passed through `check`.
pub fn spin(node: &RigidNode, mut check: impl FnMut(f32) -> f32) -> f32 {
    match node.lock_rotation {
        true => 0.0,
        false => check(node.angular_velocity),
    }
}

/// The position and the rotation, if both can be simulated.
pub fn pose(from: &Placement) -> Option<Pose> {
    let (position, (im, re)) = (vector(from.position), libm::sincosf(from.rotation));
    let usable = within(position, SIGNED) && from.rotation.is_finite();
    usable.then(|| Pose::from_parts(position, Rotation { re, im }))
}

pub fn locks_rotation(node: &RigidNode) -> bool {
    node.lock_rotation
}

/// -1 on each axis that the shape is flipped along.
pub fn mirror(_: &ShapeNode) -> Vector {
    Vector::ONE
}

pub fn wants_outline(_: &ShapeNode) -> bool {
    false
}

/// The way that a vortex turns, at a point that lies `outward` of its centre.
pub fn swirl(outward: Vector) -> Vector {
    outward.perp()
}

/// Only 3D has shapes that are flat.
pub fn flat_side(_: &dyn Shape) -> Option<Vector> {
    None
}

/// The mirror in which `motion` goes to the right: -1 on a flipped axis, otherwise 1.
pub fn facing(motion: Vector) -> Vector {
    Vector::new(if motion.x < 0.0 { -1.0 } else { 1.0 }, 1.0)
}

/// A copy of a convex shape, as the mirror `facing` shows it.
pub fn reflect(at: Pose, shape: &dyn Shape, facing: Vector) -> (Pose, SharedShape) {
    let Rotation { re, im } = at.rotation;
    let at = Pose::from_parts(
        at.translation * facing,
        Rotation {
            re,
            im: im * facing.x,
        },
    );
    // Only a polygon differs from its mirror image.
    let polygon = shape.as_convex_polygon().filter(|_| facing.x < 0.0);
    let points = polygon.map(|it| it.points().iter().rev().map(|&it| it * facing).collect());
    let flipped = points.and_then(SharedShape::convex_polyline);
    (
        at,
        flipped.unwrap_or_else(|| SharedShape(shape.clone_dyn().into())),
    )
}

/// `None` if the node is disabled, or is no joint.
pub fn joint(nodes: &Nodes, id: NodeID) -> Option<JointCopy> {
    match nodes.kind(id)? {
        PinJoint2D::TYPE => read_joint!(nodes, id, |node: PinJoint2D| {
            JointKind::locking(JointAxesMask::LIN_AXES)
        }),
        FixedJoint2D::TYPE => read_joint!(nodes, id, |node: FixedJoint2D| {
            JointKind::locking(JointAxesMask::LOCKED_FIXED_AXES)
        }),
        _ => read_joint!(nodes, id, |node: DistanceJoint2D| {
            JointKind {
                range: Some([node.min_distance, node.max_distance]),
                ..JointKind::locking(JointAxesMask::empty())
            }
        }),
    }
}
