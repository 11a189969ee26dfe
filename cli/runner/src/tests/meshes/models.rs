use super::*;

/// A glTF file and its buffer. Each of `surfaces` is a primitive's keys, and its corners.
pub(super) fn model(name: &str, surfaces: &[(&str, Vec<[f32; 3]>)], rest: &str) -> [File; 2] {
    let (mut bytes, mut accessors, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (keys, corners)) in surfaces.iter().enumerate() {
        let (first, count) = (bytes.len(), corners.len());
        let [min, max] = [f32::min, f32::max].map(|pick| {
            [0, 1, 2].map(|axis| corners.iter().map(|it| it[axis]).reduce(pick).unwrap())
        });
        accessors.push(format!(
            r#"{{"bufferView": 0, "byteOffset": {first}, "count": {count}, "componentType": 5126,
                "type": "VEC3", "min": {min:?}, "max": {max:?}}}"#
        ));
        primitives.push(format!(
            r#"{{"attributes": {{"POSITION": {index}}}, {keys}}}"#
        ));
        bytes.extend(corners.iter().flatten().flat_map(|it| it.to_le_bytes()));
    }
    let (length, accessors, primitives) = (bytes.len(), accessors.join(","), primitives.join(","));
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "{name}.bin", "byteLength": {length}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {length}}}], "accessors": [{accessors}],
            "meshes": [{{"primitives": [{primitives}]}}], {rest}}}"#
    );
    [
        file(&format!("{name}.gltf"), text),
        file(&format!("{name}.bin"), bytes),
    ]
}

/// Red, green and blue squares, 3 apart, and a red line above them. Each square has one side.
pub(super) fn files() -> Vec<File> {
    let square = |x: f32| {
        let corners = [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]];
        Vec::from(corners.map(|[across, up]| [x + across as f32, up as f32, 0.0]))
    };
    let surfaces = [
        (r#""material": 0"#, square(-3.0)),
        (r#""material": 1"#, square(0.0)),
        (r#""material": 2"#, square(3.0)),
        (
            r#""material": 3, "mode": 1"#,
            vec![[-4.0, 1.55, 0.0], [1.0, 1.55, 0.0]],
        ),
    ];
    let materials = ["1, 0, 0", "0, 1, 0", "0, 0, 1"].map(|color| {
        format!(r#"{{"pbrMetallicRoughness": {{"baseColorFactor": [{color}, 1], "metallicFactor": 0}}}}"#)
    });
    let rest = format!(
        r#""materials": [{}, {{"emissiveFactor": [1, 0, 0]}}], "nodes": [{{"mesh": 0, "translation": [-6, 0, 0]}},
            {{"mesh": 0, "translation": [6, 0, 0], "scale": [-1, 1, 1]}},
            {{"mesh": 0, "translation": [0, -4, 0], "rotation": [0, 1, 0, 0]}}]"#,
        materials.join(",")
    );
    let listed = "mesh = \"res://trio.gltf:mesh[0]\" position = (0, -4, 0) surfaces = [
        \"res://trio.gltf:mat[2]\", { material = { type = \"unlit\" }, modulate = (1, 0, 1) }]";
    let meshes = [
        ("Bare", "mesh = \"res://trio.gltf\" position = (0, 4, 0)"),
        ("Whole", "model = \"res://trio.gltf\""),
        ("Listed", listed),
    ];
    let level = "$root = @Level\n[Level]\nroot_of = \"res://trio.gltf\"\n[/Level]";
    let scenes = [set("surfaces", &meshes), file("level.scn", level)];
    [model("trio", &surfaces, &rest), scenes].concat()
}

pub(super) fn surfaces_take_their_materials(studio: &mut Studio) {
    let picture = studio.show("surfaces");
    let rows = [4.0, 1.55, 0.0, -4.0].map(|y| hues(&picture, [-3.0, y], 3));
    assert_eq!(rows, ["WWW", "RR.", "RGB", "BMB"]);
    let picture = studio.with("Whole", |it: &mut MeshInstance3D| {
        it.set_surface_material(1, it.material());
        it.flip_x = true;
    });
    assert_eq!(hues(&picture, [-3.0, 0.0], 3), "BRR");
}

pub(super) fn a_mirrored_mesh_shows_its_lit_outer_faces(studio: &mut Studio) {
    let picture = studio.show("level");
    assert_eq!(hues(&picture, [-9.0, 0.0], 7), "RGB.BGR");
    let [plain, mirrored] = [-6.0, 6.0].map(|x| color(&picture, x, 0.0)[1]);
    assert!(plain.abs_diff(mirrored) <= 1);
    assert_eq!(hues(&picture, [-3.0, -4.0], 3), "...");
}
