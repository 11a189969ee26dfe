//! Numbers. Each keeps its Rust type and converts back to that type alone, unless a scene wrote it.

use std::fmt;

use crate::codec::codec;
use crate::value::{accessors, conversions};
use crate::{Origin, Variant};

macro_rules! numbers {
    ($($case:ident $ty:ident $accessor:ident,)*) => {
        /// A number with its Rust type. Numbers of different types are never equal.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Number {
            $(#[doc = concat!("A value of type `", stringify!($ty), "`.")] $case($ty),)*
        }

        impl Number {
            /// The nearest `f64`; every number has one.
            #[inline]
            pub const fn as_f64_lossy(&self) -> Option<f64> {
                match *self {
                    $(Self::$case(value) => Some(value as f64),)*
                }
            }
        }

        impl fmt::Display for Number {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$case(value) => value.fmt(f),)*
                }
            }
        }

        accessors! {$(
            #[doc = concat!("The number, if its type is exactly `", stringify!($ty), "`.")]
            $accessor(&Self) -> $ty { Self::Number(Number::$case(value)) => *value }
        )*}

        conversions! { $(value: $ty => Self::Number(Number::$case(value));)* }

        $(codec! {
            [] $ty,
            |number| Variant::from(*number),
            |value, origin| value.$accessor().or_else(|| Self::from_scene(origin.scene_number(value)?)),
        })*
    };
}

numbers! {
    I8 i8 as_i8,
    I16 i16 as_i16,
    I32 i32 as_i32,
    I64 i64 as_i64,
    I128 i128 as_i128,
    U8 u8 as_u8,
    U16 u16 as_u16,
    U32 u32 as_u32,
    U64 u64 as_u64,
    U128 u128 as_u128,
    F32 f32 as_f32,
    F64 f64 as_f64,
}

codec! {
    [] isize,
    |number| Variant::from(*number as i64),
    |value, origin| i64::decode(value, origin)?.try_into().ok(),
}

codec! {
    [] usize,
    |number| Variant::from(*number as u64),
    |value, origin| u64::decode(value, origin)?.try_into().ok(),
}

impl Number {
    /// Whether the type is an integer type.
    #[inline]
    pub const fn is_int(&self) -> bool {
        !self.is_float()
    }

    /// Whether the type is `f32` or `f64`.
    #[inline]
    pub const fn is_float(&self) -> bool {
        matches!(self, Self::F32(_) | Self::F64(_))
    }

    /// An integer of any type as an `i64`; `None` for a float or a value out of range.
    #[inline]
    pub fn as_i64_lossy(&self) -> Option<i64> {
        self.widened()?.try_into().ok()
    }

    /// An integer of any type as a `u64`; `None` for a float or a value out of range.
    #[inline]
    pub fn as_u64_lossy(&self) -> Option<u64> {
        self.widened()?.try_into().ok()
    }

    #[inline]
    fn widened(self) -> Option<i128> {
        Some(match self {
            Self::I8(value) => value.into(),
            Self::I16(value) => value.into(),
            Self::I32(value) => value.into(),
            Self::I64(value) => value.into(),
            Self::I128(value) => value,
            Self::U8(value) => value.into(),
            Self::U16(value) => value.into(),
            Self::U32(value) => value.into(),
            Self::U64(value) => value.into(),
            Self::U128(value) => value.try_into().ok()?,
            Self::F32(_) | Self::F64(_) => return None,
        })
    }
}

/// A number type that can take the `f32` in which scene files hold every number.
pub(crate) trait FromScene: Sized {
    fn from_scene(number: f32) -> Option<Self>;
}

macro_rules! integers_from_scene {
    ($($ty:ty)*) => {$(
        impl FromScene for $ty {
            fn from_scene(number: f32) -> Option<Self> {
                // Both ends are zero or a power of two, which an `f64` holds exactly.
                let range = Self::MIN as f64..Self::MAX as f64 + 1.0;
                let ignored = Self::MIN == 0 && number < 0.0;
                (range.contains(&f64::from(number.trunc())) && !ignored).then_some(number as Self)
            }
        }
    )*};
}
integers_from_scene!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128);

impl FromScene for f32 {
    #[inline]
    fn from_scene(number: f32) -> Option<Self> {
        Some(number)
    }
}

impl FromScene for f64 {
    /// Goes through the shortest decimal, so that `0.1` arrives as `0.1` and not `0.10000000149`.
    fn from_scene(number: f32) -> Option<Self> {
        number.to_string().parse().ok()
    }
}

impl Origin<'_> {
    #[inline]
    fn scene_number(self, value: &Variant) -> Option<f32> {
        value.as_f32().filter(|_| self.is_scene())
    }
}
