//! Perro's maths types to Rapier's and back, bit for bit.

use perro_math::{Quaternion, Transform3D, Vector3};
use rapier3d::math::{Pose, Rotation, Vector};

use crate::limits::{Limit, SIGNED};

#[inline]
pub fn vector(from: Vector3) -> Vector {
    Vector::new(from.x, from.y, from.z)
}

#[inline]
pub fn vector3(from: Vector) -> Vector3 {
    Vector3::new(from.x, from.y, from.z)
}

#[inline]
pub fn quaternion(from: Rotation) -> Quaternion {
    Quaternion::new(from.x, from.y, from.z, from.w)
}

#[inline]
pub fn within(vector: Vector, limit: Limit) -> bool {
    vector.to_array().iter().all(|part| limit.contains(part))
}

/// The position and the normalised rotation, if both can be simulated.
pub fn pose(from: &Transform3D) -> Option<Pose> {
    let (position, turn) = (vector(from.position), from.rotation);
    let rotation = Rotation::from_xyzw(turn.x, turn.y, turn.z, turn.w);
    let usable = within(position, SIGNED) && rotation.length_squared().is_normal();
    usable.then(|| Pose::from_parts(position, rotation.normalize()))
}
