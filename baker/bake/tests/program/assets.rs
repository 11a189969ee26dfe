//! The cache, the forms in which files ship, and `inspect`.

use std::process::Stdio;

use perro_archive::Codec;
use serde_json::{Value, json};

use super::*;

/// The line that says what was imported.
fn work(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let line = text.lines().find(|line| line.starts_with("Imported"));
    line.unwrap().to_owned()
}

/// The entries that hold a file as it is.
fn originals(project: &Project) -> Vec<String> {
    project.bake(&[], 0);
    let bytes = project.archive();
    let archive = Archive::open(&bytes).unwrap();
    let plain = archive.entries().filter(|it| it.kind() == Kind::File);
    let plain = plain.filter(|it| it.payload().codec != Codec::LeftOut);
    let name = |entry: perro_archive::Entry| {
        let name = &entry.path()["res://".len()..];
        let file = project.path("res").join(name.trim_end_matches(":source"));
        assert!(entry.bytes().unwrap() == fs::read(file).unwrap());
        name.to_owned()
    };
    plain.map(name).collect()
}

fn inspect(file: PathBuf) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_perro-bake"));
    command.arg("inspect").arg(file);
    command
}

fn figures(file: PathBuf) -> Value {
    serde_json::from_slice(&inspect(file).output().unwrap().stdout).unwrap()
}

#[test]
fn only_what_an_edit_reaches_is_imported_again() {
    let project = Project::with_ship();
    let bake = || work(&mut project.command("out"));
    assert!(bake().ends_with("; 0 came from the cache"));
    assert_eq!(bake(), "Imported 0 files; 4 came from the cache");
    for (file, bytes, reached) in [
        ("art/bumps.tga", picture(9), "art/bumps.tga"),
        ("ship.bin", vec![0; 36], "ship.gltf"),
    ] {
        project.write(&format!("res/{file}"), bytes);
        let wanted = format!("Imported 1 file (res://{reached}); 3 came from the cache");
        assert_eq!(bake(), wanted);
    }
}

#[test]
fn bakes_at_once_share_a_cache_and_agree() {
    let (cache, projects) = (
        tempfile::tempdir().unwrap(),
        [(); 4].map(|()| Project::with_ship()),
    );
    let bakes = projects.each_ref().map(|project| {
        let mut command = project.command("out");
        command.env("PERRO_CACHE_DIR", cache.path());
        command.stdout(Stdio::null()).spawn().unwrap()
    });
    assert!(bakes.map(|mut bake| bake.wait().unwrap().success()) == [true; 4]);
    assert!(
        projects
            .iter()
            .all(|it| it.output() == projects[0].output())
    );
    let mut later = projects[0].command("other");
    assert!(work(later.env("PERRO_CACHE_DIR", cache.path())).starts_with("Imported 0 files"));
}

#[test]
fn a_cache_that_cannot_be_written_costs_one_warning() {
    let project = Project::with_ship();
    project.bake(&[], 0);
    let before = project.output();
    fs::remove_dir_all(project.path("cache")).unwrap();
    project.write("cache", "a file");
    assert_eq!(project.bake(&[], 0).matches("warning").count(), 1);
    assert!(project.output() == before);
}

#[test]
fn an_archive_that_was_tampered_with_is_written_again() {
    let project = Project::new();
    project.bake(&[], 0);
    let before = project.output();
    let mut damaged = before[0].clone();
    damaged[40] ^= 1;
    project.write(OUTPUT[0], damaged);
    project.bake(&[], 0);
    assert!(project.output() == before);
}

#[test]
fn an_image_ships_in_the_forms_that_are_named() {
    let project = Project::with_ship();
    let forms = || {
        project.bake(&[], 0);
        let bytes = project.archive();
        let archive = Archive::open(&bytes).unwrap();
        assert!(archive.get("res://art/dot.tga:linear").is_none());
        let paths = ["res://art/bumps.tga", "res://art/bumps.tga:linear"];
        paths.map(|path| archive.get(path).unwrap().payload())
    };
    project.write("res/main.scn", sprite("res://ship.gltf:tex[0]"));
    let [plain, linear] = forms();
    assert_eq!(plain, linear);
    project.write("res/main.scn", sprite("res://art/bumps.tga"));
    assert!(matches!(forms(), [colours, numbers] if colours != linear && numbers == linear));
}

