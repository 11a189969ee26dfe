//! Vectors of two to four components. Each family is one macro; this file holds what all share.

/// Defines a vector with everything that does not depend on its component type.
macro_rules! vector {
    ($(#[$meta:meta])* $Type:ident, $T:ident, $N:literal, $($c:ident)+) => {
        components!($(#[$meta])* #[derive(Default)] $Type, $T, $N, $($c)+);
        arithmetic!($Type, $T, $($c)+);
        operator!($Type * Self, |a, b| Self { $($c: a.$c * b.$c),+ });

        impl $Type {
            /// Every component zero; also the default.
            pub const ZERO: Self = Self::splat(0 as $T);
            /// Every component one.
            pub const ONE: Self = Self::splat(1 as $T);

            /// The vector with `value` in every component.
            #[inline]
            pub const fn splat(value: $T) -> Self {
                Self { $($c: value),+ }
            }

            /// The smaller of each pair of components.
            #[inline]
            #[must_use]
            pub fn min(self, other: Self) -> Self {
                Self { $($c: self.$c.min(other.$c)),+ }
            }

            /// The larger of each pair of components.
            #[inline]
            #[must_use]
            pub fn max(self, other: Self) -> Self {
                Self { $($c: self.$c.max(other.$c)),+ }
            }

            /// Each component held between its limits; `high` wins where they cross.
            #[inline]
            #[must_use]
            pub fn clamp(self, low: Self, high: Self) -> Self {
                self.max(low).min(high)
            }
        }
    };
}

mod cast;
mod float;
mod integer;

pub use float::{Vector2, Vector3, Vector4};
pub use integer::{IVector2, IVector3, IVector4, UVector2, UVector3, UVector4};
