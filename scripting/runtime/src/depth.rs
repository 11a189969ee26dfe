//! Stops scripts that call one another without end, before the stack runs out.
//!
//! Nothing is recorded on the way down. At the limit, every further call is refused until the whole
//! chain has returned, which also ends chains that branch, and each call names itself on the way up.

use crate::{Game, Scripts};

/// How deep calls by name, signal handlers and hooks may nest.
const LIMIT: u32 = 512;
/// What a call or a hook counts for.
pub(crate) const CALL: u32 = 1;
/// What a scene load counts for. With the `on_init` that makes the next one, loads nest 32 deep.
pub(crate) const LOAD: u32 = 15;
/// So much stack counts as one call too: the limit is then 6 MiB of a thread's 8. Android gives a game 2.
const STACK_PER_CALL: usize = if cfg!(target_os = "android") {
    3 << 10
} else {
    12 << 10
};
/// How many different calls a report shows.
const SHOWN: usize = 12;

pub(crate) struct Depth {
    pub(crate) now: u32,
    /// Zero while a chain that met the limit returns.
    limit: u32,
    /// Where the stack was when the game began.
    stack_top: usize,
    /// That chain, innermost first.
    chain: Vec<String>,
    /// Whether a scene load is part of it.
    pub(crate) has_loads: bool,
}

impl Default for Depth {
    fn default() -> Self {
        Self {
            now: 0,
            limit: LIMIT,
            stack_top: stack_position(),
            chain: Vec::new(),
            has_loads: false,
        }
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let local = std::mem::MaybeUninit::<u8>::uninit();
    local.as_ptr().addr()
}

/// The depth before a call. Hand it to [`Game::leave`].
#[must_use]
pub(crate) struct Entry(u32);

impl Depth {
    /// Begins a call, unless that would be too deep.
    pub(crate) fn enter(&mut self, weight: u32) -> Option<Entry> {
        let entry = self.admit()?;
        self.now = self.inside(weight);
        Some(entry)
    }

    /// The depth inside a call that begins here.
    #[inline(always)]
    pub(crate) fn inside(&self, weight: u32) -> u32 {
        let stack = self.stack_top.saturating_sub(stack_position()) / STACK_PER_CALL;
        (self.now + weight).max(stack.min(LIMIT as usize) as u32)
    }

    /// Like `enter`, but leaves the counting to the callee's lane: most methods call nothing.
    #[inline(always)]
    pub(crate) fn admit(&mut self) -> Option<Entry> {
        if !self.has_room() {
            std::hint::cold_path();
            self.limit = 0;
            return None;
        }
        Some(Entry(self.now))
    }

    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.now < self.limit
    }

    /// Ends a call when the limit [is not exceeded](Self::is_exceeded).
    #[inline(always)]
    pub(crate) fn leave(&mut self, entry: Entry) {
        self.now = entry.0;
    }

    /// Whether a chain has met the limit and is still returning.
    #[inline(always)]
    pub(crate) fn is_exceeded(&self) -> bool {
        self.limit == 0
    }
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn leave(&mut self, entry: Entry, name: impl FnOnce(&Scripts) -> String) {
        self.scripts.depth.leave(entry);
        if self.scripts.depth.is_exceeded() {
            self.scripts.unwind(name);
        }
    }
}

impl Scripts {
    /// Lets a scene load go on after one of its scripts ran away in `on_init`, unless the load is
    /// itself part of the runaway.
    pub(crate) fn end_chain_at_load(&mut self, load: &Entry) {
        if self.depth.is_exceeded() && !self.depth.has_loads && load.0 < LIMIT / 2 {
            self.report_chain();
        }
    }

    #[cold]
    #[inline(never)]
    fn unwind(&mut self, name: impl FnOnce(&Self) -> String) {
        let name = name(self);
        self.depth.chain.push(name);
        if self.depth.now == 0 {
            self.report_chain();
        }
    }

    fn report_chain(&mut self) {
        (self.depth.limit, self.depth.has_loads) = (LIMIT, false);
        let chain = std::mem::take(&mut self.depth.chain);
        let mut shown: Vec<&str> = Vec::new();
        for call in chain.iter().rev().take(SHOWN) {
            let repeats = shown.contains(&call.as_str());
            shown.push(call);
            if repeats {
                break;
            }
        }
        self.reports.error_once(&format!(
            "scripts call one another without end; stopped at a depth of {LIMIT} calls, {} scene loads or {} MiB of stack\n  \
             the chain: {}\n  -> ...",
            LIMIT / (LOAD + CALL),
            (LIMIT as usize * STACK_PER_CALL) >> 20,
            shown.join("\n  -> "),
        ));
    }
}
