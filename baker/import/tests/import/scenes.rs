//! What a sound scene bakes to.

use perro_baked::Value;
use perro_source::Location;

use crate::{Scene, clean, import, own_keys};

fn places(mentions: &[(String, Location)]) -> Vec<String> {
    mentions
        .iter()
        .map(|(path, at)| format!("{at} {path}"))
        .collect()
}

#[test]
fn the_wrapper_comes_first_and_holds_the_top_level() {
    let imported = clean(
        r#"$root = @Main [Leaf] parent = $root tags = [b, a] [/Leaf] [Loose] tags = [a] [/Loose]
        [Main] name = "The main" [Node2D/] [/Main]"#,
    );
    let scene = imported.scene();
    assert_eq!(scene.names[..], ["Game Root", "Leaf", "Loose", "The main"]);
    assert_eq!(scene.root, 3);
    assert_eq!(scene.parents[..], [0, 3, 0, 0]);
    assert_eq!(scene.type_names[..], ["Node", "Node2D"]);
    assert_eq!(scene.types[..], [0, 0, 0, 1]);
    let tags = scene
        .tags
        .iter()
        .map(|t| format!("{}{}", t.node, scene.tag_names[t.tag.to_native() as usize]));
    assert_eq!(tags.collect::<Vec<_>>(), ["1b", "1a", "2a"]);
    assert_eq!(scene.rotations[0], [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn only_a_3d_scene_without_a_ray_light_gets_the_default_one() {
    let dark = clean("[A] [Camera3D/] [/A]");
    let scene = dark.scene();
    assert_eq!(scene.names[2], "__perro_default_ray_light");
    assert_eq!(
        scene.type_names[usize::from(scene.types[2].to_native())],
        "RayLight3D"
    );
    assert_eq!(scene.parents[2], 0);
    assert_eq!(
        clean("[A] [Node3D/] [/A] [B] [RayLight3D/] [/B]")
            .scene()
            .names
            .len(),
        3
    );
}

#[test]
fn base_fields_go_to_the_columns_and_the_outer_block_wins() {
    let imported = clean(
        r##"[A] [Sprite2D] position = (1, 1) flip_h = true z_index = 7 visible = false
            [Node2D] position = (2, 2) scale = (3, 4) rotation = 2 tint = "#f80" [/Node2D]
        [/Sprite2D] [/A]"##,
    );
    let scene = imported.scene();
    assert_eq!(scene.positions[1], [1.0, 1.0, 0.0]);
    assert_eq!(scene.rotations[1], [2.0, 0.0, 0.0, 0.0]);
    assert_eq!(scene.scales[1], [3.0, 4.0, 1.0]);
    let look = &scene.looks[1];
    assert_eq!((look.z_index.to_native(), look.visible), (7, false));
    assert_eq!(look.modulate[0], [255, 136, 0, 255]);
    assert_eq!(own_keys(&imported), ["1: flip_x=Bool(true)"]);
}

#[test]
fn euler_degrees_turn_about_x_then_y_then_z() {
    let imported = clean("[A] [Node3D] rotation_deg = (90, 30, 45) [/Node3D] [/A]");
    let parts = imported.scene().rotations[1].map(|part| format!("{:.3}", part.to_native()));
    assert_eq!(parts, ["0.561", "0.430", "0.092", "0.701"]);
}

#[test]
fn a_host_overrides_its_template() {
    let host = r#"[A] root_of = "res://t.scn"
        [Sprite2D] [Node2D] rotation = 1 flip_y = true [/Node2D] [/Sprite2D] [/A]"#;
    let template = "$root = T [T] [Sprite2D] rotation_deg = 90 scale = (2, 2) [/Sprite2D] [/T]";
    let imported = import(&[("main.scn", host), ("t.scn", template)]).unwrap();
    assert_eq!(imported.scene().rotations[1], [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(imported.scene().scales[1], [2.0, 2.0, 1.0]);
    assert_eq!(own_keys(&imported), ["1: flip_y=Bool(true)"]);
}

#[test]
fn a_word_is_a_node_only_where_a_node_is_due() {
    let text = "[cube] [CollisionShape3D] shape = { type = cube } [/CollisionShape3D] [/cube]
        [M] [MeshInstance3D] skeleton = cube [/MeshInstance3D] [/M]";
    let keys = own_keys(&import(&[("main.scn", text)]).unwrap());
    assert_eq!(
        keys,
        [
            r#"1: shape=Object([("type", Word("cube"))])"#,
            "2: skeleton=Node(1)"
        ]
    );
}

#[test]
fn scripts_carry_their_vars_and_places() {
    let imported =
        clean("[A]\nscript = \"res://a.rs\"\nscript_vars = { to = [B, \"B\", C] }\n[/A] [B] [/B]");
    let script = &imported.scene().scripts[0];
    assert_eq!((script.node.to_native(), &*script.path), (1, "res://a.rs"));
    assert_eq!(
        (&*script.at, &*script.vars[0].at),
        ("res/main.scn:2:10", "res/main.scn:3:17")
    );
    let items = vec![
        Value::Node(2),
        Value::Text("B".into()),
        Value::Word("C".into()),
    ];
    assert_eq!(script.vars[0].value.to_value(), Value::Array(items));
}

#[test]
fn each_place_that_names_a_file_is_listed_once() {
    let main = r#"[A] root_of = "res://t.scn" [/A] [B] root_of = "res://t.scn" [/B]"#;
    let template = r#"$root = T [T] script = "res://t.rs"
script_vars = { next = ["res://b.scn", "res://maps/", "res://map_{}.scn", "a.txt"] }
[MeshInstance3D] surfaces = [{ material = "res://m.pmat" }]
model = "res://m.glb" [/MeshInstance3D] [/T]"#;
    let result = import(&[("main.scn", main), ("t.scn", template)]).unwrap();
    assert_eq!(places(&result.scripts), ["res/t.scn:1:24 res://t.rs"]);
    let assets = [
        "res/t.scn:3:43 res://m.pmat",
        "res/t.scn:4:9 res://m.glb",
        "res/t.scn:2:25 res://b.scn",
    ];
    let mentions = result
        .mentions
        .into_iter()
        .map(|it| (it.path, it.at.unwrap()));
    assert_eq!(places(&mentions.collect::<Vec<_>>()), assets);
}

#[test]
fn the_way_a_file_is_saved_never_changes_the_bytes() {
    let text = "[A]\n name = \"two\nlinés\"\n tags = [e, d, c, b, a]\n script = \"res://a.rs\"\n \
                script_vars = { x = 1, y = 2 }\n [Camera3D]\n active = true\n [/Camera3D]\n[/A]\n";
    let marked = format!("\u{feff}{text}");
    let expected = clean(text).bytes().to_vec();
    for bytes in [
        text.into(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace(' ', "\t").into_bytes(),
        text.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ] {
        assert_eq!(
            import(&[("main.scn", bytes)]).unwrap().bytes().to_vec()[..],
            expected[..]
        );
    }
}

#[test]
fn a_chain_100_000_deep_bakes() {
    let link = |n: u32| format!("[N{n}] parent = N{} tags = [t{n}] [Node2D/] [/N{n}]", n + 1);
    let text = (0..100_000).map(link).collect::<String>() + "[N100000] [/N100000]";
    assert_eq!(clean(&text).scene().root, 100_001);
}
