//! Hashes that turn values into seeds. They mix well, but are not cryptographic.

use super::GOLDEN_STEP;

/// Chris Wellons's `lowbias32` mixer. Zero stays zero.
#[inline]
pub const fn hash_u32(value: u32) -> u32 {
    let value = (value ^ (value >> 16)).wrapping_mul(0x7feb_352d);
    let value = (value ^ (value >> 15)).wrapping_mul(0x846c_a68b);
    value ^ (value >> 16)
}

/// The finaliser of `SplitMix64`. Zero stays zero.
#[inline]
pub const fn hash64_u64(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A value that [`hash`] accepts.
#[doc(hidden)]
pub trait HashToU32 {
    /// What the `hash_` function for this type gives.
    fn hash_to_u32(self) -> u32;
}

/// The 32-bit hash of a number, a `bool`, text or bytes.
#[inline]
pub fn hash(value: impl HashToU32) -> u32 {
    value.hash_to_u32()
}

impl HashToU32 for u32 {
    #[inline]
    fn hash_to_u32(self) -> u32 {
        hash_u32(self)
    }
}

macro_rules! hashes {
    ($($name:ident($value:ident: $Type:ty) = $body:expr;)*) => {$(
        #[doc = concat!("The 32-bit hash of a value of type `", stringify!($Type), "`.")]
        #[inline]
        pub const fn $name($value: $Type) -> u32 {
            $body
        }

        impl HashToU32 for $Type {
            #[inline]
            fn hash_to_u32(self) -> u32 {
                $name(self)
            }
        }
    )*};
}

/// FNV-1a, with the length mixed in.
macro_rules! fnv {
    ($bytes:ident, $Word:ty, $offset_basis:literal, $prime:literal) => {{
        let (mut hash, mut rest): ($Word, _) = ($offset_basis, $bytes);
        while let [byte, tail @ ..] = rest {
            (hash, rest) = ((hash ^ *byte as $Word).wrapping_mul($prime), tail);
        }
        hash ^ $bytes.len() as $Word
    }};
}

hashes! {
    hash_i32(value: i32) = hash_u32(value.cast_unsigned());
    hash_bool(value: bool) = hash_u32(value as u32);
    hash_f32(value: f32) = hash_u32(value.to_bits());
    hash_u64(value: u64) = hash_u32(value as u32 ^ hash_u32((value >> 32) as u32));
    hash_i64(value: i64) = hash_u64(value.cast_unsigned());
    hash_u128(value: u128) = hash_u32(hash_u64(value as u64) ^ hash_u64((value >> 64) as u64));
    hash_bytes(bytes: &[u8]) = hash_u32(fnv!(bytes, u32, 0x811c_9dc5, 0x0100_0193));
    hash_str(text: &str) = hash_bytes(text.as_bytes());
}

/// The 64-bit hash of a `u32`.
#[inline]
pub const fn hash64_u32(value: u32) -> u64 {
    hash64_u64(value as u64)
}

/// The 64-bit hash of a `u128`.
#[inline]
pub const fn hash64_u128(value: u128) -> u64 {
    hash64_u64(hash64_u64(value as u64) ^ hash64_u64((value >> 64) as u64))
}

/// The 64-bit hash of bytes.
#[inline]
pub const fn hash64_bytes(bytes: &[u8]) -> u64 {
    hash64_u64(fnv!(bytes, u64, 0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3))
}

/// The 64-bit hash of text.
#[inline]
pub const fn hash64_str(text: &str) -> u64 {
    hash64_bytes(text.as_bytes())
}

/// One hash from two; their order matters.
#[inline]
pub const fn hash_combine(a: u32, b: u32) -> u32 {
    hash_u32(
        a ^ b
            .wrapping_add(GOLDEN_STEP)
            .wrapping_add(a << 6)
            .wrapping_add(a >> 2),
    )
}

/// One hash from three.
#[inline]
pub const fn hash_combine3(a: u32, b: u32, c: u32) -> u32 {
    hash_combine(hash_combine(a, b), c)
}

/// One hash from four.
#[inline]
pub const fn hash_combine4(a: u32, b: u32, c: u32, d: u32) -> u32 {
    hash_combine(hash_combine3(a, b, c), d)
}

/// The hash of a cell in a 2D grid.
#[inline]
pub const fn hash2_u32(x: u32, y: u32) -> u32 {
    hash_combine(hash_u32(x), hash_u32(y))
}

/// The hash of a cell in a 3D grid.
#[inline]
pub const fn hash3_u32(x: u32, y: u32, z: u32) -> u32 {
    hash_combine(hash2_u32(x, y), hash_u32(z))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_match_the_reference() {
        let scalars = [
            hash(5_u32),
            hash(-5),
            hash(1_u64 << 40),
            hash(true),
            hash(1.5),
        ];
        assert_eq!(
            scalars,
            [1548080446, 2615218520, 3600644485, 1753845952, 2555346374]
        );
        let texts = [hash_str("perro"), hash(""), hash_bytes(&[1, 2, 3])];
        assert_eq!(texts, [2124568415, 1947474976, 3966163369]);
        assert_eq!(
            [hash_combine(1, 2), hash_combine3(1, 2, 3)],
            [2814202718, 2413315247]
        );
        assert_eq!(
            [hash2_u32(1, 2), hash3_u32(1, 2, 3)],
            [1588437975, 1171328110]
        );
        assert_eq!([hash64_u32(5), hash64_u64(5)], [13168350753275463132; 2]);
        assert_eq!(hash64_str("perro"), 12634229637001876052);
    }
}
