//! Files that are saved under a game which draws them.

use super::rig::{Rig, png, scene};
use image::{Rgba, RgbaImage};
use perro_nodes::{Node2D, Sprite2D};
use perro_scripting::Game;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn plain([red, green, blue]: [u8; 3]) -> Vec<u8> {
    png(&RgbaImage::from_pixel(
        64,
        64,
        Rgba([red, green, blue, 255]),
    ))
}

/// The strong channels in the middle of the next picture.
fn middle(rig: &mut Rig) -> [u8; 3] {
    let Rgba([red, green, blue, _]) = rig.picture()[(160, 90)];
    [red, green, blue].map(|it| if it > 150 { 255 } else { 0 })
}

fn shader(color: &str) -> String {
    format!("fn shade_material(in: FragmentInput) -> vec4<f32> {{ return vec4({color}, 1.0); }}")
}

/// A square that faces the camera, with its corners in `square.bin` and the picture `skin.png`.
const SQUARE: &str = r#"{"asset":{"version":"2.0"},"buffers":[{"uri":"square.bin","byteLength":36}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"images":[{"uri":"skin.png"}],"textures":[{"source":0}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[-9,-9,0],"max":[9,9,0]}],
    "extensionsUsed":["KHR_materials_unlit"],
    "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"extensions":{"KHR_materials_unlit":{}}}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}]}"#;

fn corners(x: f32) -> Vec<u8> {
    let corners = [x - 2.0, -2.0, 0.0, x + 2.0, -2.0, 0.0, x, 2.0, 0.0];
    corners.into_iter().flat_map(f32::to_le_bytes).collect()
}

#[test]
fn what_is_drawn_follows_its_files_and_a_broken_one_changes_nothing() {
    let camera = ("Camera", "Camera3D", "active = true position = (0, 0, 5)");
    let main = |keys: &str| scene(&[camera, ("Thing", "MeshInstance3D", keys)]);
    let mut rig = Rig::new(
        "",
        &[
            (
                "main.scn",
                &main("mesh = \"__cube__\" material = \"res://coat.pmat\""),
            ),
            ("coat.pmat", b"type = \"unlit\"\ncolor = (1, 0, 0)"),
            ("paint.wgsl", shader("0.0, 0.0, 1.0").as_bytes()),
            ("square.gltf", SQUARE.as_bytes()),
            ("square.bin", &corners(0.0)),
            ("skin.png", &plain(RED)),
        ],
    );
    assert_eq!(middle(&mut rig), RED);
    let model =
        main("mesh = \"res://square.gltf:mesh[0]\" material = \"res://square.gltf:mat[0]\"");
    let steps: [(&str, Vec<u8>, _); 12] = [
        (
            "coat.pmat",
            b"type = \"unlit\"\ncolor = (0, 1, 0)".into(),
            GREEN,
        ),
        (
            "coat.pmat",
            b"type = \"unlit\"\ncolor = (1, 0".into(),
            GREEN,
        ),
        ("coat.pmat", Vec::new(), GREEN),
        (
            "coat.pmat",
            b"type = \"custom\"\nshader_path = \"res://paint.wgsl\"\noutput = \"final\"".into(),
            BLUE,
        ),
        ("paint.wgsl", shader("1.0, 0.0").into(), BLUE),
        ("paint.wgsl", shader("0.0, 1.0, 0.0").into(), GREEN),
        ("main.scn", model, RED),
        ("skin.png", plain(BLUE)[..60].into(), RED),
        ("skin.png", plain(BLUE), BLUE),
        ("square.bin", corners(7.0)[..9].into(), BLUE),
        ("square.bin", corners(7.0), [0; 3]),
        ("square.bin", corners(0.0), BLUE),
    ];
    for (step, (file, bytes, color)) in steps.into_iter().enumerate() {
        rig.save(file, bytes);
        assert_eq!(middle(&mut rig), color, "step {step}: {file}");
    }
}