#[test]
fn originals_ship_when_a_script_could_read_them_or_the_project_asks() {
    let project = Project::with_ship();
    let script = |body: &str| project.write("res/player.rs", format!("fn f() {{ {body} }}"));
    script(r#"let _ = "res://art/";"#);
    assert_eq!(originals(&project), [""; 0]);
    script(r#"load_string(save); texture_load!(res, "res://art/dot.tga");"#);
    assert_eq!(originals(&project), ["main.scn:source"]);
    script(r#"scene_load!(run, "user://level.scn");"#);
    assert_eq!(originals(&project), ["main.scn:source"]);
    script(r#"load_bytes(format!("res://art/b{rest}")); load_bytes("res://ship.bin");"#);
    let wanted = ["art/bumps.tga:source", "main.scn:source", "ship.bin"];
    assert_eq!(originals(&project), wanted);

    script("load_bytes(folder);");
    let header = "script = \"res://player.rs\"\nscript_vars = { folder = \"res://art\" }";
    project.write("res/main.scn", scene(header, "Node2D", ""));
    let wanted = [
        "art/bumps.tga:source",
        "art/dot.tga:source",
        "main.scn:source",
    ];
    assert_eq!(originals(&project), wanted);

    script("");
    let keep = format!("{MANIFEST}[build]\nkeep_sources = ['res://*.gltf', 'res://*.tga']");
    project.write("project.toml", keep);
    assert_eq!(originals(&project), ["ship.bin", "ship.gltf:source"]);
    assert!(
        project
            .bake(&[], 0)
            .contains("`res://*.tga` matches no file")
    );
}

#[test]
fn faults_of_every_sort_come_in_one_run() {
    let project = Project::with_ship();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    project.write("res/art/dot.tga", pointer);
    project.write("res/empty.wav", "");
    project.write("res/font.ttf", pointer);
    project.write(
        "res/player.rs",
        "fn f() {\n texture_load!(r, \"res://art/Bumps.tga\"); }",
    );
    project.write("res/skin.pmat", "base_color_texture = \"res://main.scn\"");
    let messages = project.bake(&[], 1);
    let wanted = [
        "res/art/dot.tga:1",
        "res/empty.wav",
        "res/font.ttf:1",
        "res/player.rs:2",
        "res/skin.pmat:1",
    ];
    assert_eq!(places(&messages), wanted, "{messages}");
    for cause in [
        "Git LFS",
        "is empty",
        "`res://art/bumps.tga`?",
        "a scene, not an image",
    ] {
        assert!(messages.contains(cause), "{messages}");
    }
    assert!(
        project
            .bake(&["--allow-missing"], 1)
            .ends_with("3 errors\n")
    );
}

#[test]
fn inspect_counts_what_was_imported_and_lists_an_archive() {
    let project = Project::with_ship();
    let model = json!({ "meshes": 1, "triangles": 1, "animations": 0, "skins": 0 });
    assert_eq!(figures(project.path("res/ship.gltf")), model);
    let image = json!({ "width": 1, "height": 1 });
    assert_eq!(figures(project.path("res/art/dot.tga")), image);
    let wave = b"RIFF\x2a\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x06\0\0\0abcdef";
    project.write("beep.wav", wave);
    let sound = json!({ "channels": 1, "rate": 8000, "frames": 3 });
    assert_eq!(figures(project.path("beep.wav")), sound);

    project.bake(&[], 0);
    let listed = figures(project.path(OUTPUT[0]));
    let is_mesh = |it: &&Value| it["path"] == "res://ship.gltf:mesh[0]" && it["kind"] == "Mesh";
    assert_eq!(
        listed["entries"]
            .as_array()
            .unwrap()
            .iter()
            .filter(is_mesh)
            .count(),
        1
    );

    project.write("cut.perro", &project.output()[0][..99]);
    for (file, cause) in [
        ("cut.perro", "bytes long"),
        ("project.toml", "no importer"),
        ("absent.png", "cannot read"),
    ] {
        assert!(
            finish(&mut inspect(project.path(file)), 1).contains(cause),
            "{file}"
        );
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_an_error_where_it_is_named() {
    let project = Project::new();
    let post = "fn post_process(uv: vec2<f32>, color: vec4<f32>, depth: f32) -> vec4<f32> { return color; }";
    project.write("res/post.wgsl", post);
    project.write("res/typo.wgsl", "fn shade_materal() {}");
    let material = "type = \"custom\"\nshader_path = \"res://post.wgsl\"";
    project.write("res/k.pmat", material);
    let scene = r#"[A] [Camera3D] post_processing = [
        { type = "custom", shader = "res://post.wgsl" },
        { type = "custom", shader = "res://typo.wgsl" },
        { type = "lut2d", texture_path = "res://k.pmat" }] [/Camera3D] [/A]
        [B] [Sky3D] shaders = [{ path = "res://post.wgsl" }] [/Sky3D] [/B]"#;
    project.write("res/k.scn", scene);
    project.write("res/k.rs", r#"fn a() { mesh_load!(res, "res://k.pmat"); }"#);
    let messages = project.bake(&[], 1);
    for wanted in [
        "`res://post.wgsl` has no `fn shade_material`",
        "`res://post.wgsl` has no `fn sky_shader`",
        "`res://typo.wgsl` has no `fn post_process`",
        "is a material, not an image",
        "is a material, not a mesh",
        "5 errors",
    ] {
        assert!(messages.contains(wanted), "{wanted}\n{messages}");
    }
}
