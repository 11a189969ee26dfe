//! Work on other threads: [`spawn`] for what outlasts a frame, [`join`] and [`par_map`] for what
//! the frame waits for. A panic is caught in the library that raised it.

pub(crate) mod background;

use crate::services;
use background::{Background, PATIENCE, lock};
use perro_jobs::spans::{self, Site};
use perro_journal::Key;
use std::any::Any;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// On the fixed clock, a job that is polled this often in its first frame is waited for there and
/// then, so that a loop around [`Job::try_take`] ends.
const EAGER_POLLS: u32 = 64;
/// Into how many runs for each thread [`par_map`] cuts its items.
const RUNS_PER_THREAD: usize = 8;

/// Why a job gave no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobError {
    /// It panicked with this message.
    #[error("the job panicked: {0}")]
    Panic(String),
    /// Its outcome was taken before.
    #[error("the job's outcome was already taken")]
    Canceled,
}

/// The work of a job, until some thread starts it.
type Unstarted = Mutex<Option<Box<dyn FnOnce() + Send>>>;

/// The handle of work that [`spawn`] started. Dropping it does not stop the work.
pub struct Job<T> {
    work: Arc<Unstarted>,
    outcome: Receiver<Result<T, JobError>>,
    background: &'static Background,
    /// On the fixed clock, the round that has to end before the outcome shows.
    round: Option<u64>,
    polls: u32,
    /// What the journal knows it by.
    number: u64,
}

/// Runs `work` on a background thread, which frames never wait for on the real clock.
pub fn spawn<T, F>(work: F) -> Job<T>
where
    T: Send + 'static,
    F: FnOnce() -> T + Send + 'static,
{
    Job::spawn(&services().background, work)
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn spawn(
        background: &'static Background,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Self {
        let (sender, outcome) = mpsc::channel();
        let number = perro_journal::next_job();
        let work = move || perro_journal::as_job(number, work);
        let work = move || drop(sender.send(perro_jobs::catch(work).map_err(panicked)));
        let work: Arc<Unstarted> = Arc::new(Mutex::new(Some(Box::new(work))));
        let shared = Arc::clone(&work);
        // Dropping a value that nobody takes can panic too.
        let task = move || {
            let _span = spans::enter(&Site::engine("engine.background", "background job"));
            drop(perro_jobs::catch(|| run(&shared)));
        };
        Self {
            work,
            outcome,
            background,
            round: background.submit(Box::new(task)),
            polls: 0,
            number,
        }
    }
}

impl<T> Job<T> {
    /// The value if it is ready, without waiting. On the fixed clock it is ready in the frame
    /// after the one that spawned the job.
    pub fn try_take(&mut self) -> Result<Option<T>, JobError> {
        let (key, mut live) = (Key::Numbered("wait for a job", self.number), None);
        let is_over = || !matches!(live.insert(self.poll()), Ok(None));
        match (perro_journal::ask(key, is_over), live) {
            (_, Some(outcome)) => outcome,
            (Some(true), None) => self.wait().map(Some),
            (Some(false), None) => Ok(None),
            (None, None) => self.poll(),
        }
    }

    fn poll(&mut self) -> Result<Option<T>, JobError> {
        let mut wait = Duration::ZERO;
        if (self.round).is_some_and(|round| round == self.background.round()) {
            self.polls += 1;
            if self.polls < EAGER_POLLS {
                return Ok(None);
            }
            (self.round, wait) = (None, PATIENCE);
        }
        let outcome = match perro_jobs::IS_WEB {
            // It has run, and a browser has no clock to wait by.
            true => self.outcome.recv().map_err(Into::into),
            false => self.outcome.recv_timeout(wait),
        };
        match outcome {
            Ok(outcome) => {
                // The sender may not be gone yet, and the next poll must find it so.
                self.outcome = mpsc::channel().1;
                outcome.map(Some)
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(JobError::Canceled),
        }
    }

    /// Waits for the value. A job that no thread has started runs on this one.
    pub fn take(mut self) -> Result<T, JobError> {
        self.wait()
    }

    fn wait(&mut self) -> Result<T, JobError> {
        run(&self.work);
        self.outcome.recv().unwrap_or(Err(JobError::Canceled))
    }
}

impl<T> std::fmt::Debug for Job<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Job").finish_non_exhaustive()
    }
}

fn run(work: &Unstarted) {
    let work = lock(work).take();
    if let Some(work) = work {
        work();
    }
}

fn panicked(payload: Box<dyn Any + Send>) -> JobError {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| payload.downcast_ref().copied());
    JobError::Panic(text.unwrap_or("a value that is not text").to_owned())
}

/// Runs both closures, side by side if a thread of the frame is free, and returns both values.
pub fn join<A, B, RA, RB>(a: A, b: B) -> (RA, RB)
where
    A: FnOnce() -> RA + Send,
    B: FnOnce() -> RB + Send,
    RA: Send,
    RB: Send,
{
    let (mut a, mut b, mut values) = (Some(a), Some(b), (None, None));
    let mut halves: [&mut (dyn FnMut() + Send); 2] =
        [&mut || values.0 = a.take().map(|a| a()), &mut || {
            values.1 = b.take().map(|b| b())
        }];
    for_each(&mut halves, |half| half());
    values.0.zip(values.1).expect("both halves have run")
}

/// Maps each item on the threads of the frame, and keeps their order.
pub fn par_map<T, R, F>(items: Vec<T>, map: F) -> Vec<R>
where
    T: Send,
    R: Send,
    F: Fn(T) -> R + Sync,
{
    let mut slots: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
    for_each(&mut slots, |(item, value)| *value = item.take().map(&map));
    slots.into_iter().filter_map(|(_, value)| value).collect()
}

fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    // Long work from a background thread would hold up whichever frame thread took it.
    if !perro_jobs::is_frame_thread() {
        return items.iter_mut().for_each(work);
    }
    let run = (items.len() / (perro_jobs::threads() * RUNS_PER_THREAD)).max(1);
    perro_jobs::for_each_chunk_mut(items, run, |_, items| items.iter_mut().for_each(&work));
}
