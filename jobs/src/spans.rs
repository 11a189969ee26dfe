//! Where the engine tells a profiler what it is doing. With none installed, a span is one load.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::OnceLock;
use std::time::Duration;

static PROFILER: OnceLock<&'static dyn Profiler> = OnceLock::new();

/// A piece of code that is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// What it is called in a report.
    pub name: &'static str,
    /// Its kind, such as `engine.job` or `api.node`.
    pub category: &'static str,
    /// The script that holds it; empty for the engine's own code.
    pub source: &'static str,
    /// Its line there.
    pub line: u32,
    /// For a batch of scripts, the lane that it runs in; else empty.
    pub lane: &'static str,
}

impl Site {
    /// Code of the engine's own.
    pub const fn engine(category: &'static str, name: &'static str) -> Self {
        Self {
            name,
            category,
            source: "",
            line: 0,
            lane: "",
        }
    }

    /// A step of the frame.
    pub const fn job(name: &'static str) -> Self {
        Self::engine("engine.job", name)
    }
}

/// A batch of more instances than this is a *crowd*, whose writes to nodes are not timed apart.
pub const CROWD: usize = 1_000;

/// A profiler's name for the work that one thread shares with others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errand(pub usize);

/// One figure of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Prints as nothing.
    Unknown,
    /// Prints in microseconds.
    Time(Duration),
    /// Prints as it is.
    Count(u64),
}

impl Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => Ok(()),
            Self::Time(time) => {
                let micros = time.as_secs() * 1_000_000 + u64::from(time.subsec_micros());
                write!(out, "{micros}.{:03}", time.subsec_nanos() % 1000)
            }
            Self::Count(count) => count.fmt(out),
        }
    }
}

/// What happens at a point in time.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The calling thread is the pool's thread of this index, and has just started.
    Worker(usize),
    /// Frames are drawn by the GPU of this name.
    Gpu(&'a str),
    /// The first scene is loaded.
    Started,
    /// A frame's span has ended. Every frame has the same figures, under the same names.
    Frame(&'a [(&'static str, Figure)]),
    /// The last frame has ended.
    Ended,
    /// A script's marker: `begin`, `point` or `end`, and its label.
    Marker(&'static str, &'a dyn Display),
}

/// Hears of spans on the threads that run them. Each of the first four methods opens one, and the
/// same thread closes it with [`leave`](Self::leave), innermost first.
pub trait Profiler: Sync {
    /// Work begins, which stands for so many calls.
    fn enter(&self, site: &Site, calls: usize);

    /// The thread stops working: it waits, or shares the work of its innermost span.
    fn wait(&self) -> Errand;

    /// The thread takes part in work that a thread has shared, perhaps itself.
    fn help(&self, errand: Errand);

    /// A library may use the pool's threads, unseen, for the innermost span.
    fn lend_pool(&self);

    /// The innermost span ends.
    fn leave(&self);

    /// Something has happened.
    fn note(&self, event: Event<'_>);
}

/// Sends all later spans to `profiler`. Only the first call has an effect, and it should come
/// before the pool starts.
pub fn install(profiler: &'static dyn Profiler) {
    PROFILER.get_or_init(|| profiler);
}

/// The profiler that is installed.
#[inline]
pub fn profiler() -> Option<&'static dyn Profiler> {
    PROFILER.get().copied()
}

/// Ends when it is dropped, on the thread where it began.
#[must_use]
pub struct Span(Option<&'static dyn Profiler>, PhantomData<*const ()>);

impl Drop for Span {
    #[inline]
    fn drop(&mut self) {
        if let Some(profiler) = self.0 {
            profiler.leave();
        }
    }
}

#[inline]
fn open(begin: impl FnOnce(&dyn Profiler)) -> Span {
    Span(profiler().inspect(|&it| begin(it)), PhantomData)
}

/// Times one run of `site`.
#[inline]
pub fn enter(site: &Site) -> Span {
    open(|profiler| profiler.enter(site, 1))
}

/// Times many calls as one. `describe` runs only for a profiler.
#[inline]
pub fn enter_batch(describe: impl FnOnce() -> (Site, usize)) -> Span {
    open(|profiler| {
        let (site, calls) = describe();
        profiler.enter(&site, calls);
    })
}

/// See [`Profiler::wait`].
#[inline]
pub fn wait() -> (Span, Errand) {
    let mut errand = Errand::default();
    (open(|profiler| errand = profiler.wait()), errand)
}

/// See [`Profiler::help`].
#[inline]
pub fn help(errand: Errand) -> Span {
    open(|profiler| profiler.help(errand))
}

/// See [`Profiler::lend_pool`].
#[inline]
pub fn lend_pool() -> Span {
    open(|profiler| profiler.lend_pool())
}

/// See [`Profiler::note`].
#[inline]
pub fn note(event: Event<'_>) {
    if let Some(profiler) = profiler() {
        profiler.note(event);
    }
}
