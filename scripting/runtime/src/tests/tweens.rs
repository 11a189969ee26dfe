//! A frame lasts a quarter of a second.

use super::puppet::{log, logged};
use super::{Rig, on_pool};
use crate::{Ease, Tween, TweenID};
use perro_ids::{NodeID, ScriptMemberID, SignalID};
use perro_nodes::{Node2D, Node3D};

script! { Ear((), Lane::World) |ctx| { on_removal => drop(logged()); } |args| { "hear" => Ok((log(&args[0]), Variant::Null).1); } }

// A state that holds these keeps its parallel lane.
const _: () = crate::assert_plain::<(TweenID, crate::TaskID, Ease)>();

fn x(node: &mut Node3D) -> &mut f32 {
    &mut node.position.x
}

fn start(rig: &mut Rig, tween: Tween) -> TweenID {
    rig.hook(NodeID::nil(), |ctx| ctx.run.Tweens().start(tween))
}

/// The node's X after each of some frames.
fn path<const N: usize>(rig: &mut Rig, id: NodeID) -> [f32; N] {
    [(); N].map(|()| (rig.frames(1), rig.nodes.with_mut(id, |it| *x(it)).unwrap()).1)
}

#[test]
fn steps_follow_one_another_from_where_the_field_is_and_the_signal_comes_once_at_the_end() {
    let mut rig = rig!(Ear);
    let (a, b, done) = (
        rig.spawn::<Ear>("A"),
        rig.node("B"),
        SignalID::from_string("done"),
    );
    rig.scripts
        .signals
        .connect(a, done, ScriptMemberID::from_string("hear"), &[]);
    let tween = Tween::new()
        .to(a, x, 4.0, 0.5)
        .ease(Ease::InQuad)
        .with(b, x, 6.0, 0.75)
        .wait(0.25)
        .to(a, x, 0.0, 0.5);
    let id = start(&mut rig, tween.to(a, x, 9.0, 0.0).signal(done));
    assert_eq!(path(&mut rig, a), [1.0, 4.0, 4.0, 4.0, 2.0]);
    assert!(rig.game().is_tweening(id) && logged().is_empty());
    assert_eq!((path(&mut rig, a), path(&mut rig, b)), ([9.0, 9.0], [6.0]));
    assert_eq!(
        (logged(), rig.game().is_tweening(id)),
        (perro_variant::Variant::from(a).to_string(), false)
    );
}

#[test]
fn loops_start_over_or_come_back_and_a_long_frame_lands_in_the_right_one() {
    let mut rig = rig!(Ear);
    let ids = ["A", "B", "C", "D"].map(|name| rig.node(name));
    let there = |id| Tween::new().to(id, x, 2.0, 0.5).to(id, x, 8.0, 0.25);
    start(&mut rig, there(ids[0]).loops(2));
    assert_eq!(path(&mut rig, ids[0]), [1.0, 2.0, 0.0, 1.0, 2.0, 8.0, 8.0]);
    start(&mut rig, there(ids[1]).loops(2).boomerang());
    assert_eq!(path(&mut rig, ids[1]), [1.0, 2.0, 8.0, 2.0, 1.0, 0.0, 0.0]);
    start(&mut rig, there(ids[2]).forever());
    let empty = start(
        &mut rig,
        Tween::new().to(ids[3], x, 5.0, f32::NAN).forever(),
    );
    rig.time.delta = 750_000.25;
    assert_eq!(
        (path(&mut rig, ids[2]), rig.game().is_tweening(empty)),
        ([1.0], false)
    );
    assert_eq!(path(&mut rig, ids[3]), [5.0]);
}

#[test]
fn a_tween_pauses_and_ends_with_its_node_and_can_be_stopped() {
    let mut rig = rig!(Ear);
    let [a, b] = ["A", "B"].map(|name| rig.node(name));
    let first = start(&mut rig, Tween::new().to(a, x, 4.0, 1.0));
    rig.game().set_paused(true);
    assert_eq!(path(&mut rig, a), [0.0; 2]);
    rig.game().set_paused(false);
    assert_eq!(path(&mut rig, a), [1.0]);
    assert_eq!(
        [(); 2].map(|()| rig.hook(a, |ctx| ctx.run.Tweens().stop(first))),
        [true, false]
    );
    assert_eq!(path(&mut rig, a), [1.0]);
    start(
        &mut rig,
        Tween::new().to(a, x, 4.0, 1.0).with(b, x, 4.0, 1.0),
    );
    rig.game().remove_node(a);
    assert_eq!(path(&mut rig, b), [0.0]);
}

#[test]
fn a_closure_for_another_type_or_one_that_panics_is_reported() {
    on_pool(|| {
        let mut rig = rig!(Ear);
        let a = rig.node("A");
        start(
            &mut rig,
            Tween::new().to(a, |it: &mut Node2D| &mut it.rotation, 1.0, 1.0),
        );
        start(
            &mut rig,
            Tween::new().to(a, |_: &mut Node3D| panic!("no field"), 1.0, 1.0),
        );
        rig.frames(2);
        rig.assert_reports(&[
            &["leaves `A` alone", "Node3D"],
            &["a tween panicked", "no field"],
        ]);
    });
}

#[test]
fn a_target_that_holds_a_nan_is_reported_once_for_a_node() {
    on_pool(|| {
        let mut rig = rig!(Ear);
        let [a, b, c] = ["A", "B", "C"].map(|name| rig.node(name));
        let place = perro_math::Vector3::new(0.0, f32::NAN, 0.0);
        for _ in 0..2 {
            let tween = Tween::new()
                .to(a, x, f32::NAN, 1.0)
                .to(b, |it: &mut Node3D| &mut it.position, place, 1.0)
                .to(c, x, 1.0, 1.0);
            start(&mut rig, tween);
        }
        rig.assert_reports(&[&["`A` to NaN"], &["`B` to NaN"]]);
    });
}

#[test]
fn a_later_tween_takes_a_field_from_an_earlier_one_for_good() {
    let mut rig = rig!(Ear);
    let a = rig.node("A");
    start(&mut rig, Tween::new().to(a, x, 8.0, 2.0));
    assert_eq!(path(&mut rig, a), [1.0]);
    start(&mut rig, Tween::new().to(a, x, -2.0, 0.5));
    assert_eq!(path(&mut rig, a), [0.0, -2.0, -2.0, -2.0]);
}

#[test]
fn every_ease_runs_from_0_to_1_without_a_jump() {
    for &ease in Ease::ALL {
        let shares = Vec::from_iter((0..=1000).map(|it| ease.at(it as f32 / 1000.0)));
        assert!(
            shares[0].abs() < 1e-5 && (shares[1000] - 1.0).abs() < 1e-5,
            "{ease:?}"
        );
        assert!(
            shares
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < 0.05),
            "{ease:?}"
        );
    }
    assert_eq!(
        [Ease::InQuad, Ease::OutQuad, Ease::InOutQuad].map(|it| it.at(0.25)),
        [0.0625, 0.4375, 0.125]
    );
}
