//! `perro bench` on the planted faults, and the lighter meters of `perro dev`.
//! What is ranked here differs by a factor of ten or more; no test holds a time to a limit.

use crate::{
    process::{COMPILING, PLAYING, Run, Running, Vars, perro},
    project::{Greeter, Mode, PLAYGROUND, Project, line_of, vacant},
};
use rustix::process::Signal;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

static FAULTS: LazyLock<Project> = LazyLock::new(|| Project::copy("perf-scenes/faults", false));

const ARTIFACTS: &str = "summary.md report.json hotspots.jsonl frame_costs.jsonl frames.csv calls.jsonl allocations.json
    symbols.json flamegraph.svg samples.csv markers.jsonl run.json trace_status.json report.html trace.json junit.xml";

fn start(project: &Project, name: &str, flags: &str, vars: Vars) -> (Running, PathBuf) {
    let folder = vacant(name);
    let words = ["bench", "--output", folder.to_str().unwrap()];
    let words = Vec::from_iter(words.into_iter().chain(flags.split(' ')));
    (project.start(&words, vars), folder)
}

fn bench(name: &str, flags: &str, vars: Vars) -> (Run, PathBuf) {
    let (running, folder) = start(&FAULTS, name, flags, vars);
    (running.finish(COMPILING), folder)
}

fn on_runs(action: &str, runs: &[&Path], flags: &[&str]) -> Run {
    Running::start(perro(&["bench", action]).args(runs).args(flags)).finish(PLAYING)
}

fn json(folder: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.join(name)).unwrap()).unwrap()
}

fn hotspot(folder: &Path, chain_end: &str) -> Option<Value> {
    let text = fs::read_to_string(folder.join("hotspots.jsonl")).unwrap();
    let mut all = text
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.find(|it| it["chain"].as_str().unwrap().ends_with(chain_end))
}

/// The place of the line after a script's `// Fault`.
fn fault(script: &str) -> String {
    let line = line_of(&FAULTS.read(&format!("res/scripts/{script}")), "// Fault") + 1;
    format!("`res://scripts/{script}:{line}`")
}

#[test]
fn each_planted_fault_is_first_in_its_list_with_its_line() {
    let (run, folder) = bench(
        "faults-run",
        "--headless --sim cores=1 --frames 300 --warmup-frames 20",
        &[],
    );
    run.succeeds();
    for name in ARTIFACTS.split_whitespace() {
        assert!(folder.join(name).metadata().unwrap().len() > 0, "{name}");
    }
    let summary = fs::read_to_string(folder.join("summary.md")).unwrap();
    for (heading, wanted) in [
        ("## Slowest script code", fault("radar.rs")),
        (
            "## Allocations in scripts",
            fault("scoreboard.rs") + " | 1 | 300 | 10 B |",
        ),
        ("## Hitches", fault("director.rs")),
    ] {
        let mut lines = summary.lines().skip_while(|line| *line != heading);
        let first = lines.find(|line| line.starts_with("| 1 |")).unwrap();
        assert!(
            first.contains(&wanted),
            "{wanted} under {heading}: {summary}"
        );
    }
    let batch = hotspot(&folder, "frame;on_update;wanderer.rs:on_update").unwrap();
    assert_eq!(
        (batch["count"].as_u64(), batch["lane"].as_str()),
        (Some(300 * 5_000), Some("own"))
    );
    assert_eq!(
        hotspot(&folder, "set_local_rot_2d!").unwrap()["category"],
        "api.node"
    );
    assert_eq!(
        hotspot(&folder, "wanderer.rs:on_update;with_node_mut!"),
        None
    );
    assert!(
        summary.contains("| `planning` | 99 | 0 | 3 | 0 |"),
        "{summary}"
    );
    assert_eq!(
        fs::read_to_string(folder.join("report.html"))
            .unwrap()
            .matches("</script>")
            .count(),
        2
    );

    fs::remove_file(folder.join("summary.md")).unwrap();
    on_runs("report", &[&folder], &[]).succeeds();
    assert_eq!(
        fs::read_to_string(folder.join("summary.md")).unwrap(),
        summary
    );
}

#[test]
fn the_gate_has_an_exit_code_for_each_outcome() {
    let short = "--headless --warmup-frames 0 --frames 8";
    let (run, first) = bench("gate-a", &format!("{short} --sim cores=1 --repeat 2"), &[]);
    run.succeeds().says("PERF SIM ON");
    assert_eq!(
        json(&first.join("repeat-2"), "run.json")["settings"]["sim"],
        "cores=1"
    );
    let (run, second) = bench(
        "gate-b",
        &format!("{short} --budget-ms 0.000001"),
        &[("PERRO_SIM", "cores=1")],
    );
    run.fails().says("above the budget");
    on_runs("compare", &[&first, &second], &["--fail-on-counters"]).succeeds();

    let calls = fs::read_to_string(second.join("calls.jsonl")).unwrap();
    fs::write(
        second.join("calls.jsonl"),
        calls.replace("\"count\":5000,", "\"count\":5001,"),
    )
    .unwrap();
    let run = on_runs("compare", &[&first, &second], &["--fail-on-counters"]);
    assert!(
        run.fails().stdout.contains("wanderer.rs:on_update"),
        "{run}"
    );
    assert_eq!(json(&second, "comparison.json")["verdict"], "failed");

    let (_, other) = bench("gate-c", &format!("{short} --sim potato"), &[]);
    for candidate in [&other, &other.join("absent")] {
        let run = on_runs(
            "compare",
            &[&first, candidate],
            &["--fail-on-regression", "10"],
        );
        assert_eq!(run.status.unwrap().code(), Some(2), "{run}");
    }
}

