//! Rotations in 3D. A quaternion is taken to have length one; nothing here rescales an input
//! unless its documentation says so.

use crate::components::{arithmetic, components, convert, in_place, negation, operator};
use crate::{Vector3, Vector4};
use glam::{EulerRot, Mat3, Quat};

components! {
    /// A rotation in 3D. `a * b` turns by `b` and then by `a`, and `q * vector` turns a vector;
    /// the other operators work by component.
    Quaternion, f32, 4, x y z w
}
arithmetic!(Quaternion, f32, x y z w);
negation!(Quaternion, x y z w);
operator!(Quaternion * Self, |a, b| a.mul_quat(b));
convert!(Quat => Quaternion, |quat| Self::from_quat(quat));
convert!(Quaternion => Quat, |rotation| rotation.to_quat());

impl Quaternion {
    /// No rotation; also the default.
    pub const IDENTITY: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    /// The same rotation in glam's type.
    #[inline]
    pub const fn to_quat(self) -> Quat {
        Quat::from_xyzw(self.x, self.y, self.z, self.w)
    }

    /// The same rotation from glam's type.
    #[inline]
    pub fn from_quat(quat: Quat) -> Self {
        Self::new(quat.x, quat.y, quat.z, quat.w)
    }

    /// Turns about the fixed X axis, then the fixed Y axis, then the fixed Z axis.
    #[inline]
    pub fn from_euler_xyz(x: f32, y: f32, z: f32) -> Self {
        Quat::from_euler(EulerRot::XYZEx, x, y, z).into()
    }

    /// [`from_euler_xyz`](Self::from_euler_xyz) with the angles in a vector.
    #[inline]
    pub fn from_euler(angles: Vector3) -> Self {
        Self::from_euler_xyz(angles.x, angles.y, angles.z)
    }

    /// Aims -Z along `direction`, with +Y as near to `up` as it can be.
    /// A zero direction gives the identity. If `up` is zero or parallel to it, a world axis serves.
    pub fn looking_at(direction: Vector3, up: Vector3) -> Self {
        let forward = direction.normalized();
        if forward == Vector3::ZERO {
            return Self::IDENTITY;
        }
        let mut side = forward.cross(up.normalized());
        if side.length_squared() < 1e-12 {
            let steep = forward.y.abs() > 0.999;
            let spare = if steep {
                (0.0, 0.0, forward.y)
            } else {
                (0.0, 1.0, 0.0)
            };
            side = forward.cross(spare.into());
        }
        // A short `side` is mostly rounding error, so both axes are squared up against `forward`.
        let up = side.cross(forward).normalized();
        let basis = Mat3::from_cols(forward.cross(up).into(), up.into(), (-forward).into());
        Self::from_quat(Quat::from_mat3(&basis)).normalized()
    }

    /// The vector turned by this rotation.
    #[inline]
    pub fn rotate_vector3(self, vector: Vector3) -> Vector3 {
        // This form takes the fewest multiplications, and under the identity it adds only zeros.
        let axis = Vector3::new(self.x, self.y, self.z);
        let twist = axis.cross(vector) * 2.0;
        vector + twist * self.w + axis.cross(twist)
    }

    /// The rotation by `first` and then by `self`.
    #[inline]
    #[must_use]
    pub fn mul_quat(self, first: Self) -> Self {
        Self::from_quat(self.to_quat() * first.to_quat())
    }

    /// The rotation that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The dot product: the cosine of half the angle between the rotations.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.to_quat().dot(other.to_quat())
    }

    /// The quaternion at length one; the identity if its length is zero or not finite.
    #[inline]
    #[must_use]
    pub fn normalized(self) -> Self {
        let length = self.dot(self).sqrt();
        if length.is_normal() {
            self / length
        } else {
            Self::IDENTITY
        }
    }

    /// The rotation at `t` on the shorter arc to `to`, at an even rate. Both ends are normalised.
    #[inline]
    #[must_use]
    pub fn slerped(self, to: Self, t: f32) -> Self {
        self.normalized()
            .to_quat()
            .slerp(to.normalized().to_quat(), t)
            .into()
    }

    /// Like [`slerped`](Self::slerped), but cheaper and not quite at an even rate.
    #[inline]
    #[must_use]
    pub fn nlerped(self, to: Self, t: f32) -> Self {
        let nearer = if self.dot(to) < 0.0 { -to } else { to };
        (self + (nearer - self) * t).normalized()
    }

    in_place!(normalize = normalized());
    in_place!(slerp = slerped(to: Self, t: f32));
    in_place!(nlerp = nlerped(to: Self, t: f32));

    /// Turns further about the parent's X axis, and normalises.
    #[inline]
    pub fn rotate_x(&mut self, angle: f32) -> &mut Self {
        self.turn(Quat::from_rotation_x(angle).into())
    }

    /// Turns further about the parent's Y axis, and normalises.
    #[inline]
    pub fn rotate_y(&mut self, angle: f32) -> &mut Self {
        self.turn(Quat::from_rotation_y(angle).into())
    }

    /// Turns further about the parent's Z axis, and normalises.
    #[inline]
    pub fn rotate_z(&mut self, angle: f32) -> &mut Self {
        self.turn(Quat::from_rotation_z(angle).into())
    }

    /// Turns further about the parent's X, then Y, then Z axis, and normalises.
    #[inline]
    pub fn rotate_xyz(&mut self, x: f32, y: f32, z: f32) -> &mut Self {
        self.turn(Self::from_euler_xyz(x, y, z))
    }

    /// Becomes [`from_euler_xyz`](Self::from_euler_xyz) of these angles.
    #[inline]
    pub fn set_euler_xyz(&mut self, x: f32, y: f32, z: f32) -> &mut Self {
        *self = Self::from_euler_xyz(x, y, z);
        self
    }

    /// Becomes [`looking_at`](Self::looking_at) this direction.
    #[inline]
    pub fn look_at(&mut self, direction: Vector3, up: Vector3) -> &mut Self {
        *self = Self::looking_at(direction, up);
        self
    }

    /// Scripts call this every frame for hours, so it must not let rounding change the length.
    #[inline]
    fn turn(&mut self, by: Self) -> &mut Self {
        *self = (by * *self).normalized();
        self
    }
}

