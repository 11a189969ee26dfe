//! The mistakes that scripts made in their input calls, each kept once.
//! Any thread can note one, and a mistake that is made again takes no lock.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Mistakes beyond this many are not kept, so names made up at run time cannot fill the memory.
const KEPT: usize = 64;

pub(crate) struct Misses {
    /// Filled from the front, with a key and a message.
    slots: [OnceLock<(u64, String)>; KEPT],
    taken: AtomicUsize,
}

impl Default for Misses {
    fn default() -> Self {
        Self {
            slots: [const { OnceLock::new() }; KEPT],
            taken: AtomicUsize::new(0),
        }
    }
}

impl Misses {
    #[cold]
    pub(crate) fn note(&self, key: u64, message: impl Fn() -> String) {
        for slot in &self.slots {
            if slot.get_or_init(|| (key, message())).0 == key {
                return;
            }
        }
    }

    /// The messages that no earlier call gave, in an order that threads have no say in.
    pub(crate) fn take(&self) -> Vec<&str> {
        let taken = self.taken.load(Relaxed);
        let new = self.slots[taken..].iter().map_while(OnceLock::get);
        let mut messages: Vec<&str> = new.map(|(_, message)| &**message).collect();
        self.taken.store(taken + messages.len(), Relaxed);
        messages.sort_unstable();
        messages
    }
}
