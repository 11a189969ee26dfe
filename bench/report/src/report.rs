//! `report.json`: all that is known of a run, from which the other reports are written.

use crate::calls::FrameCost;
use crate::files::{self, Error};
use crate::frames::{Frame, Spread};
use crate::hotspots::{self, Culprit, Hotspot};
use crate::info::{RunInfo, TraceStatus, VERSION};
use crate::junit::{self, Case, CaseResult};
use crate::memory::{Allocations, Origin, Process};
use crate::run::{Run, Runs};
use crate::threads::{self, Core, Lane, Step};
use crate::timeline::{self, Label, Timeline};
use crate::{findings, flame, html, perfetto, summary};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// How many entries a ranked list of `report.json` has. `hotspots.jsonl` has every chain.
pub const TOP: usize = 50;

const ARTIFACTS: [(&str, &str); 19] = [
    ("summary.md", "The figures, ranked lists and suggestions"),
    ("report.html", "The same to explore, in one file"),
    ("report.json", "The same as data"),
    (
        "hotspots.jsonl",
        "A line for each chain: its ranks, and its sums over the measured frames",
    ),
    (
        "frame_costs.jsonl",
        "A line for each measured frame: self times that add up, calls and allocations",
    ),
    ("flamegraph.svg", "The chains' self times"),
    ("cpu-flamegraph.svg", "perf's samples"),
    ("trace.json", "The timeline, for Perfetto"),
    (
        "junit.xml",
        "Whether the run is whole and within its budget",
    ),
    (
        "frames.csv",
        "Raw: a row for each frame, the warm-up included",
    ),
    (
        "calls.jsonl",
        "Raw: a line for each chain in each frame. One with no heap counters had no heap traffic.",
    ),
    (
        "timeline.jsonl",
        "Raw: each frame's slices, as thread, symbol_id, start and length",
    ),
    ("markers.jsonl", "Raw: the scripts' markers"),
    (
        "samples.csv",
        "Raw: the process's CPU time and resident memory",
    ),
    (
        "allocations.json",
        "Raw: the origins of memory that is still held, and native stacks",
    ),
    (
        "symbols.json",
        "Raw: every scope in the scripts, with its line of code",
    ),
    (
        "run.json",
        "Raw: the settings, the machine, the build and the hooks",
    ),
    (
        "trace_status.json",
        "Raw: limits, what was dropped, and the threads",
    ),
    (
        "comparison.json",
        "The latest comparison in which this run was the candidate",
    ),
];

#[derive(Serialize)]
pub struct Report<'a> {
    version: u64,
    pub partial: bool,
    pub partial_reason: Option<&'a str>,
    units: &'static str,
    artifacts: BTreeMap<&'static str, &'static str>,
    pub run: &'a RunInfo,
    pub coverage: Coverage<'a>,
    pub frames: Frames,
    /// The frame time of each run of `--repeat`. The budget is held against them all; the rest is of the first.
    pub repeats: Vec<Option<Spread>>,
    pub budget: Option<Budget>,
    pub process: Process,
    pub findings: Vec<String>,
    #[serde(serialize_with = "top")]
    pub hotspots: Vec<Hotspot<'a>>,
    #[serde(serialize_with = "top")]
    pub hitches: Vec<Culprit<'a>>,
    pub worst_frames: Vec<WorstFrame<'a>>,
    pub retained: Option<&'a [Origin]>,
    pub critical_path: Vec<Step<'a>>,
    pub cores: Vec<Core<'a>>,
    pub lanes: Vec<Lane<'a>>,
    #[serde(serialize_with = "top")]
    pub markers: Vec<Label<'a>>,
}

fn top<T: Serialize, S: serde::Serializer>(all: &[T], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().take(TOP))
}

#[derive(Serialize)]
pub struct Coverage<'a> {
    /// How many of the measured frames have their calls and allocations.
    pub traced_frames: usize,
    #[serde(flatten)]
    pub status: &'a TraceStatus,
    pub lost_stacks: Option<u64>,
    pub frames_not_in_trace_json: usize,
}

