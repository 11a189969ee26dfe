//! A player's cross-fades.

use perro_math::Vector3;
use perro_nodes::{Bone3D, Node2D, PointLight3D, Skeleton3D};

use super::*;

impl Stage {
    fn fade(&mut self, player: NodeID, clip: Baked<Clip>, seconds: f32) {
        let clip = self.assets.create(clip);
        // The second call, as a script makes one in every frame, changes nothing.
        (0..2).for_each(|_| {
            self.edit(player, |it: &mut AnimationPlayer| {
                it.cross_fade(clip, seconds)
            })
        });
    }
}

#[test]
fn bones_blend_while_the_old_clip_plays_on_at_its_own_speed_without_its_events() {
    let mut stage = Stage::new();
    let key = |x: u32| format!("\nbone[0].position = ({x}, 0, 0)\n");
    let last = key(8) + "emit_signal = { name = \"old\" }\n";
    let (skeleton, player) = stage.play::<Skeleton3D>(clip(
        "Skeleton3D",
        &[(0, &key(0)), (4, &last), (9, &key(8))],
    ));
    stage.edit(skeleton, |it: &mut Skeleton3D| {
        it.bones = vec![Bone3D::new()]
    });
    stage.run(1.0);
    stage.fade(player, clip("Skeleton3D", &[(0, &key(100))]), 4.0);
    stage.edit(player, |it: &mut AnimationPlayer| it.speed = 0.0);
    for x in [
        4.0 * 0.75 + 25.0,
        6.0 * 0.5 + 50.0,
        8.0 * 0.25 + 75.0,
        100.0,
        100.0,
    ] {
        assert_eq!(stage.run(1.0), "");
        let position = stage.edit(skeleton, |it: &mut Skeleton3D| it.bones[0].pose.position);
        assert_near(position.to_array(), Vector3::new(x, 0.0, 0.0).to_array());
    }
}

#[test]
fn a_fade_that_is_interrupted_goes_on_from_what_shows() {
    let mut stage = Stage::new();
    let level = |it: u32| clip("PointLight3D", &[(0, &format!("intensity = {it}"))]);
    let (light, player) = stage.play::<PointLight3D>(level(0));
    let after = |stage: &mut Stage| {
        (
            stage.run(1.0),
            stage.edit(light, |it: &mut PointLight3D| it.intensity),
        )
            .1
    };
    assert_eq!(after(&mut stage), 0.0);
    stage.fade(player, level(8), 4.0);
    assert_eq!(after(&mut stage), 2.0);
    stage.fade(player, level(16), 4.0);
    assert_eq!([(); 4].map(|()| after(&mut stage)), [7.0, 11.0, 14.0, 16.0]);
}

#[test]
fn offsets_fade_out_whole_however_many_fades_pile_up_and_whatever_cuts_them_short() {
    for ends_by_a_cut in [false, true] {
        let mut stage = Stage::new();
        let shift = |x: u32| clip("Node2D", &[(0, &format!("position = ({x}, 0)"))]);
        let (node, player) = stage.play::<Node2D>(shift(10));
        let after = |stage: &mut Stage| {
            (
                stage.run(1.0),
                [stage.edit(node, |it: &mut Node2D| it.position.x)],
            )
                .1
        };
        stage.edit(node, |it: &mut Node2D| it.position.x = 100.0);
        assert_near(after(&mut stage), [110.0]);
        stage.fade(player, shift(20), 2.0);
        assert_near(after(&mut stage), [115.0]);
        for x in 0..20 {
            stage.fade(player, shift(x), 1000.0);
            stage.run(1.0);
        }
        stage.fade(player, shift(1), if ends_by_a_cut { 0.0 } else { 1.0 });
        assert_near(after(&mut stage).map(|it| it / 10.0), [10.1]);
    }
}
