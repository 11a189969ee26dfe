//! Vectors of `f32`. Where a direction is needed and a vector has none, the result is zero.

use crate::components::{arithmetic, components, convert, in_place, negation, operator, sum};
use std::f32::consts::{FRAC_PI_2, PI};

macro_rules! float_vector {
    ($(#[$meta:meta])* $Type:ident, $N:literal, $Glam:ident, $($c:ident)+) => {
        vector!($(#[$meta])* $Type, f32, $N, $($c)+);
        negation!($Type, $($c)+);
        convert!(glam::$Glam => $Type, |vector| Self::new($(vector.$c),+));
        convert!($Type => glam::$Glam, |vector| Self::new($(vector.$c),+));

        impl $Type {
            /// Every component one half.
            pub const HALF: Self = Self::splat(0.5);

            /// The dot product.
            #[inline]
            pub const fn dot(self, other: Self) -> f32 {
                sum!($(self.$c * other.$c),+)
            }

            /// The square of the length, which needs no square root.
            #[inline]
            pub const fn length_squared(self) -> f32 {
                self.dot(self)
            }

            /// The length.
            #[inline]
            pub fn length(self) -> f32 {
                self.length_squared().sqrt()
            }

            /// The same direction at length one. Zero stays zero.
            #[inline]
            #[must_use]
            pub fn normalized(self) -> Self {
                let length = self.length();
                if length > 0.0 { self / length } else { Self::ZERO }
            }

            /// The distance between two points.
            #[inline]
            pub fn distance(a: Self, b: Self) -> f32 {
                (b - a).length()
            }

            /// The distance from this point to `other`.
            #[inline]
            pub fn distance_to(self, other: Self) -> f32 {
                Self::distance(self, other)
            }

            /// The unit vector from this point towards `other`; zero if they are the same.
            #[inline]
            #[must_use]
            pub fn direction_to(self, other: Self) -> Self {
                (other - self).normalized()
            }

            /// The point at `t` on the line through `self` (0) and `to` (1); `t` is not clamped.
            #[inline]
            #[must_use]
            pub fn lerped(self, to: Self, t: f32) -> Self {
                self + (to - self) * t
            }

            in_place!(lerp = lerped(to: Self, t: f32));

            /// The same direction, no longer than `max`.
            #[inline]
            #[must_use]
            pub fn clamp_length(self, max: f32) -> Self {
                let (length, max) = (self.length(), max.max(0.0));
                if length > max { self * (max / length) } else { self }
            }

            /// This point, moved towards `to` by at most `max_step`. It arrives exactly.
            #[inline]
            #[must_use]
            pub fn moved_toward(self, to: Self, max_step: f32) -> Self {
                let way = to - self;
                if way.length() <= max_step { to } else { self + way.clamp_length(max_step) }
            }
        }
    };
}

float_vector! {
    /// A point, direction or size in 2D.
    Vector2, 2, Vec2, x y
}

float_vector! {
    /// A point, direction or size in 3D.
    Vector3, 3, Vec3, x y z
}

float_vector! {
    /// Four `f32` components.
    Vector4, 4, Vec4, x y z w
}

impl Vector2 {
    /// One unit to the right.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One unit up.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The unit vector that is `angle` counter-clockwise from +X.
    #[inline]
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self::new(cos, sin)
    }

    /// The counter-clockwise angle from +X, from -π to π, to within a millionth.
    #[inline]
    pub fn angle(self) -> f32 {
        // A minimax fit of the arc tangent on 0..1. `atan2` branches, and in a crowd each goes another way.
        const FIT: [f32; 7] = [
            -0.0043553817,
            0.023040053,
            -0.057773475,
            0.09794227,
            -0.1397658,
            0.19962704,
            -0.3333166,
        ];
        let (x, y) = (self.x.abs(), self.y.abs());
        let slope = x.min(y) / x.max(y).max(f32::MIN_POSITIVE);
        let square = slope * slope;
        let low = slope + slope * FIT.iter().fold(0.0, |sum, it| (sum + it) * square);
        let right = if y > x { FRAC_PI_2 - low } else { low };
        (if self.x < 0.0 { PI - right } else { right }).copysign(self.y)
    }

    /// The vector turned a quarter counter-clockwise.
    #[inline]
    #[must_use]
    pub const fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The z of the 3D cross product: positive if `other` is counter-clockwise from `self`.
    #[inline]
    pub const fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The counter-clockwise angle from `self` to `other`, from -π to π.
    #[inline]
    pub fn angle_to(self, other: Self) -> f32 {
        angle(self.cross(other), self.dot(other))
    }

    /// The vector turned counter-clockwise by `angle`.
    #[inline]
    #[must_use]
    pub fn rotated(self, angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// Turns towards `to` at an even rate while blending the length; linear if either is zero.
    #[must_use]
    pub fn slerped(self, to: Self, t: f32) -> Self {
        let (start, end) = (self.length(), to.length());
        if start == 0.0 || end == 0.0 {
            return self.lerped(to, t);
        }
        (self / start).rotated(self.angle_to(to) * t) * (start + (end - start) * t)
    }

    in_place!(slerp = slerped(to: Self, t: f32));
}

impl Vector3 {
    /// One unit to the right.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One unit up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One unit backward.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The right-handed cross product.
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The angle between the two directions, from 0 to π.
    #[inline]
    pub fn angle_to(self, other: Self) -> f32 {
        angle(self.cross(other).length(), self.dot(other))
    }

    /// The part of this vector that lies along `axis`.
    #[inline]
    #[must_use]
    pub fn project_on(self, axis: Self) -> Self {
        let squared = axis.length_squared();
        if squared > 0.0 {
            axis * (self.dot(axis) / squared)
        } else {
            Self::ZERO
        }
    }

    /// Turns towards `to` at an even rate while blending the length; linear if either is zero.
    #[must_use]
    pub fn slerped(self, to: Self, t: f32) -> Self {
        if self.length_squared() == 0.0 || to.length_squared() == 0.0 {
            return self.lerped(to, t);
        }
        glam::Vec3::from(self).slerp(to.into(), t).into()
    }

    in_place!(slerp = slerped(to: Self, t: f32));
}

/// The angle with a sine and cosine in this ratio.
#[inline]
fn angle(sin: f32, cos: f32) -> f32 {
    // Adding zero clears the sign of -0.0, for which `atan2` answers π to a zero vector.
    libm::atan2f(sin, cos + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    const A: Vector2 = Vector2::new(3.0, 4.0);
    const B: Vector2 = Vector2::new(1.0, -2.0);

    #[test]
    fn operators_work_by_component() {
        let results = [A + B, A - B, A * B, A / B, A * 2.0, A / 2.0, -A].map(Vector2::to_tuple);
        assert_eq!(
            results[..4],
            [(4.0, 2.0), (2.0, 6.0), (3.0, -8.0), (3.0, -2.0)]
        );
        assert_eq!(results[4..], [(6.0, 8.0), (1.5, 2.0), (-3.0, -4.0)]);
        let mut moving = A;
        moving -= B;
        assert_eq!(
            *moving.lerp(Vector2::ZERO, 0.5).negate(),
            Vector2::new(-1.0, -3.0)
        );
    }

    #[test]
    fn flat_geometry_matches_the_reference() {
        let products = [
            A.dot(B),
            A.cross(B),
            A.length(),
            A.distance_to(B),
            A.angle_to(B),
        ];
        assert_near(products, [-5.0, -10.0, 5.0, 6.325, -2.034]);
        assert_near(A.normalized(), [0.6, 0.8]);
        assert_near(A.direction_to(B), [-0.316, -0.949]);
        assert_near(A.lerped(B, 1.5), [0.0, -5.0]);
        assert_near(A.clamp(Vector2::ZERO, Vector2::new(2.0, 9.0)), [2.0, 4.0]);
        assert_eq!(format!("{A} {B:.1}"), "Vector2(3, 4) Vector2(1.0, -2.0)");
    }

    #[test]
    fn lengths_are_capped_steps_arrive_and_angles_count_from_x() {
        let capped = [2.5, 9.0, -1.0].map(|max| A.clamp_length(max));
        assert_eq!(capped, [A / 2.0, A, Vector2::ZERO]);
        assert_near(A.moved_toward(Vector2::ZERO, 1.0), [2.4, 3.2]);
        assert_eq!([A.moved_toward(B, 7.0), A.moved_toward(B, -1.0)], [B, A]);
        for angle in (-314..=314).map(|it| it as f32 / 100.0) {
            assert!(((Vector2::from_angle(angle) * 7.0).angle() - angle).abs() < 1e-6);
        }
        assert_eq!(Vector2::ZERO.angle(), 0.0);
        assert_eq!(Vector2::X.perp(), Vector2::Y);
    }

    #[test]
    fn solid_geometry_matches_the_reference() {
        let (c, d) = (Vector3::new(1.0, 2.0, 2.0), Vector3::new(0.0, 0.0, -4.0));
        assert_near(c.cross(d), [-8.0, 4.0, 0.0]);
        assert_near([c.angle_to(d)], [2.301]);
        assert_near(c.project_on(d), [0.0, 0.0, 2.0]);
        assert_near(c.min(d), [0.0, 0.0, -4.0]);
    }

    #[test]
    fn slerp_follows_the_arc_and_blends_the_length() {
        let (x, y) = (Vector3::new(4.0, 0.0, 0.0), Vector3::new(0.0, 7.0, 0.0));
        assert_near(x.slerped(y, 1.0 / 3.0), [4.330, 2.5, 0.0]);
        assert_near([x.slerped(-x, 0.5).length()], [4.0]);
        assert_near(
            Vector2::new(4.0, 0.0).slerped((0.0, 7.0).into(), 1.0 / 3.0),
            [4.330, 2.5],
        );
    }

    #[test]
    fn zero_vectors_and_bad_limits_give_usable_values() {
        let (zero, one) = (Vector3::ZERO, Vector3::ONE);
        assert_eq!(
            [
                zero.normalized(),
                one.direction_to(one),
                one.project_on(zero)
            ],
            [zero; 3]
        );
        assert_eq!([zero.angle_to(-one), Vector2::ZERO.angle_to(-A)], [0.0; 2]);
        assert_eq!(zero.slerped(one, 0.5), Vector3::HALF);
        assert_eq!(A.slerped(Vector2::ZERO, 0.5), A / 2.0);
        assert_eq!(Vector3::HALF.clamp(one, zero), zero);
        assert_eq!(
            one.clamp(Vector3::splat(f32::NAN), Vector3::splat(f32::NAN)),
            one
        );
    }
}
