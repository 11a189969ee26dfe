//! Compares two runs, and decides the gate.

mod counters;
mod text;
mod times;

use crate::files::{self, Error};
use crate::frames::{self, median};
use crate::hotspots::{self, Spot};
use crate::html::MOST_POINTS;
use crate::info::{RunInfo, VERSION};
use crate::markdown::{UNKNOWN, code, prose};
use crate::run::Runs;
use crate::{junit, report};
use counters::{ChainCount, Counter};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use times::Time;

/// What makes a comparison fail.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Gate {
    /// A slowdown beyond this percentage and the noise.
    pub regression_percent: Option<f64>,
    /// More calls, allocations or draws.
    pub counters: bool,
}

impl Gate {
    /// Whether anything does.
    pub fn is_on(self) -> bool {
        self.regression_percent.is_some() || self.counters
    }
}

/// How a comparison ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The gate is passed, or there is none.
    Passed,
    /// The candidate is worse than the gate allows.
    Failed,
    /// The runs differ in more than the game, or one is partial.
    Incomparable,
}

#[derive(Serialize)]
struct Comparison<'a> {
    version: u64,
    verdict: Verdict,
    headline: String,
    gate: Gate,
    /// Why the runs cannot be compared.
    mismatches: Vec<String>,
    notes: Vec<String>,
    times: Vec<Time>,
    /// Those that grew the most come first.
    chains: Vec<ChainTime<'a>>,
    counters: Vec<Counter>,
    changed_counts: Vec<ChainCount<'a>>,
    baseline: Side<'a>,
    candidate: Side<'a>,
}

#[derive(Serialize)]
struct Side<'a> {
    folder: String,
    runs: usize,
    commit: Option<&'a str>,
    series: Vec<(u64, f64, bool)>,
    /// Each chain with its category and its self time.
    chains: Vec<(&'a str, &'a str, f64)>,
}

/// A chain's self time in a frame. One that is absent from a side took none there.
#[derive(Serialize)]
struct ChainTime<'a> {
    chain: &'a str,
    line: Option<Spot>,
    baseline_ms: f64,
    candidate_ms: f64,
}

impl ChainTime<'_> {
    fn growth(&self) -> f64 {
        self.candidate_ms - self.baseline_ms
    }
}

impl<'a> Side<'a> {
    /// Chains are matched by their names, since an edit moves lines. Each time is the median of the runs.
    fn of(runs: &'a Runs) -> Self {
        let mut times = BTreeMap::new();
        for (index, run) in runs.all.iter().enumerate() {
            for it in run.calls.measured() {
                let (_, each) = times
                    .entry(&*it.name.chain)
                    .or_insert((&*it.name.category, vec![0.0; runs.all.len()]));
                each[index] += run.calls.ms_per_frame(it.totals.self_ns);
            }
        }
        let first = runs.first();
        Self {
            folder: first.folder.display().to_string(),
            runs: runs.all.len(),
            commit: first.info.git.as_ref().map(|it| &*it.commit),
            series: frames::series(&first.frames, MOST_POINTS / 2),
            chains: times
                .into_iter()
                .map(|(chain, (category, each))| (chain, category, median(each)))
                .collect(),
        }
    }
}

