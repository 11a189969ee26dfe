//! Shares a range of indices among the pool's threads; each index is claimed exactly once.
//!
//! The range is cut into one lane per thread. A thread empties its own lane first, so from frame
//! to frame it finds the same data in its cache, and then helps with the others.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

use crossbeam_utils::CachePadded;

use crate::spans::{self, Errand};

/// The lanes live on the stack. Threads beyond this many share them.
const MAX_LANES: usize = 64;
/// Long lanes are claimed several indices at a time, in about this many steps.
const CLAIMS_PER_LANE: usize = 64;

struct Spread<'a> {
    errand: Errand,
    work: &'a (dyn Fn(usize) + Sync),
    count: usize,
    grain: usize,
    /// How many indices of each lane are claimed.
    lanes: &'a [CachePadded<AtomicUsize>],
    all_claimed: AtomicBool,
    busy_nanos: AtomicU64,
}

/// Calls `work` with each index below `count`, and returns the time that took, summed over threads.
pub fn spread(count: usize, work: &(dyn Fn(usize) + Sync)) -> Duration {
    let threads = rayon::current_num_threads().min(count).max(1);
    let lanes = [const { CachePadded::new(AtomicUsize::new(0)) }; MAX_LANES];
    let lanes = &lanes[..threads.min(MAX_LANES)];
    let (_waiting, errand) = spans::wait();
    let spread = Spread {
        errand,
        work,
        count,
        grain: (count / (threads * CLAIMS_PER_LANE)).max(1),
        lanes,
        all_claimed: AtomicBool::new(false),
        busy_nanos: AtomicU64::new(0),
    };
    spread.recruit(threads);
    Duration::from_nanos(spread.busy_nanos.into_inner())
}

impl Spread<'_> {
    /// Offers the work to `threads` threads, as a tree, so that they share the cost of waking.
    fn recruit(&self, threads: usize) {
        if self.all_claimed.load(Relaxed) {
            return;
        }
        if threads == 1 {
            return self.take_part();
        }
        let half = threads / 2;
        rayon::join(|| self.recruit(half), || self.recruit(threads - half));
    }

    fn take_part(&self) {
        let (start, _helping) = (Instant::now(), spans::help(self.errand));
        let lanes = self.lanes.len();
        let home = rayon::current_thread_index().unwrap_or(0) % lanes;
        for lane in (home..lanes).chain(0..home) {
            self.empty_lane(lane);
            if self.all_claimed.load(Relaxed) {
                break;
            }
        }
        self.all_claimed.store(true, Relaxed);
        let nanos = start.elapsed().as_nanos() as u64;
        self.busy_nanos.fetch_add(nanos, Relaxed);
    }

    fn empty_lane(&self, lane: usize) {
        let (claimed, range) = (&self.lanes[lane], self.range(lane));
        // Looking first leaves the cache line of an empty lane shared.
        while claimed.load(Relaxed) < range.len() {
            let skipped = claimed.fetch_add(self.grain, Relaxed);
            for index in range.clone().skip(skipped).take(self.grain) {
                (self.work)(index);
            }
        }
    }

    fn range(&self, lane: usize) -> Range<usize> {
        let lanes = self.lanes.len();
        let (size, longer) = (self.count / lanes, self.count % lanes);
        let start = |lane: usize| lane * size + lane.min(longer);
        start(lane)..start(lane + 1)
    }
}
