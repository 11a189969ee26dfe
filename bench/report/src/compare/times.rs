//! Whether one build's frames are slower than another's by more than the runs' own noise.
//!
//! Each run is cut into blocks, and each block is held against the same block of the other side, so
//! that a scene which changes as it plays adds no noise. A line through those ratios, against the
//! ratios of the machine's own speed, tells the change at equal speeds. Its uncertainty is the noise
//! within runs; how much the repeats of one side differ is the noise between them.

use crate::frames::{Frame, Spread, median};
use crate::run::Runs;
use serde::Serialize;

pub const LEAST_FRAMES: usize = 4;
const BLOCKS: usize = 16;
/// How many standard errors count as noise.
const CONFIDENCE: f64 = 2.5;
/// Turns a median of absolute deviations into a standard deviation.
const MAD_TO_DEVIATION: f64 = 1.483;
/// A difference of this many milliseconds is within the profiler's own jitter.
const RESOLUTION: f64 = 0.002;
/// How closely a game's time follows the gauge, and the doubt in that, until the blocks show better.
const FOLLOWS: (f64, f64) = (0.9, 0.2);

#[derive(Serialize)]
pub struct Time {
    pub name: String,
    /// As measured.
    pub baseline_ms: f64,
    pub candidate_ms: f64,
    /// As shares: how much slower the machine was for the candidate, the change without that, and its noise.
    pub machine: f64,
    pub change: f64,
    pub noise: f64,
    pub result: &'static str,
    pub failed: bool,
}

type Statistic = fn(Spread) -> f64;
type Measure = fn(&Frame) -> f64;

/// The logarithms of a block's time and of its gauge.
type Block = [f64; 2];

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn blocks(frames: &[Frame], count: usize, measure: Measure, statistic: Statistic) -> Vec<Block> {
    let block = |at: usize| {
        let frames = &frames[frames.len() * at / count..frames.len() * (at + 1) / count];
        let times = Spread::of(frames.iter().map(|it| it.undisturbed(measure(it))));
        let gauges = Vec::from_iter(frames.iter().filter_map(|it| it.gauge_us));
        // One interruption is long beside the gauge, and would rule its mean.
        let most = median(gauges.iter().copied()) * 2.0;
        let gauges = Spread::of(gauges.iter().map(|it| it.min(most)));
        [times, gauges].map(|it| libm::log(it.map_or(1.0, statistic).max(1e-6)))
    };
    (0..count).map(block).collect()
}

/// The runs of one side, each as its blocks.
struct Side(Vec<Vec<Block>>);

impl Side {
    /// Each block as the run in the middle has it.
    fn typical(&self) -> Vec<Block> {
        let middle = |at: usize| [0, 1].map(|part| median(self.0.iter().map(|run| run[at][part])));
        (0..self.0[0].len()).map(middle).collect()
    }

    /// How far the level of each run is from the side's, if it has several.
    fn deviations(&self, follows: f64) -> Vec<f64> {
        let levels = Vec::from_iter(self.0.iter().map(|run| level(run, follows)));
        let middle = median(levels.iter().copied());
        Vec::from_iter(
            levels
                .iter()
                .filter(|_| levels.len() > 1)
                .map(|it| (it - middle).abs()),
        )
    }
}

/// The logarithm of the blocks' mean time, with so much of the gauge taken out.
fn level(blocks: &[Block], follows: f64) -> f64 {
    libm::log(mean(
        blocks
            .iter()
            .map(|[time, gauge]| libm::exp(time - follows * gauge)),
    ))
}

/// Fits the ratios of the times to those of the gauges. Gives the slope, the mean ratio of the
/// gauges, and the standard error of the line where that ratio is 1.
fn fit(old: &[Block], new: &[Block]) -> [f64; 3] {
    let ratios = |part: usize| {
        old.iter()
            .zip(new)
            .map(move |(old, new)| new[part] - old[part])
    };
    let [time, gauge] = [0, 1].map(|part| mean(ratios(part)));
    let points = ratios(1).zip(ratios(0)).map(|(x, y)| (x - gauge, y - time));
    let sum = |of: &dyn Fn(f64, f64) -> f64| points.clone().map(|(x, y)| of(x, y)).sum::<f64>();
    let scatter = |slope: f64| {
        (sum(&|x, y| (y - slope * x) * (y - slope * x)) / (old.len() - 2) as f64).max(1e-12)
    };
    // What is known beforehand weighs as much as the scatter lets it, so the two are found in turns.
    let (mut slope, mut weight) = (FOLLOWS.0, 0.0);
    for _ in 0..8 {
        let prior = scatter(slope) / (FOLLOWS.1 * FOLLOWS.1);
        weight = sum(&|x, _| x * x) + prior;
        slope = ((sum(&|x, y| x * y) + prior * FOLLOWS.0) / weight).clamp(0.0, 2.0);
    }
    let error = (scatter(slope) * (1.0 / old.len() as f64 + gauge * gauge / weight)).sqrt();
    [slope, gauge, error]
}

fn judge(name: String, sides: [Side; 2], limit_percent: Option<f64>) -> Time {
    let [old, new] = sides.each_ref().map(Side::typical);
    let [follows, gauge, within] = fit(&old, &new);
    let deviation = median(sides.iter().flat_map(|it| it.deviations(follows))) * MAD_TO_DEVIATION;
    let between = deviation
        * sides
            .iter()
            .map(|it| 1.0 / it.0.len() as f64)
            .sum::<f64>()
            .sqrt();
    let [baseline_ms, candidate_ms] = [&old, &new].map(|it| libm::exp(level(it, 0.0)));
    let change = libm::expm1(level(&new, follows) - level(&old, follows));
    let noise = libm::expm1(within.max(between) * CONFIDENCE).max(RESOLUTION / baseline_ms);
    let failed = change > noise && limit_percent.is_some_and(|it| change * 100.0 > it);
    let result = match change {
        _ if failed => "regression",
        _ if change > noise => "slower",
        _ if (1.0 + change) * (1.0 + noise) < 1.0 => "faster",
        _ => "within noise",
    };
    Time {
        name,
        baseline_ms,
        candidate_ms,
        machine: libm::expm1(gauge),
        change,
        noise,
        result,
        failed,
    }
}

/// The median finds a slowdown of every frame, and the mean one of some frames. In a drawn game the
/// main thread's work is held apart too, or a slow GPU would hide it.
pub fn compare(runs: [&Runs; 2], limit_percent: Option<f64>) -> Vec<Time> {
    let lengths = runs
        .iter()
        .flat_map(|it| &it.all)
        .map(|run| run.frames.len());
    let Some(count) = lengths.min().filter(|&it| it >= LEAST_FRAMES) else {
        return Vec::new();
    };
    let count = (count / 8).clamp(LEAST_FRAMES, BLOCKS);
    let measures: [(_, Measure); 2] = [
        ("Frame", |it| it.ms),
        ("Main thread's work", Frame::work_ms),
    ];
    let statistics: [(_, Statistic); 2] = [("median", |it| it.median), ("mean", |it| it.mean)];
    let is_headless = runs[1].first().info.settings.headless;
    let mut all = Vec::new();
    for &(what, measure) in &measures[..if is_headless { 1 } else { 2 }] {
        for (how, statistic) in statistics {
            let side = |runs: &Runs| {
                Side(Vec::from_iter(
                    runs.all
                        .iter()
                        .map(|run| blocks(&run.frames, count, measure, statistic)),
                ))
            };
            all.push(judge(
                format!("{what}, {how}"),
                runs.map(side),
                limit_percent,
            ));
        }
    }
    all
}