#[test]
fn a_saved_scene_changes_only_the_fields_that_it_changes() {
    let sprite = |keys| ("Ship", "Sprite2D", keys);
    let camera = ("Camera", "Camera2D", "active = true");
    let first = scene(&[
        camera,
        sprite("texture = \"res://later.png\" z_index = 1 flip_x = true"),
    ]);
    let mut rig = Rig::new("", &[("main.scn", &first)]);
    rig.picture();
    rig.save("later.png", plain(GREEN));
    assert_eq!(middle(&mut rig), GREEN, "a file that was missing");

    let old = rig.find("Ship");
    let second = rig
        .engine
        .with_game(|game: &mut Game<'_>| game.load_scene("res://main.scn"));
    let second = rig.nodes().find(second.unwrap().unwrap(), "Ship").unwrap();
    rig.nodes().with_mut(old, |it: &mut Sprite2D| {
        (it.position.x, it.flip_y) = (7.0, true)
    });
    let state = |rig: &mut Rig, id| {
        rig.nodes()
            .with(id, |it: &Sprite2D| {
                (it.position.x, it.z_index, it.flip_x, it.flip_y)
            })
            .unwrap()
    };
    let added = ("Added", "Node2D", "");
    rig.save(
        "main.scn",
        scene(&[
            added,
            camera,
            sprite("texture = \"res://later.png\" z_index = 2 flip_x = false"),
        ]),
    );
    assert_eq!(
        [old, second].map(|id| state(&mut rig, id)),
        [(7.0, 2, false, true), (0.0, 2, false, false)]
    );
    assert_eq!(rig.nodes().find(Default::default(), "Added"), None);

    rig.save("main.scn", "[Ship]\n[Sprite2D]\nz_index = 3");
    rig.save(
        "main.scn",
        scene(&[added, sprite("position = (1, 0) z_index = 2")]),
    );
    assert_eq!(state(&mut rig, old), (1.0, 2, false, false));
    assert_ne!(middle(&mut rig), GREEN, "a key that was taken out");
    rig.save("main.scn", scene(&[added]));
    rig.save("main.scn", scene(&[added, sprite("z_index = 2")]));
    rig.save("main.scn", scene(&[added, sprite("z_index = 5")]));
    assert_eq!(
        state(&mut rig, old).1,
        5,
        "a node that was cut and put back"
    );
    rig.engine
        .with_game(|game: &mut Game<'_>| game.load_scene("res://main.scn"))
        .unwrap()
        .unwrap();
    rig.find("Added");
}

#[test]
fn a_clip_goes_on_from_its_frame_and_an_instanced_scene_reaches_its_host() {
    let clip = |end: u32| {
        format!(
            "[Animation]\nname = \"a\"\nfps = 60\n[/Animation]\n[Objects]\nDot = Node2D\n[/Objects]\n\
             [Frame0]\n@Dot {{ position = (0, 0) }}\n[/Frame0]\n[Frame100]\n@Dot {{ position = ({end}, 0) }}\n[/Frame100]\n"
        )
    };
    let player = (
        "Player",
        "AnimationPlayer",
        "animation = \"res://a.panim\" bindings = { Dot = @Dot }",
    );
    let main = [
        scene(&[("Dot", "Node2D", ""), player]),
        b"[Guest]\nparent = @Root\nroot_of = \"res://part.scn\"\n[/Guest]\n".into(),
    ]
    .concat();
    let part = |keys| scene(&[("Inner", "Node2D", keys)]);
    let mut rig = Rig::new(
        "",
        &[
            ("main.scn", &main),
            ("a.panim", clip(100).as_bytes()),
            ("part.scn", &part("")),
        ],
    );
    let x = |rig: &mut Rig, name| {
        rig.frame(None, Vec::new());
        let id = rig.find(name);
        rig.nodes()
            .with(id, |it: &Node2D| it.position.x.round())
            .unwrap()
    };
    let before = (0..20).map(|_| x(&mut rig, "Dot")).fold(0.0, f32::max);
    rig.save("a.panim", clip(1000));
    let after = x(&mut rig, "Dot");
    assert!(
        before > 15.0 && (after / 10.0 - before - 1.0).abs() <= 1.0,
        "{before}, then {after}"
    );
    rig.save("part.scn", part("position = (5, 0)"));
    assert_eq!(x(&mut rig, "Inner"), 5.0);
}
