//! What each frame cost, for the logs that the environment asks for and for a profiler.

mod log;

use crate::environment::Environment;
use crate::error::RunError;
use crate::run::say;
use log::Log;
use perro_jobs::Instant;
use perro_jobs::spans::{self, Event, Figure};
use std::fmt::Display;
use std::time::Duration;

/// How often averages are printed, memory is sampled and the files are written.
const PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Cost {
    pub(crate) frame: u64,
    pub(crate) steps: u32,
    pub(crate) simulate: Duration,
    pub(crate) drawn: Option<Drawn>,
    pub(crate) ui: perro_ui::Work,
}

/// All but the first two are of an earlier frame, and unknown until one is finished.
#[derive(Clone, Copy)]
pub(crate) struct Drawn {
    pub(crate) extract: Duration,
    pub(crate) wait: Duration,
    pub(crate) record: Option<Duration>,
    pub(crate) gpu: Option<Duration>,
    pub(crate) scene: Option<[u32; 2]>,
    pub(crate) draws_2d: Option<u64>,
    pub(crate) draws_3d: Option<u64>,
    pub(crate) pipeline_switches: Option<u64>,
    pub(crate) texture_switches: Option<u64>,
    pub(crate) instances: Option<u64>,
    pub(crate) uploaded_bytes: Option<u64>,
}

impl Cost {
    /// The names are columns of stored files, so they stay as they are.
    fn figures(&self) -> [(&'static str, Figure); 14] {
        let time = |of: fn(Drawn) -> _| {
            self.drawn
                .and_then(of)
                .map_or(Figure::Unknown, Figure::Time)
        };
        let count = |of: fn(Drawn) -> _| {
            self.drawn
                .and_then(of)
                .map_or(Figure::Unknown, Figure::Count)
        };
        [
            ("fixed_steps", Figure::Count(self.steps.into())),
            ("simulate_us", Figure::Time(self.simulate)),
            ("extract_us", time(|it| Some(it.extract))),
            ("wait_us", time(|it| Some(it.wait))),
            ("record_us", time(|it| it.record)),
            ("gpu_us", time(|it| it.gpu)),
            ("draw_calls_2d", count(|it| it.draws_2d)),
            ("draw_calls_3d", count(|it| it.draws_3d)),
            ("pipeline_switches", count(|it| it.pipeline_switches)),
            ("texture_switches", count(|it| it.texture_switches)),
            ("instances_3d", count(|it| it.instances)),
            ("uploaded_bytes", count(|it| it.uploaded_bytes)),
            ("scene_width", count(|it| Some(it.scene?[0].into()))),
            ("scene_height", count(|it| Some(it.scene?[1].into()))),
        ]
    }
}

pub(crate) struct Meters<'a> {
    environment: &'a Environment,
    timing: Option<Log<'a>>,
    profile: Option<Log<'a>>,
    memory: Option<Log<'a>>,
    /// When the first frame ended, and the latest.
    ends: Option<(Instant, Instant)>,
    frames: u64,
    batch: Batch,
}

/// The sums over the frames of one period.
#[derive(Default)]
struct Batch {
    frames: u32,
    simulate: Duration,
    draw: Duration,
    length: Duration,
    /// The time of the user interface's jobs, and the nodes that it placed and painted.
    ui: (Duration, u64, u64),
}

