//! A DLC in dev, and one that a shipped game finds.

use crate::project::{Greeter, checkout};
use std::fs;

const HOST: &str = r#"use perro_api::prelude::*;
lifecycle!({ fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
    if let Ok(extra) = scene_load!(ctx.run, "dlc://maps/main.scn") {
        println!("answer {:?}", call_method!(ctx.run, extra, method!("answer"), params![]).as_i32());
    }
    println!("wrapped {}", scene_load!(ctx.run, "res://wrapper.scn").is_ok());
    println!("old {:?}", perro_api::modules::file::load_string("dlc://Old/note.txt").ok());
    close_app!(ctx.run);
}});
methods!({ pub fn greet(&self, ctx: &mut ScriptContext<'_, API>) -> i32 { 7 } });"#;

const EXTRA: &str = r#"use perro_api::prelude::*;
lifecycle!({ fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
    let texture = with_node!(ctx.run, Sprite2D, ctx.id, |it| it.texture).unwrap();
    assert!(texture_save_image!(ctx.res, texture, &std::env::var("PICTURE").unwrap()));
    assert_eq!(perro_api::modules::file::load_string("dlc://self/word.txt").unwrap(), include_str!("word.txt"));
}});
methods!({ pub fn answer(&self, ctx: &mut ScriptContext<'_, API>) -> i32 { crate::sums::ANSWER } });"#;

#[test]
fn a_game_runs_a_dlc_that_was_built_after_it_and_skips_one_that_it_cannot() {
    let (project, data) = (Greeter::take(), tempfile::tempdir().unwrap());
    project.write("res/greeter.rs", HOST);
    project.write("res/main.scn", "[Top] script = \"res://greeter.rs\" [/Top]");
    project.write(
        "res/wrapper.scn",
        "[Wrapper] root_of = \"dlc://Maps/main.scn\" [/Wrapper]",
    );
    project.build().is_clean();
    let (picture, installed) = (
        data.path().join("seen.png"),
        data.path().join("Greeter/dlc"),
    );
    let vars = [
        ("XDG_DATA_HOME", data.path().to_str().unwrap()),
        ("PICTURE", picture.to_str().unwrap()),
    ];
    let without = ["wrapped false", "old None"];
    project.play_output(&vars).succeeds().prints(&without);

    project.write("dlcs/Maps/main.scn", "$root = @Extra [Extra] script = \"dlc://self/extra.rs\" [Sprite2D] texture = \"dlc://self/red.svg\" [/Sprite2D] [/Extra]");
    project.write("dlcs/Maps/red.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><rect width='2' height='2' fill='red'/></svg>");
    project.write("dlcs/Maps/extra.rs", EXTRA);
    project.write("dlcs/Maps/sums.rs", "pub const ANSWER: i32 = 42;");
    project.write("dlcs/Maps/word.txt", "word");
    let with = ["answer Some(42)", "wrapped true", "old None"];
    let saw_red = || {
        assert_eq!(
            image::open(&picture).unwrap().to_rgba8()[(0, 0)].0,
            [255, 0, 0, 255]
        );
        fs::remove_file(&picture).unwrap();
    };
    project.dev(&[], &vars).succeeds().prints(&with);
    saw_red();

    let pack = || {
        project.perro("dlc --name maps").succeeds();
        fs::read(project.root.join(".output/dlc/Maps.dlc")).unwrap()
    };
    fs::create_dir_all(&installed).unwrap();
    let play_with = |bytes: &[u8]| {
        fs::write(installed.join("Maps.dlc"), bytes).unwrap();
        project.play_output(&vars)
    };
    let whole = pack();
    play_with(&whole).is_clean().prints(&with);
    saw_red();

    fs::remove_dir_all(installed.join(".code")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let out = data.path().join("other.dlc");
    let other = perro_bake::Dlc {
        name: "Maps",
        code: Some((vec![0], 1)),
        out: &out,
    };
    perro_bake::bake_dlc(&project.root, &other, &Default::default(), &mut Vec::new()).unwrap();
    let other_engine = fs::read(out).unwrap();
    project.write("dlcs/Maps/body.scn", "[Body] [RigidBody3D/] [/Body]");
    for (bytes, cause) in [
        (&flipped[..], "is damaged"),
        (&whole[..99], "bytes long"),
        (b"", "Maps.dlc"),
        (&pack(), "`physics_3d`"),
        (&other_engine, "another engine"),
    ] {
        play_with(bytes)
            .succeeds()
            .says_once("is skipped")
            .says(cause)
            .prints(&without);
        assert!(!installed.join(".code").exists());
    }

    let stored = fs::read(checkout("cli/perro/tests/games/samples/assets-1.dlc")).unwrap();
    play_with(&stored)
        .succeeds()
        .prints(&["wrapped false", "old Some(\"kept\")"]);
}
