//! `frames.csv` and `samples.csv`.

use crate::system::{CpuClock, Queueing, gauge, now};
use perro_jobs::spans::Figure;
use std::io::Write;
use std::time::Duration;

/// After a gap of this many nanoseconds between frames, the time in the queue is read afresh.
const LONG_GAP: u64 = 50_000;
/// The least time between two readings of the core's speed.
const GAUGE_PERIOD: u64 = 2_000_000;

pub struct Frames {
    pub rows: Vec<u8>,
    pub samples: Vec<u8>,
    /// The start of the frame before.
    previous: Option<u64>,
    queueing: Option<Queueing>,
    /// When that was last read, and what it said.
    queued: (u64, Option<u64>),
    /// When the core's speed is next read.
    next_gauge: u64,
}

fn time(nanos: Option<u64>) -> Figure {
    nanos.map_or(Figure::Unknown, |it| Figure::Time(Duration::from_nanos(it)))
}

impl Frames {
    /// Call this on the main thread.
    pub fn new() -> Self {
        Self {
            rows: Vec::new(),
            samples: b"frames,time_us,cpu_us,rss_bytes\n".to_vec(),
            previous: None,
            queueing: Queueing::of_this_thread(),
            queued: (0, None),
            next_gauge: 0,
        }
    }

    fn read_queue(&mut self) -> Option<u64> {
        let total = self.queueing.as_ref().and_then(Queueing::read);
        let (_, before) = std::mem::replace(&mut self.queued, (now(), total));
        total?.checked_sub(before?)
    }

    pub fn begin(&mut self) {
        if now() - self.queued.0 > LONG_GAP {
            self.read_queue();
        }
    }

    pub fn add(
        &mut self,
        frame: u64,
        phase: &str,
        (start, length): (u64, u64),
        figures: &[(&str, Figure)],
    ) {
        let is_due = start + length >= self.next_gauge;
        if is_due {
            self.next_gauge = start + length + GAUGE_PERIOD;
        }
        let own = [
            ("start_us", time(Some(start))),
            (
                "interval_us",
                time(self.previous.replace(start).map(|it| start - it)),
            ),
            ("frame_us", time(Some(length))),
            (
                "preempted_us",
                time(self.read_queue().map(|it| it.min(length))),
            ),
            ("gauge_us", time(is_due.then(gauge))),
        ];
        let cells = own.iter().chain(figures);
        // Writing to a `Vec` cannot fail.
        if frame == 0 {
            let names = Vec::from_iter(cells.clone().map(|cell| cell.0));
            let _ = writeln!(self.rows, "frame,phase,{}", names.join(","));
        }
        let _ = write!(self.rows, "{frame},{phase}");
        for (_, figure) in cells {
            self.rows.push(b',');
            if *figure != Figure::Unknown {
                let _ = write!(self.rows, "{figure}");
            }
        }
        self.rows.push(b'\n');
    }

    pub fn sample(&mut self, frames: u64) {
        let (at, cpu) = (
            time(Some(now())),
            time(CpuClock::of_process().and_then(CpuClock::read)),
        );
        let rss = memory_stats::memory_stats().map(|it| it.physical_mem as u64);
        let rss = rss.map_or(Figure::Unknown, Figure::Count);
        let _ = writeln!(self.samples, "{frames},{at},{cpu},{rss}");
    }
}
