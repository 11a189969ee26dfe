//! Where a node is: a transform scales, then turns, then moves.
//! Composition keeps the three parts apart, so it never shears: scales multiply axis by axis.

use crate::components::in_place;
use crate::{Quaternion, Vector2, Vector3};
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4};

macro_rules! transform {
    ($(#[$meta:meta])* $Type:ident, $Vector:ident, $Rotation:ident = $no_turn:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub struct $Type {
            /// The move, applied last.
            pub position: $Vector,
            /// The turn.
            pub rotation: $Rotation,
            /// The stretch along each local axis, applied first.
            pub scale: $Vector,
        }

        impl $Type {
            /// The transform that changes nothing; also the default.
            pub const IDENTITY: Self = Self::new($Vector::ZERO, $no_turn, $Vector::ONE);

            /// The transform with these parts.
            #[inline]
            pub const fn new(position: $Vector, rotation: $Rotation, scale: $Vector) -> Self {
                Self { position, rotation, scale }
            }

            in_place!(lerp = lerped(to: Self, t: f32));
        }

        impl Default for $Type {
            #[inline]
            fn default() -> Self {
                Self::IDENTITY
            }
        }
    };
}

transform! {
    /// A position, a counter-clockwise angle and a scale in 2D.
    Transform2D, Vector2, f32 = 0.0
}

transform! {
    /// A position, a rotation and a scale in 3D.
    Transform3D, Vector3, Quaternion = Quaternion::IDENTITY
}

impl Transform2D {
    /// The global transform of a child that is at `local` under `parent`.
    #[inline]
    pub fn compose(parent: Self, local: Self) -> Self {
        Self {
            position: parent.transform_point(local.position),
            rotation: parent.rotation + local.rotation,
            scale: parent.scale * local.scale,
        }
    }

    /// The local transform that puts a child of `parent` at `global`.
    /// A zero in the parent's scale counts as one.
    #[inline]
    pub fn inverse_compose(parent: Self, global: Self) -> Self {
        Self {
            position: parent.inverse_transform_point(global.position),
            rotation: global.rotation - parent.rotation,
            scale: unscaled(global.scale, parent.scale),
        }
    }

    /// A local point in the outer space.
    #[inline]
    pub fn transform_point(self, point: Vector2) -> Vector2 {
        self.position + (self.scale * point).rotated(self.rotation)
    }

    /// An outer point in the local space. A zero in the scale counts as one.
    #[inline]
    pub fn inverse_transform_point(self, point: Vector2) -> Vector2 {
        unscaled((point - self.position).rotated(-self.rotation), self.scale)
    }

    /// Each part blended linearly towards `to`, the angle as a plain number.
    #[inline]
    #[must_use]
    pub fn lerped(self, to: Self, t: f32) -> Self {
        Self {
            position: self.position.lerped(to.position, t),
            rotation: self.rotation + (to.rotation - self.rotation) * t,
            scale: self.scale.lerped(to.scale, t),
        }
    }

    /// The matrix that does the same to column vectors.
    #[inline]
    pub fn to_mat3(self) -> Mat3 {
        Mat3::from_scale_angle_translation(self.scale.into(), self.rotation, self.position.into())
    }

    /// The parts of a matrix without shear. A mirror shows as a negative x scale.
    pub fn from_mat3(matrix: Mat3) -> Self {
        let [x, y, position] =
            [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| Vector2::new(axis.x, axis.y));
        let mirror = if x.cross(y) < 0.0 { -1.0 } else { 1.0 };
        let rotation = libm::atan2f(x.y * mirror, x.x * mirror);
        Self::new(
            position,
            rotation,
            Vector2::new(x.length() * mirror, y.length()),
        )
    }
}

impl Transform3D {
    /// The global transform of a child that is at `local` under `parent`.
    ///
    /// It has no branch and normalises nothing. Under the identity, a finite `local` comes back
    /// with exactly its own values.
    #[inline]
    pub fn compose(parent: Self, local: Self) -> Self {
        Self {
            position: parent.transform_point(local.position),
            rotation: parent.rotation * local.rotation,
            scale: parent.scale * local.scale,
        }
    }

    /// The local transform that puts a child of `parent` at `global`.
    /// A zero in the parent's scale counts as one.
    #[inline]
    pub fn inverse_compose(parent: Self, global: Self) -> Self {
        Self {
            position: parent.inverse_transform_point(global.position),
            rotation: parent.rotation.inverse() * global.rotation,
            scale: unscaled(global.scale, parent.scale),
        }
    }

    /// A local point in the outer space.
    #[inline]
    pub fn transform_point(self, point: Vector3) -> Vector3 {
        self.position + self.rotation * (self.scale * point)
    }

    /// An outer point in the local space. A zero in the scale counts as one.
    #[inline]
    pub fn inverse_transform_point(self, point: Vector3) -> Vector3 {
        unscaled(
            self.rotation.inverse() * (point - self.position),
            self.scale,
        )
    }

    /// Stands at `eye` and faces `target`, at scale one: see [`Quaternion::looking_at`].
    #[inline]
    pub fn looking_at(eye: Vector3, target: Vector3, up: Vector3) -> Self {
        Self::new(eye, Quaternion::looking_at(target - eye, up), Vector3::ONE)
    }

    /// The direction of local -Z, whatever the scale.
    #[inline]
    pub fn forward(self) -> Vector3 {
        self.rotation * Vector3::new(0.0, 0.0, -1.0)
    }

    /// The direction of local +X, whatever the scale.
    #[inline]
    pub fn right(self) -> Vector3 {
        self.rotation * Vector3::new(1.0, 0.0, 0.0)
    }

