//! `frames.csv`, and the statistics of frame times.

use crate::files::{self, Error};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A hitch takes this many times the median, and at least this many milliseconds more.
const HITCH: (f64, f64) = (2.0, 0.5);

#[derive(Clone, Deserialize)]
pub struct Frame {
    pub frame: u64,
    phase: Phase,
    pub start_us: f64,
    pub interval_us: Option<f64>,
    pub frame_us: f64,
    pub preempted_us: Option<f64>,
    /// What a fixed piece of arithmetic took after this frame, or the latest before it that tried.
    pub gauge_us: Option<f64>,
    pub fixed_steps: u32,
    pub simulate_us: f64,
    pub extract_us: Option<f64>,
    pub wait_us: Option<f64>,
    pub record_us: Option<f64>,
    pub gpu_us: Option<f64>,
    pub draw_calls_2d: Option<u32>,
    pub draw_calls_3d: Option<u32>,
    pub scene_width: Option<u32>,
    pub scene_height: Option<u32>,
    /// The frame time.
    #[serde(skip)]
    pub ms: f64,
    #[serde(skip)]
    pub is_hitch: bool,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Warmup,
    Measured,
}

impl Frame {
    /// The main thread's time, without waiting for the frame before to be drawn.
    pub fn work_ms(&self) -> f64 {
        (self.frame_us - self.wait_us.unwrap_or(0.0)) / 1e3
    }

    /// `ms`, less the time for which the system gave the main thread's core to another.
    pub fn undisturbed(&self, ms: f64) -> f64 {
        (ms - self.preempted_us.unwrap_or(0.0) / 1e3).max(0.0)
    }

    pub fn draws(&self) -> Option<u64> {
        Some(u64::from(self.draw_calls_2d?) + u64::from(self.draw_calls_3d?))
    }
}

/// The measured frames, in order.
pub fn read(folder: &Path, settings: &crate::Settings) -> Result<Vec<Frame>, Error> {
    let path = folder.join("frames.csv");
    let mut frames: Vec<Frame> = files::read_csv(&path)?;
    let is_time = |it: Option<f64>| it.is_none_or(|it| (0.0..1e15).contains(&it));
    let is_sound = |it: &Frame| {
        [
            Some(it.frame_us),
            it.wait_us,
            it.record_us,
            it.gpu_us,
            it.preempted_us,
            it.gauge_us,
        ]
        .into_iter()
        .all(is_time)
    };
    if let Some(row) = frames.iter().position(|it| !is_sound(it)) {
        return Err(files::damaged(
            &path,
            row + 2,
            "a time is negative or not a number",
        ));
    }
    let mut latest = None;
    for frame in &mut frames {
        latest = frame.gauge_us.or(latest);
        frame.gauge_us = latest;
    }
    frames.retain(|it| it.phase == Phase::Measured);
    frames.sort_by_key(|it| it.frame);
    for frame in &mut frames {
        // In a window, the wait is also for the display, which is no cost.
        let beside = [frame.record_us, frame.gpu_us].into_iter().flatten();
        frame.ms = match settings.has_window() {
            true => beside.fold(frame.work_ms(), |most, us| most.max(us / 1e3)),
            false => frame.frame_us / 1e3,
        };
    }
    let median = median(frames.iter().map(|it| it.ms));
    let usual = (median * HITCH.0).max(median + HITCH.1);
    let budget = 1e3 / settings.target_fps;
    let limit = if median * 1.25 < budget {
        usual.min(budget)
    } else {
        usual
    };
    for frame in &mut frames {
        frame.is_hitch = frame.undisturbed(frame.ms) > limit;
    }
    Ok(frames)
}

/// The place of frame `number` among `frames`.
pub fn find(frames: &[Frame], number: Option<u64>) -> Option<usize> {
    frames.binary_search_by_key(&number?, |it| it.frame).ok()
}

/// Of milliseconds.
#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub median: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Spread {
    /// `None` if there is no value. Percentiles are by nearest rank.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let (max, count) = (*values.last()?, values.len());
        let rank = |percent: usize| values[(count * percent).div_ceil(100) - 1];
        Some(Self {
            mean: values.iter().sum::<f64>() / count as f64,
            median: (values[(count - 1) / 2] + values[count / 2]) / 2.0,
            p95: rank(95),
            p99: rank(99),
            max,
        })
    }
}

/// 0 if there is no value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    Spread::of(values).map_or(0.0, |it| it.median)
}

/// The frame times for a chart: at most `most` points, each the worst of some neighbours, as
/// its number, its milliseconds and whether it is a hitch.
pub fn series(frames: &[Frame], most: usize) -> Vec<(u64, f64, bool)> {
    let runs = frames.chunks(frames.len().div_ceil(most).max(1));
    let worst = runs.filter_map(|run| run.iter().max_by(|a, b| a.ms.total_cmp(&b.ms)));
    worst
        .map(|it| (it.frame, (it.ms * 1e4).round() / 1e4, it.is_hitch))
        .collect()
}