impl<'a> Meters<'a> {
    pub(crate) fn open(environment: &'a Environment) -> Result<Self, RunError> {
        let log = |variable, path: &'a Option<String>| {
            path.as_deref()
                .map(|path| Log::create(variable, path))
                .transpose()
        };
        Ok(Self {
            timing: log("PERRO_TIMING_CSV", &environment.timing_csv)?,
            profile: log("PERRO_PROFILE_CSV", &environment.profile_csv)?,
            memory: log("PERRO_MEM_PROFILE_CSV", &environment.memory_csv)?,
            environment,
            ends: None,
            frames: 0,
            batch: Batch::default(),
        })
    }

    pub(crate) fn are_on(&self) -> bool {
        self.has_readers() || spans::profiler().is_some()
    }

    fn has_readers(&self) -> bool {
        let logs = [&self.timing, &self.profile, &self.memory];
        let prints = self.environment.prints_timings
            || self.environment.prints_memory
            || self.environment.prints_ui;
        prints || logs.iter().any(|log| log.is_some())
    }

    pub(crate) fn add(&mut self, cost: &Cost) -> Result<(), RunError> {
        let figures = cost.figures();
        spans::note(Event::Frame(&figures));
        if !self.has_readers() {
            return Ok(());
        }
        let now = Instant::now();
        let delta = self.ends.map(|(_, latest)| now - latest);
        self.ends.get_or_insert((now, now)).1 = now;
        self.frames = cost.frame + 1;
        let (frame, drawn) = (("frame", Figure::Count(cost.frame)), cost.drawn);
        if let Some(log) = &mut self.timing {
            let whole = |it: Option<Duration>| {
                it.map_or(Figure::Unknown, |it| Figure::Count(it.as_micros() as u64))
            };
            log.row(
                &[
                    frame,
                    ("simulate_us", whole(Some(cost.simulate))),
                    ("extract_us", whole(drawn.map(|it| it.extract))),
                    ("record_us", whole(drawn.and_then(|it| it.record))),
                    ("gpu_us", whole(drawn.and_then(|it| it.gpu))),
                ],
                &[],
            )?;
        }
        if let Some(log) = &mut self.profile {
            let delta = ("delta_us", delta.map_or(Figure::Unknown, Figure::Time));
            log.row(&[frame, delta], &figures)?;
        }
        // The first frame has no length, and holds the scene's set-up.
        let Some(delta) = delta else {
            return self.sample_memory();
        };
        self.batch.frames += 1;
        self.batch.simulate += cost.simulate;
        self.batch.draw += drawn.map_or(Duration::ZERO, |it| {
            it.extract + it.record.unwrap_or_default()
        });
        let (time, placed, painted) = self.batch.ui;
        self.batch.ui = (
            time + cost.ui.time,
            placed + cost.ui.placed,
            painted + cost.ui.painted,
        );
        self.batch.length += delta;
        if self.batch.length >= PERIOD {
            self.end_batch()?;
        }
        Ok(())
    }

    fn end_batch(&mut self) -> Result<(), RunError> {
        let batch = std::mem::take(&mut self.batch);
        if batch.frames > 0 {
            if self.environment.prints_timings {
                let ms = |sum: Duration| (sum / batch.frames).as_secs_f64() * 1e3;
                let [sim, gfx, delta] = [batch.simulate, batch.draw, batch.length].map(ms);
                let fps = 1e3 / delta;
                tell(
                    "timings",
                    format_args!("sim={sim:.3}ms gfx={gfx:.3}ms delta={delta:.3}ms fps={fps:.1}"),
                );
            }
            if self.environment.prints_ui {
                let ((time, placed, painted), frames) = (batch.ui, batch.frames);
                let ms = (time / frames).as_secs_f64() * 1e3;
                tell(
                    "ui",
                    format_args!(
                        "frames={frames} layout={ms:.3}ms placed={placed} painted={painted}"
                    ),
                );
            }
            self.sample_memory()?;
        }
        let logs = [&mut self.timing, &mut self.profile, &mut self.memory];
        logs.into_iter().flatten().try_for_each(Log::flush)
    }

    fn sample_memory(&mut self) -> Result<(), RunError> {
        if self.memory.is_none() && !self.environment.prints_memory {
            return Ok(());
        }
        let usage = memory_stats::memory_stats();
        if self.environment.prints_memory {
            let mib =
                usage.map(|it| format!("{:.1}MiB", it.physical_mem as f64 / f64::from(1 << 20)));
            let mib = mib.as_deref().unwrap_or("unknown");
            tell("memory", format_args!("frames={} rss={mib}", self.frames));
        }
        let bytes = |it: Option<usize>| it.map_or(Figure::Unknown, |it| Figure::Count(it as u64));
        let elapsed = self
            .ends
            .map_or(Duration::ZERO, |(first, latest)| latest - first);
        let row = [
            ("frames", Figure::Count(self.frames)),
            ("elapsed_us", Figure::Time(elapsed)),
            ("rss_bytes", bytes(usage.map(|it| it.physical_mem))),
            ("virtual_bytes", bytes(usage.map(|it| it.virtual_mem))),
        ];
        self.memory
            .as_mut()
            .map_or(Ok(()), |log| log.row(&row, &[]))
    }

    pub(crate) fn finish(mut self) -> Result<(), RunError> {
        self.end_batch()
    }
}

fn tell(topic: &str, figures: impl Display) {
    say(&format!("[perro][{topic}] {figures}"));
}
