//! Vectors of `i32` and `u32`. Operators overflow as their components do; methods never do.

use crate::components::{arithmetic, components, convert, in_place, negation, operator};

macro_rules! integer_vector {
    ($(#[$meta:meta])* $Type:ident, $T:ident, $Wide:ident, $N:literal, $($c:ident)+) => {
        vector!($(#[$meta])* #[derive(Eq, Hash)] $Type, $T, $N, $($c)+);

        impl $Type {
            /// The dot product in 64 bits, saturating.
            #[inline]
            pub fn dot(self, other: Self) -> $Wide {
                let exact = 0 $(+ i128::from(self.$c) * i128::from(other.$c))+;
                exact.clamp($Wide::MIN.into(), $Wide::MAX.into()) as $Wide
            }

            /// The square of the length in 64 bits, saturating.
            #[inline]
            pub fn length_squared(self) -> $Wide {
                self.dot(self)
            }

            /// Each component moved towards `to` by at most `step`.
            #[inline]
            #[must_use]
            pub fn stepped(self, to: Self, step: u32) -> Self {
                Self { $($c: towards(self.$c.into(), to.$c.into(), step.into()) as $T),+ }
            }

            in_place!(step = stepped(to: Self, step: u32));
        }
    };
}

macro_rules! signed_and_unsigned {
    ($Signed:ident, $Unsigned:ident, $N:literal, $($c:ident)+) => {
        integer_vector! {
            #[doc = concat!("A vector of ", $N, " `u32` components.")]
            $Unsigned, u32, u64, $N, $($c)+
        }
        integer_vector! {
            #[doc = concat!("A vector of ", $N, " `i32` components.")]
            $Signed, i32, i64, $N, $($c)+
        }
        negation!($Signed, $($c)+);

        impl $Signed {
            /// Every component minus one.
            pub const NEG_ONE: Self = Self::splat(-1);

            /// The size of each component, saturating.
            #[inline]
            #[must_use]
            pub const fn abs(self) -> Self {
                Self { $($c: self.$c.saturating_abs()),+ }
            }

            /// The sign of each component: -1, 0 or 1.
            #[inline]
            #[must_use]
            pub const fn signum(self) -> Self {
                Self { $($c: self.$c.signum()),+ }
            }
        }
    };
}

signed_and_unsigned!(IVector2, UVector2, 2, x y);
signed_and_unsigned!(IVector3, UVector3, 3, x y z);
signed_and_unsigned!(IVector4, UVector4, 4, x y z w);

#[inline]
fn towards(from: i64, to: i64, step: i64) -> i64 {
    to.clamp(from - step, from + step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_wide_and_saturate() {
        assert_eq!(
            IVector2::new(100_000, 2).dot(IVector2::new(-100_000, 3)),
            -9_999_999_994
        );
        assert_eq!(IVector4::splat(i32::MIN).length_squared(), i64::MAX);
        assert_eq!(UVector3::splat(u32::MAX).length_squared(), u64::MAX);
    }

    #[test]
    fn steps_stop_at_the_target() {
        assert_eq!(
            IVector3::ZERO.stepped((5, -5, 1).into(), 2),
            IVector3::new(2, -2, 1)
        );
        assert_eq!(
            UVector2::new(1, 9).step(UVector2::ZERO, 3).to_tuple(),
            (0, 6)
        );
        let (low, high) = (IVector2::splat(i32::MIN), IVector2::splat(i32::MAX));
        assert_eq!(low.stepped(high, u32::MAX), high);
        assert_eq!((low.abs(), low.signum()), (high, IVector2::NEG_ONE));
    }
}
