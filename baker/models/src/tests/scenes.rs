use perro_scn::{Kind, Node, Scene};
use serde_json::json;

use super::{File, PATH, assert_near, load_scene};

fn scene(file: &File) -> Scene {
    load_scene(PATH, &file.glb()).unwrap()
}

/// Each node below the root, as `parent/name: type`.
fn outline(scene: &Scene) -> Vec<String> {
    let line = |node: &Node| {
        let parent = &scene.nodes[node.parent? as usize].name;
        Some(format!("{parent}/{}: {}", node.name, node.type_name()))
    };
    scene.nodes.iter().filter_map(line).collect()
}

fn field<'a>(node: &'a Node, key: &str) -> &'a perro_scn::Value {
    let mut fields = node.block.as_ref().unwrap().fields.iter();
    &fields.find(|it| &*it.name.text == key).unwrap().value
}

fn numbers<const N: usize>(node: &Node, key: &str) -> [f32; N] {
    match &field(node, key).kind {
        Kind::Tuple(numbers) => (**numbers).try_into().unwrap(),
        Kind::Number(number) => [*number; N],
        other => panic!("{other:?}"),
    }
}

#[test]
fn one_mesh_is_used_twice_and_once_mirrored() {
    let mirror = [0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];
    let scene = scene(&File::quad(json!({
        "scene": 1,
        "scenes": [{}, { "nodes": [0] }],
        "nodes": [
            { "name": "A", "mesh": 0, "scale": [-1, 1, 1], "children": [1], "weights": [0.5] },
            { "name": "A", "mesh": 0, "matrix": mirror },
            { "name": "In no scene" },
        ],
    })));
    assert_eq!(
        outline(&scene),
        ["Model/A: MeshInstance3D", "A/A_1: MeshInstance3D"]
    );
    let [_, first, second] = &scene.nodes[..] else {
        unreachable!()
    };
    assert_eq!(
        field(first, "surfaces").at.text(),
        format!("[\"{PATH}:mat[0]\"]")
    );
    assert_eq!(field(first, "blend_shape_weights").at.text(), "[0.5]");
    assert_near(numbers(first, "scale"), [-1.0, 1.0, 1.0]);
    let matrix = glam::Mat4::from_scale_rotation_translation(
        numbers(second, "scale").into(),
        glam::Quat::from_array(numbers(second, "rotation")),
        numbers(second, "position").into(),
    );
    assert_near(matrix.to_cols_array(), mirror.map(|it| it as f32));
}

#[test]
fn names_stay_text() {
    let names = [
        "\"] [/Node0] #",
        "a\\\"b",
        "$root",
        "%loc:x",
        "два\nряда",
        "",
        "end\\",
    ];
    let scene = scene(&File::new(
        json!({ "nodes": names.map(|it| json!({ "name": it })) }),
    ));
    let found = Vec::from_iter(scene.nodes[1..].iter().map(|it| &*it.name));
    assert_eq!(found[..5], names[..5]);
    assert_eq!(found[5..], ["Node5", "end\\ "]);
}

#[test]
fn a_skin_becomes_a_skeleton_that_carries_its_mesh_and_attachments() {
    let scene = scene(&super::motion::knight());
    let wanted = [
        "Armature/Rig: Skeleton3D",
        "Model/Armature: Node3D",
        "Rig/Hand: BoneAttachment3D",
        "Hand/Sword: MeshInstance3D",
        "Rig/Body: MeshInstance3D",
        "Model/AnimationPlayer: AnimationPlayer",
    ];
    assert_eq!(outline(&scene), wanted);
    assert_near(numbers(&scene.nodes[3], "position"), [0.0, 2.0, 0.0]);
    assert_eq!(field(&scene.nodes[5], "skeleton").node, Some(1));
}

pub(super) fn studio() -> File {
    let light = |index| json!({ "KHR_lights_punctual": { "light": index } });
    File::new(json!({
        "cameras": [
            { "type": "perspective", "perspective": { "yfov": 1.0, "znear": 0.5 } },
            { "type": "orthographic", "orthographic": { "xmag": 3, "ymag": 2, "znear": 0, "zfar": 9 } },
        ],
        "extensions": { "KHR_lights_punctual": { "lights": [
            { "type": "spot", "color": [0.214, 1, 0], "intensity": 4, "spot": {} },
            { "type": "directional" },
        ]}},
        "nodes": [
            { "name": "Eye", "camera": 0, "extensions": light(0) },
            { "name": "Map", "camera": 1 },
            { "name": "Sun", "extensions": light(1) },
        ],
    }))
}

#[test]
fn cameras_and_lights_become_nodes() {
    let scene = scene(&studio());
    let wanted = [
        "Model/Eye: Camera3D",
        "Eye/SpotLight3D: SpotLight3D",
        "Model/Map: Camera3D",
        "Model/Sun: RayLight3D",
    ];
    assert_eq!(outline(&scene), wanted);
    assert_near(
        numbers(&scene.nodes[1], "perspective_fov_y_degrees"),
        [57.296],
    );
    assert_near(numbers(&scene.nodes[2], "color"), [0.5, 1.0, 0.0]);
    assert_near(numbers(&scene.nodes[2], "range"), [32.0]);
    assert_near(numbers(&scene.nodes[3], "orthographic_size"), [4.0]);
}

#[test]
fn a_deep_chain_needs_no_stack() {
    let links = (1..5000).map(|next| json!({ "children": [next] }));
    let file = File::new(json!({ "nodes": Vec::from_iter(links.chain([json!({})])) }));
    assert_eq!(scene(&file).nodes.len(), 5001);
}
