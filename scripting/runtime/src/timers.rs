//! One-shot timers, global by name. Their clock is the game's, less the time that it was paused.

use crate::Game;
use perro_ids::{SignalID, TimerID};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

/// A timer is due this much early, so that a duration that was rounded up from a whole number of
/// fixed steps does not wait a frame longer.
const ROUNDING: Duration = Duration::from_micros(1);

/// When a timer ends, and its place among those that end then.
type Deadline = (Duration, u64);

#[derive(Default)]
pub(crate) struct Timers {
    running: FxHashMap<TimerID, (Deadline, SignalID)>,
    /// The deadlines, also of timers that were cancelled or restarted since.
    queue: BinaryHeap<Reverse<(Deadline, TimerID)>>,
    started: u64,
    due: Vec<SignalID>,
    /// When the pause began, if there is one, and how long the earlier ones lasted.
    held_since: Option<Duration>,
    held_for: Duration,
    /// What the previous frame took. It is here because the shared lane can read the timers.
    pub(crate) cost: crate::ProfilingSnapshot,
}

impl Timers {
    pub(crate) fn is_held(&self) -> bool {
        self.held_since.is_some()
    }

    pub(crate) fn set_held(&mut self, held: bool, elapsed: Duration) {
        self.held_for = elapsed.saturating_sub(self.now(elapsed));
        self.held_since = held.then_some(elapsed);
    }

    /// The timers' clock, when the game's shows `elapsed`.
    fn now(&self, elapsed: Duration) -> Duration {
        let running = self.held_since.unwrap_or(elapsed);
        running.saturating_sub(self.held_for)
    }

    pub(crate) fn cancel(&mut self, timer: TimerID) -> bool {
        self.running.remove(&timer).is_some()
    }

    pub(crate) fn remaining(&self, timer: TimerID, elapsed: Duration) -> Option<Duration> {
        let ((end, _), _) = self.running.get(&timer)?;
        Some(end.saturating_sub(self.now(elapsed)))
    }

    fn start(&mut self, timer: TimerID, end: Duration, finished: SignalID) {
        self.started += 1;
        let deadline = (end, self.started);
        self.running.insert(timer, (deadline, finished));
        self.queue.push(Reverse((deadline, timer)));
        if self.queue.len() > 2 * self.running.len() + 16 {
            let running = &self.running;
            self.queue.retain(|Reverse((deadline, timer))| {
                running
                    .get(timer)
                    .is_some_and(|(current, _)| current == deadline)
            });
        }
    }

    /// Ends the timers that are due, and lists their signals.
    fn collect(&mut self, now: Duration, due: &mut Vec<SignalID>) {
        while let Some(&Reverse((deadline, timer))) = self.queue.peek()
            && deadline.0 <= now + ROUNDING
        {
            self.queue.pop();
            if self
                .running
                .get(&timer)
                .is_some_and(|(current, _)| *current == deadline)
            {
                due.extend(self.running.remove(&timer).map(|(_, finished)| finished));
            }
        }
    }
}

impl Game<'_> {
    /// Starts a timer, in place of a running one of that name, and emits `started`.
    pub(crate) fn start_timer(
        &mut self,
        duration: Duration,
        timer: TimerID,
        started: SignalID,
        finished: SignalID,
    ) {
        if duration.is_zero() {
            self.scripts.timers.cancel(timer);
            self.emit(started, &[]);
            self.emit(finished, &[]);
        } else {
            let timers = &mut self.scripts.timers;
            let end = timers.now(self.time.elapsed).saturating_add(duration);
            timers.start(timer, end, finished);
            self.emit(started, &[]);
        }
    }

    /// Fires the timers that are due, by deadline and then in the order in which they started.
    pub fn run_timers(&mut self) {
        let timers = &mut self.scripts.timers;
        if timers.is_held() {
            return;
        }
        let mut due = std::mem::take(&mut timers.due);
        timers.collect(timers.now(self.time.elapsed), &mut due);
        for finished in due.drain(..) {
            self.emit(finished, &[]);
        }
        self.scripts.timers.due = due;
    }
}
