//! The 2D and 3D types whose keys do more than set one field.

use perro_math::{Vector2, Vector3};

use super::*;
use crate::*;

#[test]
fn a_2d_shape_is_as_high_as_it_is_wide_unless_told() {
    let shape = object([("width", number(4.0)), ("kind", word("rect"))]);
    let node: CollisionShape2D = load(&[("shape", shape)]);
    assert_eq!(
        node.shape,
        Shape2D::Quad {
            width: 4.0,
            height: 4.0
        }
    );
    let shape = object([("type", word("circle")), ("width", number(4.0))]);
    let (node, error) = faulty::<CollisionShape2D>("shape", shape, Outcome::Applied);
    assert_eq!(node.shape, Shape2D::Circle { radius: 0.5 });
    assert_eq!(error.to_string(), "`shape.width` has no effect");
}

#[test]
fn effects_go_by_position_and_a_bad_one_drops_only_itself() {
    let effect = |kind| object([("type", word(kind))]);
    let chain = object([
        ("glow", effect("bloom")),
        ("p1", effect("lut2d")),
        ("0", effect("bw")),
    ]);
    let (camera, error) = faulty::<Camera3D>("post_processing", chain, Outcome::Applied);
    assert_eq!(
        error.to_string(),
        "`post_processing.p1` needs a `texture_path` key"
    );
    let mut set = camera.post_processing;
    assert!(set.names().eq([None, Some("glow")]));
    set.add("glow", PostProcessEffect::Blur { strength: 2.0 });
    assert!(set.rename("glow", "soft") && set.len() == 2);
    assert_eq!(
        set.remove("soft"),
        Some(PostProcessEffect::Blur { strength: 2.0 })
    );
    assert_eq!(
        set.to_effects_vec(),
        [PostProcessEffect::BlackWhite { amount: 1.0 }]
    );
}

#[test]
fn a_grid_runs_along_x_then_z_then_y_and_has_a_limit() {
    let grid = |count| object([("counts", tuple(&[count; 3]))]);
    let mesh: MultiMeshInstance3D = load(&[("instance_grid", grid(2.0))]);
    let at = |index: usize| mesh.instances[index].transform.position.to_array();
    assert_eq!(
        [1, 2, 4].map(at),
        [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]]
    );
    assert!(
        load::<MultiMeshInstance3D>(&[("instance_grid", grid(0.0))])
            .instances
            .is_empty()
    );
    faulty::<MultiMeshInstance3D>("instance_grid", grid(1e6), Outcome::Skipped);
}

#[test]
fn gaps_between_numbered_params_are_zero() {
    let emitter: ParticleEmitter2D = load(&[("params", object([("p2", number(5.0))]))]);
    assert_eq!(emitter.params, [0.0, 0.0, 5.0]);
    faulty::<ParticleEmitter2D>(
        "params",
        object([("p999999999", number(5.0))]),
        Outcome::Skipped,
    );
}

#[test]
fn the_depth_and_the_box_of_3d_water_follow_each_other() {
    let cube = object([("type", word("cube")), ("size", tuple(&[2.0, 3.0, 4.0]))]);
    assert_eq!(
        load::<WaterBody3D>(&[("shape", cube.clone())]).water.depth,
        3.0
    );
    let water = load::<WaterBody3D>(&[("shape", cube), ("depth", number(9.0))]).water;
    assert_eq!(
        water.shape,
        WaterShape::box_volume(Vector3::new(2.0, 9.0, 4.0))
    );
    assert_eq!(
        WaterBody3D::default().water.shape,
        WaterShape::rect(Vector2::new(32.0, 32.0))
    );
}

#[test]
fn flat_water_says_which_keys_show_only_in_3d() {
    let rough = || [("roughness", number(0.5))];
    for (key, value) in [("roughness", number(0.5)), ("visual", object(rough()))] {
        let (body, error) = faulty::<WaterBody2D>(key, value, Outcome::Applied);
        assert_eq!(body.water.visual.roughness, 0.5);
        assert!(
            error
                .to_string()
                .ends_with("`roughness` that only 3D shows"),
            "{error}"
        );
    }
    assert_eq!(load::<WaterBody3D>(&rough()).water.visual.roughness, 0.5);
    let flat = load::<WaterBody2D>(&[("transparency", number(0.5))]);
    assert_eq!(flat.water.visual.transparency, 0.5);
}

#[test]
fn an_effect_key_on_a_zone_edits_its_first_effect() {
    let zone: AudioEffectZone2D = load(&[
        ("effects", array([object([]), object([])])),
        ("echo", number(1.0)),
    ]);
    assert_eq!(
        zone.effects,
        [
            AudioEffect {
                echo: 1.0,
                ..AudioEffect::new()
            },
            AudioEffect::new()
        ]
    );
    assert!(
        load::<AudioEffectZone2D>(&[("effects", array([]))])
            .effects
            .is_empty()
    );
}
