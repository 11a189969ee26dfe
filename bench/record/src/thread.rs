//! One thread's open spans, and its tree of counts.

use crate::Site;
use crate::ledger::{self, Sheet, Slice};
use crate::node::{self, Node};
use crate::spots::{self, Kind, ROOT, Spot};
use crate::system::{clock_cost, now};
use perro_jobs::spans::Errand;
use std::cell::{Cell, RefCell};

/// A script's scope is on the timeline if it lasts this many nanoseconds.
const VISIBLE: u64 = 20_000;
/// A span of the engine that lasts less, and has nothing in it, is charged to its caller. Most jobs of most
/// frames have nothing to do, and their rows would be half of the trace.
const IDLE: u64 = 1_000;
/// Slices of one spot with less than this between them become one.
const SEAM: u64 = 1_000;

/// Has no destructor, so that the allocator can read it at any time.
pub struct Local {
    pub current: Cell<Option<&'static Node>>,
    /// Whether the profiler's own code is running, which is neither timed nor counted.
    pub is_unseen: Cell<bool>,
    thread: Cell<Option<&'static RefCell<Thread>>>,
}

thread_local! {
    pub static LOCAL: Local = const {
        Local {
            current: Cell::new(None),
            is_unseen: Cell::new(false),
            thread: Cell::new(None),
        }
    };
}

/// Runs the profiler's own code.
pub fn unseen<T>(work: impl FnOnce() -> T) -> T {
    let was = LOCAL.with(|local| local.is_unseen.replace(true));
    let result = work();
    LOCAL.with(|local| local.is_unseen.set(was));
    result
}

/// `None` if the profiler's own code has led here, by way of a game's allocator.
pub fn with<T>(work: impl FnOnce(&mut Thread) -> T) -> Option<T> {
    if LOCAL.with(|local| local.is_unseen.get()) {
        return None;
    }
    Some(unseen(|| {
        let thread = LOCAL.with(|local| local.thread.get()).unwrap_or_else(|| {
            let thread = &*Box::leak(Box::new(RefCell::new(Thread::new())));
            LOCAL.with(|local| local.thread.set(Some(thread)));
            thread
        });
        work(&mut thread.borrow_mut())
    }))
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// A span of the engine's, which is always timed.
    Span,
    Scope,
    Wait,
    Help,
    Lend,
}

struct Open {
    purpose: Purpose,
    node: &'static Node,
    /// What to go back to.
    previous: Option<&'static Node>,
    start: u64,
    /// The thread's two totals at the start.
    away: u64,
    readings: u64,
}

pub struct Thread {
    /// Its place among all threads.
    pub index: usize,
    sheet: &'static Sheet,
    /// By spot.
    nodes: Vec<Option<&'static Node>>,
    /// Those that hold counts.
    listed: Vec<&'static Node>,
    open: Vec<Open>,
    slices: Vec<Slice>,
    /// Nanoseconds spent waiting or on another span's work, which the open spans leave out.
    away: u64,
    /// How often the clock was read.
    readings: u64,
    /// The start and the length of the last outermost span.
    pub outermost: (u64, u64),
}

impl Thread {
    fn new() -> Self {
        let (index, sheet) = ledger::add_thread();
        Self {
            index,
            sheet,
            nodes: Vec::new(),
            listed: Vec::new(),
            open: Vec::new(),
            slices: Vec::new(),
            away: 0,
            readings: 0,
            outermost: (0, 0),
        }
    }

    fn node(&mut self, spot: &'static Spot) -> &'static Node {
        if let Some(&Some(node)) = self.nodes.get(spot.id) {
            return node;
        }
        let node = Node::new(spot, spot.parent.map(|parent| self.node(parent)));
        self.nodes.resize(self.nodes.len().max(spot.id + 1), None);
        self.nodes[spot.id].insert(node)
    }

    fn current(&mut self) -> &'static Node {
        let current = LOCAL.with(|local| local.current.get());
        current.unwrap_or_else(|| self.node(&ROOT))
    }

