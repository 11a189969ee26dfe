//! `perro format`, `test` and `clippy`.

use crate::project::{Greeter, Project, checkout, copy_folder, vacant};
use std::fs;

#[test]
fn formatting_whole_projects_is_done_at_once_and_changes_no_baked_byte() {
    for (name, flag) in [("looks", "format --dedup"), ("conformance", "format")] {
        let project = Project {
            root: vacant(&format!("format-{name}")),
            is_drawn: false,
        };
        let source = checkout("cli/perro/tests/games/projects").join(name);
        copy_folder(&source, &project.root);
        let bake = || {
            let (out, options) = (
                project.root.join("out"),
                perro_bake::Options {
                    allow_missing: true,
                    ..Default::default()
                },
            );
            perro_bake::bake(&project.root, &out, &options, &mut Vec::new()).unwrap();
            let mut bytes = rkyv::util::AlignedVec::<16>::new();
            bytes.extend_from_slice(&fs::read(out.join("assets.perro")).unwrap());
            // A script that reads a scene's text gets it as it is laid out.
            let archive = perro_archive::Archive::open(&bytes).unwrap();
            let entries = archive
                .entries()
                .filter(|it| !it.path().ends_with(":source"));
            Vec::from_iter(entries.map(|it| (it.path().to_owned(), it.payload().checksum)))
        };
        let before = bake();
        let first = project.perro("format --check");
        first.fails().says("would change");
        assert!(first.stdout.contains("res/"), "{first}");
        project.perro(flag).is_clean();
        project
            .perro(&format!("{flag} --check"))
            .is_clean()
            .prints(&[]);
        assert_eq!(bake(), before, "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_formatted_is_left_alone_and_the_others_are_done() {
    let project = Greeter::take();
    let broken = [("res/a.scn", "[A]\n x=1"), ("res/b.rs", "fn  a( {")];
    broken
        .iter()
        .for_each(|(path, text)| project.write(path, text));
    project.write("res/c.pmat", "color=(1, 0, 0)");
    project
        .perro("format")
        .fails()
        .says("res/a.scn:1:")
        .says("res/b.rs:1:");
    assert!(
        broken
            .iter()
            .all(|(path, text)| project.read(path) == *text)
    );
    assert_eq!(project.read("res/c.pmat"), "color = (1, 0, 0)\n");
}

const JUMPER: &str = r#"use perro_api::prelude::*;
#[State] struct Jumper { jumps: u32 }
lifecycle!({ fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
    assert!(!key_down!(ctx.ipt, KeyCode::Escape));
    if key_pressed!(ctx.ipt, KeyCode::Space) {
        with_state_mut!(ctx.run, Jumper, ctx.id, |it| it.jumps += 1);
        with_node_mut!(ctx.run, Node3D, ctx.id, |it| it.position.y += 1.0);
    }
}});
methods!({ pub fn nothing(&self, ctx: &mut ScriptContext<'_, API>) -> Variant { Variant::Null } });
#[test] fn space_jumps() {
    let mut game = perro_test::load!("res://jumper.scn");
    game.press(KeyCode::Space).step(3).release(KeyCode::Space).step(1).press(KeyCode::Space).step(1);
    assert_eq!(game.read("Jumper", |it: &Node3D| it.position.y), 2.0);
    assert_eq!(game.with("Jumper", |ctx| with_state!(ctx.run, Jumper, ctx.id, |it| it.jumps)), Some(2));
}
#[test] fn escape_panics() { perro_test::load!("res://jumper.scn").press(KeyCode::Escape).step(1); }
"#;

#[test]
fn script_tests_play_scenes_and_lints_name_the_authors_line() {
    let project = Greeter::take();
    project.write("res/jumper.rs", JUMPER);
    project.write(
        "res/jumper.scn",
        "[Jumper] script = \"res://jumper.rs\" [Node3D/] [/Jumper]",
    );
    let passed = project.perro("test -- --lib space -- --nocapture");
    assert!(passed.is_clean().stdout.contains("1 passed"), "{passed}");
    let failed = project.perro("test");
    failed.fails().says("a test has failed");
    assert!(
        failed.stdout.contains("1 failed") && failed.stdout.contains(" res/jumper.rs:4:"),
        "{failed}"
    );

    project.perro("clippy").is_clean();
    project.write("res/lint.rs", "\npub fn one() -> u8 { return 1; }");
    project
        .perro("clippy")
        .fails()
        .says("unneeded `return`")
        .says(" res/lint.rs:2:");
}