impl Default for Quaternion {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl std::ops::Mul<Vector3> for Quaternion {
    type Output = Vector3;

    #[inline]
    fn mul(self, vector: Vector3) -> Vector3 {
        self.rotate_vector3(vector)
    }
}

impl Vector4 {
    /// The quaternion with these components, not normalised.
    #[inline]
    pub const fn as_quaternion(self) -> Quaternion {
        Quaternion::new(self.x, self.y, self.z, self.w)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;
    use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

    const FORWARD: Vector3 = Vector3::new(0.0, 0.0, -1.0);
    const UP: Vector3 = Vector3::new(0.0, 1.0, 0.0);
    const YAW: Quaternion = Quaternion::new(0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2);
    const PITCH: Quaternion = Quaternion::new(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);

    #[test]
    fn euler_angles_turn_about_fixed_x_then_y_then_z() {
        let expected = [0.052, 0.279, 0.294, 0.913];
        assert_near(Quaternion::from_euler_xyz(0.3, 0.5, 0.7), expected);
        assert_near(
            *Quaternion::default()
                .rotate_x(0.3)
                .rotate_y(0.5)
                .rotate_z(0.7),
            expected,
        );
    }

    #[test]
    fn the_right_factor_turns_first() {
        assert_near(YAW * FORWARD, [-1.0, 0.0, 0.0]);
        assert_near(YAW * PITCH * FORWARD, [0.0, 1.0, 0.0]);
        assert_near(PITCH * YAW * FORWARD, [-1.0, 0.0, 0.0]);
        assert_near(
            *{ YAW }.rotate_xyz(FRAC_PI_2, 0.0, 0.0) * FORWARD,
            [-1.0, 0.0, 0.0],
        );
        assert_near(YAW.inverse() * YAW, [0.0, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn blends_take_the_shorter_arc() {
        for to in [YAW, -YAW] {
            assert_near(
                Quaternion::IDENTITY.slerped(to, 0.25),
                [0.0, 0.195, 0.0, 0.981],
            );
            assert_near(
                Quaternion::IDENTITY.nlerped(to, 0.25),
                [0.0, 0.187, 0.0, 0.982],
            );
        }
    }

    #[test]
    fn looking_aims_forward_whatever_up_is() {
        let aimed = Quaternion::looking_at(Vector3::new(1.0, 1.0, 0.0), UP);
        assert_near(aimed * aimed.w.signum(), [0.271, -0.653, 0.271, 0.653]);
        for direction in [UP, -UP, FORWARD, -FORWARD, Vector3::new(1.0, 2.0, 3.0)] {
            let almost = direction + Vector3::new(1e-5, 0.0, 0.0);
            for up in [
                UP,
                direction,
                almost,
                Vector3::ZERO,
                Vector3::splat(f32::NAN),
            ] {
                let forward = Quaternion::looking_at(direction, up) * FORWARD;
                assert_near(forward, direction.normalized().to_array());
            }
        }
    }

    #[test]
    fn input_without_a_direction_gives_the_identity() {
        for value in [0.0, f32::NAN, f32::INFINITY] {
            assert_eq!(
                Vector4::splat(value).as_quaternion().normalized(),
                Quaternion::IDENTITY
            );
            assert_eq!(
                Quaternion::looking_at(Vector3::splat(value), UP),
                Quaternion::IDENTITY
            );
        }
    }

    #[test]
    fn many_small_turns_keep_length_one() {
        let mut spinning = YAW;
        for _ in 0..20_000 {
            spinning.rotate_x(0.013);
        }
        assert!((spinning.dot(spinning) - 1.0).abs() < 1e-6);
    }
}
