//! `timeline.jsonl` and `markers.jsonl`: what each thread did, and when.

use crate::calls::Calls;
use crate::files::{self, Error};
use crate::frames::{self, Frame};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

/// Beyond this many slices, only the median and the worst frame are kept.
pub const MOST_SLICES: usize = 200_000;

/// The thread, the chain's symbol, and the start and the length in nanoseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Slice(pub usize, pub u64, pub u64, pub u64);

#[derive(Deserialize)]
pub struct Line {
    pub frame: Option<u64>,
    busy_ns: Vec<u64>,
    pub slices: Vec<Slice>,
}

#[derive(Default)]
pub struct Timeline {
    pub kept: Vec<Line>,
    /// How many frames were not kept.
    pub left_out: usize,
    /// The rest is summed over the measured frames that have a line.
    pub frames: usize,
    pub length_ns: f64,
    pub wait_ns: f64,
    pub busy_ns: BTreeMap<usize, f64>,
    /// By symbol: its time on the critical path, and its place along it in the latest frame.
    pub critical: BTreeMap<u64, (f64, usize)>,
}

impl Timeline {
    /// `shown` are frames to keep in any case.
    pub fn read(
        folder: &Path,
        frames: &[Frame],
        calls: &Calls,
        shown: &[u64],
    ) -> Result<Self, Error> {
        let (mut timeline, mut slices) = (Self::default(), 0);
        files::read_lines(&folder.join("timeline.jsonl"), |text| {
            let line: Line = serde_json::from_slice(text)?;
            if let Some(place) = frames::find(frames, line.frame) {
                timeline.add(&line, &frames[place], calls);
            }
            slices += line.slices.len();
            match slices <= MOST_SLICES || line.frame.is_some_and(|it| shown.contains(&it)) {
                true => timeline.kept.push(line),
                false => timeline.left_out += 1,
            }
            Ok(())
        })?;
        Ok(timeline)
    }

    fn add(&mut self, line: &Line, frame: &Frame, calls: &Calls) {
        self.frames += 1;
        self.length_ns += frame.frame_us * 1e3;
        self.wait_ns += frame.wait_us.unwrap_or(0.0) * 1e3;
        for (thread, &nanos) in line.busy_ns.iter().enumerate() {
            *self.busy_ns.entry(thread).or_default() += nanos as f64;
        }
        let is_job = |slice: &Slice| {
            let name = calls.chains.get(&slice.1).map(|it| &it.name);
            name.is_some_and(|it| it.category == "engine.job" && it.is_in_frame())
        };
        let path = critical_path(line.slices.iter().copied().filter(is_job).collect());
        for (step, Slice(_, symbol, _, length)) in path.into_iter().enumerate() {
            let sums = self.critical.entry(symbol).or_default();
            *sums = (sums.0 + length as f64, step);
        }
    }
}

/// From the job that ended last, back through the job that ended last before each began.
pub fn critical_path(mut jobs: Vec<Slice>) -> Vec<Slice> {
    let end = |job: &Slice| job.2.saturating_add(job.3);
    jobs.sort_by_key(|job| Reverse((end(job), job.3)));
    let mut next_start = u64::MAX;
    jobs.retain(|job| {
        let is_on_path = end(job) <= next_start;
        next_start = if is_on_path { job.2 } else { next_start };
        is_on_path
    });
    jobs.reverse();
    jobs
}

#[derive(Deserialize)]
pub struct Marker {
    pub frame: Option<u64>,
    pub kind: String,
    pub label: String,
    pub time_ns: u64,
}

pub fn read_markers(folder: &Path) -> Result<Vec<Marker>, Error> {
    let mut markers = Vec::new();
    let take = |text: &[u8]| serde_json::from_slice(text).map(|it| markers.push(it));
    files::read_lines(&folder.join("markers.jsonl"), take)?;
    Ok(markers)
}

/// Each `end` with the latest open `begin` of its label.
pub fn ranges(markers: &[Marker]) -> Vec<(&Marker, &Marker)> {
    let (mut open, mut ranges) = (BTreeMap::<&str, Vec<&Marker>>::new(), Vec::new());
    for marker in markers {
        match &*marker.kind {
            "begin" => open.entry(&marker.label).or_default().push(marker),
            "end" => ranges.extend(
                open.get_mut(&*marker.label)
                    .and_then(Vec::pop)
                    .map(|it| (it, marker)),
            ),
            _ => {}
        }
    }
    ranges
}

/// All markers of one label.
#[derive(Default, Serialize)]
pub struct Label<'a> {
    pub label: &'a str,
    pub first_frame: Option<u64>,
    pub points: usize,
    pub ranges: usize,
    /// A `begin` with no `end`, or the reverse.
    pub unpaired: usize,
    pub total_ms: Option<f64>,
    /// Over the measured frames that the ranges touch.
    pub mean_frame_ms: Option<f64>,
}

/// In the order of their first use.
pub fn labels<'a>(markers: &'a [Marker], frames: &[Frame]) -> Vec<Label<'a>> {
    let (mut places, mut labels) = (BTreeMap::new(), Vec::new());
    for Marker {
        label, frame, kind, ..
    } in markers
    {
        let place = *places.entry(label).or_insert(labels.len());
        if place == labels.len() {
            labels.push((
                Label {
                    label,
                    first_frame: *frame,
                    ..Label::default()
                },
                0.0,
                0,
            ));
        }
        let sums = &mut labels[place].0;
        *if kind == "begin" || kind == "end" {
            &mut sums.unpaired
        } else {
            &mut sums.points
        } += 1;
    }
    let sums_before = frames.iter().scan(0.0, |sum, it| {
        *sum += it.ms;
        Some(*sum)
    });
    let sums_before = Vec::from_iter([0.0].into_iter().chain(sums_before));
    for (begin, end) in ranges(markers) {
        let (sums, ms, count) = &mut labels[places[&begin.label]];
        (sums.ranges, sums.unpaired) = (sums.ranges + 1, sums.unpaired - 2);
        *sums.total_ms.get_or_insert(0.0) += end.time_ns.saturating_sub(begin.time_ns) as f64 / 1e6;
        // A marker with no frame is of the start-up if it begins a range, and else of either end.
        let is_early = end.frame.is_none()
            && frames
                .first()
                .is_none_or(|it| (end.time_ns as f64) < it.start_us * 1e3);
        let first = frames.partition_point(|it| Some(it.frame) < begin.frame);
        let last = frames
            .partition_point(|it| !is_early && it.frame <= end.frame.unwrap_or(u64::MAX))
            .max(first);
        *ms += sums_before[last] - sums_before[first];
        *count += last - first;
        sums.mean_frame_ms = (*count > 0).then(|| *ms / *count as f64);
    }
    labels.into_iter().map(|it| it.0).collect()
}