#[test]
fn the_trace_stops_at_its_cap_and_frames_go_on() {
    let cap = [("PERRO_BENCH_MAX_TRACE_BYTES", "40000")];
    let (run, folder) = bench("capped", "--headless --warmup-frames 0 --frames 30", &cap);
    run.succeeds().says("dropped at the trace's cap");
    let (status, report) = (
        json(&folder, "trace_status.json"),
        json(&folder, "report.json"),
    );
    let [dropped, traced] = [
        &status["dropped_frames"],
        &report["coverage"]["traced_frames"],
    ]
    .map(|it| it.as_u64().unwrap());
    assert!(
        dropped > 0 && traced > 0 && dropped + traced == 30,
        "{status}"
    );
    assert!(folder.join("calls.jsonl").metadata().unwrap().len() <= 40_000);
    assert_eq!(report["frames"]["measured"], 30);
    assert_eq!(
        hotspot(&folder, "digits_of").unwrap()["allocations_per_frame"],
        1.0
    );
}

#[test]
fn a_killed_run_is_partial_and_one_that_is_asked_to_end_is_whole() {
    for is_killed in [true, false] {
        let (mut running, folder) = start(&FAULTS, "endless", "--headless --warmup-frames 1", &[]);
        let has_frames = |_: &Run| {
            fs::read_to_string(folder.join("frames.csv"))
                .is_ok_and(|it| it.matches("measured").count() > 3)
        };
        running.wait_until(COMPILING, has_frames);
        match is_killed {
            true => running.kill(),
            false => running.signal(Signal::INT),
        }
        assert_eq!(
            running.finish(PLAYING).status.unwrap().success(),
            !is_killed
        );
        let run = on_runs("report", &[&folder], &[]);
        assert_eq!(
            run.succeeds().stderr.contains("partial"),
            is_killed,
            "{run}"
        );
        assert_eq!(json(&folder, "report.json")["partial"], is_killed);
        assert!(hotspot(&folder, "nearest_cell").is_some());
    }
}

#[test]
fn a_folder_that_exists_and_a_bad_sim_are_refused_before_any_build() {
    let folder = vacant("taken");
    fs::create_dir(&folder).unwrap();
    let run = FAULTS
        .start(&["bench", "--output", folder.to_str().unwrap()], &[])
        .finish(PLAYING);
    run.fails().says("already exists").never_says("Imported");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    let (run, folder) = bench("never", "--sim potatoe", &[]);
    run.fails().says("potatoe").never_says("Imported");
    assert!(!folder.exists());
}

#[test]
fn a_deep_drawn_run_has_state_spans_native_stacks_and_the_scenes_true_size() {
    let (run, folder) = bench(
        "deep",
        "--deep --sim potato --warmup-frames 2 --frames 3",
        &[],
    );
    run.succeeds().says("offscreen at 1920x1080");
    assert_eq!(
        json(&folder, "report.json")["frames"]["scene_pixels"],
        serde_json::json!([1280, 720])
    );
    assert_eq!(
        hotspot(&folder, "wanderer.rs:on_update;with_node_mut!").unwrap()["count"],
        3 * 5_000
    );
    let stacks = json(&folder, "allocations.json")["stacks"].take();
    let is_ours = |it: &&Value| it["name"] == "digits_of";
    let frames = &stacks.as_array().unwrap().iter().find(is_ours).unwrap()["frames"];
    let mut places = frames
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("`{}:{}`", it["source"].as_str().unwrap_or(""), it["line"]));
    assert!(places.any(|it| it == fault("scoreboard.rs")), "{frames:#}");
}

#[test]
fn dev_logs_figures_and_memory() {
    let (project, frames) = (Greeter::take(), [("PERRO_EXIT_AFTER_FRAMES", "1")]);
    project
        .dev(&["--csv-profile", "my run"], &frames)
        .is_clean();
    let text = project.read(".output/profiling/my run.csv");
    assert!(
        text.starts_with("frame,delta_us,fixed_steps,simulate_us,") && text.ends_with(",,\n"),
        "{text}"
    );
    let run = project
        .start(&["mem-profile", "--headless"], &frames)
        .finish(COMPILING);
    run.is_clean().says("[perro][memory] frames=1 rss=");
    let text = project.read(".output/profiling/memory.csv");
    let rss: u64 = text
        .lines()
        .nth(1)
        .unwrap()
        .split(',')
        .nth(2)
        .unwrap()
        .parse()
        .unwrap();
    assert!(rss > 1 << 20, "{text}");
}

#[test]
fn a_normal_build_holds_no_profiler() {
    let game = fs::read(PLAYGROUND.project().output()).unwrap();
    let text = String::from_utf8_lossy(&game);
    assert!(
        text.contains("PERRO_TIMINGS")
            && !text.contains("PERRO_BENCH_PLAN")
            && !text.contains("TRACY_")
    );
    let run = PLAYGROUND.play(Mode::Shipped, "clock", 3, &[("PERRO_TIMINGS", "1")]);
    run.says("[perro][timings] sim=");
}
