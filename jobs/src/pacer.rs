//! Decides from measurements whether repeated work repays waking the workers.
//! The choice changes only where work runs, never what it computes.

use std::time::Duration;
use web_time::Instant;

use crate::loops::{can_share, share_chunks};

/// Work shorter than this is over before a sleeping worker could take much of it.
const WORTH_SHARING_NANOS: f32 = 25_000.0;

/// Remembers what one piece of repeated work costs per item, and runs it on the calling thread
/// while waking workers would cost more. Work that was never measured is shared.
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    nanos_per_item: Option<f32>,
}

impl Pacer {
    /// Like [`for_each_mut`](crate::for_each_mut) over `tasks`, which hold `items` units of
    /// work between them.
    pub fn for_each_mut<T: Send>(
        &mut self,
        items: usize,
        tasks: &mut [T],
        work: impl Fn(usize, &mut T) + Sync,
    ) {
        let start = can_share(tasks.len()).then(Instant::now);
        if start.is_some() && self.is_worth_sharing(items) {
            let busy = share_chunks(tasks, 1, |index, task| work(index, &mut task[0]));
            return self.record(items, busy);
        }
        for (index, task) in tasks.iter_mut().enumerate() {
            work(index, task);
        }
        if let Some(start) = start {
            self.record(items, start.elapsed());
        }
    }

    pub(crate) fn is_worth_sharing(&self, items: usize) -> bool {
        self.nanos_per_item
            .is_none_or(|cost| cost * items as f32 >= WORTH_SHARING_NANOS)
    }

    /// The estimate rises at once and falls slowly: missing heavy work costs more than one
    /// needless wake-up.
    pub(crate) fn record(&mut self, items: usize, busy: Duration) {
        let measured = busy.as_secs_f32() * 1e9 / items.max(1) as f32;
        let faded = self.nanos_per_item.map_or(0.0, |cost| cost * 0.75);
        self.nanos_per_item = Some(measured.max(faded));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Rendezvous, on_threads};

    #[test]
    fn the_choice_follows_the_amount_of_work() {
        let mut pacer = Pacer::default();
        pacer.record(1_000, Duration::from_micros(2));
        assert!(!pacer.is_worth_sharing(1_000));
        assert!(pacer.is_worth_sharing(100_000));
    }

    #[test]
    fn a_spike_counts_at_once_and_then_fades() {
        let mut pacer = Pacer::default();
        pacer.record(1, Duration::from_micros(1));
        pacer.record(1, Duration::from_millis(1));
        pacer.record(1, Duration::from_micros(1));
        assert!(pacer.is_worth_sharing(1));
        (0..20).for_each(|_| pacer.record(1, Duration::from_micros(1)));
        assert!(!pacer.is_worth_sharing(1));
    }

    #[test]
    fn cheap_work_runs_in_order_on_the_caller_and_heavy_work_is_shared() {
        on_threads(2, || {
            let mut pacer = Pacer::default();
            pacer.record(2, Duration::ZERO);
            let mut takers = [None; 2];
            pacer.for_each_mut(2, &mut takers, |_, taker| {
                std::thread::sleep(Duration::from_millis(2));
                *taker = rayon::current_thread_index();
            });
            assert_eq!(takers, [rayon::current_thread_index(); 2]);

            let both = Rendezvous::of(2);
            pacer.for_each_mut(2, &mut takers, |_, _| both.meet());
        });
    }
}