#[derive(Serialize)]
pub struct Frames {
    pub measured: usize,
    pub target_ms: f64,
    pub over_target: usize,
    pub hitches: usize,
    pub frame_ms: Option<Spread>,
    pub simulate_ms: Option<Spread>,
    pub extract_ms: Option<Spread>,
    pub wait_ms: Option<Spread>,
    pub record_ms: Option<Spread>,
    pub gpu_ms: Option<Spread>,
    pub interval_ms: Option<Spread>,
    pub preempted_ms: Option<Spread>,
    pub draw_calls: Option<Spread>,
    /// The largest size at which the scene was drawn.
    pub scene_pixels: Option<(u32, u32)>,
}

impl Frames {
    fn of(run: &Run) -> Self {
        let (frames, target_ms) = (run.frames.iter(), 1e3 / run.info.settings.target_fps);
        let ms = |of: fn(&Frame) -> Option<f64>| {
            Spread::of(frames.clone().filter_map(of).map(|us| us / 1e3))
        };
        Self {
            measured: frames.len(),
            target_ms,
            over_target: frames.clone().filter(|it| it.ms > target_ms).count(),
            hitches: frames.clone().filter(|it| it.is_hitch).count(),
            frame_ms: Spread::of(frames.clone().map(|it| it.ms)),
            simulate_ms: ms(|it| Some(it.simulate_us)),
            extract_ms: ms(|it| it.extract_us),
            wait_ms: ms(|it| it.wait_us),
            record_ms: ms(|it| it.record_us),
            gpu_ms: ms(|it| it.gpu_us),
            interval_ms: ms(|it| it.interval_us),
            preempted_ms: ms(|it| it.preempted_us),
            draw_calls: Spread::of(frames.clone().filter_map(|it| Some(it.draws()? as f64))),
            scene_pixels: frames
                .clone()
                .filter_map(|it| it.scene_width.zip(it.scene_height))
                .max(),
        }
    }
}

#[derive(Serialize)]
pub struct Budget {
    pub budget_ms: f64,
    pub p99_ms: Option<f64>,
    pub met: Option<bool>,
}

#[derive(Serialize)]
pub struct WorstFrame<'a> {
    pub frame: u64,
    pub frame_ms: f64,
    pub preempted_ms: Option<f64>,
    pub top_chain: Option<&'a str>,
    pub top_self_ms: Option<f64>,
}

fn worst_frames(run: &Run) -> Vec<WorstFrame<'_>> {
    let mut all = Vec::from_iter(run.frames.iter().zip(&run.calls.costs));
    all.sort_by(|a, b| b.0.ms.total_cmp(&a.0.ms));
    let worst = all.into_iter().take(5).map(|(frame, cost)| WorstFrame {
        frame: frame.frame,
        frame_ms: frame.ms,
        preempted_ms: frame.preempted_us.map(|us| us / 1e3),
        top_chain: run.top_chain(cost.as_ref()),
        top_self_ms: cost.as_ref().map(|it| it.top_self_ns as f64 / 1e6),
    });
    worst.collect()
}

impl Report<'_> {
    /// What `perro bench` checks.
    fn checks(&self) -> Vec<Case> {
        let (measured, warmup) = (self.frames.measured, self.run.settings.warmup_frames);
        let none = || {
            format!(
                "no frame was measured: the game ended within its {warmup} frames of warm-up (see `--warmup-frames`)"
            )
        };
        let gap = self
            .partial_reason
            .map(|it| format!("the run is partial: {it}"));
        let whole = gap.or((measured == 0).then(none));
        let mut cases = vec![Case::new(
            "run",
            whole.map_or(
                CaseResult::Passed(format!("{measured} frames")),
                CaseResult::Error,
            ),
        )];
        if let Some(Budget {
            budget_ms,
            p99_ms: Some(p99),
            met,
        }) = self.budget
        {
            let text = |relation| {
                format!(
                    "the 99th percentile of the frame time is {p99:.3} ms, {relation} the budget of {budget_ms} ms"
                )
            };
            cases.push(Case::new(
                "budget",
                match met {
                    Some(true) => CaseResult::Passed(text("within")),
                    _ => CaseResult::Failed(text("above")),
                },
            ));
        }
        cases
    }
}

