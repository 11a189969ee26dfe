//! Runs the jobs between two exclusive ones. A job starts only after every earlier job that it
//! conflicts with has ended.
//!
//! No thread polls for work: whoever makes jobs ready queues them and forks once for each, so a
//! thread with nothing to do is back in rayon, where it helps a long job's loops or sleeps.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use web_time::Instant;

use crossbeam_queue::ArrayQueue;

use super::params::Access;
use crate::spans::{self, Errand};
use crate::{Pacer, Resources};

/// Like `LocalBody`, for a job that may run on any thread.
pub type SharedBody = Box<dyn FnMut(&Resources, &[usize]) + Send>;

struct Job {
    /// Never contended: a job runs once per run. It holds no invariant for a panic to break.
    body: Mutex<SharedBody>,
    slots: Vec<usize>,
    /// The later jobs that conflict with this one.
    followers: Vec<usize>,
    /// How many earlier jobs conflict with this one.
    leaders: usize,
    unfinished_leaders: AtomicUsize,
}

pub struct Stretch {
    jobs: Vec<Job>,
    ready: ArrayQueue<usize>,
    /// Each job waits for the one before it, so nothing could overlap.
    is_chain: bool,
    pub(super) pacer: Pacer,
}

impl Stretch {
    /// Takes each job's accesses, slots and body; there is at least one job.
    pub fn new(declared: Vec<(Vec<Access>, Vec<usize>, SharedBody)>) -> Self {
        let mut jobs: Vec<Job> = Vec::new();
        let mut earlier: Vec<Vec<Access>> = Vec::new();
        for (index, (accesses, slots, body)) in declared.into_iter().enumerate() {
            let mut leaders = 0;
            for (leader, theirs) in jobs.iter_mut().zip(&earlier) {
                let clashes = |ours: &Access| theirs.iter().any(|it| it.conflicts_with(ours));
                if accesses.iter().any(clashes) {
                    leader.followers.push(index);
                    leaders += 1;
                }
            }
            earlier.push(accesses);
            jobs.push(Job {
                body: Mutex::new(body),
                slots,
                followers: Vec::new(),
                leaders,
                unfinished_leaders: AtomicUsize::new(0),
            });
        }
        Self {
            is_chain: (1..jobs.len()).all(|next| jobs[next - 1].followers.contains(&next)),
            ready: ArrayQueue::new(jobs.len()),
            pacer: Pacer::default(),
            jobs,
        }
    }

    pub fn run(&mut self, resources: &mut Resources) {
        if self.is_chain || rayon::current_num_threads() == 1 {
            return self.run_in_order(resources);
        }
        let busy = if self.pacer.is_worth_sharing(1) {
            self.run_on_pool(resources)
        } else {
            let start = Instant::now();
            self.run_in_order(resources);
            start.elapsed()
        };
        self.pacer.record(1, busy);
    }

    fn run_in_order(&mut self, resources: &mut Resources) {
        for job in &mut self.jobs {
            let body = job.body.get_mut().unwrap_or_else(PoisonError::into_inner);
            body(resources, &job.slots);
        }
    }

    /// Returns the time that the jobs took, summed.
    fn run_on_pool(&mut self, resources: &mut Resources) -> Duration {
        for job in &mut self.jobs {
            *job.unfinished_leaders.get_mut() = job.leaders;
        }
        let (_waiting, errand) = spans::wait();
        let run = Run {
            errand,
            stretch: self,
            resources: Lent(resources),
            busy_nanos: AtomicU64::new(0),
        };
        let unblocked = (0..self.jobs.len()).filter(|&job| self.jobs[job].leaders == 0);
        run.take(run.enqueue(unblocked));
        Duration::from_nanos(run.busy_nanos.into_inner())
    }
}

struct Lent<'a>(&'a Resources);

// SAFETY: workers read the slot table, which does not change during a run, and reach a value
// only as a parameter that `GraphBuilder::job` has shown to be `Send`.
unsafe impl Sync for Lent<'_> {}

struct Run<'a> {
    errand: Errand,
    stretch: &'a Stretch,
    resources: Lent<'a>,
    busy_nanos: AtomicU64,
}

impl Run<'_> {
    /// Queues `jobs` and counts them; the caller must [`take`](Self::take) that many.
    fn enqueue(&self, jobs: impl Iterator<Item = usize>) -> usize {
        jobs.fold(0, |count, job| {
            let pushed = self.stretch.ready.push(job);
            pushed.expect("the queue has room for every job");
            count + 1
        })
    }

    /// Runs `count` queued jobs and all that they make ready. `join` runs both sides even when
    /// one panics, so the queue always ends empty.
    fn take(&self, mut count: usize) {
        while count == 1 {
            count = self.run_next();
        }
        if count > 1 {
            rayon::join(|| self.take(count / 2), || self.take(count - count / 2));
        }
    }

    /// Runs one queued job, and returns how many it made ready.
    fn run_next(&self) -> usize {
        let Stretch { jobs, ready, .. } = self.stretch;
        let job = &jobs[ready.pop().expect("a job is queued before it is taken")];
        let (start, helping) = (Instant::now(), spans::help(self.errand));
        job.body.lock().unwrap_or_else(PoisonError::into_inner)(self.resources.0, &job.slots);
        drop(helping);
        let nanos = start.elapsed().as_nanos() as u64;
        self.busy_nanos.fetch_add(nanos, Ordering::Relaxed);

        // `AcqRel` passes the writes of all a job's leaders to the last of them, which queues it.
        self.enqueue(job.followers.iter().copied().filter(|&follower| {
            let unfinished = &jobs[follower].unfinished_leaders;
            unfinished.fetch_sub(1, Ordering::AcqRel) == 1
        }))
    }
}
