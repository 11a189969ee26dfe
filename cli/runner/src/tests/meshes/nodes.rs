use super::*;
use perro_math::BitMask;

/// Each built-in mesh, with the area of its outline from the front and from above.
const SHAPES: [(&str, [f32; 2]); 10] = [
    ("cube", [1.0, 1.0]),
    ("sphere", [0.785, 0.785]),
    ("cylinder", [1.0, 0.785]),
    ("capsule", [1.285, 0.785]),
    ("cone", [0.55, 0.785]),
    ("sq_pyr", [0.575, 1.0]),
    ("tri_pyr", [0.55, 0.55]),
    ("tri_prism", [0.5, 0.8]),
    ("quad", [1.0, 0.0]),
    ("plane", [0.0, 1.0]),
];

fn built_in() -> File {
    let rows = [
        (4, ""),
        (0, "rotation_deg = (90, 0, 0)"),
        (-4, "flip_z = true"),
    ];
    let meshes = (0..).zip(SHAPES).flat_map(|(index, (name, _))| {
        rows.map(|(y, keys)| {
            let placed = shape(name, [3 * index - 14, y, 0], "roughness_factor = 1");
            (format!("{name}{}", y + 4), format!("{placed} {keys}"))
        })
    });
    set("built_in", &Vec::from_iter(meshes))
}

fn shapes_have_their_outlines_and_lit_faces(studio: &mut Studio) {
    let picture = studio.show("built_in");
    for (index, (name, [front, top])) in (0..).zip(SHAPES) {
        for (y, wanted) in [(4, front), (0, top), (-4, front)] {
            let found = area(&picture, 3 * index - 14, y) as f32 / 400.0;
            assert!((found - wanted).abs() < 0.04, "{name} at {y}: {found}");
        }
    }
    assert_eq!(hues(&picture, [-13.9, 3.7], 10), "WWWWWWWWW.");
    // A quad shows its back, but keeps its normal.
    assert_eq!(hues(&picture, [-13.9, -4.3], 10), "WWWWWWWWK.");
}

fn family() -> File {
    let white = |x, y| shape("cube", [x, y, 0], &unlit("1, 1, 1"));
    let child = "mesh = \"__cube__\" position = (1.5, 0, 0) \
        surfaces = [{ material = { type = \"unlit\" }, modulate = (1, 1, 1) }]";
    let meshes = [
        ("Parent", white(0, 0)),
        ("Parent/Child", child.into()),
        ("Second", white(6, 0) + " render_layers = [2]"),
        ("Third", white(9, 0) + " render_layers = [3]"),
    ];
    set("family", &meshes)
}

fn nodes_are_tinted_hidden_and_removed(studio: &mut Studio) {
    let row = |picture: RgbaImage| hues(&picture, [0.0; 2], 5);
    assert_eq!(row(studio.show("family")), "WWWW.");
    let steps: [(&str, Edit, &str); 7] = [
        ("Parent", |it| it.modulate.modulate = Color::YELLOW, "YYWW."),
        (
            "Parent",
            |it| it.modulate.self_modulate = Color::RED,
            "RYWW.",
        ),
        ("Child", |it| it.surfaces[0].modulate = Color::CYAN, "RGWW."),
        (
            "Parent",
            |it| it.modulate.children_modulate = Color::BLUE,
            "RKWW.",
        ),
        ("Parent", |it| it.visible = false, "..WW."),
        ("Parent", |it| it.visible = true, "RKWW."),
        ("Child", |it| it.mesh = Default::default(), "R.WW."),
    ];
    for (name, edit, wanted) in steps {
        assert_eq!(row(studio.with(name, edit)), wanted);
    }
    let ignore = |it: &mut Camera3D| it.render_mask = BitMask::layer(2);
    // A node is on every layer unless it names some.
    assert_eq!(row(studio.with("Camera", ignore)), "...W.");
    let heed = |it: &mut Camera3D| it.render_mask = BitMask::NONE;
    assert_eq!(row(studio.with("Camera", heed)), "R.WW.");

    // Slots pass to a like node, to a multimesh, and to a node that is no mesh.
    let second = studio.rig.find("Second");
    let nodes = studio.rig.nodes();
    let mut like = nodes.with(second, MeshInstance3D::clone).unwrap();
    let mut many = MultiMeshInstance3D::default();
    (many.mesh, many.surfaces) = (like.mesh, like.surfaces.clone());
    (many.position.x, many.instances) = (3.0, vec![Default::default()]);
    (like.position.x, like.modulate.modulate) = (12.0, Color::BLUE);
    let mut last = second;
    for (turn, wanted) in ["R..WB", "RW.W.", "R..W.", "R..WB"].into_iter().enumerate() {
        let nodes = studio.rig.nodes();
        nodes.remove(last);
        last = match turn {
            1 => nodes.create(many.clone()),
            2 => nodes.create(perro_nodes::Node3D::default()),
            _ => nodes.create(like.clone()),
        };
        assert_eq!(last.index(), second.index());
        assert_eq!(row(studio.rig.picture()), wanted);
    }
    studio.rig.nodes().remove(last);
}

fn shade() -> File {
    let meshes = [
        ("Wall", "mesh = \"__quad__\" scale = (20, 8, 1)".into()),
        ("Block", shape("cube", [0, 0, 4], "roughness_factor = 1")),
    ];
    set("shade", &meshes)
}

fn shadows_follow_their_casters_and_flags(studio: &mut Studio) {
    studio.rig.edit("Sun", |it: &mut RayLight3D| {
        (it.cast_shadows, it.shadow_strength) = (true, 1.0);
        it.rotation = Quaternion::from_euler_xyz(0.0, -0.6435, 0.0);
    });
    let row = |picture: RgbaImage| hues(&picture, [3.0, 0.0], 2);
    assert_eq!(row(studio.show("shade")), "KW");
    let steps: [(&str, Edit, &str); 6] = [
        ("Block", |it| it.position.z = 8.0, "WK"),
        ("Block", |it| it.cast_shadows = false, "WW"),
        ("Block", |it| it.cast_shadows = true, "WK"),
        ("Wall", |it| it.receive_shadows = false, "WW"),
        ("Wall", |it| it.receive_shadows = true, "WK"),
        ("Block", |it| it.visible = false, "WW"),
    ];
    for (name, edit, wanted) in steps {
        assert_eq!(row(studio.with(name, edit)), wanted);
    }
}

#[test]
fn meshes_and_models_are_drawn_as_their_nodes_say() {
    let files = [
        vec![built_in(), family(), shade()],
        models::files(),
        skins::files(),
    ]
    .concat();
    let studio = &mut Studio::new(&files);
    shapes_have_their_outlines_and_lit_faces(studio);
    nodes_are_tinted_hidden_and_removed(studio);
    models::surfaces_take_their_materials(studio);
    models::a_mirrored_mesh_shows_its_lit_outer_faces(studio);
    skins::a_skinned_mesh_is_drawn_where_its_clip_carries_it(studio);
    shadows_follow_their_casters_and_flags(studio);
}
