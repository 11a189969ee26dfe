//! A part's own form of the nodes that it draws, kept up to date in parallel.

use crate::kinds::Kinds;
use crate::sight::{Bits, CHUNK, members};
use crate::{Seen, Sight};
use bytemuck::Pod;
use perro_jobs::Pacer;
use perro_nodes::NodeType;
use std::ops::Range;

/// Two rows for each slot: `Sent` is for the GPU, and `Kept` for the CPU. Slots that hold none of
/// its types have zeroed and default rows, and it takes no memory before it meets one that does.
pub struct Mirror<Sent, Kept = (), Event = ()> {
    /// By slot.
    pub sent: Vec<Sent>,
    /// By slot.
    pub kept: Vec<Kept>,
    kinds: Kinds,
    logs: Vec<Log<Event>>,
    pacer: Pacer,
}

/// What came of one chunk.
struct Log<Event> {
    /// A bit for each slot that holds one of the types.
    held: Bits,
    /// And one for each whose sent row has changed.
    changed: Bits,
    events: Vec<(usize, Event)>,
}

impl<Sent: Pod + Send, Kept: Default + Send, Event: Send> Mirror<Sent, Kept, Event> {
    /// An empty mirror of the nodes of exactly these types.
    pub fn new(kinds: &[NodeType]) -> Self {
        Self {
            sent: Vec::new(),
            kept: Vec::new(),
            kinds: Kinds::of(kinds),
            logs: Vec::new(),
            pacer: Pacer::default(),
        }
    }

    /// Calls `work`, on all threads, for each of its nodes that the last update touched, and with
    /// `None` for each slot that such a node has left. A touched node may be as it was, or may be
    /// a new one in the slot of another. Call this once after every update.
    ///
    /// What cannot be done in parallel, `work` returns as an event.
    pub fn sync(
        &mut self,
        sight: &Sight,
        work: impl Fn(Option<&Seen>, &mut Sent, &mut Kept) -> Option<Event> + Sync,
    ) {
        let kinds = self.kinds;
        let Some(last) = sight.chunks.iter().rposition(|it| it.kinds.meets(kinds)) else {
            return;
        };
        self.grow(last + 1);
        let rows = self.sent.chunks_mut(CHUNK).zip(self.kept.chunks_mut(CHUNK));
        let tasks = sight
            .chunks
            .iter()
            .enumerate()
            .zip(rows.zip(&mut self.logs));
        let mut tasks: Vec<_> = tasks.filter(|it| it.0.1.kinds.meets(kinds)).collect();
        (self.pacer).for_each_mut(sight.touched_count(), &mut tasks, |_, task| {
            let ((index, chunk), ((sent, kept), log)) = task;
            for at in members(chunk.touched) {
                let seen = Some(&chunk.seen[at]).filter(|seen| kinds.has(seen.kind));
                if !log.hold(at, seen.is_some()) {
                    continue;
                }
                let (slot, mut row) = (*index * CHUNK + at, sent[at]);
                if let Some(event) = work(seen, &mut row, &mut kept[at]) {
                    log.events.push((slot, event));
                }
                if differ(&row, &sent[at]) {
                    sent[at] = row;
                    log.changed[at / 64] |= 1 << (at % 64);
                }
            }
        });
    }

    /// Removes the events, and lists them by slot.
    pub fn take_events(&mut self) -> Vec<(usize, Event)> {
        self.drain_events().collect()
    }

    /// The same with no copy, for a caller that need not look at the mirror meanwhile.
    pub fn drain_events(&mut self) -> impl Iterator<Item = (usize, Event)> {
        self.logs.iter_mut().flat_map(|log| log.events.drain(..))
    }

    /// The runs of sent rows that have changed since this was last called, in order.
    pub fn take_changed(&mut self) -> Vec<Range<usize>> {
        let mut runs = Vec::<Range<usize>>::new();
        let words = self
            .logs
            .iter_mut()
            .flat_map(|log| std::mem::take(&mut log.changed));
        for (first, mut word) in (0..).step_by(64).zip(words) {
            while word != 0 {
                // Adding its lowest bit carries through the lowest run of ones.
                let carried = word.wrapping_add(1 << word.trailing_zeros());
                let [start, end] = [word, carried].map(|it| first + it.trailing_zeros() as usize);
                match runs.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => runs.push(start..end),
                }
                word &= carried;
            }
        }
        runs
    }

    fn grow(&mut self, chunks: usize) {
        if self.logs.len() < chunks {
            self.sent.resize(chunks * CHUNK, Sent::zeroed());
            self.kept.resize_with(chunks * CHUNK, Kept::default);
            self.logs.resize_with(chunks, || Log {
                held: Bits::default(),
                changed: Bits::default(),
                events: Vec::new(),
            });
        }
    }
}

impl<Event> Log<Event> {
    /// Notes whether the slot holds one of the types, and tells whether it does or did.
    #[inline]
    fn hold(&mut self, at: usize, holds: bool) -> bool {
        let (word, bit) = (&mut self.held[at / 64], 1 << (at % 64));
        let held = *word & bit != 0;
        *word = if holds { *word | bit } else { *word & !bit };
        holds || held
    }
}

/// Goes word by word, since a wide load would wait for the narrow stores that have just made a row.
#[inline(always)]
fn differ<T: Pod>(one: &T, other: &T) -> bool {
    const { assert!(size_of::<T>().is_multiple_of(4)) };
    let [one, other] = [one, other].map(|it| bytemuck::bytes_of(it).as_chunks::<4>().0);
    one.iter().zip(other).any(|(one, other)| one != other)
}
