//! Runs `perro-bake` on small projects, as a user would.

mod assets;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use perro_archive::{Archive, Kind};
use perro_bake::Options;
use perro_baked::ArchivedScene;
use perro_source::write_if_changed;
use rkyv::util::AlignedVec;
use tempfile::TempDir;

const MANIFEST: &str = "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'\n";
const OUTPUT: [&str; 2] = ["out/assets.perro", "out/assets.rs"];

/// A scene of one node. `header` is on line 3, and `fields` on line 5.
fn scene(header: &str, node_type: &str, fields: &str) -> String {
    format!("$root = @A\n[A]\n{header}\n[{node_type}]\n{fields}\n[/{node_type}]\n[/A]\n")
}

fn sprite(texture: &str) -> String {
    scene("", "Sprite2D", &format!("texture = \"{texture}\""))
}

fn model(mesh: &str) -> String {
    scene("", "MeshInstance3D", &format!("mesh = \"{mesh}\""))
}

/// A TGA file of one pixel.
fn picture(grey: u8) -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0];
    [&header[..], &[grey; 3]].concat()
}

/// One triangle in `ship.bin`, with `art/bumps.tga` as its normal map.
const SHIP: &str = r#"{
    "asset": {"version": "2.0"},
    "buffers": [{"uri": "ship.bin", "byteLength": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [1, 1, 0]}],
    "images": [{"uri": "art/bumps.tga"}],
    "textures": [{"source": 0}],
    "materials": [{"normalTexture": {"index": 0}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]
}"#;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("project.toml", MANIFEST);
        project.write("res/main.scn", sprite("res://art/dot.tga"));
        project.write("res/art/dot.tga", picture(1));
        project.write("res/player.rs", "");
        project
    }

    fn with_ship() -> Self {
        let project = Self::new();
        let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
        project.write("res/ship.gltf", SHIP);
        project.write("res/ship.bin", corners.as_flattened());
        project.write("res/art/bumps.tga", picture(128));
        project
    }

    fn archive(&self) -> AlignedVec {
        let mut bytes = AlignedVec::new();
        bytes.extend_from_slice(&self.output()[0]);
        bytes
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        write_if_changed(&self.path(file), text.as_ref()).unwrap();
    }

    fn command(&self, out: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_perro-bake"));
        command.arg(self.0.path()).arg("--out").arg(self.path(out));
        command.env_remove("PERRO_SIM");
        command.env("PERRO_CACHE_DIR", self.path("cache"));
        command
    }

    #[track_caller]
    fn bake(&self, flags: &[&str], code: i32) -> String {
        finish(self.command("out").args(flags), code)
    }

    fn output(&self) -> [Vec<u8>; 2] {
        OUTPUT.map(|file| fs::read(self.path(file)).unwrap())
    }
}

/// What the program wrote to standard error.
#[track_caller]
fn finish(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{messages}");
    messages
}

/// The file and line of each message.
fn places(messages: &str) -> Vec<&str> {
    let places = messages
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--> "));
    places
        .map(|place| place.rsplit_once(':').map_or(place, |(line, _)| line))
        .collect()
}

#[test]
fn scenes_are_baked_and_other_files_pass_through() {
    let project = Project::new();
    project.write("res/level.fur", model("__cube__"));
    project.write("res/story.txt", "woof ".repeat(1000));
    assert_eq!(project.bake(&[], 0), "");

    let bytes = project.archive();
    let archive = Archive::open(&bytes).unwrap();
    let listed: Vec<_> = archive
        .entries()
        .map(|entry| (entry.path(), entry.kind()))
        .collect();
    assert_eq!(
        listed,
        [
            ("res://art/dot.tga", Kind::Image),
            ("res://level.fur", Kind::Scene),
            ("res://main.scn", Kind::Scene),
            ("res://player.rs", Kind::File),
            ("res://story.txt", Kind::File),
        ]
    );
    let read = |path| archive.get(path).unwrap().bytes().unwrap();
    assert_eq!(read("res://story.txt"), "woof ".repeat(1000).as_bytes());
    assert_eq!(
        ArchivedScene::read(&read("res://main.scn")).unwrap().names[1],
        "A"
    );
}

