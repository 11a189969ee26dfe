//! `summary.md`.

use crate::calls::Name;
use crate::findings;
use crate::hotspots::{Hotspot, Spot};
use crate::markdown::{UNKNOWN, bytes, chain, code, known, list, number, percent, prose, table};
use crate::report::Report;

/// The most rows of a ranked list.
const ROWS: usize = 15;

pub fn text(report: &Report<'_>) -> String {
    let partial = if report.partial { " (partial)" } else { "" };
    let out = &mut format!("# Profile of {}{partial}\n\n", code(&report.run.project));
    conditions(out, report);
    frames(out, report);
    let none = if report.coverage.traced_frames == 0 {
        "Unknown: no measured frame is traced."
    } else {
        "None."
    };
    scripts(out, report, none);
    hitches(out, report, none);
    *out += "## Suggestions\n\n";
    list(out, &report.findings);
    *out += if report.findings.is_empty() {
        "None.\n\n"
    } else {
        ""
    };
    threads(out, report, none);
    lanes(out, report);
    engine(out, report, none);
    memory(out, report);
    markers(out, report);
    out.trim_end().to_owned() + "\n"
}

fn conditions(out: &mut String, report: &Report<'_>) {
    let (settings, machine) = (&report.run.settings, &report.run.machine);
    let sim = settings.sim.as_ref().map(|it| {
        format!(
            " Under {}: {}.",
            code(format!("--sim {it}")),
            code(&settings.sim_effect)
        )
    });
    let gpu = report
        .coverage
        .status
        .gpu
        .as_ref()
        .map(|it| format!(", and {}", code(it)));
    *out += &format!(
        "{}, {}, on the {} clock, built with the {} profile{}. {} cores of {}{}.{}\n\n",
        code(&settings.scene),
        settings.display(),
        prose(&settings.clock),
        prose(&settings.profile),
        if settings.deep { " and `--deep`" } else { "" },
        machine.cores,
        known(machine.cpu.as_ref(), code),
        gpu.unwrap_or_default(),
        sim.unwrap_or_default(),
    );
    list(
        out,
        &Vec::from_iter(
            findings::gaps(report)
                .iter()
                .map(|it| format!("**Warning:** {it}.")),
        ),
    );
}

fn frames(out: &mut String, report: &Report<'_>) {
    let (frames, settings) = (&report.frames, &report.run.settings);
    *out += &format!(
        "## Frames\n\n{} measured, after {} of warm-up. {} took longer than {} ms, and {} are hitches.\n\n",
        frames.measured,
        settings.warmup_frames,
        frames.over_target,
        number(frames.target_ms),
        frames.hitches,
    );
    let drawn = [
        ("Extract", frames.extract_ms),
        ("Wait for drawing", frames.wait_ms),
        ("Record", frames.record_ms),
        ("GPU", frames.gpu_ms),
    ];
    let phases = [("Frame", frames.frame_ms), ("Simulate", frames.simulate_ms)]
        .into_iter()
        .chain(drawn.into_iter().filter(|_| !settings.headless));
    let phases = phases
        .chain([("Start to start", frames.interval_ms)])
        .map(|(name, it)| (name.to_owned(), it));
    let repeats = (1..)
        .zip(&report.repeats)
        .filter(|_| report.repeats.len() > 1)
        .map(|(number, it)| (format!("Frame, run {number}"), *it));
    let rows = phases.chain(repeats).map(|(name, spread)| {
        let [median, mean, p95, p99, max] = spread.map_or([UNKNOWN; 5].map(String::from), |it| {
            [it.median, it.mean, it.p95, it.p99, it.max].map(number)
        });
        [name, median, mean, p95, p99, max]
    });
    let headings = "Milliseconds | >Median | >Mean | >95th | >99th | >Worst";
    table(out, headings, rows, "");
    let (process, mut facts) = (&report.process, Vec::new());
    if let Some(budget) = &report.budget {
        let verdict = known(budget.met, |met| {
            if met { "met" } else { "**exceeded**" }.to_owned()
        });
        facts.push(format!(
            "Budget of {} ms: {verdict}, with a 99th percentile of {} ms.",
            budget.budget_ms,
            known(budget.p99_ms, number)
        ));
    }
    let [cpu, wall] = [process.cpu_seconds, process.wall_seconds]
        .map(|it| known(it, |it| format!("{} s", number(it))));
    facts.push(format!(
        "CPU time of the process: {cpu}, in a wall time of {wall}."
    ));
    if !settings.headless {
        let size = known(frames.scene_pixels, |(width, height)| {
            format!("{width}x{height}")
        });
        facts.push(format!(
            "Scene size: {size}. Draw calls a frame: {}.",
            known(frames.draw_calls, |it| number(it.mean))
        ));
    }
    list(out, &facts);
}

