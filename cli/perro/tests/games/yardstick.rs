//! The benchmark project computes the right values, however it is run.

use crate::{
    process::{Run, Vars},
    project::{Game, Mode},
};

pub static YARDSTICK: Game = Game::new("perf-scenes/yardstick");

/// Each case with its `tally` and `mean_height` at full size, and a count that is quick to run.
const CPU_CASES: [(&str, f64, f64, &str); 10] = [
    ("movers", 0.0, 25.4057, "5000"),
    ("steer", 0.0, 16.5414, "1000"),
    ("chase", 0.0, 13.9926, "2000"),
    ("calls", 3_658_500_000.0, 19.9970, "1000"),
    ("signals", 36_585.0, 19.8671, "1000"),
    ("query", 7_170_714.0, 19.9970, "2000"),
    ("tree", 914_832_286.0, 19.9970, "3000"),
    ("spawn", 5_400.0, 0.0, "2"),
    ("idle", 0.0, 19.9970, "1000"),
    ("pile", 0.0, 4.9591, "450"),
];

fn run(mode: Mode, case: &str, vars: Vars) -> Run {
    let common = [("YARDSTICK", case), ("PERRO_CLOCK", "fixed")];
    let run = YARDSTICK.run(mode, &[&common, vars].concat());
    run.is_clean();
    run
}

fn assert_check_values(case: &str, tally: f64, height: f64) {
    let run = run(Mode::Shipped, case, &[]);
    let slack = if case == "pile" { 0.1 } else { 0.002 };
    let off = |name, wanted: f64| (run.value::<f64>(name) - wanted).abs();
    assert!(off("tally", tally) <= tally * 1e-6, "not {tally}: {run}");
    assert!(off("mean_height", height) <= slack, "not {height}: {run}");
}

#[test]
fn the_shipped_game_prints_the_check_values_of_every_cpu_case() {
    for (case, tally, height, _) in CPU_CASES {
        assert_check_values(case, tally, height);
    }
}

#[test]
fn the_drawn_cases_run_headless() {
    assert_check_values("sprites", 0.0, 250.4286);
    assert_check_values("cubes", 0.0, 25.4057);
    assert_check_values("still", 0.0, 19.9970);
}

#[test]
fn values_are_the_same_on_one_core_without_lanes_and_in_dev() {
    let values = |run: &Run| ["n", "tally", "mean_height"].map(|name| run.value::<String>(name));
    for (case, _, _, count) in CPU_CASES {
        let size = ("YARDSTICK_N", count);
        let usual = values(&run(Mode::Shipped, case, &[size]));
        assert_eq!(usual[0], count);
        for other in [
            run(Mode::Shipped, case, &[size, ("PERRO_SIM", "cores=1")]),
            run(Mode::Shipped, case, &[size, ("PERRO_LANES", "off")]),
            run(Mode::Dev, case, &[size]),
        ] {
            assert_eq!(values(&other), usual, "{other}");
        }
    }
}
