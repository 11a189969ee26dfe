//! What a game learns from outside while it runs: files, sockets, devices, and when its jobs end.
//!
//! Each such question goes through [`ask`]. A game that is recorded keeps the answers, and a replay
//! gets them back without asking anyone. The answers to one [`Key`] keep their order, so threads that
//! ask about different things may do so in any order.

mod io;
mod journal;
#[cfg(test)]
mod tests;

pub use io::{ask_io, ask_io_or};
pub use journal::{Answer, Journal};

use perro_ids::{hash_more, string_to_u64};
use serde::{Serialize, de::DeserializeOwned};
use std::cell::Cell;
use std::sync::OnceLock;

static INSTALLED: OnceLock<&'static Journal> = OnceLock::new();

thread_local! {
    static THREAD: Cell<Thread> = const { Cell::new(Thread { job: 0, spawned: 0, is_asking: false }) };
}

#[derive(Clone, Copy)]
struct Thread {
    /// The background job that runs here, or 0.
    job: u64,
    /// How many jobs that one has spawned.
    spawned: u64,
    /// Whether an answer is being worked out. What that asks in turn is not kept.
    is_asking: bool,
}

/// Makes this copy of the crate use `journal`. Without one, every question is simply put.
pub fn install(journal: &'static Journal) {
    INSTALLED.get_or_init(|| journal);
}

#[inline]
fn journal() -> Option<&'static Journal> {
    #[cfg(test)]
    if let Some(journal) = tests::OWN.get() {
        return Some(journal).filter(|_| !THREAD.get().is_asking);
    }
    INSTALLED.get().copied().filter(|_| !THREAD.get().is_asking)
}

/// Whether answers come from a recording.
pub fn is_replaying() -> bool {
    journal().is_some_and(Journal::is_replay)
}

/// Names a question. Recordings hold hashes of these, so the words must not change.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    /// A verb and a path, or the like. Each background job has its own answers to it.
    Named(&'static str, &'a str),
    /// A verb, and the number of a socket or a job, whoever holds that.
    Numbered(&'static str, u64),
}

impl Key<'_> {
    fn hash(self) -> u64 {
        match self {
            Self::Named(verb, name) => hash_more(string_to_u64(verb), name) ^ THREAD.get().job,
            Self::Numbered(verb, number) => joined(string_to_u64(verb), number),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::Named(verb, "") | Self::Numbered(verb, _) => verb.to_owned(),
            Self::Named(verb, name) => format!("{verb} `{name}`"),
        }
    }
}

fn joined(hash: u64, number: u64) -> u64 {
    hash_more(hash.wrapping_add(number), "/")
}

/// The answer that `live` gives, or gave when the game was recorded. `None` if it was not asked then,
/// which shows that the replay has gone another way.
#[inline]
pub fn ask<T: Serialize + DeserializeOwned>(key: Key<'_>, live: impl FnOnce() -> T) -> Option<T> {
    let answer = answer(key, live);
    if answer.is_none() {
        journal()?.miss(key.describe());
    }
    answer
}

/// [`ask`], for a question that a replay may well be the first to put: `otherwise` then answers it.
#[inline]
pub fn ask_or<T: Serialize + DeserializeOwned>(
    key: Key<'_>,
    live: impl FnOnce() -> T,
    otherwise: impl FnOnce() -> T,
) -> T {
    answer(key, live).unwrap_or_else(|| asking(otherwise))
}

/// `value`, or what stood in its place when the game was recorded. It is for what does no harm to work out.
#[inline]
pub fn observe<T: Serialize + DeserializeOwned>(what: &'static str, value: T) -> T {
    let mut value = Some(value);
    let recorded = answer(Key::Named(what, ""), || value.take());
    recorded
        .flatten()
        .or(value)
        .expect("the value is given back or left")
}

#[inline]
fn answer<T: Serialize + DeserializeOwned>(key: Key<'_>, live: impl FnOnce() -> T) -> Option<T> {
    let journal = journal();
    if let Some(journal) = journal.filter(|it| it.is_replay()) {
        let bytes = journal.recall(key.hash(), THREAD.get().job != 0)?;
        return postcard::from_bytes(&bytes).ok();
    }
    let answer = asking(live);
    if let Some(journal) = journal {
        journal.keep(
            key.hash(),
            postcard::to_allocvec(&answer).unwrap_or_default(),
        );
    }
    Some(answer)
}

/// Puts back what the thread was doing, even after a panic.
struct Restore(Thread);

impl Drop for Restore {
    fn drop(&mut self) {
        THREAD.set(self.0);
    }
}

#[inline]
fn asking<T>(work: impl FnOnce() -> T) -> T {
    let thread = THREAD.get();
    let _restore = Restore(THREAD.replace(Thread {
        is_asking: true,
        ..thread
    }));
    work()
}

/// The number of a background job that this thread is about to spawn, which is the same in a replay.
pub fn next_job() -> u64 {
    let (Some(journal), mut thread) = (journal(), THREAD.get()) else {
        return 0;
    };
    if thread.job == 0 {
        return joined(0, journal.count_job());
    }
    thread.spawned += 1;
    THREAD.set(thread);
    joined(thread.job, thread.spawned)
}

/// Runs the work of that job. In a replay it may be early, and then waits for its answers.
pub fn as_job<T>(job: u64, work: impl FnOnce() -> T) -> T {
    let (spawned, is_asking) = (0, false);
    let _restore = Restore(THREAD.replace(Thread {
        job,
        spawned,
        is_asking,
    }));
    work()
}
