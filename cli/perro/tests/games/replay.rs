//! The same inputs give the same bits: on any number of threads, in dev and shipped, and in a replay.

use crate::process::{COMPILING, PLAYING, Run, Vars};
use crate::project::{Game, MODES, Mode, PLAYGROUND, checkout, vacant};
use crate::window::{WINDOWED, hear};
use crate::yardstick::YARDSTICK;
use rustix::process::Signal;
use std::fs;

static DETERMINISM: Game = Game::new("perf-scenes/determinism");
static SERVER: Game = Game::new("perf-scenes/server");

/// The last line of the trace. It changes only if the engine simulates differently, or hashes differently.
const PINNED: &str = "599 6368b87f99442b8c";

/// The path of a file in a new folder.
fn scratch(name: &str) -> String {
    let folder = vacant(name);
    fs::create_dir(&folder).unwrap();
    folder.join("file").to_str().unwrap().to_owned()
}

/// Reads a file and removes it, so that the next run must write its own.
fn take(path: &str) -> String {
    let text = fs::read_to_string(path).unwrap();
    fs::remove_file(path).unwrap();
    text
}

fn verify(game: &Game, recording: &str, vars: Vars) -> Run {
    let words = ["replay", recording, "--headless", "--verify"];
    game.project().start(&words, vars).finish(COMPILING)
}

#[test]
fn six_hundred_frames_give_the_pinned_digests_and_order_of_signals_on_any_threads_and_in_a_replay()
{
    let [trace, recording] = ["trace", "busy"].map(scratch);
    let run = |mode, threads: &str, vars: Vars| {
        let common = [("PERRO_TRACE_DIGEST", &*trace), ("PERRO_THREADS", threads)];
        let run = DETERMINISM.play(mode, "main", 600, &[&common, vars].concat());
        assert!(run.is_clean().value::<u32>("signals") > 5000, "{run}");
        (take(&trace), run.value::<String>("order"))
    };
    let first = run(Mode::Shipped, "1", &[("PERRO_RECORD", &recording)]);
    assert_eq!(
        (first.0.lines().count(), first.0.lines().last()),
        (600, Some(PINNED))
    );
    let replay = [("PERRO_REPLAY", &*recording), ("PERRO_VERIFY", "1")];
    for (mode, threads, vars) in [
        (Mode::Shipped, "2", &replay[..]),
        (Mode::Dev, "3", &[("PERRO_LANES", "off")]),
        (Mode::Dev, "8", &replay),
    ] {
        assert!(
            run(mode, threads, vars) == first,
            "{mode:?} on {threads} threads"
        );
    }
}

#[test]
fn a_shipped_pile_on_the_real_clock_verifies_in_dev_but_not_with_one_more_crate() {
    let (recording, case) = (scratch("pile"), ("YARDSTICK", "pile"));
    let recorded = YARDSTICK.run(
        Mode::Shipped,
        &[case, ("YARDSTICK_N", "300"), ("PERRO_RECORD", &recording)],
    );
    let replayed = verify(&YARDSTICK, &recording, &[case, ("YARDSTICK_N", "300")]);
    let height = |run: &Run| run.is_clean().value::<String>("mean_height");
    assert_eq!(height(replayed.says("Verified")), height(&recorded));
    let more = verify(&YARDSTICK, &recording, &[case, ("YARDSTICK_N", "301")]);
    more.fails()
        .says("frame 0 differs from the recording in tree, transforms");
}

#[test]
fn a_replay_gets_the_players_files_and_the_times_of_jobs_and_leaves_the_saves_alone() {
    for mode in MODES {
        let [recording, data] = ["diary", "diary-data"].map(scratch);
        let (home, save) = (
            ("XDG_DATA_HOME", &*data),
            format!("{data}/Playground/data/diary.txt"),
        );
        let scene = [
            ("PERRO_BOOT_SCENE", "res://files/diary.scn"),
            ("PERRO_RECORD", &recording),
            home,
        ];
        let mut game = PLAYGROUND.start(mode, &scene);
        hear(&mut game, "frames: NotFound again");
        hear(&mut game, "idle");
        game.signal(Signal::INT);
        let recorded = game.finish(PLAYING);
        assert_eq!(fs::read(&save).unwrap(), b"closed");
        fs::write(&save, "later").unwrap();

        let replayed = verify(&PLAYGROUND, &recording, &[home]);
        assert_eq!(replayed.is_clean().stdout, recorded.is_clean().stdout);
        assert_eq!(fs::read(&save).unwrap(), b"later");
        let astray = verify(&PLAYGROUND, &recording, &[home, ("DIARY_READS_MORE", "1")]);
        astray
            .fails()
            .says("the recorded game did not look for `user://other`");
    }
}

