//! What the unit tests share: private pools, and a meeting point that proves overlap.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

/// Runs `test` as a worker of a fresh pool.
pub fn on_threads<R: Send>(threads: usize, test: impl FnOnce() -> R + Send) -> R {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(test)
}

/// A reusable barrier that fails the test rather than hanging.
pub struct Rendezvous {
    parties: usize,
    arrivals: Mutex<usize>,
    arrived: Condvar,
}

impl Rendezvous {
    pub fn of(parties: usize) -> Self {
        Self {
            parties,
            arrivals: Mutex::new(0),
            arrived: Condvar::new(),
        }
    }

    pub fn meet(&self) {
        let mut arrivals = self.arrivals.lock().unwrap();
        *arrivals += 1;
        let full = arrivals.next_multiple_of(self.parties);
        self.arrived.notify_all();
        let (_arrivals, wait) = self
            .arrived
            .wait_timeout_while(arrivals, Duration::from_secs(30), |count| *count < full)
            .unwrap();
        assert!(!wait.timed_out(), "the parties never ran side by side");
    }
}
