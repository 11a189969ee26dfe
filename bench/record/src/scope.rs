//! What the generated code of a profiled script calls. A call that is only counted takes a few
//! loads and stores.

use crate::Site;
use crate::node::Node;
use crate::thread::{self, LOCAL};

/// A call or a statement that is running. Scopes end on their own thread, innermost first.
///
/// One that is only counted holds the node to go back to. Any other ends out of line.
#[must_use]
pub struct Scope(Option<&'static Node>);

/// Begins a run of site `number`. On a thread that is in none of the engine's spans it does nothing.
#[inline(always)]
pub fn enter(sites: &'static [Site], number: usize) -> Scope {
    if let Some(parent) = LOCAL.with(|local| local.current.get())
        && let Some(node) = parent.recent_child(number)
        && node.calls.get() < node.skip_until.get()
    {
        node.calls.set(node.calls.get() + 1);
        LOCAL.with(|local| local.current.set(Some(node)));
        return Scope(Some(parent));
    }
    enter_slowly(sites, number)
}

// These two cannot unwind, which spares every scope a landing pad.
#[cold]
#[inline(never)]
#[expect(improper_ctypes_definitions)]
extern "C" fn enter_slowly(sites: &'static [Site], number: usize) -> Scope {
    let parent = LOCAL.with(|local| local.current.get());
    let is_timed =
        parent.and_then(|it| thread::with(|thread| thread.enter_scope(it, &sites[number], number)));
    Scope(parent.filter(|_| is_timed == Some(false)))
}

/// The thread is as it was when the scope began: in a span or not, and seen or not.
#[cold]
#[inline(never)]
extern "C" fn leave_slowly() {
    if LOCAL.with(|local| local.current.get()).is_some() {
        thread::with(thread::Thread::leave);
    }
}

/// [`enter`], unless `is_crowd`, which is known while compiling.
#[inline(always)]
pub fn enter_unless(is_crowd: bool, sites: &'static [Site], number: usize) -> Option<Scope> {
    match is_crowd {
        true => None,
        false => Some(enter(sites, number)),
    }
}

/// Ends `scope` and gives `value`. As arguments, the two keep the lifetimes of their temporaries.
#[inline(always)]
pub fn leave<S, T>(scope: S, value: T) -> T {
    drop(scope);
    value
}

impl Drop for Scope {
    #[inline(always)]
    fn drop(&mut self) {
        match self.0 {
            Some(parent) => LOCAL.with(|local| local.current.set(Some(parent))),
            None => leave_slowly(),
        }
    }
}
