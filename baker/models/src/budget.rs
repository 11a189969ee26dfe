//! A bound on the work that a file may ask for. Accessors can be shared, compressed or made of
//! implied zeros, so a few bytes could otherwise claim gigabytes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Result};

const FREE_NUMBERS: u64 = 1 << 25;
const NUMBERS_PER_BYTE: u64 = 64;
const MAX_NUMBERS: u64 = 1 << 29;

/// How many numbers may still be unpacked. Whether it runs out does not depend on the order.
pub(crate) struct Budget {
    limit: u64,
    spent: AtomicU64,
}

impl Budget {
    /// For a file that has this many bytes with its buffers.
    pub(crate) fn new(bytes: usize) -> Self {
        Self {
            limit: (FREE_NUMBERS + bytes as u64 * NUMBERS_PER_BYTE).min(MAX_NUMBERS),
            spent: 0.into(),
        }
    }

    /// Call before making `count` items of `width` numbers.
    pub(crate) fn spend(&self, count: usize, width: usize) -> Result<()> {
        let numbers = (count as u64).saturating_mul(width as u64);
        self.spent.fetch_add(numbers.min(MAX_NUMBERS + 1), Relaxed);
        self.check()
    }

    /// Fails if it has run out.
    pub(crate) fn check(&self) -> Result<()> {
        if self.spent.load(Relaxed) > self.limit {
            return Err(Error::TooLarge);
        }
        Ok(())
    }
}
