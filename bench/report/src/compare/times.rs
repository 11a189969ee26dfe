//! Whether one build's frames are slower than another's by more than the runs' own noise.
//!
//! Each run is cut into blocks, and each block is held against the same block of the other side, so
//! that a scene which changes as it plays adds no noise. Times are divided by the gauge of the core's speed.
//! The noise is how the blocks' ratios scatter, together with a part of how far the machine was below
//! its best, or else how much the repeats of one side differ.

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
/// A game does not slow down exactly as the gauge does: this part of a slowdown counts as noise. On a
/// shared host whose speed swung by 60%, more hid regressions of 40%, and less failed unchanged games.
const DOUBT: f64 = 0.32;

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

/// What two sides have in common.
#[derive(Clone, Copy)]
struct Machine {
    /// The logarithm of the least gauge of either.
    best: f64,
    /// The share of the time that is the main thread's own work, which the gauge speaks for.
    follows: f64,
}

/// The noise within runs, as a logarithm, and how much slower the machine was for `new`.
fn noise_within(
    [old, new]: [&[Block]; 2],
    Machine { best, follows }: Machine,
    has_stalls: bool,
) -> [f64; 2] {
    // Each block as a share of its side's level: one stall then adds as much noise as it adds time.
    let [old_level, new_level] = [old, new].map(|it| level(it, follows));
    let share = |[time, gauge]: &Block, level: f64| libm::exp(time - follows * gauge - level);
    let gaps = old
        .iter()
        .zip(new)
        .map(|(old, new)| share(new, new_level) - share(old, old_level));
    // From one block to the next, or a phase that became slower would count as its own noise.
    let gaps = Vec::from_iter(gaps.filter(|_| has_stalls));
    let steps = gaps.windows(2).map(|it| (it[1] - it[0]) * (it[1] - it[0]));
    let variance = steps.sum::<f64>() / (2 * (old.len() - 1).pow(2)) as f64;
    let [before, after] =
        [old, new].map(|it| mean(it.iter().map(|block| block[1] - best)).max(0.0));
    let doubt = DOUBT * libm::hypot(before, after) + (1.0 - follows) * (after - before).abs();
    [
        libm::hypot(CONFIDENCE * variance.sqrt(), doubt),
        after - before,
    ]
}

fn judge(name: String, sides: [Side; 2], machine: Machine, limit_percent: Option<f64>) -> Time {
    let ([old, new], follows) = (sides.each_ref().map(Side::typical), machine.follows);
    // The middle one of three runs has only what keeps coming back.
    let has_stalls = sides.iter().any(|it| it.0.len() < 3);
    let [within, gauge] = noise_within([&old, &new], machine, has_stalls);
    let deviation = median(sides.iter().flat_map(|it| it.deviations(follows))) * MAD_TO_DEVIATION;
    let between = deviation
        * sides
            .iter()
            .map(|it| 1.0 / it.0.len() as f64)
            .sum::<f64>()
            .sqrt();
    let [baseline_ms, candidate_ms] = [&old, &new].map(|it| libm::exp(level(it, 0.0)));
    let change = libm::expm1(level(&new, follows) - level(&old, follows));
    let noise = libm::expm1(within.max(between * CONFIDENCE)).max(RESOLUTION / baseline_ms);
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
    let frames = runs.iter().flat_map(|it| it.frames());
    let best = frames.clone().filter_map(|it| it.gauge_us).reduce(f64::min);
    let sum = |measure: Measure| frames.clone().map(measure).sum::<f64>();
    let mut all = Vec::new();
    for &(what, measure) in &measures[..if is_headless { 1 } else { 2 }] {
        let machine = Machine {
            best: libm::log(best.unwrap_or(1.0).max(1e-6)),
            follows: (sum(Frame::work_ms) / sum(measure).max(1e-6)).clamp(0.0, 1.0),
        };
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
                machine,
                limit_percent,
            ));
        }
    }
    all
}
