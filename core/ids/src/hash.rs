//! The hash behind every name: 64-bit FNV-1a over the UTF-8 bytes.
//! It has no finishing step, so the hash of a prefix can be continued.

const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0000_0100_0000_01b3;

/// The hash of `text`, the same on every machine and in every build.
#[inline]
pub const fn string_to_u64(text: &str) -> u64 {
    hash_more(OFFSET_BASIS, text)
}

/// The hash of the text behind `hash` with `more` appended.
///
/// ```
/// # use perro_ids::{hash_more, string_to_u64};
/// assert_eq!(hash_more(string_to_u64("stats"), ".speed"), string_to_u64("stats.speed"));
/// ```
#[inline]
pub const fn hash_more(mut hash: u64, more: &str) -> u64 {
    let mut bytes = more.as_bytes();
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(PRIME);
        bytes = rest;
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_match_the_published_fnv_vectors() {
        assert_eq!(string_to_u64(""), 0xcbf2_9ce4_8422_2325);
        assert_eq!(string_to_u64("a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(string_to_u64("foobar"), 0x8594_4171_f739_67e8);
    }
}
