//! What a report says in words: its headlines, what it lacks, and what to try. Names are in backticks.

use crate::hotspots::{Culprit, Hotspot, Spot};
use crate::markdown::{bytes, code, number, percent, prose};
use crate::report::Report;

/// A cost below this share of the frame is not worth a suggestion.
const NOTABLE: f64 = 0.1;
/// Nor are fewer allocations in a frame than this.
const STEADY: f64 = 0.5;

fn at(name: &str, spot: Option<&Spot>) -> String {
    spot.map_or(code(name), |it| {
        format!("{} at {}", code(name), code(it.place()))
    })
}

impl<'a> Report<'a> {
    /// The chains of the scripts or of the engine, by self time.
    pub fn slowest(&self, scripted: bool) -> impl Iterator<Item = &Hotspot<'a>> {
        self.hotspots
            .iter()
            .filter(move |it| it.scripted == scripted && it.totals.self_ns.0 > 0)
    }

    /// The same by allocations.
    pub fn allocating(&self, scripted: bool) -> Vec<&Hotspot<'a>> {
        let mut all = Vec::from_iter(
            self.hotspots
                .iter()
                .filter(|it| it.scripted == scripted && it.alloc_rank.is_some()),
        );
        all.sort_by_key(|it| it.alloc_rank);
        all
    }

    /// A chain's part of all the work in a frame, on all threads.
    pub fn share(&self, ms_per_frame: f64) -> f64 {
        let whole = self.hotspots.iter().find(|it| it.name.chain == "frame");
        ms_per_frame / whole.map_or(f64::INFINITY, |it| it.inclusive_ms_per_frame.max(1e-9))
    }
}

fn slow(report: &Report<'_>, it: &Hotspot<'_>) -> String {
    let (ms, share) = (
        number(it.self_ms_per_frame),
        percent(report.share(it.self_ms_per_frame)),
    );
    format!(
        "{} takes {ms} ms a frame, {share} of the work",
        at(&it.name.name, it.hottest_line.as_ref())
    )
}

fn allocates(it: &Hotspot<'_>) -> String {
    let (count, size) = (
        number(it.allocations_per_frame),
        bytes(it.allocated_bytes_per_frame),
    );
    let times = if it.allocations_per_frame == 1.0 {
        "once".to_owned()
    } else {
        format!("{count} times")
    };
    format!(
        "{} allocates {times} a frame, {size}",
        at(&it.name.name, it.allocating_line.as_ref())
    )
}

fn hitches(it: &Culprit<'_>) -> String {
    let when = match (it.period, &it.frames[..]) {
        (Some(period), _) => format!("every {period} frames"),
        (None, [frame]) => format!("in frame {frame}"),
        (None, frames) => format!("in {} frames", frames.len()),
    };
    format!(
        "{} adds up to {} ms {when}",
        at(&it.name.name, it.hitch_line.as_ref()),
        number(it.worst_excess_ms)
    )
}

pub fn headlines(report: &Report<'_>) -> Vec<(&'static str, String)> {
    let frames = &report.frames;
    let times = frames.frame_ms.map(|it| {
        let [median, p99, max] = [it.median, it.p99, it.max].map(number);
        format!(
            "{} frames: median {median} ms, 99th percentile {p99} ms, worst {max} ms",
            frames.measured
        )
    });
    let lines = [
        ("Measured", times),
        (
            "Slowest",
            report
                .hotspots
                .iter()
                .find(|it| it.in_frame)
                .map(|it| slow(report, it)),
        ),
        (
            "Allocates",
            report
                .allocating(true)
                .first()
                .filter(|it| it.allocations_per_frame >= STEADY)
                .map(|it| allocates(it)),
        ),
        ("Hitches", report.hitches.first().map(hitches)),
    ];
    lines
        .into_iter()
        .filter_map(|(topic, line)| Some((topic, line?)))
        .collect()
}

