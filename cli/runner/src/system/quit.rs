//! Ctrl+C and its kin end the game after the current frame.

use signal_hook::{consts, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

/// Another signal this long after the first ends a game whose script never returns. One that
/// comes sooner does not, since `timeout` and its like send theirs twice.
const PATIENCE_MS: u64 = 1000;
const NEVER: u64 = u64::MAX;

/// The signal of a terminal that closes, unless the game was started to outlive that, as by `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    const IGNORE: usize = 1;
    // SAFETY: this is `SIG_IGN`, which calls no handler.
    let before = unsafe { signal(consts::SIGHUP, IGNORE) };
    (before != IGNORE).then_some(consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// When the first signal came, in milliseconds.
#[derive(Clone)]
pub(crate) struct Quit(Arc<AtomicU64>);

impl Quit {
    pub(crate) fn listen() -> io::Result<Self> {
        let (asked, start) = (Arc::new(AtomicU64::new(NEVER)), Instant::now());
        let signals = [consts::SIGINT, consts::SIGTERM].into_iter();
        for signal in signals.chain(hang_up()) {
            let asked = Arc::clone(&asked);
            let handle = move || {
                let now = start.elapsed().as_millis() as u64;
                if now.saturating_sub(asked.fetch_min(now, Ordering::Relaxed)) >= PATIENCE_MS {
                    let _ = low_level::emulate_default_handler(signal);
                }
            };
            // SAFETY: reading the clock, an atomic and `emulate_default_handler` are all safe in a
            // signal handler, and none of them panics.
            unsafe { low_level::register(signal, handle) }?;
        }
        Ok(Self(asked))
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed) != NEVER
    }
}
