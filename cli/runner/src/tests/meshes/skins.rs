use super::*;
use perro_nodes::Skeleton3D;

/// A green square of 2, whose left side hangs on the bone `Root`, and whose right side on its child.
/// Its clip carries `Root` 50 to the right.
pub(super) fn files() -> Vec<File> {
    let corners = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];
    let positions = corners.map(|[x, y]| [x as f32, y as f32, 0.0]);
    let clip = [
        0.0, 0.02, 99.0, 0.0, 0.0, 0.0, 50.0, 0.0, 0.0, 50.0, 0.0, 0.0,
    ];
    let weights = [[1.0, 0.0, 0.0, 0.0]; 6];
    let numbers = [positions.as_flattened(), weights.as_flattened(), &clip].concat();
    let mut bytes = Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    bytes.extend(corners.iter().flat_map(|it| [u8::from(it[0] > 0), 0, 0, 0]));
    let model = r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "skin.bin", "byteLength": 240}],
        "bufferViews": [{"buffer": 0, "byteLength": 240}],
        "accessors": [
            {"bufferView": 0, "count": 6, "componentType": 5126, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 72, "count": 6, "componentType": 5126, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 168, "count": 3, "componentType": 5126, "type": "SCALAR", "min": [0], "max": [99]},
            {"bufferView": 0, "byteOffset": 180, "count": 3, "componentType": 5126, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 216, "count": 6, "componentType": 5121, "type": "VEC4"}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 4}, "material": 0}]}],
        "nodes": [{"name": "Root", "children": [1]}, {"name": "Tip"}, {"name": "Skin", "mesh": 0, "skin": 0}],
        "skins": [{"joints": [0, 1]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}"#;
    let scene = "$root = @Actor\n[Actor]\nroot_of = \"res://skin.gltf\"\n[/Actor]
        [Player]\nparent = @Actor
        [AnimationPlayer]\nanimation = \"res://skin.gltf:anim[0]\"\n[/AnimationPlayer]\n[/Player]";
    vec![
        file("skin.gltf", model),
        file("skin.bin", bytes),
        file("actor.scn", scene),
    ]
}

pub(super) fn a_skinned_mesh_is_drawn_where_its_clip_carries_it(studio: &mut Studio) {
    studio.show("actor");
    studio.rig.picture();
    assert_eq!(hues(&studio.rig.picture(), [-3.0, 0.0], 3), "...");
    let followed = studio.with("Camera", |it: &mut Camera3D| it.position.x = 50.0);
    assert_eq!(hues(&followed, [-3.0, 0.0], 3), ".G.");
    let stretched = studio.with("Rig", |it: &mut Skeleton3D| {
        it.bones[1].pose.position.x = 6.0
    });
    assert_eq!(hues(&stretched, [-3.0, 0.0], 5), ".GGG.");

    // With no skeleton it is back at rest.
    studio.with("Camera", |it: &mut Camera3D| it.position.x = 0.0);
    let freed = studio.with("Rig", |it: &mut Skeleton3D| it.bones.clear());
    assert_eq!(hues(&freed, [-3.0, 0.0], 3), ".G.");
}
