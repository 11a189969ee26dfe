//! What the names in `space/` mean in 3D, and Perro's maths types to Rapier's and back.

pub use perro_math::{Transform3D as Placement, Vector3 as NodeVector};
pub use perro_nodes::{
    Area3D as AreaNode, CharacterBody3D as CharacterNode, CollisionShape3D as ShapeNode, NodeData,
    PhysicsForceEmitter3D as EmitterNode, RigidBody3D as RigidNode, Shape3D as NodeShape,
    StaticBody3D as StaticNode, WaterBody3D as WaterNode,
};
pub use rapier3d::{control, data, parry, prelude::*};

pub use super::dispatcher::Dispatcher;

use perro_ids::NodeID;
use perro_math::Quaternion;
use perro_nodes::{BallJoint3D, FixedJoint3D, HingeJoint3D, NodeType};
use perro_world::{Nodes, Reader};

use super::space::{JointCopy, JointKind, Solver, read_joint};
use crate::label::Label;
use crate::limits::{SIGNED, within};

pub const READER: Reader = Reader::Physics3D;
pub const JOINT_TYPES: &[NodeType] = &[BallJoint3D::TYPE, FixedJoint3D::TYPE, HingeJoint3D::TYPE];
pub const TILE_MAP_TYPES: &[NodeType] = &[];

#[inline]
pub fn vector(from: NodeVector) -> Vector {
    Vector::new(from.x, from.y, from.z)
}

#[inline]
pub fn node_vector(from: Vector) -> NodeVector {
    NodeVector::new(from.x, from.y, from.z)
}

#[inline]
pub fn node_rotation(from: Rotation) -> Quaternion {
    Quaternion::new(from.x, from.y, from.z, from.w)
}

pub fn narrow_rotation(from: glam::Quat) -> Rotation {
    Rotation::from_array(from.to_array())
}

#[inline]
pub fn node_spin(from: Vector) -> NodeVector {
    node_vector(from)
}

/// The body's angular velocity, with each number passed through `check`.
pub fn spin(node: &RigidNode, check: impl FnMut(f32) -> f32) -> Vector {
    Vector::from_array(node.angular_velocity.to_array().map(check))
}

/// The position and the normalised rotation, if both can be simulated.
pub fn pose(from: &Placement) -> Option<Pose> {
    let (position, turn) = (vector(from.position), from.rotation);
    let rotation = Rotation::from_xyzw(turn.x, turn.y, turn.z, turn.w);
    let usable = within(position, SIGNED) && rotation.length_squared().is_normal();
    usable.then(|| Pose::from_parts(position, rotation.normalize()))
}

pub fn locks_rotation(_: &RigidNode) -> bool {
    false
}

/// -1 on each axis that the shape is flipped along.
pub fn mirror(node: &ShapeNode) -> Vector {
    let flips = [node.flip_x, node.flip_y, node.flip_z];
    Vector::from_array(flips.map(|flip| if flip { -1.0 } else { 1.0 }))
}

pub fn wants_outline(node: &ShapeNode) -> bool {
    node.debug
}

/// The way that a vortex turns, at a point that lies `outward` of its centre.
pub fn swirl(outward: Vector) -> Vector {
    Vector::new(-outward.z, 0.0, outward.x).normalize_or_zero()
}

/// The normal of a triangle.
pub fn flat_side(shape: &dyn Shape) -> Option<Vector> {
    shape.as_triangle()?.normal()
}

/// The character controller needs no mirror in 3D.
pub fn facing(_: Vector) -> Vector {
    Vector::ONE
}

pub fn reflect(at: Pose, shape: &dyn Shape, _: Vector) -> (Pose, SharedShape) {
    (at, SharedShape(shape.clone_dyn().into()))
}

/// There are no tile maps in 3D.
pub type TileMaps = std::marker::PhantomData<()>;

pub fn tile_map_label(_: &Nodes, _: NodeID) -> Option<Label> {
    None
}

pub fn hide_seams(_: &mut ContactModificationContext<'_>) {}

impl Solver {
    pub fn mirror_tiles(&mut self, _: &Nodes, _: NodeID) {
        let _: &TileMaps = &self.tile_maps;
    }
}

/// `None` if the node is disabled, or is no joint.
pub fn joint(nodes: &Nodes, id: NodeID) -> Option<JointCopy> {
    match nodes.kind(id)? {
        BallJoint3D::TYPE => read_joint!(nodes, id, |node: BallJoint3D| {
            JointKind::locking(JointAxesMask::LIN_AXES)
        }),
        FixedJoint3D::TYPE => read_joint!(nodes, id, |node: FixedJoint3D| {
            JointKind::locking(JointAxesMask::LOCKED_FIXED_AXES)
        }),
        _ => read_joint!(nodes, id, |node: HingeJoint3D| {
            JointKind {
                axis: vector(node.axis),
                ..JointKind::locking(JointAxesMask::LOCKED_REVOLUTE_AXES)
            }
        }),
    }
}
