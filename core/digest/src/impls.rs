//! The digests of Rust's types, of IDs and of the math types.

use crate::{Digest, digest, keyed, mix, sum};
use perro_ids::*;
use perro_math::*;
use std::borrow::Cow;
use std::sync::Arc;

macro_rules! by {
    ($($([$($generics:tt)*])? for $($Type:ty),+ => |$this:pat_param| $digest:expr;)*) => {
        $(by!(@each [$($($generics)*)?] [$($Type),+] $this, $digest);)*
    };
    (@each $generics:tt [$($Type:ty),+] $this:pat_param, $digest:expr) => {
        $(by!(@one $generics $Type, $this, $digest);)+
    };
    (@one [$($generics:tt)*] $Type:ty, $this:pat_param, $digest:expr) => {
        impl<$($generics)*> Digest for $Type {
            #[inline]
            fn digest(&self) -> u64 {
                let $this = self;
                $digest
            }
        }
    };
}

by! {
    for () => |()| 0;
    for bool, u8, u16, u32 => |number| u64::from(*number);
    for i8, i16, i32 => |number| u64::from(number.cast_unsigned());
    for f32 => |number| number.to_bits().into();
    for u64 => |number| mix(*number);
    for i64, usize => |number| mix(*number as u64);
    for f64 => |number| mix(number.to_bits());
    for u128 => |number| keyed((number >> 64) as u64, *number as u64);
    for i128 => |number| number.cast_unsigned().digest();
    for String => |text| text.as_str().digest();
    [T: Digest] for Vec<T> => |items| items[..].digest();
    [T: Digest, const N: usize] for [T; N] => |items| items[..].digest();
    [T: Digest] for Option<T> => |it| it.as_ref().map_or(0, |it| it.digest().wrapping_add(1 << 40));
    [T: Digest + ?Sized] for Arc<T>, Box<T> => |it| T::digest(it);
    [T: Digest + ToOwned + ?Sized] for Cow<'_, T> => |it| T::digest(it);
    [A: Digest, B: Digest] for (A, B) => |(first, second)| sum!(first, second);
    [A: Digest, B: Digest, C: Digest] for (A, B, C) => |(first, second, third)| sum!(first, second, third);
    for AnimationID, AnimationTreeID, AudioBusID, MaterialID, MeshID, NodeID, SignalID, TextureID => |id| mix(id.0);
    for ParticleProfileRef, TileSetRef => |it| it.source.digest();
    for Color => |color| u32::from_le_bytes(color.to_rgba_u8()).into();
    for UnitVector2, UnitVector3, UnitVector4 => |it| it.to_array().digest();
    for Matrix2, Matrix3, Matrix4 => |it| it.0.to_cols_array().digest();
}

impl<T: Digest> Digest for [T] {
    #[inline(never)]
    fn digest(&self) -> u64 {
        (self.iter()).fold(self.len() as u64, |sum, it| {
            mix(sum.rotate_left(23) ^ it.digest())
        })
    }
}

impl Digest for str {
    #[inline(never)]
    fn digest(&self) -> u64 {
        let (words, rest) = self.as_bytes().as_chunks();
        let rest = rest
            .iter()
            .fold(0, |word, &byte| word << 8 | u64::from(byte));
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let start = mix(rest ^ (self.len() as u64) << 56);
        words.fold(start, |sum, word| mix(sum.rotate_left(23) ^ word))
    }
}

digest! {
    struct BitMask(bits);
    struct Vector2 { x, y };
    struct Vector3 { x, y, z };
    struct Vector4 { x, y, z, w };
    struct IVector2 { x, y };
    struct IVector3 { x, y, z };
    struct IVector4 { x, y, z, w };
    struct UVector2 { x, y };
    struct UVector3 { x, y, z };
    struct UVector4 { x, y, z, w };
    struct Quaternion { x, y, z, w };
    struct Transform2D { position, rotation, scale };
    struct Transform3D { position, rotation, scale };
}
