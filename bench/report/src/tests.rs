//! These start from a stored run of `perf-scenes/faults`, and change its files.

use crate::{Error, Gate, Verdict, compare, report};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const TIME_GATE: Gate = Gate {
    regression_percent: Some(10.0),
    counters: false,
};
const COUNTER_GATE: Gate = Gate {
    regression_percent: None,
    counters: true,
};
const RAW: [&str; 9] = [
    "run.json",
    "symbols.json",
    "trace_status.json",
    "frames.csv",
    "samples.csv",
    "calls.jsonl",
    "timeline.jsonl",
    "markers.jsonl",
    "allocations.json",
];

struct Sample(TempDir);

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for name in RAW {
        fs::copy(from.join(name), to.join(name)).unwrap();
    }
}

impl Sample {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/version-1"),
            folder.path(),
        );
        Self(folder)
    }

    /// With 240 frames, whose milliseconds `time` gives.
    fn timed(time: impl Fn(u32) -> f64) -> Self {
        Self::on_machine(time, |_| 1.0)
    }

    /// The same, where the gauge reads `gauge`.
    fn on_machine(time: impl Fn(u32) -> f64, gauge: impl Fn(u32) -> f64) -> Self {
        let sample = Self::new();
        let rows = (0..240).map(|frame| {
            format!(
                "{frame},measured,0,{},{},1,0\n",
                time(frame) * 1e3,
                gauge(frame)
            )
        });
        let header = "frame,phase,start_us,frame_us,gauge_us,fixed_steps,simulate_us\n";
        sample.write("frames.csv", header.to_owned() + &String::from_iter(rows));
        sample
    }

    /// One run for each of `levels`.
    fn repeated(levels: &[f64]) -> Self {
        let sample = Self::timed(|_| levels[0]);
        sample.set("/settings/repeat", json!(levels.len()));
        for (number, &level) in (2..).zip(&levels[1..]) {
            copy(
                Self::timed(|_| level).path(),
                &crate::repeat_folder(sample.path(), number),
            );
        }
        sample
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old}");
        self.write(name, self.read(name).replace(old, new));
    }

    fn set(&self, pointer: &str, value: Value) {
        let mut run = self.json("run.json");
        *run.pointer_mut(pointer).unwrap() = value;
        self.write("run.json", run.to_string());
    }

    fn against(&self, baseline: &Self, gate: Gate) -> (Verdict, String) {
        compare(baseline.path(), self.path(), gate).unwrap()
    }

    /// The first row of the table under a heading of the summary.
    fn first_row(&self, heading: &str) -> String {
        let summary = self.read("summary.md");
        let mut lines = summary
            .lines()
            .skip_while(|it| *it != format!("## {heading}"));
        lines.find(|it| it.starts_with("| 1 |")).unwrap().to_owned()
    }
}

/// Within `percent` either way, with no pattern that a block would follow.
fn jitter(frame: u32, percent: f64) -> f64 {
    1.0 + (f64::from(frame.wrapping_mul(0x9E37_79B1) >> 22) / 512.0 - 1.0) * percent / 100.0
}

#[test]
fn a_run_of_version_1_opens_whole() {
    let sample = Sample::new();
    let outcome = report(sample.path()).unwrap();
    assert_eq!((outcome.failures, outcome.warnings), (vec![], vec![]));
    for (heading, place) in [
        ("Slowest script code", "director.rs:27`"),
        ("Allocations in scripts", "scoreboard.rs:12` | 1 | 6 |"),
        ("Hitches", "director.rs:27`"),
    ] {
        assert!(
            sample.first_row(heading).contains(place),
            "{}",
            sample.first_row(heading)
        );
    }
    let all = sample.json("report.json");
    assert_eq!(all["frames"]["gpu_ms"], Value::Null);
    assert_eq!(all["markers"][0]["ranges"], 1);
    let path = all["critical_path"].as_array().unwrap().iter();
    let whole: f64 = path.map(|it| it["share"].as_f64().unwrap()).sum();
    assert!((whole - 1.0).abs() < 1e-6, "{whole}");
    assert!(
        sample.json("trace.json")["traceEvents"]
            .as_array()
            .unwrap()
            .len()
            > 50
    );
}

