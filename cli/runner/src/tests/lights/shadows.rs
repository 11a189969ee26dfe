use super::*;
use perro_math::Quaternion;
use perro_nodes::{
    Camera3D, CameraProjection, MeshInstance3D, MultiMeshInstance3D, PointLight3D, RayLight3D,
    SpotLight3D,
};

/// Whether casting changes nothing in the picture.
fn has_no_acne(rig: &mut Rig, cast: impl Fn(&mut Rig, bool)) -> bool {
    let [without, with] = [false, true].map(|casts| {
        cast(rig, casts);
        rig.picture()
    });
    difference(&without, &with) <= 1
}

#[test]
fn lamps_cast_shadows_and_the_strongest_get_the_maps() {
    let block = mesh("cube", "position = (2, 0.5, 0)");
    let nodes = [
        ABOVE,
        NO_SUN,
        NO_AMBIENT,
        ("Block", "MeshInstance3D", &block),
        (
            "Point",
            "PointLight3D",
            "position = (0, 2, 0) intensity = 60 range = 30 shadow_strength = 1",
        ),
        (
            "Spot",
            "SpotLight3D",
            "position = (2, 3, 4) rotation_deg = (-35, 0, 0) intensity = 90
          range = 30 shadow_strength = 0.5 active = false",
        ),
    ];
    let mut rig = on_a_floor("", &nodes, &[]);
    // The shadow starts at the block's foot, on every side of the lamp.
    for [x, z] in [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]] {
        rig.edit("Block", |it: &mut MeshInstance3D| {
            it.position = at(2.0 * x, 0.5, 2.0 * z)
        });
        let picture = rig.picture();
        assert_eq!([2.65, 4.5].map(|it| grey(&picture, it * x, it * z)), [0; 2]);
        assert!(grey(&picture, 5.5 * x, 5.5 * z) > 50 && grey(&picture, -3.0 * x, -3.0 * z) > 50);
    }
    let still = rig.cost(Count::Draws3D);
    rig.edit("Point", |it: &mut PointLight3D| it.intensity = 61.0);
    assert_eq!(rig.cost(Count::Draws3D), still);
    rig.edit("Point", |it: &mut PointLight3D| it.position.y = 2.1);
    assert!(rig.cost(Count::Draws3D) > still);

    // A crowd of faint lamps, one of them older, does not take the strong one's maps.
    let strong = rig.find("Point");
    let mut lamp = rig.nodes().with(strong, PointLight3D::clone).unwrap();
    rig.edit("Point", |it: &mut PointLight3D| it.intensity = 1e-5);
    let crowd = [1e-5; 12].into_iter().chain([60.0]).map(|intensity| {
        (lamp.intensity, lamp.position.y) = (intensity, lamp.position.y + 0.001);
        rig.nodes().create(lamp.clone())
    });
    let crowd = Vec::from_iter(crowd);
    let picture = rig.picture();
    assert!(grey(&picture, 3.5, 0.0) == 0 && grey(&picture, -3.5, 0.0) > 50);
    crowd
        .into_iter()
        .for_each(|id| assert!(rig.nodes().remove(id)));

    rig.edit("Spot", |it: &mut SpotLight3D| it.active = true);
    let [half, full] = [0.5, 1.0].map(|strength| {
        rig.edit("Spot", |it: &mut SpotLight3D| it.shadow_strength = strength);
        rig.picture()
    });
    assert!(grey(&full, 2.0, -1.0) == 0 && grey(&half, 2.0, -1.0) > 50);
    assert!(grey(&half, 2.0, -1.0) < grey(&half, 3.2, -1.0) - 15);

    rig.edit("Block", |it: &mut MeshInstance3D| it.visible = false);
    assert!(has_no_acne(&mut rig, |rig, casts| {
        rig.edit("Spot", |it: &mut SpotLight3D| it.cast_shadows = casts);
        rig.edit("Point", |it: &mut PointLight3D| {
            (it.intensity, it.cast_shadows) = (600.0, casts)
        });
    }));
}

