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

/// A square of 2 with two morph targets: 40 to the right, and 6 more on its right side.
fn stretchy() -> perro_mesh::Mesh {
    let target = |offsets: [f32; 4]| perro_mesh::MorphTarget {
        positions: offsets.map(|x| [x, 0.0, 0.0]).into(),
        ..Default::default()
    };
    let positions = [
        [-1.0, -1.0, 0.0],
        [1.0, -1.0, 0.0],
        [1.0, 1.0, 0.0],
        [-1.0, 1.0, 0.0],
    ];
    let vertex = |&position| perro_mesh::RuntimeMeshVertex {
        position,
        ..Default::default()
    };
    let square = perro_mesh::Mesh3D {
        vertices: positions.iter().map(vertex).collect(),
        indices: vec![0, 1, 2, 0, 2, 3],
        ..Default::default()
    };
    perro_mesh::Mesh {
        morph_targets: vec![target([40.0; 4]), target([0.0, 6.0, 6.0, 0.0])],
        ..(&square).into()
    }
}

#[test]
fn morph_targets_move_a_mesh_and_each_copy_into_view_however_they_are_culled() {
    let green = format!("mesh = \"__cube__\" material = {{ {} }}", unlit("0, 1, 0"));
    let hidden =
        format!("{green} position = (0, 0, 99) instance_grid = {{ counts = (20, 20, 1) }}");
    let meshes = [
        ("One", format!("{green} position = (-40, 0, 0)")),
        (
            "Many",
            format!("{green} instances = [(-40, 3, 0), (-40, 6, 0)]"),
        ),
        ("Crowd", hidden),
    ];
    let studio = &mut Studio::new(&[set("few", &meshes[..2]), set("many", &meshes)]);
    let mesh = studio
        .rig
        .assets()
        .create(perro_assets::Baked::new(&stretchy()).unwrap());
    let rows = |picture: RgbaImage| {
        [0.0, 3.0, 6.0]
            .map(|y| hues(&picture, [-3.0, y], 5))
            .join("/")
    };
    for name in ["few", "many"] {
        studio.show(name);
        studio.rig.edit("One", |it: &mut MeshInstance3D| {
            (it.mesh, it.blend_shape_weights) = (mesh, vec![0.0])
        });
        studio
            .rig
            .edit("Many", |it: &mut MultiMeshInstance3D| it.mesh = mesh);
        assert_eq!(rows(studio.rig.picture()), "...../...../.....");
        assert_eq!(
            rows(
                studio.with::<MeshInstance3D>("One", |it| it.blend_shape_weights =
                    vec![7.0, 0.5, 1.0])
            ),
            ".GG../...../....."
        );
        let copies = studio.with("Many", |it: &mut MultiMeshInstance3D| {
            (it.blend_shape_weights, it.instances[1].blend_shape_weights) =
                (vec![1.0], Some(vec![1.0, 1.0]));
        });
        assert_eq!(rows(copies), ".GG../.G.../.GGG.");
        assert_eq!(
            rows(studio.with::<MeshInstance3D>("One", |it| it.blend_shape_weights.clear())),
            "...../.G.../.GGG."
        );
    }
}
