//! The defaults, methods and special keys of each type.

use perro_ids::{MaterialID, MeshID};
use perro_math::{BitMask, Color, Transform2D, Transform3D, Vector3};

use super::*;
use crate::*;

fn material(path: &str) -> Option<MaterialID> {
    Some(MaterialID(string_to_u64(path)))
}

#[test]
fn base_defaults_match_the_reference() {
    let (flat, deep) = (Node2D::new(), Node3D::new());
    assert_eq!(
        (flat.transform, deep.transform),
        (Transform2D::IDENTITY, Transform3D::IDENTITY)
    );
    assert_eq!(
        (flat.visible, flat.z_index, flat.top_level),
        (true, 0, false)
    );
    assert_eq!((deep.visible, deep.top_level), (true, false));
    assert_eq!(
        (flat.render_layers, deep.render_layers),
        (BitMask::ALL, BitMask::ALL)
    );
    assert_eq!(
        (flat.modulate, deep.modulate),
        (NodeModulate::WHITE, NodeModulate::WHITE)
    );
}

#[test]
fn visual_defaults_match_the_reference() {
    let flat = Camera2D::new();
    assert_eq!(
        (flat.active, flat.zoom, flat.render_mask),
        (false, 0.0, BitMask::NONE)
    );
    let deep = Camera3D::new();
    assert_eq!((deep.active, deep.render_mask), (false, BitMask::NONE));
    assert_eq!(
        deep.projection,
        CameraProjection::perspective(60.0, 0.1, 1e6)
    );
    let sprite = Sprite2D::new();
    assert!(sprite.texture.is_nil() && !sprite.flip_x && !sprite.flip_y);
    assert_eq!(sprite.texture_region, None);
    let ambient = AmbientLight3D::new();
    assert_eq!(
        (ambient.color, ambient.intensity, ambient.active),
        (Color::WHITE, 1.0, true)
    );
    let sun = RayLight3D::new();
    assert_eq!(
        (sun.intensity, sun.cast_shadows, sun.shadow_strength),
        (1.0, true, 0.82)
    );
}

#[test]
fn physics_defaults_match_the_reference() {
    let wall = StaticBody3D::new();
    assert!(wall.enabled && wall.audio_interaction.is_some());
    assert_eq!(
        wall.collision_policy(),
        CollisionPolicy {
            layers: BitMask::ALL,
            mask: BitMask::NONE
        }
    );
    let body = RigidBody3D::new();
    assert_eq!(
        (body.mass, body.linear_velocity, body.gravity_scale),
        (1.0, Vector3::ZERO, 1.0)
    );
    assert_eq!(
        (body.friction, body.restitution, body.density),
        (0.7, 0.0, 1.0)
    );
    assert!(body.can_sleep && body.continuous_collision_detection);
    assert_eq!(
        CollisionShape3D::new().shape,
        Shape3D::Cube { size: Vector3::ONE }
    );
}

#[test]
fn a_mesh_made_by_a_script_differs_only_in_having_no_shadows() {
    let scene = MeshInstance3D::scene_default();
    assert!(scene.mesh.is_nil() && scene.surfaces.is_empty());
    assert_eq!((scene.lod.min_lod, scene.lod.max_lod), (0, 5));
    assert!(scene.cast_shadows && scene.receive_shadows);
    let script = MeshInstance3D {
        cast_shadows: false,
        receive_shadows: false,
        ..scene
    };
    assert_eq!(MeshInstance3D::default(), script);
}

#[test]
fn keys_of_another_projection_wait_for_it() {
    let (camera, error) = faulty::<Camera3D>("orthographic_size", number(4.0), Outcome::Skipped);
    assert_eq!(camera, Camera3D::new());
    let message = "`orthographic_size` applies only after `projection = orthographic`";
    assert_eq!(error.to_string(), message);

    let camera: Camera3D = load(&[
        ("projection", word("orthographic")),
        ("orthographic_size", number(4.0)),
    ]);
    assert_eq!(
        camera.projection,
        CameraProjection::orthographic(4.0, 0.1, 1e6)
    );
}

#[test]
fn a_late_projection_key_says_what_it_undoes() {
    let mut camera: Camera3D = load(&[("zoom", number(2.0))]);
    assert_eq!(
        camera.projection,
        CameraProjection::perspective(30.0, 0.1, 1e6)
    );
    let error = camera
        .set_key("projection", &word("perspective"), &FakeLinks)
        .unwrap_err();
    assert!(error.applied());
    assert_eq!(camera, Camera3D::new());
}

#[test]
fn projections_stay_in_range() {
    let clamped = |key, value| {
        faulty::<Camera3D>(key, number(value), Outcome::Applied)
            .0
            .projection
    };
    let perspective = |fov_y_degrees, near, far| CameraProjection::Perspective {
        fov_y_degrees,
        near,
        far,
    };
    assert_eq!(
        clamped("perspective_fov_y_degrees", 170.0),
        perspective(120.0, 0.1, 1e6)
    );
    assert_eq!(clamped("zoom", 100.0), perspective(10.0, 0.1, 1e6));
    assert_eq!(
        clamped("perspective_near", 0.0),
        perspective(60.0, 0.001, 1e6)
    );
    assert_eq!(
        clamped("perspective_far", 0.0),
        perspective(60.0, 0.1, 0.1 + 0.001)
    );

    let mut camera = Camera3D::new();
    camera.set_perspective(500.0, -1.0, -1.0);
    assert_eq!(camera.projection, perspective(180.0, 0.001, 0.002));
}

