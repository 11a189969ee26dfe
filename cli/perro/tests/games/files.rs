//! What games read from and write to the player's disk.

use crate::{
    process::{PLAYING, Run, Running, command},
    project::{MODES, Mode, PLAYGROUND, vacant},
};
use std::path::Path;

fn saver(data: &Path, letter: &str, frames: &str, prepare: &str) -> Running {
    let mut shell = command("sh");
    shell.args(["-c", &format!("{prepare}\nexec \"$0\"")]);
    shell.arg(PLAYGROUND.project().output());
    Running::start(shell.env("XDG_DATA_HOME", data).envs([
        ("PERRO_BOOT_SCENE", "res://files/saver.scn"),
        ("PERRO_CLOCK", "fixed"),
        ("PERRO_EXIT_AFTER_FRAMES", frames),
        ("LETTER", letter),
    ]))
}

#[test]
fn a_save_stays_whole_through_a_second_run_a_kill_and_a_full_disk() {
    let data = vacant("saves");
    for frames in 1..6 {
        let mut runs = ["a", "b"].map(|letter| saver(&data, letter, "1000000", ""));
        for run in &mut runs {
            let seen = run.wait_until(PLAYING, |run| run.stdout.lines().count() > frames);
            let is_whole = |run: &Run| !run.stdout.contains("torn") && run.status.is_none();
            assert!(is_whole(&seen) && !seen.stdout.contains("failed"), "{seen}");
        }
        runs.iter_mut().for_each(Running::kill);

        // No file may grow past 64 blocks, so this run can only read what the others left.
        let full = saver(&data, "c", "1", "trap '' XFSZ; ulimit -f 64").finish(PLAYING);
        let lines: Vec<_> = full.succeeds().stdout.lines().collect();
        assert!(lines[0].starts_with("failed: cannot"), "{full}");
        assert!(["whole a", "whole b"].contains(&lines[1]), "{full}");
    }
}

#[test]
fn a_scene_document_is_saved_read_back_and_instanced() {
    for mode in MODES {
        let data = vacant(if mode == Mode::Dev { "docs" } else { "docs-2" });
        let vars = [("XDG_DATA_HOME", data.to_str().unwrap())];
        let run = PLAYGROUND.play(mode, "files/documents", 1, &vars);
        run.succeeds()
            .prints(&["# A comment that a copy keeps.", "7 bands", "true", "true"]);
    }
}
