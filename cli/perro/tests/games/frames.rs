//! A game from start to end: its start scene, its clock, the order within a frame, and its exit.

use crate::{
    process::{PLAYING, Running, command},
    project::{MODES, PLAYGROUND},
};
use rustix::process::Signal;

#[test]
fn a_frame_runs_fixed_update_then_timers_then_all_init_then_update() {
    let order = [
        &["on_init"][..],
        &["on_fixed_update", "timer", "on_all_init", "on_update"],
        &["on_fixed_update", "on_update"],
        &["on_fixed_update", "timer", "on_update"],
        &["on_removal"],
    ];
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "order", 3, &[]);
        run.is_clean().prints(&order.concat());
    }
}

#[test]
fn every_frame_of_the_fixed_clock_lasts_one_step() {
    for mode in MODES {
        PLAYGROUND.play(mode, "clock", 3, &[]).is_clean().prints(&[
            "delta=0.02 step=0.02 elapsed=0.02 fps=50",
            "delta=0.02 step=0.02 elapsed=0.04 fps=50",
            "delta=0.02 step=0.02 elapsed=0.06 fps=50",
        ]);
    }
}

#[test]
fn the_main_scene_starts_and_the_game_exits_after_the_given_frames() {
    let vars = [("PERRO_EXIT_AFTER_FRAMES", "7"), ("PERRO_CLOCK", "fixed")];
    for mode in MODES {
        let run = PLAYGROUND.run(mode, &vars);
        assert_eq!(run.is_clean().value::<u32>("frames"), 7);
    }
}

#[test]
fn the_scene_flag_outranks_the_boot_scene_variable() {
    let vars = [
        ("PERRO_BOOT_SCENE", "res://clock.scn"),
        ("PERRO_EXIT_AFTER_FRAMES", "1"),
    ];
    let flags = ["--scene", "res://family.scn"];
    let run = PLAYGROUND.project().dev(&flags, &vars);
    run.is_clean().prints(&["x=11"]);
}

#[test]
fn a_boot_scene_that_does_not_exist_is_an_error_that_suggests_the_real_name() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "Clock", 1, &[]);
        run.fails().prints(&[]);
        run.says("res://Clock.scn").says("res://clock.scn");
    }
}

#[test]
fn ctrl_c_and_sigterm_run_on_removal_and_exit() {
    // Frames enough to outlast the wait, so that only the signal can end the game in time.
    let vars = [("PERRO_EXIT_AFTER_FRAMES", "10000")];
    for mode in MODES {
        for signal in [Signal::INT, Signal::TERM] {
            let mut game = PLAYGROUND.start(mode, &vars);
            let so_far = game.wait_until(PLAYING, |run| run.stdout.ends_with('\n'));
            so_far.prints(&["ready"]);
            game.signal(signal);
            let run = game.finish(PLAYING);
            assert_eq!(run.is_clean().stdout.matches("removed").count(), 1, "{run}");
        }
    }
}

#[test]
fn a_hang_up_runs_on_removal_and_exits_unless_it_is_ignored() {
    for (how, frames) in [("default", "10000"), ("ignore", "21")] {
        let mut game = Running::start(
            command("env")
                .arg(format!("--{how}-signal=HUP"))
                .arg(PLAYGROUND.project().output())
                .env("PERRO_EXIT_AFTER_FRAMES", frames),
        );
        game.wait_until(PLAYING, |run| run.stdout.contains("ready"));
        game.signal(Signal::HUP);
        let run = game.finish(PLAYING);
        let played = run.is_clean().value::<u32>("frames");
        assert!(how == "default" || played == 21, "{run}");
    }
}

#[test]
fn an_idle_game_on_the_real_clock_sleeps_between_frames() {
    for mode in MODES {
        let run = PLAYGROUND.run(mode, &[("PERRO_EXIT_AFTER_FRAMES", "11")]);
        // The project allows 20 frames a second. A frame that a busy machine delays needs no sleep.
        assert!(run.is_clean().value::<f32>("elapsed") >= 0.499, "{run}");
        assert!(run.value::<u32>("sleeps") >= 3, "{run}");
    }
}

#[test]
fn a_crate_falls_onto_a_floor_and_rests() {
    let [shipped, dev] = MODES.map(|mode| PLAYGROUND.play(mode, "fall", 200, &[]));
    assert_eq!(shipped.is_clean().stdout, dev.is_clean().stdout);
    let heights = shipped.stdout.lines().map(|line| line.parse().unwrap());
    let heights: Vec<f32> = heights.collect();
    let after_half_a_second = 3.0 - 9.81 * 0.5 * 0.5 / 2.0;
    assert!((heights[24] - after_half_a_second).abs() < 0.1, "{shipped}");
    let rests = |height: &f32| (height - 0.5).abs() < 0.01;
    assert!(heights[150..200].iter().all(rests), "{shipped}");
}

#[test]
fn a_script_reads_the_command_line_and_chooses_the_exit_code() {
    let (project, args) = (PLAYGROUND.project(), ["--listen", "a b", "--"]);
    let vars = [("PERRO_BOOT_SCENE", "res://exit.scn")];
    let shipped = Running::start(command(project.output()).args(args).envs(vars));
    for run in [
        shipped.finish(PLAYING),
        project.dev(&[&["--"], &args[..]].concat(), &vars),
    ] {
        run.prints(&[r#"["--listen", "a b", "--"] headless=true"#]);
        assert_eq!(run.status.and_then(|it| it.code()), Some(3));
    }
}