    fn child(&mut self, parent: &'static Node, site: &Site) -> &'static Node {
        let is_it = |it: &&(Site, _)| it.0.line == site.line && it.0 == *site;
        let known = parent.children.borrow().iter().find(is_it).map(|it| it.1);
        known.unwrap_or_else(|| {
            let child = self.node(parent.spot.child(site));
            parent.children.borrow_mut().push((*site, child));
            child
        })
    }

    fn visit(&mut self, node: &'static Node, calls: u64) -> Option<&'static Node> {
        if !std::mem::replace(&mut node.times.borrow_mut().is_listed, true) {
            self.listed.push(node);
        }
        node.calls.set(node.calls.get() + calls);
        LOCAL.with(|local| local.current.replace(Some(node)))
    }

    fn begin(&mut self, purpose: Purpose, node: &'static Node, calls: u64) {
        let previous = self.visit(node, calls);
        self.readings += 1;
        self.open.push(Open {
            purpose,
            node,
            previous,
            away: self.away,
            readings: self.readings,
            start: now(),
        });
    }

    /// Returns whether the call is timed, and so ends with [`Self::leave`].
    pub fn enter_scope(
        &mut self,
        parent: &'static Node,
        site: &'static Site,
        number: usize,
    ) -> bool {
        let node = parent
            .recent_child(number)
            .unwrap_or_else(|| self.child(parent, site));
        parent.remember(number, node);
        if matches!(node.spot.kind, Kind::Echo | Kind::Lost) {
            node.skip_until.set(u64::MAX);
        }
        let is_timed = node.calls.get() >= node.skip_until.get();
        match is_timed {
            true => self.begin(Purpose::Scope, node, 1),
            false => drop(self.visit(node, 1)),
        }
        is_timed
    }

    pub fn enter_span(&mut self, site: &Site, calls: usize) {
        let parent = self.current();
        let node = self.child(parent, site);
        self.begin(Purpose::Span, node, calls as u64);
    }

    pub fn wait(&mut self) -> Errand {
        let node = self.current();
        self.begin(Purpose::Wait, node, 0);
        Errand(node.spot.id)
    }

    pub fn help(&mut self, Errand(errand): Errand) {
        let known = self.nodes.get(errand).copied().flatten();
        let node = known.unwrap_or_else(|| self.node(spots::by_id(errand)));
        self.begin(Purpose::Help, node, 0);
    }

    pub fn lend_pool(&mut self) {
        let node = self.current();
        ledger::lend(self.index, node.spot);
        self.begin(Purpose::Lend, node, 0);
    }

    pub fn leave(&mut self) {
        let end = now();
        let Some(open) = self.open.pop() else { return };
        let (node, length) = (open.node, end - open.start);
        let work = length.saturating_sub(self.away - open.away);
        self.readings += 1;
        LOCAL.with(|local| {
            local.current.set(open.previous);
        });
        if open.purpose == Purpose::Span && length < IDLE && self.is_empty(node) {
            self.listed.pop();
            node.calls.set(0);
            node.times.take();
            return;
        }
        let is_visible = match open.purpose {
            Purpose::Span | Purpose::Scope => {
                let times = &mut *node.times.borrow_mut();
                times.exact += work.saturating_sub(clock_cost());
                times.longest = times.longest.max(length);
                times.timed += 1;
                open.purpose == Purpose::Span || (length >= VISIBLE && node.spot.is_call())
            }
            Purpose::Help => {
                node.times.borrow_mut().helped += work;
                // The thread that shared the work shows its span already.
                !open.previous.is_some_and(|it| std::ptr::eq(it, node))
            }
            Purpose::Wait => false,
            Purpose::Lend => {
                ledger::take_back(open.start);
                false
            }
        };
        match open.purpose {
            Purpose::Wait | Purpose::Help => self.away = open.away + length,
            Purpose::Scope => {
                // A reading inside costs about twice the clock, with the bookkeeping around it.
                let readings = (self.readings - open.readings) * 2 - 1;
                node.sample(work.saturating_sub(readings * clock_cost()), end);
            }
            Purpose::Span | Purpose::Lend => {}
        }
        if is_visible {
            self.show(node, open.start, end);
        }
        if self.open.is_empty() {
            self.outermost = (open.start, length);
            self.sheet.hand_over(&mut self.slices, |take| {
                node::settle(&mut self.listed, take)
            });
            self.listed.clear();
        }
    }

    /// Whether it is the engine's, and all that it holds is one call that has just ended.
    fn is_empty(&self, node: &Node) -> bool {
        let is_last = self.listed.last().is_some_and(|&it| std::ptr::eq(it, node));
        let is_bare = node.calls.get() == 1
            && node.traffic.get().is_none()
            && node.times.borrow().helped == 0;
        is_last && is_bare && node.spot.site.source.is_empty() && !self.open.is_empty()
    }

    fn show(&mut self, node: &Node, start: u64, end: u64) {
        let latest = &mut node.times.borrow_mut().slice;
        let seam = latest.map(|index| &mut self.slices[index]);
        match seam.filter(|it| (it.end..it.end + SEAM).contains(&start)) {
            Some(slice) => slice.end = end,
            None => {
                *latest = ledger::push_slice(
                    &mut self.slices,
                    Slice {
                        thread: self.index,
                        chain: node.spot.chain.id,
                        start,
                        end,
                    },
                );
            }
        }
    }
}
