//! `perro capture`, and scripts that record their game.

use crate::process::{COMPILING, PLAYING, Run, Running, Vars, command};
use crate::project::{MODES, vacant};
use crate::window::WINDOWED;
use image::RgbaImage;
use rustix::process::Signal;
use std::fs;
use std::path::{Path, PathBuf};

fn start(output: &Path, flags: &str, vars: Vars) -> Running {
    let mut args = vec!["capture", "--output", output.to_str().unwrap()];
    args.extend(flags.split_whitespace());
    WINDOWED.project().start(&args, vars)
}

/// Captures the falling crate.
fn capture(name: &str, flags: &str) -> (Run, PathBuf) {
    let (output, flags) = (vacant(name), format!("--scene res://fall.scn {flags}"));
    (start(&output, &flags, &[]).finish(COMPILING), output)
}

/// The contents of a folder's files, by name.
fn files(folder: &Path) -> Vec<Vec<u8>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

fn frame(folder: &Path, number: u32) -> RgbaImage {
    let file = folder.join(format!("frame_{number:06}.png"));
    image::open(file).unwrap().into_rgba8()
}

/// The middle of what is red.
fn red(picture: &RgbaImage) -> Option<[u32; 2]> {
    let pixels = picture.enumerate_pixels();
    let red = Vec::from_iter(pixels.filter(|it| it.2[0] > 150 && it.2[1] < 60));
    let (first, last) = (red.first()?, red.last()?);
    Some([first.0 + last.0, first.1 + last.1].map(|sum| sum.div_ceil(2)))
}

#[test]
fn two_captures_of_a_moving_scene_are_the_same_bytes_on_any_number_of_cores() {
    let [first, second] = [("same-1", ""), ("same-2", "--sim cores=1")].map(|(name, more)| {
        let (run, output) = capture(name, &format!("--fps 6 --width 160 {more}"));
        run.is_clean().says("Captured 6 frames of 160x90");
        files(&output)
    });
    assert!(first == second && first.len() == 7);
    assert!(first.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn an_mp4_holds_exactly_its_frames() {
    let flags = "--fps 30 --duration 1 --width 640 --format mp4 --supersample 1";
    let folder = vacant("video");
    let file = folder.join("clip.mp4");
    start(&file, flags, &[]).finish(COMPILING).is_clean();
    let asked = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv";
    let probe = Running::start(command("ffprobe").args(asked.split(' ')).arg(&file));
    probe.finish(PLAYING).prints(&["stream,640,360,30"]);
    assert_eq!(files(&folder).len(), 2);
}

#[test]
fn a_body_falls_as_far_in_a_second_at_any_rate() {
    let falls = [20, 30, 60].map(|fps| {
        let flags = format!("--fps {fps} --width 48 --supersample 1");
        let (run, output) = capture(&format!("fall-{fps}"), &flags);
        assert_eq!(run.is_clean().value::<f32>("time"), 1.0);
        (run.value::<f32>("height"), frame(&output, fps / 2))
    });
    assert!((-5.1..-4.8).contains(&falls[0].0), "{}", falls[0].0);
    assert!(falls[0] == falls[1] && falls[0] == falls[2]);
}

#[test]
fn each_source_and_framing_shows_its_part() {
    let shoot = |flags: &str| {
        let (run, output) = capture("source", &format!("--fps 1 {flags}"));
        run.is_clean();
        frame(&output, 0)
    };
    let square = "--source camera2d:Map --width 96 --height 96";
    assert_eq!(red(&shoot(square)), Some([88, 48]));
    assert_eq!(red(&shoot(&format!("{square} --framing crop"))), None);
    let stream = shoot("--source target:Minimap");
    assert_eq!((stream.height(), red(&stream)), (54, Some([88, 27])));
    let cut_out = shoot("--source camera3d:Eye --height 54 --transparent");
    assert_eq!([cut_out[(0, 0)][3], cut_out[(48, 17)][3]], [0, 255]);
}

#[test]
fn a_capture_that_cannot_be_made_says_why_and_leaves_nothing() {
    for (flags, cause) in [
        ("--source camera3d:Nobody", "no node is named `Nobody`"),
        ("--source camera3d:Map", "is a Camera2D"),
    ] {
        let (run, output) = capture("refused", flags);
        run.fails().says(cause);
        assert!(!output.exists());
    }
    let output = vacant("refused");
    let run = start(&output, "--format webm", &[("PATH", "")]).finish(PLAYING);
    run.fails().says("ffmpeg").never_says("Running");

    let run = start(Path::new("user://film"), "", &[]).finish(PLAYING);
    run.exits_with(2).says("`--output` takes a path on disk");

    let mut endless = start(&output, "--duration 9000 --width 32", &[]);
    endless.wait_until(COMPILING, |_| output.exists());
    endless.signal(Signal::INT);
    endless.finish(PLAYING).fails().says("nothing was captured");
    assert!(!output.exists());
}

#[test]
fn a_script_records_its_game_and_the_actions_can_be_replayed() {
    let film = vacant("film");
    let vars = [
        ("PERRO_OFFSCREEN", "96x54"),
        ("FILM", film.to_str().unwrap()),
    ];
    let places = |folder| [1, 2, 3].map(|number| red(&frame(folder, number)));
    let moved = [48, 72, 72].map(|x| Some([x, 27]));
    for mode in MODES {
        let run = WINDOWED.play(mode, "direct", 100, &vars);
        assert!(!run.is_clean().value::<bool>("twice"));
        assert_eq!([run.value::<u32>("frames"), run.value("drawn")], [4, 192]);
        assert_eq!(places(&film), moved);
    }
    let (again, actions) = (vacant("replayed"), film.join("capture.json"));
    let args = ["capture", "--fps", "10", "--duration", "0.4", "--output"];
    let paths = [
        again.to_str().unwrap(),
        "--replay",
        actions.to_str().unwrap(),
    ];
    let replay = WINDOWED
        .project()
        .start(&[&args[..], &paths].concat(), &vars);
    replay.finish(COMPILING).is_clean();
    assert_eq!(places(&again), moved);
}
