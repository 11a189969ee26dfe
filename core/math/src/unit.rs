//! Fractions stored in one byte, and vectors of them. Values are clamped and rounded on the way in,
//! NaN counts as zero, and every byte survives a trip through `f32`.

use crate::components::convert;
use crate::{Vector2, Vector3, Vector4};
use bytemuck::{Pod, Zeroable};

macro_rules! unit {
    ($(#[$meta:meta])* $Type:ident, zero = $zero:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $Type(pub u8);

        impl $Type {
            /// The lowest value: byte 0.
            pub const MIN: Self = Self(u8::MIN);
            /// Exactly zero; also the default.
            pub const ZERO: Self = Self($zero);
            /// Exactly one: byte 255.
            pub const MAX: Self = Self(u8::MAX);

            /// The value that this byte stands for.
            #[inline]
            pub const fn from_u8(byte: u8) -> Self {
                Self(byte)
            }

            /// The stored byte.
            #[inline]
            pub const fn to_u8(self) -> u8 {
                self.0
            }
        }

        impl Default for $Type {
            #[inline]
            fn default() -> Self {
                Self::ZERO
            }
        }

        convert!(f32 => $Type, |value| Self::new(value));
        convert!($Type => f32, |value| value.to_f32());
    };
}

unit! {
    /// A value from 0 to 1 in one byte.
    Unit, zero = 0
}

unit! {
    /// A value from -1 to 1 in one byte. Byte 128 is exactly zero.
    SignedUnit, zero = 128
}

impl Unit {
    /// The nearest value to `value`.
    #[inline]
    pub const fn new(value: f32) -> Self {
        Self((value * 255.0 + 0.5) as u8)
    }

    /// The value, from 0 to 1.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        self.0 as f32 / 255.0
    }
}

impl SignedUnit {
    /// The nearest value to `value`.
    #[inline]
    pub const fn new(value: f32) -> Self {
        let steps = if value < 0.0 { 128.0 } else { 127.0 };
        Self(((value * steps).round() as i8).cast_unsigned() ^ 0x80)
    }

    /// The value, from -1 to 1.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        let steps = if self.0 < 128 { 128.0 } else { 127.0 };
        (self.0 as f32 - 128.0) / steps
    }
}

macro_rules! unit_vector {
    ($Type:ident, $Unit:ident, $N:literal, $Vector:ident $as_vector:ident, $($c:ident)+) => {
        #[doc = concat!("A vector of ", $N, " [`", stringify!($Unit), "`] values, of any length.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
        #[repr(C)]
        pub struct $Type {$(
            #[doc = concat!("The ", stringify!($c), " component.")]
            pub $c: $Unit,
        )+}

        impl $Type {
            /// Every component zero; also the default.
            pub const ZERO: Self = Self { $($c: $Unit::ZERO),+ };
            /// Every component one.
            pub const ONE: Self = Self { $($c: $Unit::MAX),+ };

            /// The vector that these bytes stand for.
            #[inline]
            pub const fn from_u8([$($c),+]: [u8; $N]) -> Self {
                Self { $($c: $Unit($c)),+ }
            }

            /// The stored bytes.
            #[inline]
            pub const fn to_u8(self) -> [u8; $N] {
                [$(self.$c.0),+]
            }

            /// The components as floats.
            #[inline]
            pub const fn to_array(self) -> [f32; $N] {
                [$(self.$c.to_f32()),+]
            }

            /// The components as a float vector.
            #[inline]
            pub const fn $as_vector(self) -> $Vector {
                $Vector { $($c: self.$c.to_f32()),+ }
            }
        }

        convert!([f32; $N] => $Type, |[$($c),+]| Self { $($c: $Unit::new($c)),+ });
        convert!($Vector => $Type, |vector| vector.to_array().into());
        convert!($Type => $Vector, |vector| vector.$as_vector());
    };
    (new $Type:ident, $Unit:ident, $N:literal, $Vector:ident $as_vector:ident, $($c:ident)+) => {
        unit_vector!($Type, $Unit, $N, $Vector $as_vector, $($c)+);

        impl $Type {
            /// The nearest vector to these components.
            #[inline]
            pub const fn new($($c: f32),+) -> Self {
                Self { $($c: $Unit::new($c)),+ }
            }
        }
    };
}

unit_vector!(new UnitVector2, Unit, 2, Vector2 as_vector2, x y);
unit_vector!(new UnitVector3, Unit, 3, Vector3 as_vector3, x y z);
unit_vector!(new SignedUnitVector2, SignedUnit, 2, Vector2 as_vector2, x y);
unit_vector!(UnitVector4, Unit, 4, Vector4 as_vector4, x y z w);

impl UnitVector4 {
    /// The nearest vector to these components.
    #[inline]
    pub const fn new([x, y, z, w]: [f32; 4]) -> Self {
        Self {
            x: Unit::new(x),
            y: Unit::new(y),
            z: Unit::new(z),
            w: Unit::new(w),
        }
    }

    /// The same as [`to_array`](Self::to_array).
    #[inline]
    pub const fn to_f32(self) -> [f32; 4] {
        self.to_array()
    }

    /// The four bytes in one word, with `x` lowest.
    #[inline]
    pub const fn to_le_u32(self) -> u32 {
        u32::from_le_bytes(self.to_u8())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_a_trip_through_f32() {
        for byte in 0..=u8::MAX {
            assert_eq!(Unit::new(Unit(byte).to_f32()), Unit(byte));
            assert_eq!(SignedUnit::new(SignedUnit(byte).to_f32()), SignedUnit(byte));
        }
    }

    #[test]
    fn values_are_clamped_and_nan_is_zero() {
        assert_eq!(
            UnitVector4::new([0.5, 2.0, -1.0, f32::NAN]).to_le_u32(),
            0x0000_ff80
        );
        assert_eq!(SignedUnitVector2::new(-9.0, 9.0).to_array(), [-1.0, 1.0]);
        assert_eq!(SignedUnitVector2::new(0.0, f32::NAN).to_u8(), [128; 2]);
        assert_eq!(SignedUnitVector2::default().as_vector2(), Vector2::ZERO);
    }
}
