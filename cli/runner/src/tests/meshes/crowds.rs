use super::*;
use perro_math::Transform3D;

fn files() -> [File; 3] {
    let row = shape("cube", [0, 0, 0], "color = (1, 0, 0)")
        + " instances = [(0, 0, 0), (1.5, 0, 0), { position = (3, 0, 0), scale = (-1, 1, 1) }]";
    let grid = "mesh = \"__quad__\" position = (-15, -8, 0) instance_grid = \
        { counts = (50, 40, 1), spacing = (0.2, 0.2, 0), scale = 0.1 }";
    let cube = |name, y, mode: &str| {
        let material = format!("color = (0, 1, 0), alpha_mode = \"{mode}\"");
        (name, shape("cube", [0, y, 0], &material))
    };
    let field = [
        ("Grid", grid.into()),
        cube("Solid", 3, "OPAQUE"),
        cube("Glass", -3, "BLEND"),
        cube("Witness", 0, "OPAQUE"),
    ];
    [
        set("row", &[("Row", row)]),
        set("field", &field),
        set("few", &field[1..]),
    ]
}

fn copies_follow_their_edits(studio: &mut Studio) {
    let row = |picture: RgbaImage| hues(&picture, [-2.6, 0.0], 6);
    assert_eq!(row(studio.show("row")), ".RRR..");
    let steps: [(Edit<MultiMeshInstance3D>, &str); 10] = [
        (|it| it.instances[1].transform.position.x = 6.0, ".R.R.R"),
        (|it| it.instances[0].transform.scale.y = -1.0, ".R.R.R"),
        (|it| drop(it.instances.remove(0)), "...R.R"),
        (|it| it.position.x = -3.0, "..R.R."),
        (|it| it.instances.resize(300, Default::default()), "R.R.R."),
        (|it| it.instance_scale = 0.2, "......"),
        (|it| it.instance_scale = 1.0, "R.R.R."),
        (|it| (it.flip_x, it.position.x) = (true, 12.0), ".R.R.R"),
        (|it| it.instances.clear(), "......"),
        (|it| it.instances.push(Default::default()), ".....R"),
    ];
    for (step, (edit, wanted)) in steps.into_iter().enumerate() {
        assert_eq!(row(studio.with("Row", edit)), wanted, "step {step}");
    }
}

fn only_changes_are_sent(studio: &mut Studio) {
    studio.show("field");
    let [solid, glass] = ["Solid", "Glass"].map(|it| studio.rig.find(it));
    let nodes = studio.rig.nodes();
    nodes.remove(glass);
    let cube = nodes.with(solid, MeshInstance3D::clone).unwrap();
    let cubes = Vec::from_iter((0..2000).map(|_| nodes.create(cube.clone())));
    cubes.iter().for_each(|&id| {
        nodes.with_mut(id, |it: &mut MeshInstance3D| it.position.x = 40.0);
    });
    studio.rig.picture();
    let still = studio.rig.cost(Count::UploadedBytes);
    assert!(still < 1500, "{still}");
    assert!(studio.rig.cost(Count::Draws3D) <= 4);

    studio.rig.edit("Grid", |it: &mut MultiMeshInstance3D| {
        it.instance_scale = 1.0
    });
    assert_eq!(studio.rig.cost(Count::UploadedBytes), still);
    studio.rig.edit("Grid", |it: &mut MultiMeshInstance3D| {
        it.instances[900].transform.position.z = 1.0;
    });
    assert_eq!(studio.rig.cost(Count::UploadedBytes), still + 32);
    studio
        .rig
        .edit("Grid", |it: &mut MultiMeshInstance3D| it.position.z = 1.0);
    assert_eq!(studio.rig.cost(Count::UploadedBytes), still + 48);
    for id in [cubes[100], cubes[1900]] {
        (studio.rig.nodes()).with_mut(id, |it: &mut MeshInstance3D| it.position.y = 1.0);
    }
    assert_eq!(studio.rig.cost(Count::UploadedBytes), still + 2 * 48);
    studio.rig.nodes().remove(cubes[5]);
    assert!(studio.rig.cost(Count::UploadedBytes) < still + 500);
    assert_eq!(studio.rig.cost(Count::UploadedBytes), still);
    for id in cubes {
        studio.rig.nodes().remove(id);
    }
}

fn wild_numbers_spoil_nothing_else(studio: &mut Studio) {
    studio
        .rig
        .edit("Sun", |it: &mut RayLight3D| it.cast_shadows = true);
    let spoilers: [fn(&mut Transform3D, f32); 3] = [
        |pose, wild| pose.position.x = wild,
        |pose, wild| pose.scale = Vector3::new(wild, 1.0, 1.0),
        |pose, wild| {
            pose.rotation = Quaternion {
                x: wild,
                y: 0.0,
                z: 0.0,
                w: wild,
            }
        },
    ];
    // The first is culled on the CPU, and the second on the GPU.
    for name in ["few", "field"] {
        let tame = studio.show(name);
        let many = studio.rig.nodes().find(NodeID::nil(), "Grid");
        let place = |studio: &mut Studio, spoil: &dyn Fn(&mut Transform3D)| {
            let pose = |y| {
                let mut pose = Transform3D::IDENTITY;
                (pose.position.y, pose.scale) = (y, Vector3::ONE * 2.0);
                spoil(&mut pose);
                pose
            };
            for (name, y) in [("Solid", 3.0), ("Glass", -3.0)] {
                (studio.rig).edit(name, |it: &mut MeshInstance3D| it.transform = pose(y));
            }
            if many.is_some() {
                studio.rig.edit("Grid", |it: &mut MultiMeshInstance3D| {
                    it.instances.resize(2001, Default::default());
                    it.instances[2000].transform = pose(-50.0);
                });
            }
            studio.rig.picture()
        };
        for wild in [f32::NAN, f32::INFINITY, -3e38, 0.0] {
            for spoil in spoilers {
                let picture = place(studio, &|pose| spoil(pose, wild));
                assert_eq!(hue(&picture, 0.0, 0.0), 'G', "{name} {wild}");
            }
        }
        assert!(place(studio, &|_| ()) == tame);
    }
}

#[test]
fn crowds_change_cheaply_and_survive_any_number() {
    let studio = &mut Studio::new(&files());
    copies_follow_their_edits(studio);
    only_changes_are_sent(studio);
    wild_numbers_spoil_nothing_else(studio);
}
