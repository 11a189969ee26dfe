//! One random value from one seed.

use super::{GOLDEN_STEP, hash_u32};
use crate::scalar::lerp;
use std::f32::consts::TAU;

/// Any `u32`.
#[inline]
pub const fn rand_u32(seed: u32) -> u32 {
    hash_u32(seed)
}

/// A value from 0 to 1, both included.
#[inline]
pub const fn rand01(seed: u32) -> f32 {
    rand_u32(seed) as f32 / u32::MAX as f32
}

/// A value from -1 to 1, both included.
#[inline]
pub const fn rand11(seed: u32) -> f32 {
    rand01(seed) * 2.0 - 1.0
}

/// A value from `low` to `high`, both included; `low` if the range is empty.
#[inline]
pub const fn rand_range_f32(low: f32, high: f32, seed: u32) -> f32 {
    if low < high {
        lerp(low, high, rand01(seed)).min(high)
    } else {
        low
    }
}

/// A value from `low` to just under `high`; `low` if the range is empty.
#[inline]
pub const fn rand_range_u32(low: u32, high: u32, seed: u32) -> u32 {
    low + below(high.saturating_sub(low) as usize, rand_u32(seed)) as u32
}

/// A value from `low` to just under `high`; `low` if the range is empty.
#[inline]
pub const fn rand_range_i32(low: i32, high: i32, seed: u32) -> i32 {
    let span = if low < high { high.abs_diff(low) } else { 0 };
    low.wrapping_add_unsigned(rand_range_u32(0, span, seed))
}

/// Scales 32 random bits to a number under `count`.
#[inline]
pub(super) const fn below(count: usize, bits: u32) -> usize {
    ((count as u128 * bits as u128) >> 32) as usize
}

/// A number that [`rand_range`] accepts: `f32`, `i32` or `u32`.
#[doc(hidden)]
pub trait RandRange {
    /// What the `rand_range_` function for this type gives.
    fn sample(low: Self, high: Self, seed: u32) -> Self;
}

macro_rules! ranges {
    ($($Number:ty = $function:ident),*) => {$(
        impl RandRange for $Number {
            #[inline]
            fn sample(low: Self, high: Self, seed: u32) -> Self {
                $function(low, high, seed)
            }
        }
    )*};
}
ranges!(
    f32 = rand_range_f32,
    i32 = rand_range_i32,
    u32 = rand_range_u32
);

/// A value from `low` to `high`, which only a float can equal; `low` if the range is empty.
#[inline]
pub fn rand_range<T: RandRange>(low: T, high: T, seed: u32) -> T {
    T::sample(low, high, seed)
}

/// True for this share of seeds: for none at 0, and for all at 1.
#[inline]
pub const fn chance(probability: f32, seed: u32) -> bool {
    probability >= 1.0 || rand01(seed) < probability
}

/// An index into a list of `len` items, unless it is empty.
#[inline]
pub const fn choose_index(len: usize, seed: u32) -> Option<usize> {
    if len == 0 {
        None
    } else {
        Some(below(len, rand_u32(seed)))
    }
}

#[inline]
const fn stream_seed(seed: u32, index: u32) -> u32 {
    seed.wrapping_add(index.wrapping_mul(GOLDEN_STEP))
}

/// The [`rand_u32`] at `index` in the stream that `seed` starts.
#[inline]
pub const fn rand_u32_stream(seed: u32, index: u32) -> u32 {
    rand_u32(stream_seed(seed, index))
}

/// The [`rand01`] at `index` in the stream that `seed` starts.
#[inline]
pub const fn rand01_stream(seed: u32, index: u32) -> f32 {
    rand01(stream_seed(seed, index))
}

/// The [`rand11`] at `index` in the stream that `seed` starts.
#[inline]
pub const fn rand11_stream(seed: u32, index: u32) -> f32 {
    rand11(stream_seed(seed, index))
}

/// A direction in 2D.
#[inline]
pub fn rand_unit_vec2(seed: u32) -> (f32, f32) {
    let (sin, cos) = libm::sincosf(rand01(seed) * TAU);
    (cos, sin)
}

/// A point in the unit circle, evenly spread by area.
#[inline]
pub fn rand_in_circle(seed: u32) -> (f32, f32) {
    let (x, y) = rand_unit_vec2(seed);
    let radius = rand01_stream(seed, 1).sqrt();
    (x * radius, y * radius)
}

/// A direction in 3D, evenly spread over the sphere.
#[inline]
pub fn rand_unit_vec3(seed: u32) -> (f32, f32, f32) {
    let (x, y) = rand_unit_vec2(stream_seed(seed, 1));
    let z = rand11(seed);
    let radius = (1.0 - z * z).sqrt();
    (x * radius, y * radius, z)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn seeds_give_the_reference_values() {
        for (seed, bits, floats, picks) in [
            (0, 0, [0.0, -1.0, 1.0], (true, -5, 10, Some(0))),
            (
                1,
                1753845952,
                [0.408, -0.183, 1.817],
                (false, -1, 14, Some(2)),
            ),
            (
                42,
                388445122,
                [0.090, -0.819, 1.181],
                (true, -5, 10, Some(0)),
            ),
            (
                u32::MAX,
                1734902346,
                [0.404, -0.192, 1.808],
                (false, -1, 14, Some(2)),
            ),
        ] {
            assert_eq!(rand_u32(seed), bits);
            assert_near(
                [rand01(seed), rand11(seed), rand_range(1.0, 3.0, seed)],
                floats,
            );
            let (signed, unsigned) = (rand_range(-5, 5, seed), rand_range(10_u32, 20, seed));
            assert_eq!(
                (chance(0.3, seed), signed, unsigned, choose_index(7, seed)),
                picks
            );
        }
    }

    #[test]
    fn streams_and_directions_match_the_reference() {
        assert_eq!(
            [0, 1, 2].map(|i| rand_u32_stream(7, i)),
            [2492178918, 1071229915, 1218197195]
        );
        assert_near(
            [0, 1, 2].map(|i| rand01_stream(7, i)),
            [0.580, 0.249, 0.284],
        );
        assert_near(rand_unit_vec2(7), [-0.876, -0.483]);
        assert_near(rand_in_circle(7), [-0.437, -0.241]);
        assert_near(rand_unit_vec3(7), [0.004, 0.987, 0.161]);
    }

    #[test]
    fn empty_ranges_give_their_start_and_full_ones_do_not_overflow() {
        assert_eq!([rand_range_i32(4, 4, 9), rand_range_i32(4, 1, 9)], [4; 2]);
        assert_eq!(
            (rand_range_u32(4, 1, 9), rand_range_f32(4.0, f32::NAN, 9)),
            (4, 4.0)
        );
        assert_eq!(choose_index(0, 9), None);
        assert_eq!(rand_range_i32(i32::MIN, i32::MAX, 7), 344695269);
    }
}
