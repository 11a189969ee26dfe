//! Players, sprites and attachments.

use perro_math::{Vector2, Vector3};
use perro_nodes::{AnimationPlaybackType as Mode, *};

use super::*;

#[test]
fn transforms_are_offsets_at_whole_frames_and_outlive_a_change_of_clip() {
    let mut stage = Stage::new();
    let slide = clip(
        "Node2D",
        &[
            (0, "position = (0, 0) scale = (1, 1)"),
            (4, "position = (8, 0) scale = (5, 1)"),
        ],
    );
    let (node, player) = stage.play::<Node2D>(slide);
    let read = |stage: &mut Stage| stage.edit(node, |it: &mut Node2D| [it.position.x, it.scale.x]);
    stage.edit(node, |it: &mut Node2D| {
        (it.position.x, it.scale.x) = (100.0, 3.0)
    });
    stage.run(1.9);
    assert_near(read(&mut stage), [102.0, 6.0]);
    stage.edit(node, |it: &mut Node2D| it.position.x += 50.0);
    stage.run(1.0);
    assert_near(read(&mut stage), [154.0, 9.0]);

    let other = stage
        .assets
        .create(clip("Node2D", &[(0, "position = (1, 0)")]));
    stage.edit(player, |it: &mut AnimationPlayer| it.set_animation(other));
    stage.run(0.1);
    assert_near(read(&mut stage), [151.0, 9.0]);
}

#[test]
fn the_parts_of_a_transform_share_their_keys_and_their_mode() {
    let mut stage = Stage::new();
    let frames = [
        (0, "scale.interp = step rotation = 0"),
        (2, "position = (1, 1)"),
        (4, "rotation = 4"),
    ];
    let (stepped, _) = stage.play::<Node2D>(clip("Node2D", &frames));
    let frames = [
        (0, "scale.ease = \"Ease-In\" rotation = 0"),
        (2, "position = (1, 1)"),
        (4, "rotation = 4"),
    ];
    let (eased, _) = stage.play::<Node2D>(clip("Node2D", &frames));
    stage.run(3.0);
    assert_near(
        [stepped, eased].map(|id| stage.edit(id, |it: &mut Node2D| it.rotation)),
        [0.0, 1.75],
    );
}

#[test]
fn other_tracks_overwrite_their_fields() {
    let mut stage = Stage::new();
    let frames = [
        (0, "z_index = 0 texture = \"res://a.png\""),
        (3, "z_index = 5 visible = false"),
    ];
    let (sprite, _) = stage.play::<Sprite2D>(clip("Sprite2D", &frames));
    let (camera, _) = stage.play::<Camera3D>(clip(
        "Camera3D",
        &[(0, "zoom = 2 orthographic_near = 9 active = true")],
    ));
    let (wide, _) =
        stage.play::<Camera3D>(clip("Camera3D", &[(0, "perspective_fovy_degrees = 170")]));
    let (shape, _) = stage.play::<UiShape>(clip("UiShape", &[(0, "rotation = 2 scale = (3, 3)")]));
    let (light, _) =
        stage.play::<AmbientLight3D>(clip("AmbientLight3D", &[(0, "color = (1, 0, 0)")]));
    let (mesh, _) = stage.play::<MeshInstance3D>(clip(
        "MeshInstance3D",
        &[(0, "material = \"res://a.pmat\"")],
    ));
    stage.run(1.0);
    let sprite = stage.edit(sprite, |it: &mut Sprite2D| {
        (it.z_index, it.texture.0, it.visible)
    });
    assert_eq!(sprite, (2, 1, false));
    let lenses = [camera, wide].map(|id| stage.edit(id, |it: &mut Camera3D| it.projection));
    assert_eq!(
        lenses,
        [30.0, 120.0].map(|angle| CameraProjection::perspective(angle, 0.1, 1e6))
    );
    assert_near(
        stage.edit(shape, |it: &mut UiShape| {
            [it.transform.rotation, it.transform.scale.y]
        }),
        [2.0, 3.0],
    );
    assert_near(
        stage.edit(light, |it: &mut AmbientLight3D| it.color.to_rgb()),
        [1.0, 0.0, 0.0],
    );
    assert!(stage.edit(mesh, |it: &mut MeshInstance3D| it.material().is_some()));
}

