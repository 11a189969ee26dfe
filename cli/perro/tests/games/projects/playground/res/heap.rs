// The game's allocator: the system's, with counters.
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A size that only the drifter asks for. An own-lane hook cannot ask which thread it is on,
/// but it may allocate.
pub const BEACON: usize = 777;

/// All allocations and reallocations, on every thread.
pub static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
pub static BEACONS_FROM_WORKERS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    pub static IS_MAIN_THREAD: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        if layout.size() == BEACON && !IS_MAIN_THREAD.get() {
            BEACONS_FROM_WORKERS.fetch_add(1, Relaxed);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
