//! How each kind of literal is read, and what is said when it does not fit.

use perro_math::{BitMask, Quaternion, Vector2};

use super::*;
use crate::*;

#[test]
fn own_keys_and_base_keys_apply_in_order() {
    let sprite: Sprite2D = load(&[
        ("position", tuple(&[2.0, 2.0])),
        ("scale", tuple(&[3.0, 3.0])),
        ("rotation", number(2.0)),
        ("position", tuple(&[1.0, 1.0])),
        ("flip_h", Value::Bool(true)),
        ("texture_region", tuple(&[0.0, 8.0, 16.0, 32.0])),
        ("visible", Value::Bool(true)),
        ("visible", Value::Bool(false)),
        ("z_index", number(-4.0)),
    ]);
    assert_eq!((sprite.position, sprite.rotation), (Vector2::ONE, 2.0));
    assert_eq!(sprite.scale, Vector2::new(3.0, 3.0));
    assert_eq!(
        (sprite.visible, sprite.flip_x, sprite.flip_y),
        (false, true, false)
    );
    assert_eq!(sprite.texture_region, Some([0.0, 8.0, 16.0, 32.0]));
    assert_eq!(sprite.z_index, -4);
}

#[test]
fn an_unfit_value_is_skipped_and_explained() {
    for (key, value, message) in [
        (
            "position",
            tuple(&[1.0, 2.0, 3.0]),
            "expects 2 numbers in parentheses, not 3 numbers",
        ),
        (
            "scale",
            number(2.0),
            "expects 2 numbers in parentheses, not the number 2",
        ),
        (
            "visible",
            number(0.0),
            "expects `true` or `false`, not the number 0",
        ),
        ("modulate", text("red"), "not the text \"red\""),
        (
            "texture",
            word("null"),
            "expects a path in quotes, not the word `null`",
        ),
        (
            "texture_region",
            tuple(&[0.0, 0.0, 8.0, 0.0]),
            "a height above 0",
        ),
        ("render_layers", number(-1.0), "expects layers"),
        ("render_layers", text("only(33)"), "expects layers"),
        ("sparkle", Value::Bool(true), "`sparkle` is not a known key"),
    ] {
        let (sprite, error) = faulty::<Sprite2D>(key, value, Outcome::Skipped);
        assert_eq!(sprite, Sprite2D::new());
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn colours_match_the_reference() {
    let node: Node2D = load(&[("modulate", text("#f80")), ("child_tint", text("11223344"))]);
    assert_eq!(node.modulate.modulate.to_hex_rgba(), "#FF8800FF");
    assert_eq!(node.modulate.children_modulate.to_hex_rgba(), "#11223344");

    let (node, error) =
        faulty::<Node2D>("self_modulate", tuple(&[2.0, 0.2, -1.0]), Outcome::Applied);
    assert_eq!(node.modulate.self_modulate.to_hex_rgba(), "#FF3300FF");
    assert_eq!(
        error.problems[0].to_string(),
        "`self_modulate` is out of range, so 2 becomes 1"
    );
    assert_eq!(error.problems.len(), 2);
}

#[test]
fn a_colour_object_needs_red_green_and_blue() {
    let channels = object([("r", number(1.0)), ("g", number(0.2)), ("b", number(0.0))]);
    assert_eq!(
        load::<RayLight3D>(&[("color", channels)])
            .color
            .to_hex_rgba(),
        "#FF3300FF"
    );
    let (_, error) = faulty::<RayLight3D>("color", object([("r", number(1.0))]), Outcome::Skipped);
    assert_eq!(error.to_string(), "`color` needs a `g` key");
}

#[test]
fn rotations_match_the_reference() {
    for (key, written, [x, y, z, w]) in [
        (
            "rotation_deg",
            &[90.0, 30.0, 45.0][..],
            [0.561, 0.430, 0.092, 0.701],
        ),
        ("rotation", &[0.0, 1.0, 0.0], [0.0, 0.479, 0.0, 0.878]),
        ("rotation", &[0.0, 0.6, 0.0, 0.8], [0.0, 0.6, 0.0, 0.8]),
        ("rotation", &[0.0, 0.0, 0.0, 2.0], [0.0, 0.0, 0.0, 2.0]),
    ] {
        let error = load::<Node3D>(&[(key, tuple(written))]).rotation - Quaternion { x, y, z, w };
        assert!(error.dot(error) < 1e-6, "{written:?} is off by {error:?}");
    }
    let flat: Node2D = load(&[("rotation_deg", number(180.0))]);
    assert_eq!(flat.rotation, std::f32::consts::PI);
}

#[test]
fn masks_match_the_reference() {
    for (value, bits) in [
        (number(3.0), 3),
        (array([number(3.0)]), 4),
        (array([]), 0),
        (word("none"), 0),
        (text("ALL"), u32::MAX),
        (number(u32::MAX as f32), u32::MAX),
        (Value::Mask(0x8000_0001), 0x8000_0001),
        (text("only([5])"), 0x10),
        (text("only(1, 32)"), 0x8000_0001),
        (text("without(2)"), 0xffff_fffd),
    ] {
        let body: StaticBody3D = load(&[("collision_layers", value)]);
        assert_eq!(body.collision_layers.bits(), bits);
    }
}

#[test]
fn a_bad_layer_is_left_out() {
    let layers = array([number(0.0), number(2.0), number(33.0), word("x")]);
    let (body, error) = faulty::<StaticBody3D>("collision_mask", layers, Outcome::Applied);
    assert_eq!(body.collision_mask, BitMask::from_bits(2));
    let paths: Vec<_> = error.problems.iter().map(|problem| &problem.path).collect();
    assert_eq!(
        paths,
        [
            "collision_mask[0]",
            "collision_mask[2]",
            "collision_mask[3]"
        ]
    );
}

#[test]
fn integers_truncate_toward_zero_and_stay_in_range() {
    let (node, error) = faulty::<Node2D>("z_index", number(-4.9), Outcome::Applied);
    assert_eq!(node.z_index, -4);
    assert_eq!(
        error.to_string(),
        "`z_index` expects a whole number, so -4.9 becomes -4"
    );
    assert_eq!(
        faulty::<Node2D>("z_index", number(1e20), Outcome::Applied)
            .0
            .z_index,
        i32::MAX
    );
    let (mesh, _) = faulty::<MeshInstance3D>("lod_min", number(9.0), Outcome::Applied);
    assert_eq!(mesh.lod.min_lod, LODOptions::MAX);
}

#[test]
fn enum_words_ignore_case_and_separators() {
    let shape = |name| load::<CollisionShape3D>(&[("shape", object([("kind", name)]))]).shape;
    assert!(matches!(
        shape(text("Square Pyramid")),
        Shape3D::SquarePyramid { .. }
    ));
    assert!(matches!(shape(word("triprism")), Shape3D::TriPrism { .. }));
}

#[test]
fn a_misspelling_comes_with_the_valid_spellings() {
    let (_, error) = faulty::<Camera3D>("projection", word("ortho"), Outcome::Skipped);
    let words = vec!["perspective", "orthographic", "frustum"];
    assert_eq!(error.problems[0].choices(), Some(("ortho", words)));

    let (_, error) = faulty::<RigidBody3D>("velocty", tuple(&[0.0; 3]), Outcome::Skipped);
    let (written, valid) = error.problems[0].choices().unwrap();
    assert_eq!(written, "velocty");
    assert!(valid.contains(&"velocity") && valid.contains(&"position"));
}

#[test]
fn an_object_applies_the_entries_that_fit() {
    let shadow = object([("strenght", number(0.1)), ("depth_bias", number(0.5))]);
    let (light, error) = faulty::<RayLight3D>("shadow", shadow, Outcome::Applied);
    assert_eq!(
        (light.shadow_strength, light.shadow_depth_bias),
        (0.82, 0.5)
    );
    assert_eq!(error.to_string(), "`shadow.strenght` is not a known key");
    assert_eq!(
        error.problems[0].choices().unwrap().1,
        ["strength", "depth_bias", "normal_bias"]
    );
}

#[test]
fn a_quoted_skeleton_fails_the_load() {
    let mesh: MeshInstance3D = load(&[("skeleton", Value::Node(3))]);
    assert_eq!(mesh.skeleton, NodeID::new(103));
    faulty::<MeshInstance3D>("skeleton", word("Nobody"), Outcome::Skipped);
    faulty::<MeshInstance3D>("skeleton", text("Rig"), Outcome::Fatal);
}
