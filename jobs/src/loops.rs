//! Parallel loops that allocate nothing.
//!
//! A panic is caught on this side of the [`Pool`](crate::Pool) table and raised again in the
//! caller, so it never unwinds through another library's frames.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::pool::{pool, threads};

/// Calls `work` once with each index below `count`, on all threads, in no fixed order.
///
/// # Panics
/// If `work` does, once no thread is still inside it.
pub fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    if can_share(count) {
        share_indices(count, work);
    } else {
        (0..count).for_each(work);
    }
}

/// Calls `work` once with each item and its index, like [`for_each_index`].
pub fn for_each_mut<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    for_each_chunk_mut(items, 1, |index, item| work(index, &mut item[0]));
}

/// Calls `work` once with each run of `chunk` items (the last may be shorter) and the index of
/// its first item, like [`for_each_index`]. The runs do not depend on the number of threads.
///
/// # Panics
/// If `chunk` is zero.
pub fn for_each_chunk_mut<T: Send>(
    items: &mut [T],
    chunk: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    assert!(chunk > 0, "a chunk holds at least one item");
    if can_share(items.len().div_ceil(chunk)) {
        share_chunks(items, chunk, work);
    } else {
        for (index, items) in items.chunks_mut(chunk).enumerate() {
            work(index * chunk, items);
        }
    }
}

/// Whether `tasks` tasks could run on more than one thread.
#[inline]
pub(crate) fn can_share(tasks: usize) -> bool {
    tasks > 1 && threads() > 1
}

/// Runs the chunks on the pool, and returns the time spent, summed over threads.
pub(crate) fn share_chunks<T: Send>(
    items: &mut [T],
    chunk: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) -> Duration {
    struct First<T>(*mut T);
    // SAFETY: each thread reaches different items through the pointer, which amounts to
    // sending it a `&mut [T]`.
    unsafe impl<T: Send> Sync for First<T> {}

    let (first, len) = (&First(items.as_mut_ptr()), items.len());
    share_indices(len.div_ceil(chunk), &move |index| {
        let start = index * chunk;
        // SAFETY: `spread` gives out each index below the chunk count once, so this range lies
        // within `items` and overlaps no other; it returns before the borrow of `items` ends.
        let items =
            unsafe { std::slice::from_raw_parts_mut(first.0.add(start), chunk.min(len - start)) };
        work(start, items);
    })
}

fn share_indices(count: usize, work: &(dyn Fn(usize) + Sync)) -> Duration {
    let panic = Mutex::new(None);
    let busy = (pool().spread)(count, &|index| {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| work(index))) {
            let mut first = panic.lock().unwrap_or_else(PoisonError::into_inner);
            first.get_or_insert(payload);
        }
    });
    match panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Some(payload) => resume_unwind(payload),
        None => busy,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Rendezvous, on_threads};

    #[test]
    fn every_item_is_visited_once_with_its_own_index() {
        for threads in [1, 2, 3, 70] {
            on_threads(threads, || {
                for len in [0, 1, 2, 5, 69, 128, 1_000, 20_011] {
                    let mut items = vec![0; len];
                    for_each_mut(&mut items, |index, item| *item += index + 1);
                    assert!(items.into_iter().eq(1..=len), "{len} on {threads} threads");
                }
            });
        }
    }

    #[test]
    fn chunk_bounds_do_not_follow_the_thread_count() {
        for (threads, chunk) in [(1, 7), (4, 7), (4, 100), (4, usize::MAX)] {
            let mut items = [(0, 0); 100];
            on_threads(threads, || {
                for_each_chunk_mut(&mut items, chunk, |start, run| run.fill((start, run.len())));
            });
            for (index, bounds) in items.into_iter().enumerate() {
                let start = index / chunk * chunk;
                assert_eq!(bounds, (start, chunk.min(100 - start)));
            }
        }
    }

    #[test]
    fn every_thread_takes_part_and_starts_in_its_own_range() {
        let all = Rendezvous::of(4);
        let mut takers = [None; 4];
        on_threads(4, || {
            for_each_mut(&mut takers, |_, taker| {
                all.meet();
                *taker = rayon::current_thread_index();
            });
        });
        assert_eq!(takers, [0, 1, 2, 3].map(Some));
    }

    #[test]
    fn loops_nest() {
        let mut rows = vec![[0; 50]; 50];
        on_threads(3, || {
            for_each_mut(&mut rows, |y, row| {
                for_each_mut(row, |x, cell| *cell += y * 50 + x);
            });
        });
        assert!(rows.into_iter().flatten().eq(0..2_500));
    }

    #[test]
    fn a_panic_reaches_the_caller_with_its_payload() {
        let outcome = on_threads(3, || {
            catch_unwind(|| for_each_index(64, &|index| assert!(index != 40, "forty")))
        });
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"forty"));
    }
}