#[test]
fn folders_thread_counts_and_the_cache_do_not_change_the_bytes() {
    let [one, two] = ["cores=1", "cores=2"].map(|sim| {
        let project = Project::with_ship();
        for n in 0..40 {
            let header = format!("script = \"res://player.rs\"\ntags = [\"t{n}\", \"u\"]");
            project.write(&format!("res/{n}.scn"), scene(&header, "Node3D", ""));
            project.write(&format!("res/{n}.txt"), n.to_string().repeat(n * 100));
        }
        finish(project.command("out").env("PERRO_SIM", sim), 0);
        let cold = project.output();
        fs::remove_dir_all(project.path("out")).unwrap();
        project.bake(&[], 0);
        assert!(project.output() == cold);
        cold
    });
    assert!(one == two);
}

#[test]
fn only_a_file_that_changes_is_touched() {
    let project = Project::new();
    project.bake(&[], 0);
    let times = || OUTPUT.map(|file| project.path(file).metadata().unwrap().modified().unwrap());
    let before = times();
    let touched = || [0, 1].map(|file| times()[file] != before[file]);
    project.bake(&[], 0);
    assert_eq!(touched(), [false, false]);
    project.write("project.toml", format!("{MANIFEST}[physics]\ncoef = 2"));
    project.bake(&[], 0);
    assert_eq!(touched(), [false, true]);
}

#[test]
fn an_edit_of_the_same_length_changes_both_files() {
    let project = Project::new();
    project.bake(&[], 0);
    let before = project.output();
    project.write("res/art/dot.tga", picture(2));
    project.bake(&[], 0);
    assert!(
        before
            .iter()
            .zip(&project.output())
            .all(|(old, new)| old != new)
    );
}

#[test]
fn a_failed_bake_leaves_the_previous_pair_whole() {
    let project = Project::new();
    project.bake(&[], 0);
    let before = project.output();
    project.write("res/new.scn", sprite("res://absent.png"));
    project.bake(&[], 1);
    assert!(project.output() == before);

    // The archive can be staged, and the second file cannot.
    fs::create_dir(project.path("out/.assets.rs.new")).unwrap();
    assert!(
        project
            .bake(&["--allow-missing"], 1)
            .contains("cannot write")
    );
    assert!(project.output() == before && !project.path("out/.assets.perro.new").exists());
}

#[test]
fn what_a_killed_bake_left_is_cleared_away() {
    let project = Project::new();
    project.bake(&[], 0);
    let before = project.output();
    project.write("out/.assets.perro.new", "half");
    project.write("out/assets.rs", "from an older bake");
    project.bake(&[], 0);
    assert!(project.output() == before && !project.path("out/.assets.perro.new").exists());
}

#[test]
fn a_missing_empty_or_broken_start_scene_is_named() {
    let project = Project::new();
    for text in ["", " \n# nothing\n", "$root = @A\n[A]\n[Node3D]\n"] {
        project.write("res/main.scn", text);
        assert!(
            project
                .bake(&["--allow-missing"], 1)
                .contains("--> res/main.scn"),
            "{text:?}"
        );
    }
    fs::remove_file(project.path("res/main.scn")).unwrap();
    let messages = project.bake(&["--allow-missing"], 1);
    assert!(
        messages.contains("start scene `res://main.scn` does not exist"),
        "{messages}"
    );
    project.write("project.toml", MANIFEST.replace("main.scn", "art/dot.tga"));
    assert_eq!(places(&project.bake(&[], 1)), ["project.toml:3"]);
    assert!(!project.path("out").exists());
}

#[test]
fn a_missing_asset_fails_at_its_line_unless_allowed() {
    let project = Project::new();
    project.write("res/main.scn", sprite("res://Art/dot.tga"));
    for (flags, code, severity) in [(&[][..], 1, "error"), (&["--allow-missing"], 0, "warning")] {
        let messages = project.bake(flags, code);
        assert!(messages.starts_with(severity) && messages.contains("`res://art/dot.tga`?"));
        assert_eq!(places(&messages), ["res/main.scn:5"]);
    }
}

