//! A menu in a real window, and sound in a real game.

use crate::desktop::Screenshot;
use crate::process::{COMPILING, PLAYING, Running, command};
use crate::project::{MODES, Mode, vacant};
use crate::window::{WINDOWED, hear, open};

#[test]
fn a_menu_is_worked_with_mouse_keys_and_clipboard_and_its_signals_come_in_order_also_in_a_headless_replay()
 {
    let recording = vacant("menu").with_extension("rec");
    let recording = recording.to_str().unwrap();
    let vars = [
        ("PERRO_BOOT_SCENE", "res://menu.scn"),
        ("PERRO_RECORD", recording),
    ];
    let (desktop, mut game, id) = open(Mode::Shipped, &vars);
    let xclip = |words: &[&str]| {
        Running::start(
            command("xclip")
                .args(["-selection", "clipboard"])
                .args(words)
                .env("DISPLAY", &desktop.name),
        )
    };
    let clip = vacant("clip.txt");
    std::fs::write(&clip, "née").unwrap();
    let _owner = xclip(&["-quiet", clip.to_str().unwrap()]);
    let clipboard = |_: &Screenshot| xclip(&["-o"]).finish(PLAYING).stdout;
    desktop.shows(clipboard, "née".to_owned());
    std::fs::remove_file(clip).unwrap();

    // The window is 480x270, from 80 and 45 on.
    let mut expected = String::new();
    let mut step = |work: &str, lines: &str| {
        (!work.is_empty()).then(|| desktop.work(work));
        expected += &format!("{}\n", lines.replace(", ", "\n"));
        hear(&mut game, &expected);
    };
    step("", "ready");
    step("mousemove 100 58", "Play_hover_enter");
    desktop.shows(|it: &Screenshot| it.patch(0).is_some(), true);
    step(
        "click 1 mousemove 100 300",
        "Play_pressed, Play_released, Play_clicked",
    );
    step(
        "key Tab Return",
        "Play_hover_exit, Quit_hover_enter, Quit_pressed, Quit_released, Quit_clicked",
    );
    step("key Tab", "Quit_hover_exit, Name_focused");
    step("type A", "text A.");
    step("key ctrl+v", "text Anée.");
    step("key shift+Left shift+Left ctrl+x", "text An.");
    desktop.shows(clipboard, "ée".to_owned());
    step("key ctrl+z", "text Anée.");
    step(
        "mousemove 100 140 click 1",
        "Level_hover_enter, Name_unfocused, Level_pressed, Level_released, Level_clicked",
    );
    step(
        "mousemove 100 195 click 1",
        "Level_hover_exit, chosen 1 Hard",
    );
    step(
        "mousemove 400 290 click --repeat 3 --delay 1 5",
        "Last_hover_enter",
    );
    step(&format!("windowsize {id} 200 270"), "Last_hover_exit");
    step(
        "mousemove 220 290 click 1",
        "Last_hover_enter, Last_pressed, Last_released, Last_clicked",
    );
    desktop.work(&format!("windowclose {id}"));
    assert_eq!(game.finish(PLAYING).is_clean().stdout, expected);

    let replay = WINDOWED
        .project()
        .start(&["replay", recording, "--headless", "--verify"], &[]);
    assert_eq!(
        replay.finish(COMPILING).is_clean().says("Verified").stdout,
        expected
    );
}

#[test]
fn with_no_sound_device_there_is_one_warning_and_with_the_output_off_none() {
    for (mode, is_off) in MODES.into_iter().zip(["0", "1"]) {
        let vars = [
            ("PERRO_OFFSCREEN", "64x36"),
            ("ALSA_CONFIG_PATH", "/dev/null"),
            ("PERRO_AUDIO_DISABLED", is_off),
        ];
        let run = WINDOWED.play(mode, "bell", 20, &vars);
        assert!(
            run.succeeds()
                .never_says("ALSA lib")
                .value::<bool>("as_expected")
        );
        assert_eq!(
            run.stderr.matches("warning").count(),
            usize::from(is_off == "0"),
            "{run}"
        );
    }
}

#[test]
fn a_video_of_a_ui_sub_view_has_its_shape_and_the_sound_in_its_place() {
    let video = vacant("bell").join("bell.webm");
    let flags = "capture --scene res://bell.scn --source ui:Hud --format webm --fps 10 --duration 1 --output";
    let words = Vec::from_iter(flags.split(' ').chain(video.to_str()));
    let run = WINDOWED
        .project()
        .start(&words, &[("PERRO_OFFSCREEN", "128x72")])
        .finish(COMPILING);
    run.is_clean().says("10 frames of 64x18");
    let mut ffmpeg = command("ffmpeg");
    let decoded = ffmpeg
        .arg("-i")
        .arg(video)
        .args("-f s8 -ac 1 -ar 1000 -af volume=4 -".split(' '))
        .output();
    let samples = decoded.unwrap().stdout;
    let first = samples.iter().position(|&it| (it as i8).unsigned_abs() > 4);
    // The frame in which layout gives the view its size comes before the capture's first.
    assert!(
        samples.len().abs_diff(1000) < 30 && first.is_some_and(|it| it.abs_diff(400) < 15),
        "{} {first:?}",
        samples.len()
    );
}