#[test]
fn a_later_version_and_a_damaged_line_are_named() {
    let sample = Sample::new();
    sample.write(
        "calls.jsonl",
        format!("\n\n{{oops\n{}", sample.read("calls.jsonl")),
    );
    assert!(matches!(
        report(sample.path()),
        Err(Error::Damaged { line: 3, .. })
    ));
    sample.write("run.json", r#"{"version": 2}"#);
    assert!(matches!(report(sample.path()), Err(Error::Newer(_, 2))));
}

#[test]
fn a_killed_run_is_partial_and_what_it_lacks_is_unknown() {
    let sample = Sample::new();
    sample.set("/status", json!("running"));
    fs::remove_file(sample.path().join("allocations.json")).unwrap();
    let calls = sample.read("calls.jsonl");
    sample.write(
        "calls.jsonl",
        &calls[..calls.rfind("\"frame\":102").unwrap() + 30],
    );
    let outcome = report(sample.path()).unwrap();
    assert!(outcome.failures[0].contains("partial"));
    let all = sample.json("report.json");
    assert_eq!(
        [
            &all["partial"],
            &all["retained"],
            &all["coverage"]["traced_frames"]
        ],
        [&json!(true), &Value::Null, &json!(5)]
    );
    let costs = sample.read("frame_costs.jsonl");
    let last: Value = serde_json::from_str(costs.lines().last().unwrap()).unwrap();
    assert_eq!(
        [&last["allocations"], &last["alloc_count"]],
        [&json!("unknown"), &Value::Null]
    );
    assert_eq!(
        sample.against(&Sample::new(), TIME_GATE).0,
        Verdict::Incomparable
    );
}

#[test]
fn names_stay_text_in_every_report() {
    let (sample, evil) = (Sample::new(), r"</script><!--]]>&`|\u0000\n");
    for (file, name) in [
        ("calls.jsonl", "director.rs"),
        ("markers.jsonl", "planning"),
        ("run.json", "Faults"),
    ] {
        sample.replace(file, name, evil);
    }
    sample.against(&sample, TIME_GATE);
    let page = sample.read("report.html");
    assert_eq!(
        (page.matches("</script>").count(), page.contains("<!--")),
        (2, false)
    );
    for name in ["flamegraph.svg", "junit.xml", "comparison.junit.xml"] {
        let text = sample.read(name);
        assert!(
            text.contains("&lt;/script&gt;") && !text.contains('\0'),
            "{name}"
        );
        let mut reader = quick_xml::Reader::from_str(&text);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    }
    assert!(
        sample
            .first_row("Slowest script code")
            .contains(r"`` res://scripts/</script><!--]]>&`\|  :27 ``")
    );
}

#[test]
fn the_budget_is_held_against_the_99th_percentile() {
    for (slow_frames, fails) in [(2, false), (3, true)] {
        let sample = Sample::timed(|frame| if frame < slow_frames { 9.0 } else { 1.0 });
        sample.set("/settings/budget_ms", json!(2.0));
        assert_eq!(
            report(sample.path()).unwrap().failures.len(),
            usize::from(fails)
        );
        assert_eq!(sample.read("junit.xml").contains("<failure"), fails);
    }
}

#[test]
fn the_gate_fails_only_beyond_both_the_share_and_the_noise() {
    let baseline = Sample::timed(|frame| 10.0 * jitter(frame, 3.0));
    let fails = |time: &dyn Fn(u32) -> f64| {
        Sample::timed(time).against(&baseline, TIME_GATE).0 == Verdict::Failed
    };
    assert!(fails(&|frame| 11.5 * jitter(frame + 999, 3.0)));
    assert!(!fails(&|frame| 10.8 * jitter(frame + 999, 3.0)));
    assert!(!fails(&|_| 5.0));
    assert!(
        !fails(&|frame| [8.0, 15.0][frame as usize / 30 % 2]),
        "a run that swings is noise"
    );
    assert!(
        !fails(&|frame| if frame == 7 { 900.0 } else { 10.0 }),
        "so is one stall"
    );
    assert!(
        fails(&|frame| if frame % 10 == 0 { 40.0 } else { 10.0 }),
        "but not a hitch that keeps coming"
    );
    assert!(
        fails(&|frame| if frame >= 180 { 20.0 } else { 10.0 }),
        "nor one slow phase"
    );
}

#[test]
fn a_candidate_that_quit_early_cannot_be_compared() {
    let (whole, short) = (Sample::timed(|_| 10.0), Sample::timed(|_| 10.0));
    let rows = short.read("frames.csv");
    short.write("frames.csv", &rows[..rows.find("100,measured").unwrap()]);
    short.set("/settings/frames", json!(240));
    assert!(short.against(&whole, TIME_GATE).1.contains("quit before"));
}

#[test]
fn a_scene_that_grows_as_it_plays_is_not_noise() {
    let [old, new] = [1.0, 1.15].map(|pace| Sample::timed(|frame| f64::from(frame + 1) * pace));
    assert_eq!(new.against(&old, TIME_GATE).0, Verdict::Failed);
}

#[test]
fn a_machine_that_slows_down_neither_fails_the_gate_nor_hides_a_regression() {
    // The game takes `ms` and follows the gauge so far, which is 40% up from frame `from` on.
    let run = |ms: f64, follows: f64, from: u32| {
        let gauge = move |frame| if frame >= from { 1.4 } else { 1.0 };
        Sample::on_machine(
            move |frame| ms * libm::pow(gauge(frame), follows) * jitter(frame + from, 3.0),
            gauge,
        )
    };
    let fails = |old: Sample, new: Sample| new.against(&old, TIME_GATE).0 == Verdict::Failed;
    assert!(!fails(run(10.0, 1.0, 240), run(10.0, 1.0, 0)));
    assert!(fails(run(10.0, 1.0, 0), run(14.0, 1.0, 240)));
    assert!(
        !fails(run(10.0, 1.3, 240), run(10.0, 1.3, 0)),
        "it need not follow exactly"
    );
    assert!(!fails(run(10.0, 0.7, 45), run(10.0, 0.7, 240)));
}

#[test]
fn all_repeats_count() {
    let verdict = |old: &[f64], new: &[f64]| {
        Sample::repeated(new)
            .against(&Sample::repeated(old), TIME_GATE)
            .0
    };
    assert_eq!(
        verdict(&[10.0, 10.1, 9.9], &[15.0, 10.0, 10.2]),
        Verdict::Passed
    );
    assert_eq!(
        verdict(&[10.0, 10.1, 14.0], &[10.0, 13.0, 13.1]),
        Verdict::Failed
    );
    assert_eq!(
        verdict(&[10.0, 8.0, 12.0], &[11.5, 9.0, 14.0]),
        Verdict::Passed
    );
    let hitching = || Sample::timed(|frame| if frame == 100 { 900.0 } else { 10.0 });
    let thrice = hitching();
    thrice.set("/settings/repeat", json!(3));
    for number in [2, 3] {
        copy(
            hitching().path(),
            &crate::repeat_folder(thrice.path(), number),
        );
    }
    assert_eq!(
        thrice.against(&Sample::repeated(&[10.0; 3]), TIME_GATE).0,
        Verdict::Failed,
        "a stall in every run is the game's"
    );
    let short = Sample::timed(|_| 10.0);
    short.set("/settings/repeat", json!(3));
    assert!(
        short
            .against(&short, TIME_GATE)
            .1
            .contains("1 of its 3 runs")
    );
}

#[test]
fn runs_of_another_scene_sim_or_machine_cannot_be_compared() {
    for pointer in [
        "/settings/scene",
        "/settings/sim_effect",
        "/machine/cpu",
        "/settings/clock",
    ] {
        let other = Sample::new();
        other.set(pointer, json!("another"));
        let (verdict, text) = other.against(&Sample::new(), TIME_GATE);
        assert!(
            verdict == Verdict::Incomparable && text.contains("another`"),
            "{text}"
        );
    }
}

#[test]
fn one_more_allocation_fails_only_the_gate_on_counters_which_names_its_chain() {
    let (baseline, candidate) = (Sample::new(), Sample::new());
    assert_eq!(
        candidate.against(&baseline, COUNTER_GATE).0,
        Verdict::Passed
    );
    candidate.replace(
        "calls.jsonl",
        "\"self_alloc_count\":1,\"self_alloc_bytes\":10,",
        "\"self_alloc_count\":2,\"self_alloc_bytes\":10,",
    );
    assert_eq!(candidate.against(&baseline, TIME_GATE).0, Verdict::Passed);
    let (verdict, text) = candidate.against(&baseline, COUNTER_GATE);
    assert!(
        verdict == Verdict::Failed
            && text
                .contains("digits_of` | `res://scripts/scoreboard.rs:10` | allocations | 6 | 12 |"),
        "{text}"
    );
    assert_eq!(
        baseline.against(&candidate, COUNTER_GATE).0,
        Verdict::Passed
    );
    assert_eq!(
        Sample::timed(|_| 1.0).against(&baseline, COUNTER_GATE).0,
        Verdict::Incomparable
    );
}

#[test]
fn the_critical_path_skips_what_ran_beside_a_longer_job() {
    use crate::timeline::{Slice, critical_path};
    let jobs = [(1, 0, 10), (2, 10, 5), (3, 11, 30), (3, 12, 20), (4, 42, 3)];
    let path = critical_path(
        jobs.map(|(job, start, length)| Slice(0, job, start, length))
            .into(),
    );
    assert_eq!(
        Vec::from_iter(path.iter().map(|it| (it.1, it.3))),
        [(1, 10), (3, 30), (4, 3)]
    );
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_damage_makes_a_report_panic(
        name in proptest::sample::select(&RAW[..]),
        place in any::<proptest::sample::Index>(),
        text in proptest::sample::select(vec!["", "0", "18446744073709551615", "-1", "1e308", "null", "\n"]),
        is_cut: bool,
    ) {
        let sample = Sample::new();
        let old = sample.read(name);
        let start = old.ceil_char_boundary(place.index(old.len()));
        let start = start + old[start..].find(char::is_numeric).unwrap_or(0);
        let rest = old[start..].trim_start_matches(char::is_numeric);
        sample.write(name, [&old[..start], text, if is_cut { "" } else { rest }].concat());
        if let Err(error) = compare(sample.path(), sample.path(), TIME_GATE) {
            prop_assert!(error.to_string().contains(name), "{error}");
        }
    }
}