#[test]
fn morph_weights_play_smoothly() {
    let mut clip = Clip::in_seconds("smile");
    let (name, node_type) = ("It".into(), "MeshInstance3D".into());
    clip.objects.push(Object { name, node_type });
    let (target, property) = (Target::Node, Property::MorphWeights);
    let channel = Channel {
        object: 0,
        target,
        property,
        relative: false,
    };
    clip.add_track(
        channel,
        [(0.0, Curve::Linear), (0.01, Curve::Linear)],
        &[0.0, 1.0, 1.0, 0.0],
    );
    let mut stage = Stage::new();
    let (mesh, _) = stage.play::<MeshInstance3D>(Baked::new(&clip).unwrap());
    stage.run(0.0125);
    let weights = stage.edit(mesh, |it: &mut MeshInstance3D| {
        it.blend_shape_weights.clone()
    });
    assert_near(weights.try_into().unwrap(), [0.25, 0.75]);
}

fn chimes(mode: Mode) -> (Stage, NodeID) {
    let signals = |names: &str| {
        String::from_iter(
            names
                .chars()
                .map(|it| format!("emit_signal = {{ name = {it} }} ")),
        )
    };
    let mut stage = Stage::new();
    let (_, player) = stage.play::<Node2D>(clip(
        "Node2D",
        &[(2, &signals("c")), (0, &signals("a")), (1, &signals("bB"))],
    ));
    stage.edit(player, |it: &mut AnimationPlayer| it.playback_type = mode);
    (stage, player)
}

#[test]
fn events_fire_in_the_order_of_travel() {
    for (mode, forwards, backwards) in [
        (Mode::Once, "bBc", "bBa"),
        (Mode::Loop, "bBcabBc", "bBacbB"),
        (Mode::Boomerang, "bBcbBabB", "abBcbB"),
    ] {
        let (mut stage, _) = chimes(mode);
        assert_eq!(
            [0.5, 5.0, -4.0].map(|delta| stage.run(delta)),
            ["a", forwards, backwards]
        );
    }
}

#[test]
fn a_seek_while_paused_fires_its_frame_once() {
    let (mut stage, player) = chimes(Mode::Loop);
    for _ in 0..2 {
        stage.edit(player, |it: &mut AnimationPlayer| {
            (it.pause(true), it.set_current_frame(9))
        });
        assert_eq!([stage.run(1.0), stage.run(1.0)], ["c", ""]);
    }
}

#[test]
fn any_speed_ends_and_leaves_the_player_usable() {
    for mode in [Mode::Once, Mode::Loop, Mode::Boomerang] {
        let (mut stage, player) = chimes(mode);
        for speed in [1e30, f32::INFINITY, f32::NAN, f32::MIN, -1e-30] {
            stage.edit(player, |it: &mut AnimationPlayer| it.speed = speed);
            assert!(stage.run(10.0).len() < 2000);
            assert!(stage.edit(player, |it: &mut AnimationPlayer| it.current_frame) <= 2);
        }
        stage.edit(player, |it: &mut AnimationPlayer| it.speed = 1.0);
        assert_ne!(stage.run(2.0), "", "{mode:?}");
    }
}

#[test]
fn arguments_read_the_pose_of_their_own_frame() {
    let mut stage = Stage::new();
    let keys =
        "position = (3, 4) emit_signal = { name = s, params = [\"@It.position\", @It, @Gone, on] }";
    let (node, _) = stage.play::<Node2D>(clip("Node2D", &[(0, keys)]));
    stage.run(0.0);
    assert_eq!(
        stage.arguments["s"],
        [
            Vector2::new(3.0, 4.0).into(),
            node.into(),
            Variant::Null,
            "on".into()
        ]
    );
}

#[test]
fn what_cannot_play_is_reported_at_its_line() {
    let mut stage = Stage::new();
    let (_, player) = stage.play::<Node3D>(clip("Node2D", &[(0, "position = (1, 1)")]));
    stage.run(0.1);
    assert!(
        stage
            .warnings()
            .ends_with("a `Node3D`, which this `position` does not fit\n --> res/a.panim:8")
    );
    stage.edit(player, AnimationPlayer::clear_bindings);
    stage.run(0.1);
    assert!(
        stage
            .warnings()
            .ends_with("no node is bound to `It`\n --> res/a.panim:5")
    );
    stage.run(0.1);
    assert_eq!(stage.warnings(), "");
}