/// What to tell the user of a run.
pub struct Outcome {
    /// The chief figures, each under a word.
    pub headlines: Vec<(&'static str, String)>,
    /// What the run lacks.
    pub warnings: Vec<String>,
    /// Why it fails: it is partial, or over its budget.
    pub failures: Vec<String>,
}

/// Writes all the reports of the run in `folder`.
pub fn report(folder: &Path) -> Result<Outcome, Error> {
    write(&Runs::read(folder)?)
}

pub fn write(runs: &Runs) -> Result<Outcome, Error> {
    let (run, folder) = (runs.first(), &runs.first().folder);
    let shown = html::shown_frames(run);
    let timeline = Timeline::read(
        folder,
        &run.frames,
        &run.calls,
        &Vec::from_iter(shown.iter().map(|it| it.1.frame)),
    )?;
    let (markers, allocations) = (timeline::read_markers(folder)?, Allocations::read(folder)?);
    let p99_ms = Spread::of(runs.frames().map(|it| it.ms)).map(|it| it.p99);
    let mut report = Report {
        version: VERSION,
        partial: runs.gap.is_some(),
        partial_reason: runs.gap.as_deref(),
        units: "A name ends in its unit. Times of chains are summed over threads. null means unknown.",
        artifacts: BTreeMap::new(),
        run: &run.info,
        coverage: Coverage {
            traced_frames: run.calls.traced,
            status: &run.status,
            lost_stacks: allocations.as_ref().map(|it| it.lost_stacks),
            frames_not_in_trace_json: timeline.left_out,
        },
        frames: Frames::of(run),
        repeats: Vec::from_iter(
            runs.all
                .iter()
                .map(|run| Spread::of(run.frames.iter().map(|it| it.ms))),
        ),
        budget: run.info.settings.budget_ms.map(|budget_ms| Budget {
            budget_ms,
            p99_ms,
            met: p99_ms.map(|it| it <= budget_ms),
        }),
        process: Process::read(folder, run.info.settings.warmup_frames)?,
        findings: Vec::new(),
        hotspots: hotspots::rank(run),
        hitches: hotspots::culprits(run),
        worst_frames: worst_frames(run),
        retained: allocations
            .as_ref()
            .map(|it| &it.origins[..it.origins.len().min(TOP)]),
        critical_path: threads::critical_path(run, &timeline),
        cores: threads::cores(run, &timeline),
        lanes: threads::lanes(run),
        markers: timeline::labels(&markers, &run.frames),
    };
    report.findings = findings::suggestions(&report);
    let checks = report.checks();
    files::write(&folder.join("summary.md"), summary::text(&report))?;
    files::write_lines(&folder.join("hotspots.jsonl"), &report.hotspots)?;
    files::write_lines(
        &folder.join("frame_costs.jsonl"),
        run.frames
            .iter()
            .zip(&run.calls.costs)
            .map(|it| frame_cost(run, it)),
    )?;
    flame::write(run)?;
    perfetto::write(run, &timeline, &markers)?;
    junit::write(&folder.join("junit.xml"), &run.info, &checks)?;
    html::write(&report, run, &timeline, &markers)?;
    let is_there = |(name, _): &(&str, _)| *name == "report.json" || folder.join(name).exists();
    report.artifacts = ARTIFACTS.into_iter().filter(is_there).collect();
    files::write_json(&folder.join("report.json"), &report)?;
    Ok(Outcome {
        headlines: findings::headlines(&report),
        warnings: findings::gaps(&report),
        failures: checks.into_iter().filter_map(Case::fault).collect(),
    })
}

fn frame_cost<'a>(run: &'a Run, (frame, cost): (&Frame, &'a Option<FrameCost>)) -> impl Serialize {
    #[derive(Serialize)]
    struct Line<'a> {
        frame: u64,
        frame_ms: f64,
        hitch: bool,
        /// `counted`, or `unknown` for a frame that is not traced.
        allocations: &'static str,
        #[serde(flatten)]
        cost: &'a Option<FrameCost>,
        top_chain: Option<&'a str>,
    }
    Line {
        frame: frame.frame,
        frame_ms: frame.ms,
        hitch: frame.is_hitch,
        allocations: if cost.is_some() { "counted" } else { "unknown" },
        cost,
        top_chain: run.top_chain(cost.as_ref()),
    }
}