/// A table of calls by rank, each with its line and its figures, which `headings` name.
fn ranked<'a, const N: usize>(
    out: &mut String,
    headings: &str,
    calls: impl Iterator<Item = (&'a Name, Option<&'a Spot>, [String; N])>,
    none: &str,
) {
    let rows = (1..=ROWS).zip(calls).map(|(rank, (name, spot, figures))| {
        let call = name.place().map_or(code(&name.name), |place| {
            format!("{} ({})", code(&name.name), code(place))
        });
        let place = spot.map(|it| code(it.place())).unwrap_or_default();
        let text = spot.and_then(|it| it.code.as_ref()).map(code);
        let mut row = vec![rank.to_string(), call, place];
        row.extend(figures);
        row.extend([text.unwrap_or_default(), chain(&name.chain)]);
        row
    });
    let headings = format!("># | Call | {headings} | Code | Chain");
    table(out, &headings, rows, none);
}

/// Its self time, its share and its inclusive time.
fn times(report: &Report<'_>, it: &Hotspot<'_>) -> [String; 3] {
    let mark = if it.totals.estimated { "~" } else { "" };
    let share = match it.in_frame {
        true => percent(report.share(it.self_ms_per_frame)),
        false => "beside".to_owned(),
    };
    let own = format!("{mark}{}", number(it.self_ms_per_frame));
    [own, share, number(it.inclusive_ms_per_frame)]
}

/// Its allocations in a frame and in all, and their bytes in a frame.
fn allocations(it: &Hotspot<'_>) -> [String; 3] {
    [
        number(it.allocations_per_frame),
        it.totals.requests().to_string(),
        bytes(it.allocated_bytes_per_frame),
    ]
}

fn scripts(out: &mut String, report: &Report<'_>, none: &str) {
    *out += "## Slowest script code\n\nBy self time, summed over threads. `~` marks a time that comes from samples.\n\n";
    let calls = report.slowest(true).map(|it| {
        let [own, share, inclusive] = times(report, it);
        let figures = [own, share, inclusive, number(it.calls_per_frame)];
        (it.name, it.hottest_line.as_ref(), figures)
    });
    let headings = "Hottest line | >Self ms a frame | >Share | >Inclusive | >Calls a frame";
    ranked(out, headings, calls, none);

    *out += "## Allocations in scripts\n\nBy count, with reallocations. The counts are exact.\n\n";
    let calls = report.allocating(true).into_iter();
    let calls = calls.map(|it| (it.name, it.allocating_line.as_ref(), allocations(it)));
    let headings = "Line | >A frame | >In all | >Bytes a frame";
    ranked(out, headings, calls, none);
}

fn engine(out: &mut String, report: &Report<'_>, none: &str) {
    let row = |name: &Name, [a, b, c]: [String; 3]| [chain(&name.chain), a, b, c];
    *out += "## The engine's own time\n\n";
    let rows = report.slowest(false).take(ROWS);
    let rows = rows.map(|it| row(it.name, times(report, it)));
    let headings = "Chain | >Self ms a frame | >Share | >Inclusive";
    table(out, headings, rows, none);

    *out += "## The engine's own allocations\n\n";
    let rows = report.allocating(false).into_iter().take(ROWS);
    let rows = rows.map(|it| row(it.name, allocations(it)));
    let headings = "Chain | >A frame | >In all | >Bytes a frame";
    table(out, headings, rows, none);
}

