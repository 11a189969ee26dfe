//! Ctrl+C and its kin end the game after the current frame.

use signal_hook::{consts, flag};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How soon a sleeping game notices a signal.
const NAP: Duration = Duration::from_millis(50);

pub(crate) struct Quit(Arc<AtomicBool>);

impl Quit {
    pub(crate) fn listen() -> io::Result<Self> {
        let (asked, interrupted) = (Arc::default(), Arc::default());
        // A second Ctrl+C ends a game whose script never returns.
        flag::register_conditional_default(consts::SIGINT, Arc::clone(&interrupted))?;
        flag::register(consts::SIGINT, interrupted)?;
        for signal in [consts::SIGINT, consts::SIGTERM] {
            flag::register(signal, Arc::clone(&asked))?;
        }
        Ok(Self(asked))
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Sleeps until `deadline`, or until a signal comes.
    pub(crate) fn sleep_until(&self, deadline: Instant) {
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && !self.is_asked()
        {
            std::thread::sleep(left.min(NAP));
        }
    }
}
