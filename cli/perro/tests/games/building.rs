//! `perro new` gives a working project, and `perro build` gives a whole game or leaves the old one.

use crate::{
    process::{COMPILING, PLAYING, Running, perro},
    project::{Greeter, Project, checkout, vacant},
};
use std::{collections::BTreeSet, env::consts::ARCH, fs, path::Path};

/// The name and version of each package in a lock file that comes from a registry.
fn published_packages(lock: &Path) -> BTreeSet<String> {
    let lock: toml::Table = fs::read_to_string(lock).unwrap().parse().unwrap();
    let packages = lock["package"].as_array().unwrap().iter();
    packages
        .filter(|package| package.get("source").is_some())
        .map(|package| format!("{} {}", package["name"], package["version"]))
        .collect()
}

#[test]
fn a_new_project_checks_runs_and_ships_cleanly_with_the_engines_versions() {
    let root = vacant("Fresh");
    let mut new = perro(&["new", "--name", "Fresh"]);
    let new = Running::start(new.current_dir(root.parent().unwrap()));
    new.finish(PLAYING).is_clean();

    let project = Project {
        root,
        is_drawn: false,
    };
    let two_frames = [("PERRO_EXIT_AFTER_FRAMES", "2")];
    for line in [
        "new_script --name PlayerController --res /scripts",
        "new_scene --name Main --template 3D --res /scenes",
        "new_scene --name Flat.scn --res res://scenes/flat --no-open",
        "new_animation --name CubeMove",
        "new_panimtree --name HeroMove",
        "new_dlc --name ExpansionOne",
        "new_script --name DlcController --dlc expansionone --res dlc://ExpansionOne/scripts",
        "clippy",
    ] {
        project.perro(line).is_clean();
    }
    for file in [
        "res/scenes/flat/Flat.scn",
        "res/animations/CubeMove.panim",
        "dlcs/ExpansionOne/scripts/DlcController.rs",
    ] {
        assert!(project.root.join(file).is_file(), "{file}");
    }
    for (line, cause) in [
        ("new_scene --name main", "already exists"),
        ("new_dlc --name EXPANSIONONE", "already exists"),
        ("new_dlc --name Self", "reserved"),
        ("new_scene --name a/b", "no folder"),
        ("new_scene --name a --res /../up", "must be a folder inside"),
        ("new_scene --name a --dlc Other", "no folder `dlcs/Other`"),
    ] {
        project.perro(line).fails().says(cause);
    }
    project
        .perro("doctor")
        .succeeds()
        .says("0 errors and 4 warnings");
    project.check().is_clean();
    project.dev(&[], &two_frames).is_clean();
    project.build().is_clean();
    project.play_output(&two_frames).is_clean();
    let documented = format!(".output/Fresh-linux-{ARCH}/game");
    assert_eq!(project.output(), project.root.join(documented));

    let locked = published_packages(&checkout("Cargo.lock"));
    let used = published_packages(&project.root.join(".perro/Cargo.lock"));
    let strays: Vec<_> = used.difference(&locked).collect();
    assert!(!used.is_empty() && strays.is_empty(), "{strays:?}");
}

/// The greeter, built, with the bytes of that game. Its script has changed since.
fn built_then_edited() -> (Greeter, Vec<u8>) {
    let project = Greeter::take();
    project.build().is_clean();
    let game = fs::read(project.output()).unwrap();
    project.edit("res/greeter.rs", "Hola", "Adiós");
    (project, game)
}

#[track_caller]
fn assert_old_game_is_whole(project: &Project, old: &[u8]) {
    assert!(fs::read(project.output()).unwrap() == old);
    let run = project.play_output(&[]);
    run.is_clean().prints(&[Greeter::GREETING]);
}

#[test]
fn a_broken_script_fails_the_build_and_the_old_game_is_called_old() {
    let (project, old) = built_then_edited();
    project.edit("res/greeter.rs", "at.y", "at.height");
    let run = project.build();
    run.fails().says("is the old game").never_says(" Built ");
    assert_old_game_is_whole(&project, &old);
}

#[test]
fn a_missing_asset_fails_the_build_unless_that_is_allowed() {
    let (project, old) = built_then_edited();
    let portrait = r#"[Portrait]
        parent = $root
            [Sprite2D] texture = "res://absent.png" [/Sprite2D]
        [/Portrait]"#;
    let scene = project.read("res/main.scn") + portrait;
    project.write("res/main.scn", scene);
    let run = project.build();
    run.fails()
        .says("res://absent.png")
        .says("res/main.scn:12:");
    run.says("is the old game").never_says(" Built ");
    assert_old_game_is_whole(&project, &old);

    let dev = project.dev(&[], &[]);
    dev.succeeds().says("warning").says("res://absent.png");
    let allowed = project.start(&["build", "--headless", "--allow-missing"], &[]);
    allowed.finish(COMPILING).succeeds().says("absent.png");
    assert_eq!(project.play_output(&[]).succeeds().stdout, dev.stdout);
    assert!(dev.stdout.contains("Adiós"), "{dev}");
}

#[test]
fn a_killed_build_leaves_the_old_game_and_the_next_build_works() {
    let (project, old) = built_then_edited();
    // This keeps the compiler busy for minutes, so the kill cannot come too late.
    let slow = "#[allow(long_running_const_eval)]
        const _: () = { let mut n = 0; while n < 100_000_000 { n += 1 } };";
    project.write("res/slow.rs", slow);
    let mut build = project.start(&["build", "--headless"], &[]);
    build.wait_until(COMPILING, |run| run.stderr.contains("Compiling scripts"));
    build.kill();
    let run = build.finish(PLAYING);
    assert_eq!(run.status.unwrap().code(), None, "{run}");
    run.says("stays as it was").never_says(" Built ");
    assert_old_game_is_whole(&project, &old);

    fs::remove_file(project.root.join("res/slow.rs")).unwrap();
    project.build().is_clean();
    let greeting = Greeter::GREETING.replace("Hola", "Adiós");
    project.play_output(&[]).is_clean().prints(&[&greeting]);
}
