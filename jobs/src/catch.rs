//! Catches a panic at no cost to the code that does not panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Like [`catch_unwind`], for hot loops.
///
/// `catch_unwind` keeps the closure and its result in one union. That hides from the optimiser
/// where the closure's pointers lead, so here the result goes past it.
#[inline(always)]
pub fn catch<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    let mut result = None;
    let slot = &mut result;
    catch_unwind(AssertUnwindSafe(
        #[inline(always)]
        move || std::mem::forget(slot.replace(work())),
    ))?;
    Ok(result.expect("the work has returned"))
}
