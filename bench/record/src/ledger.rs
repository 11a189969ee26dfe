//! What the threads have handed over since the last frame was written.

use crate::heap::{LENT, LENT_TO};
use crate::node::Tally;
use crate::spots::Spot;
use crate::system::{CpuClock, now};
use crate::{Site, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most slices that a thread keeps of one outermost span, and the most markers in a frame.
pub const MOST_EVENTS: usize = 4_096;
const ON_WORKERS: Site = Site::engine("engine.pool", "on worker threads");

pub static LOST_SLICES: AtomicU64 = AtomicU64::new(0);
static LEDGER: Mutex<Ledger> = Mutex::new(Ledger {
    page: Page::new(),
    threads: Vec::new(),
    lent_to: None,
});

/// A stretch of the timeline, in nanoseconds since the start.
pub struct Slice {
    pub thread: usize,
    pub chain: usize,
    pub start: u64,
    pub end: u64,
}

pub struct Marker {
    pub kind: &'static str,
    pub label: String,
    pub time: u64,
}

/// What happened in one frame.
pub struct Page {
    pub tallies: Vec<(&'static Spot, Tally)>,
    pub slices: Vec<Slice>,
    pub markers: Vec<Marker>,
    pub lost_markers: u64,
    /// Each thread's nanoseconds of work.
    pub busy: Vec<u64>,
}

impl Page {
    pub const fn new() -> Self {
        Self {
            tallies: Vec::new(),
            slices: Vec::new(),
            markers: Vec::new(),
            lost_markers: 0,
            busy: Vec::new(),
        }
    }
}

struct Ledger {
    page: Page,
    threads: Vec<Known>,
    /// While the pool is lent: to which spot.
    lent_to: Option<&'static Spot>,
}

struct Known {
    name: String,
    is_core: bool,
    /// That of a worker, if the system has one.
    clock: Option<CpuClock>,
    /// While the pool is lent: its CPU time at the start, as [`Self::unexplained`] gives it.
    explained: Option<u64>,
    sheet: &'static Sheet,
}

/// What one thread has handed over. Workers finish together, and would queue for a common lock.
#[derive(Default)]
#[repr(align(128))]
pub struct Sheet(Mutex<Handed>);

#[derive(Default)]
struct Handed {
    tallies: Vec<(&'static Spot, Tally)>,
    slices: Vec<Slice>,
    busy: u64,
}

impl Sheet {
    pub fn hand_over(
        &self,
        slices: &mut Vec<Slice>,
        settle: impl FnOnce(&mut dyn FnMut(&'static Spot, Tally)),
    ) {
        let handed = &mut *lock(&self.0);
        settle(&mut |spot, tally| {
            handed.busy += tally.nanos;
            handed.tallies.push((spot, tally));
        });
        handed.slices.append(slices);
    }
}

impl Known {
    /// Its CPU time that no span accounts for, from some start that stays during a frame.
    fn unexplained(&self) -> Option<u64> {
        Some(self.clock?.read()?.saturating_sub(lock(&self.sheet.0).busy))
    }
}

/// Adds the calling thread, and gives its index and its sheet.
pub fn add_thread() -> (usize, &'static Sheet) {
    let sheet = &*Box::leak(Box::default());
    let (name, ledger) = (
        std::thread::current().name().map(str::to_owned),
        &mut *lock(&LEDGER),
    );
    let is_core = perro_jobs::is_frame_thread();
    ledger.threads.push(Known {
        name: name.unwrap_or_else(|| format!("thread {}", ledger.threads.len())),
        clock: CpuClock::of_this_thread().filter(|_| is_core),
        is_core,
        explained: None,
        sheet,
    });
    ledger.page.busy.resize(ledger.threads.len(), 0);
    (ledger.threads.len() - 1, sheet)
}

/// Each thread's name, and whether it is one of the pool's.
pub fn threads() -> Vec<(String, bool)> {
    Vec::from_iter(
        lock(&LEDGER)
            .threads
            .iter()
            .map(|it| (it.name.clone(), it.is_core)),
    )
}

/// Gives the slice's place, if there is room.
pub fn push_slice(slices: &mut Vec<Slice>, slice: Slice) -> Option<usize> {
    if slices.len() >= MOST_EVENTS {
        LOST_SLICES.fetch_add(1, Relaxed);
        return None;
    }
    slices.push(slice);
    Some(slices.len() - 1)
}

pub fn mark(kind: &'static str, label: String) {
    let page = &mut lock(&LEDGER).page;
    match page.markers.len() < MOST_EVENTS {
        true => page.markers.push(Marker {
            kind,
            label,
            time: now(),
        }),
        false => page.lost_markers += 1,
    }
}

/// From now on, what the other cores do outside any span is done for `spot`.
pub fn lend(lender: usize, spot: &'static Spot) {
    let (spot, ledger) = (spot.child(&ON_WORKERS), &mut *lock(&LEDGER));
    ledger.lent_to = Some(spot);
    LENT_TO.set(Some(&spot.origin));
    for (index, thread) in ledger.threads.iter_mut().enumerate() {
        thread.explained = thread.unexplained().filter(|_| index != lender);
    }
}

/// Ends the loan that began at `start`. Only the workers' CPU time is known, and not when they worked.
pub fn take_back(start: u64) {
    let ledger = &mut *lock(&LEDGER);
    let Some(spot) = ledger.lent_to.take() else {
        return;
    };
    LENT_TO.set(None);
    let (length, mut sum) = (now() - start, 0);
    for (thread, known) in ledger.threads.iter_mut().enumerate() {
        let times = known
            .explained
            .take()
            .and_then(|it| Some((it, known.unexplained()?)));
        let work = times.map_or(0, |(explained, total)| {
            total.saturating_sub(explained).min(length)
        });
        if work > 0 {
            let (chain, end) = (spot.chain.id, start + work);
            ledger.page.slices.push(Slice {
                thread,
                chain,
                start,
                end,
            });
            ledger.page.busy[thread] += work;
            sum += work;
        }
    }
    let traffic = LENT.take();
    if sum > 0 || !traffic.is_none() {
        let tally = Tally {
            nanos: sum,
            is_estimated: true,
            traffic,
            ..Tally::default()
        };
        ledger.page.tallies.push((spot, tally));
    }
}

/// Exchanges the open page for `spare`, which is cleared first.
pub fn turn(spare: &mut Page) {
    spare.tallies.clear();
    spare.slices.clear();
    spare.markers.clear();
    spare.lost_markers = 0;
    spare.busy.clear();
    let ledger = &mut *lock(&LEDGER);
    spare.busy.resize(ledger.threads.len(), 0);
    std::mem::swap(&mut ledger.page, spare);
    for (busy, thread) in spare.busy.iter_mut().zip(&ledger.threads) {
        let handed = &mut *lock(&thread.sheet.0);
        *busy += std::mem::take(&mut handed.busy);
        spare.tallies.append(&mut handed.tallies);
        spare.slices.append(&mut handed.slices);
    }
}