#[test]
fn listener_keys_work_in_an_object_and_on_the_camera() {
    let effects = array([object([("reverbSend", number(0.5))])]);
    let entries = [("audio_mask", Value::Mask(2)), ("effects", effects)];
    let direct: Camera2D = load(&entries);
    assert_eq!(direct, load(&[("audio_options", object(entries))]));
    let effect = AudioEffect {
        reverb_send: 0.5,
        echo: 0.0,
        dampening: 0.0,
    };
    assert_eq!(direct.audio_options.effects, [effect]);
}

#[test]
fn blending_is_a_flag_an_object_or_flat_keys() {
    let nested: MeshInstance3D = load(&[
        ("mesh_blend", Value::Bool(true)),
        (
            "blend",
            object([("size", number(2.0)), ("blend_mask", Value::Mask(4))]),
        ),
    ]);
    let flat: MeshInstance3D = load(&[
        ("blend_enabled", Value::Bool(true)),
        ("blend_distance", number(2.0)),
        ("blend_mask", Value::Mask(4)),
    ]);
    assert_eq!(nested, flat);
    assert_eq!(
        (
            flat.blend.enabled,
            flat.blend.distance,
            flat.blend.blend_mask.bits()
        ),
        (true, 2.0, 4)
    );
}

#[test]
fn an_unfit_surface_keeps_its_place() {
    let shading = object([("name", text("flat_shading")), ("value", Value::Bool(true))]);
    let overrides = array([object([("name", text("lonely"))]), shading]);
    let third = object([("source", text("c")), ("overrides", overrides)]);
    let surfaces = array([text("a"), number(1.0), third]);
    let (mesh, error) = faulty::<MeshInstance3D>("surfaces", surfaces, Outcome::Applied);

    let materials: Vec<_> = mesh
        .surfaces
        .iter()
        .map(|surface| surface.material)
        .collect();
    assert_eq!(materials, [material("a"), None, material("c")]);
    let value = MaterialParamOverrideValue::Bool(true);
    assert_eq!(
        mesh.surfaces[2].overrides,
        [MaterialParamOverride {
            name: "flat_shading".into(),
            value
        }]
    );
    assert_eq!(error.problems[0].path, "surfaces[1]");
    assert_eq!(
        error.problems[1].to_string(),
        "`surfaces[2].overrides[0]` needs a `value` key"
    );
}

/// Loads a block as an importer does: keys that yield to an earlier one are left out.
fn load_block(entries: &[&(&str, Value)]) -> MeshInstance3D {
    let mut kept: Vec<(&str, Value)> = Vec::new();
    for (key, value) in entries {
        let info = NodeType::MeshInstance3D.key(key).unwrap();
        let wins = |earlier: &str| info.overridden_by.contains(&earlier);
        if !kept.iter().any(|(earlier, _)| wins(earlier)) {
            kept.push((&info.name, value.clone()));
        }
    }
    load(&kept)
}

#[test]
fn model_and_surfaces_win_in_any_order() {
    let model = ("model", text("m.glb"));
    let surfaces = ("surfaces", array([text("a"), text("b")]));
    let (mesh, plain) = (("mesh", text("__cube__")), ("material", text("c")));

    let alone = load_block(&[&model]);
    assert_eq!(alone.mesh, MeshID(string_to_u64("m.glb:mesh[0]")));
    assert_eq!(
        (alone.material(), alone.surfaces.len()),
        (material("m.glb:mat[0]"), 1)
    );
    for other in [&surfaces, &mesh, &plain] {
        assert_eq!(load_block(&[&model, other]), alone);
        assert_eq!(load_block(&[other, &model]), alone);
    }
    assert_eq!(load_block(&[&surfaces, &plain]), load_block(&[&surfaces]));
    assert_eq!(load_block(&[&plain, &surfaces]), load_block(&[&surfaces]));
}

#[test]
fn setting_a_surface_adds_those_before_it() {
    let mut mesh = MeshInstance3D::default();
    mesh.set_surface_material(2, material("c"));
    assert_eq!((mesh.surfaces.len(), mesh.material()), (3, None));
    mesh.set_material(MaterialID(7));
    assert_eq!(mesh.material(), Some(MaterialID(7)));
    mesh.clear_material();
    assert_eq!(
        (mesh.material(), mesh.surfaces[2].material),
        (None, material("c"))
    );
}

#[test]
fn a_shape_takes_the_keys_of_its_type_in_any_order() {
    let shape = |key, value| load::<CollisionShape3D>(&[(key, value)]).shape;
    let capsule = object([("height", number(3.0)), ("type", word("capsule"))]);
    assert_eq!(
        shape("shape", capsule),
        Shape3D::Capsule {
            radius: 0.5,
            half_height: 1.5
        }
    );

    let rock = Shape3D::TriMesh {
        source: "rock.glb".into(),
    };
    assert_eq!(
        shape(
            "shape",
            object([("type", word("tri_mesh")), ("mesh", text("rock.glb"))])
        ),
        rock
    );
    assert_eq!(shape("shape", text("rock.glb")), rock);
    assert_eq!(shape("tri_mesh", text("rock.glb")), rock);

    let ball = object([("type", word("sphere")), ("size", tuple(&[2.0; 3]))]);
    let (node, error) = faulty::<CollisionShape3D>("shape", ball, Outcome::Applied);
    assert_eq!(node.shape, Shape3D::Sphere { radius: 0.5 });
    assert_eq!(error.problems[0].path, "shape.size");
}

#[test]
fn an_incomplete_shape_leaves_the_default() {
    for shape in [
        object([("radius", number(2.0))]),
        object([("type", word("blob"))]),
        object([("type", word("trimesh"))]),
    ] {
        let (node, _) = faulty::<CollisionShape3D>("shape", shape, Outcome::Skipped);
        assert_eq!(node, CollisionShape3D::new());
    }
}