pub fn gaps(report: &Report<'_>) -> Vec<String> {
    let (coverage, measured, settings) = (
        &report.coverage,
        report.frames.measured,
        &report.run.settings,
    );
    let status = coverage.status;
    let lost = |count: Option<u64>, what: &str| {
        count
            .filter(|&it| it > 0)
            .map(|count| format!("{count} {what}"))
    };
    let untraced = format!(
        "calls and allocations are known for {} of the {measured} measured frames",
        coverage.traced_frames
    );
    let capped = format!(
        "rows of calls were dropped at the trace's cap of {} bytes, which PERRO_BENCH_MAX_TRACE_BYTES raises",
        settings.max_trace_bytes
    );
    let short = settings
        .frames
        .filter(|&it| it > measured as u64 && !report.partial);
    let disturbed = report
        .frames
        .preempted_ms
        .zip(report.frames.frame_ms)
        .map(|(lost, all)| lost.mean / all.mean);
    let all = [
        report
            .partial_reason
            .map(|it| format!("the run is partial: {}", prose(it))),
        short.map(|wanted| {
            format!("the game quit after {measured} of the {wanted} frames to measure")
        }),
        (coverage.traced_frames < measured).then_some(untraced),
        lost(status.dropped_events, &capped),
        lost(status.dropped_markers, "markers were dropped"),
        lost(
            status.dropped_slices,
            "slices are missing from the timeline",
        ),
        lost(
            status.dropped_scopes,
            "calls were beyond the limits of depth or number, and are charged to their callers",
        ),
        lost(
            coverage.lost_stacks,
            "allocations have no native stack, because the table was full",
        ),
        disturbed.filter(|&it| it > 0.05).map(|it| {
            format!(
                "other threads or programs had the main thread's core for {} of the frames' time",
                percent(it)
            )
        }),
    ];
    all.into_iter().flatten().collect()
}

pub fn suggestions(report: &Report<'_>) -> Vec<String> {
    let is_notable = |ms: f64| report.share(ms) >= NOTABLE;
    let mut all = Vec::new();
    for it in report
        .slowest(true)
        .take(3)
        .filter(|it| is_notable(it.self_ms_per_frame))
    {
        let advice = match it.name.category.starts_with("api") {
            true => "Call it less often, or keep its result.",
            false => "Do less there, or do it in fewer frames.",
        };
        all.push(format!("{}. {advice}", slow(report, it)));
    }
    let steady = report
        .allocating(true)
        .into_iter()
        .take(3)
        .filter(|it| it.allocations_per_frame >= STEADY);
    all.extend(steady.map(|it| {
        format!(
            "{}. Keep the buffer in the state and reuse it, or borrow the data.",
            allocates(it)
        )
    }));
    let spikes = report
        .hitches
        .iter()
        .take(3)
        .filter(|it| it.hitch_line.is_some() && it.frames.len() > 1);
    all.extend(spikes.map(|it| {
        format!(
            "{}. Spread that work over frames, or move it to `jobs::spawn`.",
            hitches(it)
        )
    }));
    for lane in report
        .lanes
        .iter()
        .filter(|it| it.calls_per_frame > Some(100.0) && it.ms_per_frame.is_some_and(is_notable))
    {
        all.extend(lane.reason.as_ref().map(|it| {
            let (hook, place) = (
                code(format!("{}:{}", lane.source, lane.hook)),
                code(format!("{}:{}", it.source, it.line)),
            );
            format!(
                "{hook} runs on one thread, because {place} {}. Change that, or try `#[parallel]`.",
                prose(&it.message)
            )
        }));
    }
    for origin in report
        .retained
        .into_iter()
        .flatten()
        .filter(|it| it.scripted)
        .take(3)
    {
        let growth = origin
            .growth()
            .filter(|&it| it >= 4096.0 && it >= report.frames.measured as f64);
        all.extend(growth.zip(origin.place()).map(|(growth, place)| {
            format!("Memory from {} grew by {} over the measured frames. Check that something frees it.", code(place), bytes(growth))
        }));
    }
    let waits = report
        .frames
        .gpu_ms
        .zip(report.frames.simulate_ms)
        .filter(|(gpu, cpu)| gpu.median > 2.0 * cpu.median);
    all.extend(waits.map(|(gpu, cpu)| {
        format!("The GPU takes {} ms a frame and the simulation {} ms, so faster scripts will not raise the frame rate.", number(gpu.median), number(cpu.median))
    }));
    all
}
