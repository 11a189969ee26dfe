//! Games that are drawn: in a real window, and offscreen.

use crate::desktop::{Desktop, Screenshot};
use crate::process::{PLAYING, Running, Vars};
use crate::project::{Game, MODES, Mode, PLAYGROUND};
use std::fs;

pub static WINDOWED: Game = Game::drawn("cli/perro/tests/games/projects/windowed");

/// The window is 480x270 in the middle of a 640x360 screen, so a pixel is four virtual ones.
const MIDDLE: Option<[usize; 2]> = Some([320, 180]);

fn hero(screen: &Screenshot) -> Option<[usize; 2]> {
    screen.patch(0)
}

fn shape(screen: &Screenshot) -> Option<[usize; 2]> {
    screen.patch(1)
}

fn splash(screen: &Screenshot) -> Option<[usize; 2]> {
    screen.patch(2)
}

/// The desktop is black, and what lies behind a world is not.
fn window(screen: &Screenshot) -> Option<[usize; 4]> {
    screen.bounds(|pixel| pixel != [0; 3])
}

/// The game on a desktop, with the focus, and the ID of its window.
pub fn open(mode: Mode, vars: Vars) -> (Desktop, Running, String) {
    let desktop = Desktop::start();
    let vars = [&[("DISPLAY", desktop.name.as_str())], vars].concat();
    let game = WINDOWED.start(mode, &vars);
    let id = desktop.focus("Windowed");
    (desktop, game, id)
}

#[track_caller]
pub fn hear(game: &mut Running, text: &str) {
    let run = game.wait_until(PLAYING, |run| run.stdout.contains(text));
    assert!(run.stdout.contains(text), "`{text}` is missing: {run}");
}

fn quit(desktop: &Desktop, game: Running) {
    desktop.work("key Escape");
    let run = game.finish(PLAYING);
    assert!(run.is_clean().stdout.ends_with("removed\n"), "{run}");
}

#[test]
fn the_splash_gives_way_to_the_game_whose_picture_follows_the_keys() {
    for mode in MODES {
        let busy = tempfile::NamedTempFile::new().unwrap();
        let (desktop, game, id) = open(mode, &[("BUSY_WHILE", busy.path().to_str().unwrap())]);
        desktop.shows(splash, MIDDLE);
        drop(busy);
        desktop.shows(|it| (splash(it), hero(it)), (None, MIDDLE));
        desktop.shows(window, Some([80, 45, 480, 270]));
        desktop.work("key Right");
        desktop.shows(hero, Some([440, 180]));

        desktop.work("keydown Up");
        desktop.shows(shape, Some([200, 115]));
        let root = desktop.work("search --maxdepth 0 --name ^$");
        desktop.work(&format!("windowfocus {root}"));
        desktop.shows(shape, None);
        desktop.work(&format!("keyup Up windowfocus --sync {id}"));

        for (key, red) in [("F3", None), ("F4", Some([440, 180])), ("F5", None)] {
            desktop.work(&format!("key {key}"));
            desktop.shows(hero, red);
        }
        quit(&desktop, game);
    }
}

#[test]
fn a_window_of_any_size_is_drawn_and_its_picture_comes_back_the_same() {
    let (desktop, mut game, id) = open(Mode::Shipped, &[("PERRO_PRESENT_MODE", "fifo")]);
    desktop.shows(
        |it| (window(it), hero(it)),
        (Some([80, 45, 480, 270]), MIDDLE),
    );
    let first = desktop.look();
    for (width, height) in [(1, 1), (800, 1), (20_000, 20), (200, 300)] {
        desktop.work(&format!("windowsize {id} {width} {height}"));
        hear(&mut game, &format!("viewport {width}x{height}"));
    }
    desktop.shows(hero, Some([180, 195]));
    desktop.work(&format!("windowsize {id} 480 270"));
    desktop.shows(|it| *it == first, true);

    desktop.work("key F1");
    desktop.focus("Renamed");
    desktop.shows(window, Some([80, 45, 320, 180]));
    quit(&desktop, game);
}

