//! Sequences of random values. The whole state is one `u32`, which a game can save.

use super::values::below;
use super::{GOLDEN_STEP, RandRange, chance, choose_index, rand_u32, rand01, rand11};

/// A generator whose values follow from its seed alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeededRng {
    state: u32,
}

macro_rules! typed_ranges {
    ($($name:ident: $Number:ty),*) => {$(
        #[doc = concat!("[`next_range`](Self::next_range) for `", stringify!($Number), "`.")]
        #[inline]
        pub fn $name(&mut self, low: $Number, high: $Number) -> $Number {
            self.next_range(low, high)
        }
    )*};
}

impl SeededRng {
    /// The generator that starts from `seed`.
    #[inline]
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The current state: a generator made from it continues this sequence.
    #[inline]
    pub const fn seed(&self) -> u32 {
        self.state
    }

    /// Starts again from `seed`.
    #[inline]
    pub const fn reseed(&mut self, seed: u32) {
        self.state = seed;
    }

    #[inline]
    const fn advance(&mut self) -> u32 {
        self.state = self.state.wrapping_add(GOLDEN_STEP);
        self.state
    }

    /// Any `u32`.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        rand_u32(self.advance())
    }

    /// A value from 0 to 1, both included.
    #[inline]
    pub const fn next_01(&mut self) -> f32 {
        rand01(self.advance())
    }

    /// A value from -1 to 1, both included.
    #[inline]
    pub const fn next_11(&mut self) -> f32 {
        rand11(self.advance())
    }

    /// The next [`rand_range`](super::rand_range).
    #[inline]
    pub fn next_range<T: RandRange>(&mut self, low: T, high: T) -> T {
        T::sample(low, high, self.next_u32())
    }

    typed_ranges!(next_range_f32: f32, next_range_i32: i32, next_range_u32: u32);

    /// The next [`chance`].
    #[inline]
    pub const fn next_chance(&mut self, probability: f32) -> bool {
        chance(probability, self.next_u32())
    }

    /// The next [`choose_index`].
    #[inline]
    pub const fn next_index(&mut self, len: usize) -> Option<usize> {
        choose_index(len, self.next_u32())
    }
}

/// Puts `items` in an order that depends only on `seed` and their number.
pub fn shuffle<T>(seed: u32, items: &mut [T]) {
    let mut rng = SeededRng::new(seed);
    for last in (1..items.len()).rev() {
        items.swap(last, below(last + 1, rng.next_u32()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn the_sequence_matches_the_reference() {
        let mut rng = SeededRng::new(2024);
        assert_eq!(
            [(); 3].map(|()| rng.next_u32()),
            [461373645, 1355669510, 4129072559]
        );
        assert_eq!(rng.seed(), 3668342035);
        let floats = [rng.next_01(), rng.next_11(), rng.next_range_f32(10.0, 20.0)];
        assert_near(floats, [0.465, 0.481, 14.476]);
        assert_eq!(
            [(); 8].map(|()| rng.next_range_i32(1, 7)),
            [4, 6, 4, 1, 1, 4, 3, 3]
        );
        assert_eq!(
            [(); 6].map(|()| u8::from(rng.next_chance(0.5))),
            [1, 0, 0, 0, 0, 1]
        );
        assert_eq!(
            [(); 6].map(|()| rng.next_index(10)),
            [3, 8, 7, 3, 8, 8].map(Some)
        );
        rng.reseed(2024);
        assert_eq!(rng.next_u32(), 461373645);
    }

    #[test]
    fn a_shuffle_matches_the_reference() {
        let mut deck = [0, 1, 2, 3, 4, 5, 6, 7];
        shuffle(99, &mut deck[..0]);
        shuffle(99, &mut deck);
        assert_eq!(deck, [7, 5, 1, 4, 3, 6, 2, 0]);
    }
}
