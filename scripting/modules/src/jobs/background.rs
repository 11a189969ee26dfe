//! The threads for long work. They start as they are needed, and take tasks oldest first.
//!
//! Time passes in rounds: each [`Background::settle`] waits for the tasks of one and starts the next.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long the fixed clock waits for a job, which may never end.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// Scripts run here too, so they get the stack that a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// A task must not unwind.
type Task = Box<dyn FnOnce() + Send>;

/// The threads of [`spawn`](super::spawn).
pub struct Background {
    most_threads: usize,
    fixed_clock: bool,
    state: Mutex<State>,
    queued: Condvar,
    settled: Condvar,
}

#[derive(Default)]
struct State {
    /// Each task with its round.
    queue: VecDeque<(Task, u64)>,
    threads: usize,
    idle: usize,
    round: u64,
    /// The tasks of this round that have not ended.
    unfinished: usize,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Background {
    /// With `fixed_clock`, [`Self::end_frame`] waits for jobs, and none shows its outcome before.
    pub fn new(most_threads: usize, fixed_clock: bool) -> Self {
        Self {
            most_threads: most_threads.max(1),
            fixed_clock,
            state: Mutex::default(),
            queued: Condvar::new(),
            settled: Condvar::new(),
        }
    }

    /// The point between two frames at which the fixed clock waits for the jobs of the first.
    pub fn end_frame(&self) {
        if self.fixed_clock && !self.settle(PATIENCE) {
            crate::log::warn(format_args!(
                "a job has run for {PATIENCE:?}; frames go on without it, so runs may differ"
            ));
        }
    }

    /// Waits up to `patience` for the tasks since the last call, and returns whether all ended.
    pub fn settle(&self, patience: Duration) -> bool {
        let is_busy = |state: &mut State| state.unfinished > 0;
        let mut state = lock(&self.state);
        if is_busy(&mut state) {
            let waited = self.settled.wait_timeout_while(state, patience, is_busy);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        state.round += 1;
        std::mem::take(&mut state.unfinished) == 0
    }

    pub(crate) fn round(&self) -> u64 {
        lock(&self.state).round
    }

    /// Queues `task`, or in a browser runs it, and returns its round if the clock is fixed.
    pub(crate) fn submit(&'static self, task: Task) -> Option<u64> {
        let mut state = lock(&self.state);
        let round = state.round;
        if perro_jobs::IS_WEB {
            drop(state);
            task();
            return self.fixed_clock.then_some(round);
        }
        state.queue.push_back((task, round));
        state.unfinished += 1;
        if state.queue.len() > state.idle && state.threads < self.most_threads {
            let thread = std::thread::Builder::new()
                .name(format!("perro-job-{}", state.threads))
                .stack_size(STACK_BYTES);
            match thread.spawn(|| self.serve()) {
                Ok(_) => state.threads += 1,
                Err(cause) => {
                    crate::log::warn(format_args!("cannot start a job's thread: {cause}"))
                }
            }
        }
        self.queued.notify_one();
        self.fixed_clock.then_some(round)
    }

    fn serve(&self) {
        let mut state = lock(&self.state);
        loop {
            let Some((task, round)) = state.queue.pop_front() else {
                state.idle += 1;
                state = (self.queued.wait(state)).unwrap_or_else(PoisonError::into_inner);
                state.idle -= 1;
                continue;
            };
            drop(state);
            task();
            state = lock(&self.state);
            if round == state.round {
                state.unfinished -= 1;
                self.settled.notify_all();
            }
        }
    }
}