#[test]
fn the_start_scene_may_never_lack_a_script() {
    // The variable makes the same path a missing asset as well.
    let header = "script = \"res://Player.rs\"\nscript_vars = { next = \"res://Player.rs\" }";
    let project = Project::new();
    project.write("res/a.scn", scene(header, "Node2D", ""));
    assert_eq!(
        project
            .bake(&["--allow-missing"], 0)
            .matches("warning")
            .count(),
        2
    );
    project.write("res/main.scn", "[A] root_of = \"res://a.scn\" [/A]");
    let messages = project.bake(&["--allow-missing"], 1);
    assert!(
        messages.contains("did you mean `res://player.rs`?"),
        "{messages}"
    );
    assert_eq!(places(&messages), ["res/a.scn:4", "res/a.scn:3"]);
}

#[test]
fn a_missing_template_hides_no_other_fault_and_may_be_allowed() {
    let project = Project::new();
    let text = r#"[A] root_of = "res://a.scn" [/A]
        [B] root_of = "res://b.glb" [/B]
        [C] script = "res://c.rs" [/C]
        [D] [TileMap2D] tileset = "d.ptileset" [/TileMap2D] [/D]"#;
    let wanted = [1, 2, 3, 4].map(|line| format!("res/old.scn:{line}"));
    project.write("res/old.scn", text);
    let messages = project.bake(&[], 1);
    assert!(
        places(&messages) == wanted && messages.ends_with("4 errors\n"),
        "{messages}"
    );
    assert_eq!(places(&project.bake(&["--allow-missing"], 0)), wanted);
    let bytes = project.archive();
    let old = Archive::open(&bytes).unwrap().get("res://old.scn").unwrap();
    assert_eq!(old.payload(), perro_archive::Payload::left_out());

    let options = Options {
        allow_missing: true,
        ..Options::default()
    };
    assert!(perro_bake::check(project.0.path(), &options, &mut Vec::new()).is_err());
    project.write("res/main.scn", "[A] root_of = \"res://a.scn\" [/A]");
    project.bake(&["--allow-missing"], 1);
}

#[test]
fn an_unknown_type_or_a_faulty_template_hides_no_other_fault() {
    let project = Project::new();
    let text = r#"[A] [Sprit2D] texture = "res://art/dot.tga" [/Sprit2D] [/A]
        [B] [Camra3D/] [/B]
        [C] root_of = "res://torn.scn" [/C]
        [D] root_of = "res://art/dot.tga" [/D]
        [E] [MeshInstance3D] skeleton = "A" [/MeshInstance3D] [/E]
        [F] root_of = "res://gone.scn" [/F]
        [G] [Sprite2D] texture = "res://gone.png" [/Sprite2D] [/G]"#;
    project.write("res/old.scn", text);
    project.write("res/torn.scn", "[A]\n<<<<<<< HEAD");
    let mut wanted = Vec::from([1, 2, 4, 5, 6, 7].map(|line| format!("res/old.scn:{line}")));
    wanted.push("res/torn.scn:2".to_owned());
    let messages = project.bake(&[], 1);
    assert_eq!(places(&messages), wanted, "{messages}");
    assert!(messages.contains("is an image, not a scene"), "{messages}");
    let messages = project.bake(&["--allow-missing"], 1);
    assert!(messages.ends_with("5 errors\n"), "{messages}");
}