#[test]
fn bones_turn_from_their_rest_and_carry_their_attachments() {
    let file =
        "[bone A]\nrest_rot_deg = 45\n[/bone]\n[bone B]\nparent = 0\nrest_pos = (2, 0)\n[/bone]";
    let mut bones = bones_2d(&baked::<Skeleton>(import_skeleton, "res://a.pskel2d", file)).unwrap();
    (bones[0].pose.position.x, bones[1].pose.scale.x) = (9.0, 3.0);
    let mut stage = Stage::new();
    let (skeleton, _) =
        stage.play::<Skeleton2D>(clip("Skeleton2D", &[(0, "bone['A'].rotation_deg = 45")]));
    let grip = stage.add::<BoneAttachment2D>();
    stage.edit(grip, |it: &mut BoneAttachment2D| {
        (it.skeleton, it.bone_index) = (skeleton, 1)
    });
    stage.run(0.1);
    assert!(stage.warnings().contains("has no bone `A`"));

    stage.edit(skeleton, |it: &mut Skeleton2D| {
        (it.bones, it.position.x) = (bones, 10.0)
    });
    stage.run(0.1);
    let place = stage.edit(grip, |it: &mut BoneAttachment2D| it.transform);
    assert_near(
        [place.position.x, place.position.y, place.scale.x],
        [10.0, 2.0, 3.0],
    );
    stage.edit(skeleton, |it: &mut Skeleton2D| it.bones[0].parent = 1);
    stage.run(0.1);
}

#[test]
fn sprites_loop_or_stop_and_a_paused_world_holds_everything() {
    let (mut stage, player) = chimes(Mode::Loop);
    let sprites = [true, false].map(|looping| {
        let animations = vec![AnimatedSprite {
            frame_count: 4,
            fps: 2.0,
            ..Default::default()
        }];
        stage.nodes().create(AnimatedSprite2D {
            animations,
            looping,
            ..AnimatedSprite2D::new()
        })
    });
    for (delta, paused, frames, frame) in [
        (0.75, false, [1, 1], 0),
        (1.0, true, [1, 1], 0),
        (1.75, false, [1, 3], 2),
    ] {
        stage.resources.get_mut::<Paused>().unwrap().0 = paused;
        stage.run(delta);
        assert_eq!(
            sprites.map(|id| stage.edit(id, |it: &mut AnimatedSprite2D| it.current_frame)),
            frames
        );
        assert_eq!(
            stage.edit(player, |it: &mut AnimationPlayer| it.current_frame),
            frame
        );
    }
}

#[test]
fn a_crowd_that_comes_and_goes_is_the_same_on_any_number_of_threads() {
    let crowd = || {
        let clip = clip(
            "Node3D",
            &[(0, "position = (0, 0, 0)"), (9, "position = (9, 0, 0)")],
        );
        let mut stage = Stage::new();
        let mut pairs = Vec::new();
        for frame in 0..5 {
            pairs.extend((0..200).map(|_| stage.play::<Node3D>(clip.clone())));
            stage.run(1.0);
            stage.nodes().remove(pairs[frame].1);
        }
        Vec::from_iter(
            pairs
                .iter()
                .map(|pair| stage.edit(pair.0, |it: &mut Node3D| it.position)),
        )
    };
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(crowd)
    });
    assert_eq!(one, four);
    assert_eq!(
        [1, 9, 999].map(|it| one[it]),
        [2.0, 5.0, 1.0].map(|x| Vector3::new(x, 0.0, 0.0))
    );
}

#[test]
fn only_a_clip_of_a_model_finds_its_nodes_by_name() {
    let mut of_model = Clip::in_seconds("slide");
    let (name, node_type) = ("It".into(), "Node3D".into());
    of_model.objects.push(Object { name, node_type });
    let channel = Channel {
        object: 0,
        target: Target::Node,
        property: Property::Position3D,
        relative: false,
    };
    of_model.add_track(channel, [(0.0, Curve::Linear)], &[7.0, 0.0, 0.0]);
    let written = clip("Node3D", &[(0, "position = (7, 0, 0)")]);
    for (clip, wanted) in [(Baked::new(&of_model).unwrap(), 7.0), (written, 0.0)] {
        let mut stage = Stage::new();
        let [outside, model] = [(); 2].map(|()| stage.add::<Node3D>());
        let (inside, player) = stage.play::<Node3D>(clip);
        stage.edit(player, AnimationPlayer::clear_bindings);
        for id in [outside, inside] {
            stage.nodes().set_name(id, "It".into());
        }
        for id in [inside, player] {
            stage.nodes().reparent(model, id);
        }
        stage.run(0.1);
        let x = [outside, inside].map(|id| stage.edit(id, |it: &mut Node3D| it.position.x));
        assert_eq!(x, [0.0, wanted]);
    }
}
