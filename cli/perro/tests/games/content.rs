//! Faults and oddities in a project's files, as each command reports them.

use crate::{
    process::Run,
    project::{Greeter, Project},
};
use std::fs;

const SCENE: &str = "res/main.scn";

fn every_command(project: &Project) -> [Run; 3] {
    let one_frame = [("PERRO_EXIT_AFTER_FRAMES", "1")];
    [
        project.check(),
        project.dev(&[], &one_frame),
        project.build(),
    ]
}

#[test]
fn a_missing_start_scene_is_named() {
    let project = Greeter::take();
    fs::remove_file(project.root.join(SCENE)).unwrap();
    for run in every_command(&project) {
        run.fails().says("res://main.scn");
    }
}

#[test]
fn an_empty_start_scene_is_named() {
    let project = Greeter::take();
    project.write(SCENE, "");
    for run in every_command(&project) {
        run.fails().says("main.scn");
    }
}

#[test]
fn a_broken_start_scene_is_shown_at_its_line() {
    for (old, new) in [
        ("script_vars", "<<<<<<< HEAD\nscript_vars"),
        (
            "[Node3D]\n        position = (1, 2, 3)\n    [/Node3D]",
            "[Nod3D/]",
        ),
    ] {
        let project = Greeter::take();
        let place = project.edit(SCENE, old, new);
        for run in every_command(&project) {
            run.fails().says(&place).says(new.lines().next().unwrap());
        }
    }
}

#[test]
fn a_compile_error_is_shown_at_the_authors_line() {
    let project = Greeter::take();
    let place = project.edit("res/greeter.rs", "at.y", "at.height");
    for run in every_command(&project) {
        run.fails().says(&format!("--> {place}")).says("`height`");
        run.never_says("scripts/res/").never_says("../res/");
    }
}

#[test]
fn a_misspelt_setting_warns_and_a_name_cannot_move_the_output() {
    let project = Greeter::take();
    project.edit("project.toml", "Greeter", "../Up");
    let typo = "graphics.vsinc = true\n[project]";
    let place = project.edit("project.toml", "[project]", typo);
    for run in every_command(&project) {
        run.succeeds().says_once(&place).says("vsync`");
    }
    // `output` looks only directly under `.output/`.
    project.play_output(&[]).prints(&[Greeter::GREETING]);
    for entry in fs::read_dir(&project.root).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(!name.to_string_lossy().contains("Up"), "{name:?}");
    }
}

/// Ways in which editors save a text.
const SPELLINGS: [fn(&str) -> Vec<u8>; 3] = [
    |text| {
        let text = text.trim_end().replace('\n', "\r\n").replace("    ", "\t");
        format!("\u{feff}{text}").into_bytes()
    },
    |text| utf16(text, u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    marked.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn marks_line_ends_tabs_and_utf16_give_the_same_game() {
    for spell in SPELLINGS {
        let project = Greeter::take();
        for path in ["project.toml", "deps.toml", SCENE, "res/greeter.rs"] {
            project.write(path, spell(&project.read(path)));
        }
        let dev = project.dev(&[], &[]);
        dev.is_clean().prints(&[Greeter::GREETING]);
        project.build().is_clean();
        let shipped = project.play_output(&[]);
        shipped.is_clean().prints(&[Greeter::GREETING]);
    }
}