/// The CPU culls for the smaller grid, and the GPU for the larger.
#[test]
fn the_holes_that_cascades_have_while_casters_move_do_not_show() {
    // A parallel view has holes only if it is wide, since its finer cascades are shallow otherwise.
    let parallel = "projection = orthographic orthographic_size = 100 position = (0, 60, 40)";
    let views = ["position = (0, 30, 40)", parallel];
    for (view, count, gap) in views.into_iter().flat_map(|it| [(it, 25, 8), (it, 50, 4)]) {
        let camera = format!("active = true {view} rotation_deg = (-35, 0, 0)");
        let grid = format!(
            "cast_shadows = true position = (-100, 2, -160)
             instance_grid = {{ counts = ({count}, 1, {count}), spacing = ({gap}, 0, {gap}) }}"
        );
        let blocks = mesh("cube", &grid);
        let nodes = [
            ("Camera", "Camera3D", &*camera),
            ("Blocks", "MultiMeshInstance3D", &*blocks),
            (
                "Sun",
                "RayLight3D",
                "rotation_deg = (-40, 30, 0) intensity = 2 shadow_strength = 1",
            ),
        ];
        let mut rig = on_a_floor("", &nodes, &[]);
        rig.picture();
        rig.edit("Blocks", |it: &mut MultiMeshInstance3D| it.position.y = 3.0);
        let with_holes = rig.picture();
        let still = rig.cost(Count::Draws3D);
        // Any other change has them drawn whole.
        rig.edit("Sun", |it: &mut RayLight3D| it.intensity = 3.0);
        assert!(rig.cost(Count::Draws3D) > still, "{view}");
        rig.edit("Sun", |it: &mut RayLight3D| it.intensity = 2.0);
        assert!(rig.picture() == with_holes, "{view}");
    }
}

#[test]
fn the_sun_casts_from_behind_the_camera_and_not_far_away() {
    let cloud = mesh("cube", "position = (-300, 300, 0) scale = (4, 0.1, 4)");
    let nodes = [
        ABOVE,
        NO_AMBIENT,
        ("Cloud", "MeshInstance3D", &cloud),
        (
            "Sun",
            "RayLight3D",
            "rotation_deg = (-45, -90, 0) intensity = 2 shadow_strength = 1",
        ),
    ];
    let mut rig = on_a_floor("shadow_quality = \"high\"", &nodes, &[]);
    let from = |rig: &mut Rig, position| {
        rig.edit("Camera", |it: &mut Camera3D| it.position = position);
        rig.picture()
    };
    let near = from(&mut rig, at(0.0, 30.0, 0.0));
    let lit = grey(&near, 6.0, 0.0);
    assert!(grey(&near, 0.0, 0.0) == 0 && lit > 100);
    // The edge stays where it is on the floor while the camera moves.
    let moved = from(&mut rig, at(0.3, 30.0, 0.7));
    for step in -40..40 {
        let way = step as f32 / 10.0 + 0.05;
        assert!(
            grey(&near, way, way).abs_diff(grey(&moved, way - 0.3, way - 0.7)) <= 6,
            "{way}"
        );
    }
    let far = [190.0, 207.0, 225.0].map(|y| grey(&from(&mut rig, at(0.0, y, 0.0)), 0.0, 0.0));
    assert!(
        far[0] == 0 && (50..lit - 10).contains(&far[1]) && far[2] == lit,
        "{far:?}"
    );

    rig.edit("Cloud", |it: &mut MeshInstance3D| it.visible = false);
    rig.edit("Camera", |it: &mut Camera3D| {
        (it.position, it.projection) = (at(0.0, 2.0, 0.0), CameraProjection::default());
        it.rotation = Quaternion::from_euler_xyz(-0.3, 0.4, 0.0);
    });
    for height in [0.15, 0.8] {
        assert!(has_no_acne(&mut rig, |rig, casts| rig.edit(
            "Sun",
            |it: &mut RayLight3D| {
                (it.cast_shadows, it.rotation) =
                    (casts, Quaternion::from_euler_xyz(-height, 1.0, 0.0));
            }
        )));
    }
}