#[test]
fn a_killed_games_recording_plays_to_its_end_and_a_cut_one_fails_there() {
    let (recording, frames) = (scratch("killed"), |run: &Run| {
        run.stderr.contains("Verified")
    });
    let mut game = PLAYGROUND.start(Mode::Shipped, &[("PERRO_RECORD", &recording)]);
    let replay = || {
        PLAYGROUND.run(
            Mode::Shipped,
            &[("PERRO_REPLAY", &recording), ("PERRO_VERIFY", "1")],
        )
    };
    game.wait_until(PLAYING, |_| {
        fs::metadata(&recording).is_ok() && !replay().stderr.contains(" 0 frames")
    });
    game.kill();
    assert!(frames(
        replay().succeeds().says("the recording ends suddenly")
    ));

    let bytes = fs::read(&recording).unwrap();
    fs::write(&recording, &bytes[..bytes.len() - 3]).unwrap();
    assert!(!frames(replay().fails().says("is cut short")));
    fs::write(&recording, "a save").unwrap();
    verify(&PLAYGROUND, &recording, &[])
        .fails()
        .says("is not one")
        .never_says("Compiling");
    PLAYGROUND
        .run(Mode::Shipped, &[("PERRO_RECORD", &recording)])
        .fails()
        .says("would replace");
}

#[test]
fn both_ends_of_a_networked_game_verify_with_the_other_gone() {
    let [of_server, of_bots] = ["of-server", "of-bots"].map(scratch);
    let mut server = SERVER.start(Mode::Shipped, &[("PERRO_RECORD", &of_server)]);
    let port: String = server
        .wait_until(PLAYING, |run| run.stdout.ends_with('\n'))
        .value("port");
    let vars = [
        ("PERRO_BOOT_SCENE", "res://bots.scn"),
        ("SERVER_PORT", &port),
        ("PERRO_EXIT_AFTER_FRAMES", "120"),
    ];
    let few = ("YARDSTICK_N", "20");
    let bots = SERVER
        .project()
        .dev(&["--record", &of_bots], &[&vars[..], &[few]].concat());
    server.signal(Signal::TERM);
    let server = server.finish(PLAYING);
    assert_eq!(server.is_clean().value::<u32>("clients"), 20);
    for (recording, recorded) in [(of_bots, bots), (of_server, server)] {
        let replayed = verify(&SERVER, &recording, &[few]);
        let received = |run: &Run| run.is_clean().value::<u32>("received");
        assert!(
            received(&recorded) > 0 && received(replayed.says("Verified")) == received(&recorded)
        );
    }
}

#[test]
fn only_a_game_that_uses_the_network_links_it() {
    for (game, uses_it) in [(&SERVER, true), (&PLAYGROUND, false), (&WINDOWED, false)] {
        let bytes = fs::read(game.project().output()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(
            ["rustls", "tokio"].map(|name| text.contains(name)),
            [uses_it; 2]
        );
    }
}

#[test]
fn a_recording_is_captured_whole_at_another_rate() {
    let [recording, frames] = ["fall", "fall-frames"].map(scratch);
    let vars = [("PERRO_OFFSCREEN", "64x36"), ("PERRO_RECORD", &*recording)];
    let recorded = WINDOWED.play(Mode::Shipped, "fall", 61, &vars);
    let words = [
        "capture", "--replay", &recording, "--fps", "10", "--output", &frames,
    ];
    let run = WINDOWED
        .project()
        .start(&words, &[("PERRO_VERIFY", "1")])
        .finish(COMPILING);
    run.is_clean()
        .says("11 frames of 64x36")
        .says("Verified 61 frames");
    assert_eq!(run.stdout, recorded.stdout);
}

/// Between them they hold input, files, jobs and network events. They are never recorded again.
#[test]
fn recordings_of_each_version_still_verify() {
    for (game, name) in [
        (&PLAYGROUND, "diary-1"),
        (&SERVER, "bots-1"),
        (&WINDOWED, "menu-1"),
    ] {
        let sample = checkout(&format!("cli/perro/tests/games/samples/{name}.rec"));
        verify(game, sample.to_str().unwrap(), &[("YARDSTICK_N", "20")])
            .succeeds()
            .says("Verified");
    }
}

#[test]
fn clips_ik_chains_tweens_tasks_particles_and_water_give_the_same_digests_on_any_threads() {
    let trace = scratch("lively");
    let runs =
        [(Mode::Shipped, "1"), (Mode::Dev, "2"), (Mode::Shipped, "8")].map(|(mode, threads)| {
            let run = DETERMINISM.play(
                mode,
                "lively",
                240,
                &[("PERRO_TRACE_DIGEST", &trace), ("PERRO_THREADS", threads)],
            );
            assert!(
                run.is_clean().value::<u32>("rounds") > 600 && run.value::<u32>("splashes") > 390,
                "{run}"
            );
            (take(&trace), run.stdout)
        });
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
}
