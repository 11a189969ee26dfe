//! Sets of slots, a bit each.

/// How many words a query works on at a time.
pub(crate) const BLOCK_WORDS: usize = 64;
/// How many slots a [`Block`] covers.
pub(crate) const BLOCK_SLOTS: usize = BLOCK_WORDS * 64;

/// The bits of [`BLOCK_SLOTS`] neighbouring slots.
pub(crate) type Block = [u64; BLOCK_WORDS];
pub(crate) const EMPTY_BLOCK: Block = [0; BLOCK_WORDS];

/// A set that takes a bit for each slot up to its highest member.
#[derive(Default)]
pub(crate) struct BitSet {
    blocks: Vec<Block>,
}

impl BitSet {
    #[inline]
    pub(crate) fn insert(&mut self, index: u32) {
        let word = index as usize / 64;
        if word / BLOCK_WORDS >= self.blocks.len() {
            self.blocks.resize(word / BLOCK_WORDS + 1, EMPTY_BLOCK);
        }
        self.blocks.as_flattened_mut()[word] |= 1 << (index % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: u32) {
        if let Some(word) = self.blocks.as_flattened_mut().get_mut(index as usize / 64) {
            *word &= !(1 << (index % 64));
        }
    }

    #[inline]
    pub(crate) fn contains(&self, index: u32) -> bool {
        let word = self.blocks.as_flattened().get(index as usize / 64);
        word.is_some_and(|word| word & (1 << (index % 64)) != 0)
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Adds the members in block number `block` to `union`.
    pub(crate) fn add_to(&self, block: usize, union: &mut Block) {
        if let Some(words) = self.blocks.get(block) {
            combine(union, words, |a, b| a | b);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        members(self.blocks.as_flattened(), 0)
    }
}

#[inline]
pub(crate) fn combine(into: &mut Block, other: &Block, operator: impl Fn(u64, u64) -> u64) {
    for (a, &b) in into.iter_mut().zip(other) {
        *a = operator(*a, b);
    }
}

/// The numbers of the set bits, in order, where the first bit is number `first`.
#[inline]
pub(crate) fn members(words: &[u64], first: usize) -> impl Iterator<Item = u32> {
    let starts = (first..).step_by(64);
    starts
        .zip(words)
        .flat_map(|(start, &word)| bits(word, start))
}

#[inline]
fn bits(mut word: u64, first: usize) -> impl Iterator<Item = u32> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros();
        word &= word.wrapping_sub(1);
        first as u32 + bit
    })
}
