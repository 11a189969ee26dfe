//! The process's one pool of frame threads, and the table through which loops reach it.
//! A dynamic library has its own copy of rayon's statics, so it borrows the runner's table.

use std::num::NonZero;
use std::sync::OnceLock;
use std::time::Duration;

use crate::spans::{self, Event, Profiler};
use crate::spread::spread;

/// Scripts run on workers too, so they get the stack that a main thread has.
const STACK_BYTES: usize = 8 << 20;

static OWN: Pool = Pool {
    threads: rayon::current_num_threads,
    is_frame_thread: || rayon::current_thread_index().is_some(),
    profiler: spans::profiler,
    spread,
};
static ADOPTED: OnceLock<&'static Pool> = OnceLock::new();

/// The entry points of a pool, for handing to a dynamic library built by the same compiler.
#[derive(Debug)]
pub struct Pool {
    threads: fn() -> usize,
    is_frame_thread: fn() -> bool,
    profiler: fn() -> Option<&'static dyn Profiler>,
    /// The work given to this must not unwind.
    pub(crate) spread: fn(usize, &(dyn Fn(usize) + Sync)) -> Duration,
}

/// Why [`start`] failed: the pool already runs, or the system refused a thread.
#[derive(Debug, thiserror::Error)]
#[error("cannot start a pool of {threads} threads: {cause}")]
pub struct PoolError {
    threads: usize,
    cause: rayon::ThreadPoolBuildError,
}

/// Starts rayon's global pool with `threads` threads in all (at least one).
///
/// The calling thread is worker 0, so it should be the one that runs frames. Call this before
/// anything else in this crate, or rayon starts a default pool.
pub fn start(threads: usize) -> Result<(), PoolError> {
    let threads = threads.max(1);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .use_current_thread()
        .stack_size(STACK_BYTES)
        .thread_name(|index| format!("perro-worker-{index}"))
        .start_handler(|index| spans::note(Event::Worker(index)))
        .build_global()
        .map_err(|cause| PoolError { threads, cause })?;
    // A thread's first attempt to steal allocates; make it now rather than in some frame.
    rayon::yield_now();
    Ok(())
}

/// How many threads do frame work, the main thread included.
pub fn threads() -> usize {
    (pool().threads)()
}

/// Whether the calling thread is one of those.
pub fn is_frame_thread() -> bool {
    (pool().is_frame_thread)()
}

/// How many cores this process may use.
pub fn machine_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The pool that this crate's loops run on.
pub fn pool() -> &'static Pool {
    ADOPTED.get().unwrap_or(&&OWN)
}

/// Sends this copy of the crate's loops and spans to `pool`. A process has one pool, so only the first
/// call has an effect.
pub fn adopt(pool: &'static Pool) {
    ADOPTED.get_or_init(|| pool);
    if let Some(profiler) = (pool.profiler)() {
        spans::install(profiler);
    }
}