fn chain_times<'a>(sides: [&Side<'a>; 2], runs: [&'a Runs; 2]) -> Vec<ChainTime<'a>> {
    if runs.iter().any(|it| it.first().calls.traced == 0) {
        return Vec::new();
    }
    let mut both = BTreeMap::<_, [f64; 2]>::new();
    for (index, side) in sides.into_iter().enumerate() {
        side.chains
            .iter()
            .for_each(|it| both.entry(it.0).or_default()[index] = it.2);
    }
    // Later entries win: the candidate's, and of those the slowest.
    let spots = runs
        .into_iter()
        .flat_map(|it| hotspots::rank(it.first()).into_iter().rev());
    let mut lines = BTreeMap::from_iter(spots.map(|it| (&*it.name.chain, it.hottest_line)));
    let mut all = Vec::from_iter(
        both.into_iter()
            .map(|(chain, [baseline_ms, candidate_ms])| ChainTime {
                chain,
                line: lines.remove(chain).flatten(),
                baseline_ms,
                candidate_ms,
            }),
    );
    all.sort_by(|a, b| b.growth().total_cmp(&a.growth()));
    all
}

/// What must be equal for two runs to be compared.
fn conditions(run: &RunInfo) -> [(&'static str, String); 13] {
    let (settings, machine) = (&run.settings, &run.machine);
    let known = |it: &Option<String>| it.clone().unwrap_or_else(|| UNKNOWN.to_owned());
    [
        ("project", run.project.clone()),
        ("scene", settings.scene.clone()),
        ("sim", settings.sim_effect.clone()),
        (
            "machine's CPU",
            format!("{} cores of {}", machine.cores, known(&machine.cpu)),
        ),
        (
            "machine's system",
            format!("{} {}", machine.os, machine.arch),
        ),
        (
            "machine's GPU",
            if settings.headless {
                "none".to_owned()
            } else {
                known(&machine.gpu)
            },
        ),
        ("display", settings.display()),
        ("clock", settings.clock.clone()),
        (
            "recording",
            settings.replay.clone().unwrap_or("none".into()),
        ),
        ("build profile", settings.profile.clone()),
        ("own lane", settings.own_lane.to_string()),
        ("`--deep` flag", settings.deep.to_string()),
        ("`--cpu-samples` flag", settings.cpu_samples.to_string()),
    ]
}

fn differences<const N: usize>([old, new]: [[(&str, String); N]; 2]) -> Vec<String> {
    let pairs = old.into_iter().zip(new).filter(|(old, new)| old.1 != new.1);
    let sentence = |((what, old), (_, new))| {
        format!("The {what} differs: {} against {}.", code(old), code(new))
    };
    pairs.map(sentence).collect()
}

fn mismatches(runs: [&Runs; 2]) -> Vec<String> {
    let mut all = differences(runs.map(|it| conditions(&it.first().info)));
    let lengths = runs.iter().flat_map(|it| &it.all).map(|it| it.frames.len());
    let longest = lengths.max().unwrap_or(0) as u64;
    for (side, runs) in ["baseline", "candidate"].into_iter().zip(runs) {
        let wanted = runs.first().info.settings.frames.unwrap_or(0).min(longest);
        if runs.gap.is_none() && runs.all.iter().any(|it| (it.frames.len() as u64) < wanted) {
            all.push(format!("The {side} quit before its `--frames`."));
        }
        all.extend(
            runs.gap
                .as_ref()
                .map(|gap| format!("The {side} is partial: {}.", prose(gap))),
        );
        if runs
            .all
            .iter()
            .any(|it| it.frames.len() < times::LEAST_FRAMES)
        {
            all.push(format!(
                "The {side} has fewer than {} measured frames.",
                times::LEAST_FRAMES
            ));
        }
    }
    all
}

/// Compares the runs in two folders, and writes the result into the second. Also gives it as Markdown.
pub fn compare(baseline: &Path, candidate: &Path, gate: Gate) -> Result<(Verdict, String), Error> {
    let runs = [&Runs::read(baseline)?, &Runs::read(candidate)?];
    let mut mismatches = mismatches(runs);
    let mut notes = differences(runs.map(|runs| {
        let (run, info) = (runs.first(), &runs.first().info);
        [
            ("number of measured frames", run.frames.len().to_string()),
            ("warm-up", info.settings.warmup_frames.to_string()),
            ("compiler", info.build.rustc.clone().unwrap_or_default()),
            ("engine's version", info.build.perro.clone()),
        ]
    }));
    let obstacle = counters::obstacle(runs);
    if let Some(obstacle) = obstacle {
        let list = if gate.counters {
            &mut mismatches
        } else {
            &mut notes
        };
        list.push(format!(
            "The counters cannot be compared exactly: {obstacle}."
        ));
    }
    let is_sound = mismatches.is_empty();
    let times = times::compare(runs, gate.regression_percent.filter(|_| is_sound));
    let counters = counters::compare(runs, obstacle.is_none(), gate.counters && is_sound);
    let is_failed = times.iter().any(|it| it.failed) || counters.iter().any(|it| it.failed);
    let [old, new] = runs.map(Side::of);
    let mut comparison = Comparison {
        version: VERSION,
        verdict: match (is_sound, is_failed) {
            (false, _) => Verdict::Incomparable,
            (true, true) => Verdict::Failed,
            (true, false) => Verdict::Passed,
        },
        headline: String::new(),
        chains: chain_times([&old, &new], runs),
        changed_counts: if obstacle.is_none() {
            counters::by_chain(runs)
        } else {
            Vec::new()
        },
        baseline: old,
        candidate: new,
        gate,
        mismatches,
        notes,
        times,
        counters,
    };
    comparison.headline = text::headline(&comparison);
    let markdown = text::markdown(&comparison, &runs[1].first().info);
    files::write_json(&candidate.join("comparison.json"), &comparison)?;
    files::write(&candidate.join("comparison.md"), &markdown)?;
    junit::write(
        &candidate.join("comparison.junit.xml"),
        &runs[1].first().info,
        &text::cases(&comparison),
    )?;
    report::write(runs[1])?;
    Ok((comparison.verdict, markdown))
}