#[test]
fn a_template_in_the_wrong_case_is_told_its_real_name() {
    let project = Project::new();
    project.write("res/a.scn", r#"[A] root_of = "res://Main.scn" [/A]"#);
    let messages = project.bake(&[], 1);
    assert!(messages.contains("mean `res://main.scn`?"), "{messages}");
}

#[test]
fn a_fault_of_a_file_that_another_reads_is_reported_once() {
    let project = Project::new();
    project.write("res/walk.panim", "");
    project.write("res/walk.pretarget", "");
    assert_eq!(
        places(&project.bake(&[], 1)),
        ["res/walk.panim:1", "res/walk.pretarget"]
    );
}

#[test]
fn only_paths_into_the_project_must_exist() {
    let project = Project::with_ship();
    for (mesh, code, words) in [
        ("__tri_prism__", 0, ""),
        ("res://ship.gltf", 0, ""),
        ("res://ship.gltf:mesh[0]", 0, ""),
        ("res://ship.gltf:mesh[1]", 1, "its last is `:mesh[0]`"),
        ("res://ship.gltf:material[0]", 1, "a material, not a mesh"),
        ("res://ship.gltf:tex[0]", 1, "an image, not a mesh"),
        ("user://ship.glb", 0, ""),
        ("dlc://extra/ship.glb:mesh[0]", 0, ""),
        ("res://ship.gltf:mseh[0]", 0, "did you mean `mesh`?"),
        (
            "res://shop.gltf:mesh[0]",
            1,
            "did you mean `res://ship.gltf`?",
        ),
        ("__cueb__", 1, "did you mean `__cube__`?"),
        ("res://../project.toml", 1, "`..`"),
    ] {
        project.write("res/main.scn", model(mesh));
        let messages = project.bake(&[], code);
        assert!(
            messages.contains(words) && messages.is_empty() == words.is_empty(),
            "{mesh}: {messages}"
        );
    }
}

#[test]
fn only_the_default_icon_may_be_absent() {
    let project = Project::new();
    project.write("project.toml", format!("{MANIFEST}icon = 'res://icon.png'"));
    assert_eq!(project.bake(&[], 0), "");
    project.write("project.toml", format!("{MANIFEST}icon = 'res://logo.png'"));
    assert_eq!(places(&project.bake(&[], 1)), ["project.toml:4"]);
}

#[test]
fn every_fault_is_reported_once_in_path_order() {
    let project = Project::new();
    project.write(
        "res/a.scn",
        "$root = @A\n[A]\nroot_of = \"res://z.scn\"\n[/A]\n",
    );
    project.write("res/b.scn", sprite("res://absent.png"));
    project.write("res/z.scn", scene("", "Nod3D", ""));
    let messages = project.bake(&[], 1);
    assert_eq!(places(&messages), ["res/b.scn:5", "res/z.scn:4"]);
    assert!(messages.ends_with("2 errors\n"));
}

#[test]
fn a_misspelt_key_warns_and_a_name_cannot_move_the_output() {
    let project = Project::new();
    project.write(
        "project.toml",
        MANIFEST.replace("Game", "../Up") + "[graphics]\nvsinc = true",
    );
    let messages = project.bake(&[], 0);
    assert!(messages.contains("did you mean `vsync`?"));
    assert_eq!(places(&messages), ["project.toml:2", "project.toml:5"]);
    assert!(OUTPUT.iter().all(|file| project.path(file).is_file()));
}

#[test]
fn a_bad_invocation_is_explained() {
    let project = Project::new();
    assert!(finish(&mut project.command("project.toml"), 1).contains("not a folder"));
    assert!(finish(&mut project.command("res/baked"), 1).contains("lies in `res/`"));
    assert!(finish(project.command("out").env("PERRO_SIM", "cores=many"), 1).contains("many"));
}

#[test]
fn a_check_lists_scripts_and_writes_nothing() {
    let project = Project::new();
    project.write(
        "res/a.scn",
        scene("script = \"res://player.rs\"", "Node2D", ""),
    );
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().count();
    let checked =
        perro_bake::check(project.0.path(), &Options::default(), &mut Vec::new()).unwrap();
    let scripts: Vec<_> = checked
        .scripts
        .iter()
        .map(|(path, at)| (&**path, at.line()))
        .collect();
    assert_eq!(scripts, [("res://player.rs", 3)]);
    assert_eq!((checked.files, entries(project.0.path())), (3, 2));
}

#[test]
fn files_that_look_private_do_not_ship_unnoticed() {
    let project = Project::new();
    for file in ["res/.env", "res/.git/HEAD", "res/art/.gitkeep"] {
        project.write(file, "");
    }
    let messages = project.bake(&[], 0);
    assert_eq!(messages.matches("warning").count(), 2, "{messages}");
    assert!(messages.contains("`res://.env` ships") && messages.contains("`res://.git` ships"));
}
