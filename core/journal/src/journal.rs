//! The answers, on their way to a recording or from it.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long a job waits for an answer while no frame passes: a frame may be waiting for that job.
const PATIENCE: Duration = Duration::from_secs(10);

/// What a question was answered with, once or several times in a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    key: u64,
    repeats: u64,
    bytes: Vec<u8>,
}

/// What a game that is recorded or replayed has one of.
pub struct Journal {
    is_replay: bool,
    state: Mutex<State>,
    supplied: Condvar,
}

#[derive(Default)]
struct State {
    kept: Vec<Answer>,
    waiting: BTreeMap<u64, VecDeque<Answer>>,
    has_ended: bool,
    missed: Option<String>,
    jobs: u64,
}

impl Journal {
    /// One that gives the answers that it is [supplied](Self::supply), or else one that keeps them.
    pub fn new(is_replay: bool) -> Self {
        Self {
            is_replay,
            state: Mutex::default(),
            supplied: Condvar::new(),
        }
    }

    /// Takes the answers that were kept since the last call.
    pub fn take(&self) -> Vec<Answer> {
        std::mem::take(&mut self.lock().kept)
    }

    /// Adds the answers of the next frame. Call it once a frame, before that runs.
    pub fn supply(&self, answers: Vec<Answer>) {
        let waiting = &mut self.lock().waiting;
        for answer in answers {
            waiting.entry(answer.key).or_default().push_back(answer);
        }
        self.supplied.notify_all();
    }

    /// Says that no more will be supplied.
    pub fn end(&self) {
        self.lock().has_ended = true;
        self.supplied.notify_all();
    }

    /// The first question since the last call that had no answer.
    pub fn take_miss(&self) -> Option<String> {
        self.lock().missed.take()
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub(crate) fn keep(&self, key: u64, bytes: Vec<u8>) {
        let kept = &mut self.lock().kept;
        match kept.last_mut() {
            Some(last) if last.key == key && last.bytes == bytes => last.repeats += 1,
            _ => kept.push(Answer {
                key,
                repeats: 0,
                bytes,
            }),
        }
    }

    pub(crate) fn recall(&self, key: u64, may_wait: bool) -> Option<Vec<u8>> {
        let mut state = self.lock();
        while may_wait && !state.has_ended && !state.waiting.contains_key(&key) {
            let waited = self.supplied.wait_timeout(state, PATIENCE);
            let (again, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
            state = again;
            if outcome.timed_out() {
                break;
            }
        }
        let answers = state.waiting.get_mut(&key)?;
        if let Some(first) = answers.front_mut().filter(|it| it.repeats > 0) {
            first.repeats -= 1;
            return Some(first.bytes.clone());
        }
        let first = answers.pop_front();
        if answers.is_empty() {
            state.waiting.remove(&key);
        }
        Some(first?.bytes)
    }

    pub(crate) fn miss(&self, question: String) {
        self.lock().missed.get_or_insert(question);
    }

    pub(crate) fn count_job(&self) -> u64 {
        let jobs = &mut self.lock().jobs;
        *jobs += 1;
        *jobs
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
