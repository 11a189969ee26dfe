//! One thread's counts at one spot, and how they become self times.

use crate::Site;
use crate::heap::Traffic;
use crate::spots::{Kind, Spot};
use std::cell::{Cell, RefCell};

/// A call shorter than this, in nanoseconds, may go untimed.
const CHEAP: u64 = 5_000;
/// So many cheap calls in a row are timed before sampling begins.
const STREAK: u32 = 32;
/// About how much of a scope's work lies between two samples, and the most calls.
const SAMPLE_GAP: u64 = 60_000;
const MOST_STRIDE: u64 = 2_000;
const SLOTS: usize = 16;

pub struct Node {
    pub spot: &'static Spot,
    pub parent: Option<&'static Node>,
    /// The children that scripts entered last, by the numbers of their sites.
    slots: [Cell<Option<&'static Node>>; SLOTS],
    /// That of the site by which it was last entered.
    number: Cell<usize>,
    pub children: RefCell<Vec<(Site, &'static Node)>>,
    pub calls: Cell<u64>,
    /// Calls up to this number are not timed.
    pub skip_until: Cell<u64>,
    pub traffic: Cell<Traffic>,
    pub times: RefCell<Times>,
}

/// Nanoseconds of work since the counts were last handed over.
#[derive(Default)]
pub struct Times {
    pub is_listed: bool,
    /// Of the calls that were timed.
    pub exact: u64,
    /// Of helping with work that was shared from this spot.
    pub helped: u64,
    pub longest: u64,
    /// The latest of the thread's slices that shows this spot.
    pub slice: Option<usize>,
    pub timed: u64,
    streak: u32,
    /// The samples' sum, each weighted by the calls since the one before, and the weights' sum.
    weighted: u64,
    weights: u64,
    /// The least that the children took, and the estimate.
    least_below: u64,
    guess_below: u64,
    least: u64,
    guess: u64,
    /// The part of the children's estimates that fits.
    share: Option<f64>,
}

impl Node {
    pub fn new(spot: &'static Spot, parent: Option<&'static Node>) -> &'static Self {
        Box::leak(Box::new(Self {
            spot,
            parent,
            slots: Default::default(),
            number: Cell::new(usize::MAX),
            children: RefCell::default(),
            calls: Cell::new(0),
            skip_until: Cell::new(0),
            traffic: Cell::default(),
            times: RefCell::default(),
        }))
    }

    #[inline(always)]
    pub fn recent_child(&self, number: usize) -> Option<&'static Node> {
        self.slots[number % SLOTS]
            .get()
            .filter(|it| it.number.get() == number)
    }

    pub fn remember(&self, number: usize, child: &'static Node) {
        child.number.set(number);
        self.slots[number % SLOTS].set(Some(child));
    }

    /// Takes the latest call, which lasted `nanos`, as a sample, and picks the next. `chance` varies
    /// the stride, so that it follows no pattern in the calls.
    pub fn sample(&self, nanos: u64, chance: u64) {
        let (times, calls) = (&mut *self.times.borrow_mut(), self.calls.get());
        // A rare long call must not stand for the calls around it.
        times.weighted += calls.saturating_sub(times.weights) * nanos.min(CHEAP);
        times.weights = calls;
        times.streak = if nanos < CHEAP { times.streak + 1 } else { 0 };
        if times.streak >= STREAK {
            let stride = (SAMPLE_GAP / nanos.max(1)).min(MOST_STRIDE);
            self.skip_until.set(calls + stride / 2 + chance % stride);
        }
    }
}

/// What one thread did at one spot, without what it did below.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub calls: u64,
    pub nanos: u64,
    pub longest: u64,
    /// Whether some calls were not timed.
    pub is_estimated: bool,
    pub traffic: Traffic,
}

/// Gives each of `nodes` its tally, and clears it. What was measured stands; estimates shrink until
/// they fit into the time of their caller.
pub fn settle(nodes: &mut [&'static Node], mut take: impl FnMut(&'static Spot, Tally)) {
    nodes.sort_unstable_by_key(|node| node.spot.id);
    let caller = |node: &Node| node.parent.filter(|_| node.calls.get() > 0);
    for node in nodes.iter().rev() {
        let times = &mut *node.times.borrow_mut();
        let untimed = node.calls.get().saturating_sub(times.timed);
        let guess = match node.spot.kind {
            Kind::Echo | Kind::Lost => times.guess_below,
            _ => times.exact + untimed * times.weighted / times.weights.max(1),
        };
        times.least = times
            .exact
            .max(times.least_below.saturating_sub(times.helped));
        times.guess = guess.max(times.least);
        if let Some(parent) = caller(node) {
            let above = &mut *parent.times.borrow_mut();
            if above.is_listed {
                above.least_below += times.least;
                above.guess_below += times.guess;
            }
        }
    }
    for node in nodes.iter() {
        let share = caller(node).and_then(|parent| parent.times.borrow().share);
        let times = &mut *node.times.borrow_mut();
        let estimate = (times.guess - times.least) as f64 * share.unwrap_or(1.0);
        let total = times.least + estimate as u64 + times.helped;
        times.share = (times.guess_below > total).then(|| {
            let room = total.saturating_sub(times.least_below);
            room as f64 / (times.guess_below - times.least_below).max(1) as f64
        });
        let tally = Tally {
            calls: node.calls.get(),
            nanos: total.saturating_sub(times.guess_below),
            longest: times.longest,
            is_estimated: times.weights > 0 && node.calls.get() > times.timed,
            traffic: node.traffic.take(),
        };
        take(node.spot, tally);
    }
    for node in nodes {
        node.times.take();
        node.calls.set(0);
        node.skip_until.set(0);
    }
}