fn hitches(out: &mut String, report: &Report<'_>, none: &str) {
    *out += "## Hitches\n\nBy the time that each call adds to the frames that stand out.\n\n";
    let calls = report.hitches.iter().map(|it| {
        let frames = Vec::from_iter(it.frames.iter().take(3).map(u64::to_string)).join(", ");
        let more = if it.frames.len() > 3 { ", …" } else { "" };
        let when = it.period.map_or(format!("{frames}{more}"), |period| {
            format!("{frames}{more} (every {period})")
        });
        let (count, worst) = (it.frames.len().to_string(), number(it.worst_excess_ms));
        (it.name, it.hitch_line.as_ref(), [count, worst, when])
    });
    let headings = "Line | >Hitches | >Most ms added | Frames";
    ranked(out, headings, calls, none);
    let rows = report.worst_frames.iter().map(|it| {
        let [ms, preempted, own] =
            [Some(it.frame_ms), it.preempted_ms, it.top_self_ms].map(|it| known(it, number));
        [
            it.frame.to_string(),
            ms,
            preempted,
            known(it.top_chain, chain),
            own,
        ]
    });
    let headings = ">Worst frames | >ms | >Preempted | Most self time | >ms";
    table(out, headings, rows, "");
}

fn threads(out: &mut String, report: &Report<'_>, none: &str) {
    *out += "## Critical path\n\nThe jobs that a frame waits for, in order. Those under 0.1% are left out.\n\n";
    let rows = report
        .critical_path
        .iter()
        .filter(|it| it.share >= 0.001)
        .map(|it| {
            let threads = it.threads.map(|it| format!("{it:.1}")).unwrap_or_default();
            [
                prose(it.name),
                number(it.ms_per_frame),
                percent(it.share),
                threads,
            ]
        });
    let headings = "Job | >ms a frame | >Share | >Threads at work";
    table(out, headings, rows, none);
    let rows = report
        .cores
        .iter()
        .map(|it| [code(it.thread), known(it.idle_share, percent)]);
    let headings = "Core | >Idle share of the frame";
    table(out, headings, rows, "");
}

fn lanes(out: &mut String, report: &Report<'_>) {
    *out += "## Lanes\n\n";
    let rows = report.lanes.iter().map(|it| {
        let reason = it.reason.as_ref().map(|it| {
            format!(
                "{} {}",
                code(format!("{}:{}", it.source, it.line)),
                prose(&it.message)
            )
        });
        let absent = if report.coverage.traced_frames == 0 {
            UNKNOWN
        } else {
            "did not run"
        };
        let [calls, ms] =
            [it.calls_per_frame, it.ms_per_frame].map(|it| it.map_or(absent.to_owned(), number));
        [
            code(it.source),
            code(it.hook),
            prose(it.lane),
            calls,
            ms,
            reason.unwrap_or_default(),
        ]
    });
    let headings =
        "Script | Hook | Lane | >Calls a frame | >ms a frame | What keeps it on one thread";
    table(out, headings, rows, "No script has an update hook.");
}

fn memory(out: &mut String, report: &Report<'_>) {
    let size = |it: Option<u64>| known(it, |it| bytes(it as f64));
    let process = &report.process;
    let [first, last, peak] = [
        process.first_rss_bytes,
        process.last_rss_bytes,
        process.peak_rss_bytes,
    ]
    .map(size);
    *out += &format!(
        "## Memory\n\nResident: {first} after the warm-up, {last} at the end, and at most {peak}.\n\n"
    );
    let rows = report.retained.into_iter().flatten().take(ROWS).map(|it| {
        let (blocks, place) = (
            known(it.retained_blocks, |it| it.to_string()),
            it.place().map(code).unwrap_or_default(),
        );
        [
            chain(&it.name.chain),
            place,
            size(it.retained_bytes),
            blocks,
            known(it.growth(), bytes),
            size(Some(it.outstanding_bytes)),
        ]
    });
    let headings = "Allocated by | Line | >Held after the last frame | >Blocks | >Growth while measured | >Held at exit";
    table(
        out,
        headings,
        rows,
        "The origins of retained memory are unknown: they are written when the game ends.",
    );
}

fn markers(out: &mut String, report: &Report<'_>) {
    *out += "## Markers\n\n";
    let rows = report.markers.iter().take(crate::report::TOP).map(|it| {
        let [total, mean] =
            [it.total_ms, it.mean_frame_ms].map(|it| it.map(number).unwrap_or_default());
        let first = it
            .first_frame
            .map_or("outside".to_owned(), |it| it.to_string());
        [
            code(it.label),
            first,
            it.points.to_string(),
            it.ranges.to_string(),
            it.unpaired.to_string(),
            total,
            mean,
        ]
    });
    let headings =
        "Label | >First frame | >Points | >Ranges | >Unpaired | >ms in ranges | >Mean frame there";
    table(out, headings, rows, "None.");
}