    /// The direction of local +Y, whatever the scale.
    #[inline]
    pub fn up(self) -> Vector3 {
        self.rotation * Vector3::new(0.0, 1.0, 0.0)
    }

    /// Position and scale blended linearly towards `to`, and the rotation along the shorter arc.
    #[inline]
    #[must_use]
    pub fn lerped(self, to: Self, t: f32) -> Self {
        Self {
            position: self.position.lerped(to.position, t),
            rotation: self.rotation.slerped(to.rotation, t),
            scale: self.scale.lerped(to.scale, t),
        }
    }

    /// The matrix that does the same to column vectors.
    #[inline]
    pub fn to_mat4(self) -> Mat4 {
        let Self {
            position,
            rotation,
            scale,
        } = self;
        Mat4::from_scale_rotation_translation(scale.into(), rotation.into(), position.into())
    }

    /// The parts of a matrix without shear. A mirror shows as a negative x scale, and a zero scale
    /// loses the rotation.
    pub fn from_mat4(matrix: Mat4) -> Self {
        let (scale, rotation, position) = matrix.to_scale_rotation_translation();
        Self::new(
            position.into(),
            Quaternion::from(rotation).normalized(),
            scale.into(),
        )
    }
}

/// Divides by `scale`, except on an axis where that has no finite answer.
#[inline]
fn unscaled<V: Into<[f32; N]> + From<[f32; N]>, const N: usize>(value: V, scale: V) -> V {
    let (value, scale): ([f32; N], [f32; N]) = (value.into(), scale.into());
    V::from(std::array::from_fn(|axis| {
        let quotient = value[axis] / scale[axis];
        if quotient.is_finite() {
            quotient
        } else {
            value[axis]
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;
    use bytemuck::cast;
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

    fn solid(transform: Transform3D) -> [f32; 10] {
        cast(transform)
    }

    fn flat(transform: Transform2D) -> [f32; 5] {
        cast(transform)
    }

    fn awkward() -> Transform3D {
        let rotation = Quaternion::from_euler_xyz(0.3, -1.1, 0.7);
        Transform3D::new((0.1, -7.3, 2.9).into(), rotation, (-0.3, 1.7, 4.0).into())
    }

    const AWKWARD_2D: Transform2D =
        Transform2D::new(Vector2::new(0.1, -7.3), 2.2, Vector2::new(-0.3, 1.7));

    #[test]
    fn composition_matches_the_reference() {
        let yaw = Quaternion::from_euler_xyz(0.0, FRAC_PI_2, 0.0);
        let pitch = Quaternion::from_euler_xyz(FRAC_PI_2, 0.0, 0.0);
        let outer = Transform3D::new((1.0, 0.0, 0.0).into(), yaw, Vector3::splat(2.0));
        let local = Transform3D::new((0.0, 0.0, -1.0).into(), pitch, Vector3::ONE);
        let global = Transform3D::compose(outer, local);
        assert_near(
            solid(global),
            [-1.0, 0.0, 0.0, 0.5, 0.5, -0.5, 0.5, 2.0, 2.0, 2.0],
        );
        assert_near(outer.forward(), [-1.0, 0.0, 0.0]);
        assert_near(outer.right(), [0.0, 0.0, -1.0]);
        assert_near(outer.up(), [0.0, 1.0, 0.0]);

        let turned = Transform2D::new(Vector2::ONE, FRAC_PI_6, Vector2::splat(2.0));
        let global = Transform2D::compose(turned, turned);
        assert_near(flat(global), [1.732, 3.732, 2.0 * FRAC_PI_6, 4.0, 4.0]);
    }

    #[test]
    fn the_identity_parent_changes_no_value() {
        let mut local = awkward();
        local.rotation *= 1.3;
        local.position.x = f32::MAX;
        assert_eq!(Transform3D::compose(Transform3D::IDENTITY, local), local);
        assert_eq!(
            Transform2D::compose(Transform2D::IDENTITY, AWKWARD_2D),
            AWKWARD_2D
        );
    }

    #[test]
    fn inverse_compose_undoes_compose() {
        let global = Transform3D::compose(awkward(), awkward());
        assert_near(
            solid(Transform3D::inverse_compose(awkward(), global)),
            solid(awkward()),
        );
        let global = Transform2D::compose(AWKWARD_2D, AWKWARD_2D);
        assert_near(
            flat(Transform2D::inverse_compose(AWKWARD_2D, global)),
            flat(AWKWARD_2D),
        );
    }

    #[test]
    fn a_collapsed_parent_gives_finite_values() {
        for size in [0.0, -0.0, 1e-44] {
            let parent = Transform3D {
                scale: Vector3::splat(size),
                ..Transform3D::IDENTITY
            };
            assert_eq!(Transform3D::inverse_compose(parent, awkward()), awkward());
            assert!(
                solid(Transform3D::from_mat4(parent.to_mat4()))
                    .iter()
                    .all(|v| v.is_finite())
            );
            let parent = Transform2D {
                scale: Vector2::splat(size),
                ..Transform2D::IDENTITY
            };
            assert_eq!(Transform2D::inverse_compose(parent, AWKWARD_2D), AWKWARD_2D);
        }
    }

    #[test]
    fn matrices_move_points_alike_and_convert_back() {
        let point = Vector3::new(1.0, 2.0, 3.0);
        let by_matrix = awkward().to_mat4().transform_point3(point.into());
        assert_near(awkward().transform_point(point), by_matrix.to_array());
        let back = Transform3D::from_mat4(awkward().to_mat4());
        assert_near(back.transform_point(point), by_matrix.to_array());
        assert_near(
            flat(Transform2D::from_mat3(AWKWARD_2D.to_mat3())),
            flat(AWKWARD_2D),
        );
    }
}
