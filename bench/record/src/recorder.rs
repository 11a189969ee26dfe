//! Writes a run between its frames. The files are whole up to the last flush, whenever the game dies.

use crate::frames::Frames;
use crate::heap::UNSCOPED;
use crate::ledger::{self, Page};
use crate::node::Tally;
use crate::retained::{self, Held};
use crate::system::{clock_cost, now};
use crate::trace::Trace;
use crate::{lock, spots, stacks};
use perro_jobs::spans::Figure;
use perro_source::write_if_changed;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// That of the run's format.
pub const VERSION: u32 = 1;
/// How often the files are flushed and memory is sampled, in nanoseconds.
const PERIOD: u64 = 200_000_000;
const BUFFER: usize = 256 << 10;
/// The most frames in a second, in a run with no end on the fixed clock.
const PACE: u64 = 1_000;
/// In the order of flushing: a frame in the last has all its lines in the others.
const FILES: [&str; 5] = [
    "calls.jsonl",
    "timeline.jsonl",
    "markers.jsonl",
    "samples.csv",
    "frames.csv",
];

static RECORDER: Mutex<Option<Recorder>> = Mutex::new(None);

pub struct Plan {
    pub folder: PathBuf,
    pub warmup: u64,
    pub cap: u64,
    pub is_deep: bool,
    pub is_paced: bool,
}

impl Plan {
    pub fn parse(text: &str) -> Option<Self> {
        let plan: Value = serde_json::from_str(text).ok()?;
        Some(Self {
            folder: std::env::var_os("PERRO_BENCH_FOLDER")?.into(),
            warmup: plan["warmup"].as_u64()?,
            cap: plan["cap"].as_u64()?,
            is_deep: plan["deep"].as_bool()?,
            is_paced: plan["paced"].as_bool()?,
        })
    }
}

pub struct Recorder {
    plan: Plan,
    files: Vec<File>,
    pub frames: Frames,
    trace: Trace,
    page: Page,
    pub gpu: Option<String>,
    /// How many frames have ended.
    count: u64,
    /// When the files were last flushed, and when the latest second of a paced run began.
    flushed: u64,
    second: u64,
    warm: Option<Held>,
    last: Option<Held>,
    /// The first write that failed. Nothing is written after it.
    error: Option<io::Error>,
}

pub fn start(plan: Plan) -> io::Result<()> {
    stacks::WANTED.store(plan.is_deep, Relaxed);
    let files = FILES
        .iter()
        .map(|name| File::create_new(plan.folder.join(name)));
    let recorder = Recorder {
        files: files.collect::<io::Result<_>>()?,
        frames: Frames::new(),
        trace: Trace::new(plan.cap),
        page: Page::new(),
        gpu: None,
        count: 0,
        flushed: 0,
        second: 0,
        warm: None,
        last: None,
        error: None,
        plan,
    };
    recorder.write_status(false)?;
    *lock(&RECORDER) = Some(recorder);
    Ok(())
}

pub fn with(work: impl FnOnce(&mut Recorder)) {
    lock(&RECORDER).as_mut().map(work);
}

pub fn finish() -> io::Result<()> {
    let Some(mut recorder) = lock(&RECORDER).take() else {
        return Ok(());
    };
    recorder.turn(None, "outside_frame");
    recorder.flush();
    let held = retained::file(recorder.warm.as_ref(), recorder.last.as_ref(), &Held::now());
    let written = recorder.write_json("allocations.json", &held);
    recorder.error = recorder.error.take().or(written.err());
    let status = recorder.write_status(recorder.error.is_none());
    recorder.error.map_or(status, Err)
}

impl Recorder {
    fn turn(&mut self, frame: Option<u64>, phase: &str) {
        ledger::turn(&mut self.page);
        let traffic = UNSCOPED.take();
        if !traffic.is_none() {
            (self.page.tallies).push((
                &spots::ROOT,
                Tally {
                    traffic,
                    ..Tally::default()
                },
            ));
        }
        self.trace.add(frame, phase, &self.page);
    }

    pub fn end_start_up(&mut self) {
        self.turn(None, "outside_frame");
        self.end_warm_up();
        self.tick();
    }

    fn end_warm_up(&mut self) {
        if self.count == self.plan.warmup {
            self.warm = Some(Held::now());
            self.frames.sample(self.count);
        }
    }

    /// Call this once the last frame has ended, and before anything is torn down.
    pub fn end_play(&mut self) {
        self.last = Some(Held::now());
        self.frames.sample(self.count);
        self.tick();
    }

    pub fn end_frame(&mut self, span: (u64, u64), figures: &[(&str, Figure)]) {
        let phase = if self.count < self.plan.warmup {
            "warmup"
        } else {
            "measured"
        };
        self.frames.add(self.count, phase, span, figures);
        self.turn(Some(self.count), phase);
        self.count += 1;
        self.end_warm_up();
        let time = now();
        if self.plan.is_paced && self.count.is_multiple_of(PACE) {
            self.flush();
            let next = self.second + 1_000_000_000;
            std::thread::sleep(Duration::from_nanos(next.saturating_sub(time)));
            self.second = next.max(time);
        }
        if time - self.flushed >= PERIOD {
            self.frames.sample(self.count);
            self.tick();
        } else if self.trace.calls.len() + self.frames.rows.len() >= BUFFER {
            self.flush();
        }
    }

    fn tick(&mut self) {
        self.flush();
        let status = self.write_status(false);
        self.error = self.error.take().or(status.err());
        self.flushed = now();
    }

    fn flush(&mut self) {
        let (trace, frames) = (&mut self.trace, &mut self.frames);
        let buffers = [
            &mut trace.calls,
            &mut trace.timeline,
            &mut trace.markers,
            &mut frames.samples,
            &mut frames.rows,
        ];
        for (file, buffer) in self.files.iter_mut().zip(buffers) {
            if self.error.is_none() {
                self.error = file.write_all(buffer).err();
            }
            buffer.clear();
        }
    }

    fn write_json(&self, name: &str, value: &Value) -> io::Result<()> {
        write_if_changed(
            &self.plan.folder.join(name),
            format!("{value:#}\n").as_bytes(),
        )
    }

    fn write_status(&self, is_complete: bool) -> io::Result<()> {
        let threads = ledger::threads().into_iter();
        let threads = threads.map(|(name, is_core)| json!({ "name": name, "core": is_core }));
        let status = json!({
            "version": VERSION,
            "complete": is_complete,
            "max_trace_bytes": self.trace.cap,
            "trace_bytes": self.trace.bytes,
            "dropped_frames": self.trace.dropped_frames,
            "dropped_events": self.trace.dropped_rows,
            "dropped_markers": self.trace.dropped_markers,
            "dropped_slices": ledger::LOST_SLICES.load(Relaxed),
            "dropped_scopes": self.trace.lost_calls,
            "write_error": self.error.as_ref().map(io::Error::to_string),
            "limits": {
                "scopes": spots::MOST_SPOTS,
                "depth": spots::MOST_DEPTH,
                "events_per_frame": ledger::MOST_EVENTS,
            },
            "coverage": {
                "allocations": true,
                "node_reads_and_state": self.plan.is_deep,
                "node_writes_in_batches_up_to": (!self.plan.is_deep).then_some(perro_jobs::spans::CROWD),
                "native_stacks": self.plan.is_deep,
            },
            "clock_cost_ns": clock_cost(),
            "gpu": self.gpu,
            "threads": Vec::from_iter(threads),
        });
        self.write_json("trace_status.json", &status)
    }
}