#[test]
fn text_and_the_mouse_reach_scripts_and_a_captured_cursor_stays() {
    let (desktop, mut game, _) = open(Mode::Shipped, &[]);
    desktop.work("type Hi");
    hear(&mut game, "typed H\ntyped i\n");
    desktop.work("mousemove 200 72 click 3 click 4");
    hear(&mut game, "clicked 0.25 0.90");
    hear(&mut game, "scrolled up");

    desktop.work("key F2");
    let cursor = |_: &_| desktop.work("getmouselocation").starts_with("x:320 y:180 ");
    desktop.shows(cursor, true);
    desktop.work("mousemove_relative -- 900 -30");
    hear(&mut game, "turned 900 30");
    desktop.shows(cursor, true);
    quit(&desktop, game);
}

#[test]
fn a_window_that_is_destroyed_ends_its_game_in_order() {
    let (desktop, game, id) = open(Mode::Shipped, &[("UNCAPPED", "1")]);
    desktop.shows(hero, MIDDLE);
    desktop.work(&format!("windowclose {id}"));
    let run = game.finish(PLAYING);
    assert!(run.is_clean().stdout.ends_with("removed\n"), "{run}");
}

#[test]
fn offscreen_a_game_is_drawn_with_no_display() {
    let vars = [
        ("PERRO_OFFSCREEN", "320x200"),
        ("PERRO_BOOT_LOG", "1"),
        ("PERRO_SIM", "pixels=160x100"),
    ];
    for mode in MODES {
        let run = WINDOWED.play(mode, "report", 8, &vars);
        run.is_clean().never_says("not available");
        run.says("renderer started on")
            .says("max_scene_pixels=160x100");
        assert_eq!(run.value::<String>("viewport"), "320x200");
        // The sprite and the circle of one frame, not of all eight.
        assert!((1..=2).contains(&run.value::<u32>("draws")), "{run}");
        assert!(run.value("timed") && run.value("scene_hdr") && !run.value::<bool>("hdr"));
    }
}

#[test]
fn each_frame_has_a_row_of_timings() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("timings.csv");
    let vars = [
        ("PERRO_OFFSCREEN", "64x36"),
        ("PERRO_TIMING_CSV", file.to_str().unwrap()),
    ];
    WINDOWED.play(Mode::Shipped, "report", 8, &vars).is_clean();
    let table = fs::read_to_string(&file).unwrap();
    let rows = Vec::from_iter(table.lines());
    assert_eq!(rows[0], "frame,simulate_us,extract_us,record_us,gpu_us");
    let figures = rows[8].split(',').filter_map(|it| it.parse::<u64>().ok());
    assert!(rows.len() == 9 && figures.count() == 5, "{table}");

    folder.close().unwrap();
    let run = WINDOWED.play(Mode::Shipped, "report", 8, &vars);
    run.fails().says("timings.csv").says("PERRO_TIMING_CSV");
}

#[test]
fn without_a_display_or_a_driver_the_error_says_what_to_do() {
    let run = WINDOWED.run(Mode::Shipped, &[]);
    run.fails().says("cannot open a window").never_says(".rs:");
    run.says("PERRO_OFFSCREEN").says("--headless");

    let desktop = Desktop::start();
    for place in [("PERRO_OFFSCREEN", "64x64"), ("DISPLAY", &desktop.name)] {
        let run = WINDOWED.run(Mode::Shipped, &[place, ("VK_DRIVER_FILES", "/dev/null")]);
        run.fails()
            .says("no GPU was found")
            .says("mesa-vulkan-drivers");
    }
}

#[test]
fn a_headless_game_holds_neither_wgpu_nor_winit() {
    for (game, is_drawn) in [(&PLAYGROUND, false), (&WINDOWED, true)] {
        let bytes = fs::read(game.project().output()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        for name in ["wgpu_core", "winit"] {
            assert_eq!(text.contains(name), is_drawn, "{name}");
        }
    }
}
