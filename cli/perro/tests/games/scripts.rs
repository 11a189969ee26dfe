//! Scripts that go wrong are named, and the game lives on.

use crate::project::{MODES, Mode, PLAYGROUND, line_of};

#[test]
fn a_handler_that_emits_its_own_signal_is_stopped_at_the_stated_depth() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "echo", 2, &[]);
        run.fails().says_once("depth of 512");
        run.says("`shout_back` of res://scripts/echo.rs");
        // The hook that starts the chain is its first level.
        run.prints(&["calls=511"; 2]);
    }
}

#[test]
fn a_scene_whose_script_loads_that_scene_is_an_error_that_shows_the_chain() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "nest", 1, &[]);
        run.fails().says("the load of res://nest.scn");
        run.says("on_init of res://scripts/nest.rs");
    }
}

#[test]
fn a_panic_names_script_line_and_node_and_stops_only_that_instance() {
    // The first is in the own lane, unless lanes are off; the last is in the shared lane.
    for (name, lanes) in [("panics", "on"), ("panics", "off"), ("panics_shared", "on")] {
        let text = PLAYGROUND.project().read(&format!("res/scripts/{name}.rs"));
        let script = format!("res://scripts/{name}.rs");
        let place = format!("{script}:{}:", line_of(&text, "panic!"));
        for mode in MODES {
            let vars = [("SCRIPT", script.as_str()), ("PERRO_LANES", lanes)];
            let run = PLAYGROUND.play(mode, "mishaps", 4, &vars);
            run.fails().prints(&["4", "2", "4", "4", "4"]);
            run.says_once("out of luck").says(&place).says("`Doomed`");
        }
    }
}

#[test]
fn a_script_that_removes_its_own_node_costs_no_other_an_update() {
    for mode in MODES {
        let vars = [("SCRIPT", "res://scripts/leaves.rs")];
        let run = PLAYGROUND.play(mode, "mishaps", 4, &vars);
        run.is_clean().prints(&["4", "null", "4", "4", "4"]);
    }
}

#[test]
fn layout_comments_and_strings_never_change_what_a_file_means() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "layout", 2, &[]);
        run.succeeds().prints(&["twice=14 plain_attaches=false"]);
    }
}

#[test]
fn slips_by_name_give_their_miss_values_and_dev_reports_each_once() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "typos", 3, &[]);
        let line = "misspelt=null wide=null right=3 attached=false lives=3";
        run.succeeds().prints(&[line; 3]).never_says("lives");
        if mode == Mode::Dev {
            run.says_once("`dobule`").says_once("tyops.rs");
            run.says_once("`double` of").says("`f64`").says("`f32`");
        } else {
            run.is_clean();
        }
    }
}

#[test]
fn a_world_position_is_right_in_the_callback_that_made_the_node() {
    for mode in MODES {
        let run = PLAYGROUND.play(mode, "family", 1, &[]);
        run.is_clean().prints(&["x=11"]);
    }
}
