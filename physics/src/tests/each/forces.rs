//! Joints hold, and emitters push.

use perro_nodes::PhysicsForceProfile as Profile;

use super::*;

#[test]
fn a_pivot_swings_a_weld_does_not_and_both_outlast_a_disabled_body() {
    let mut scene = Scene::new();
    let post = scene.add::<Static>(V::ZERO, ball(0.1));
    let [swung, welded] = [-2.0, 2.0].map(|x| scene.add::<Rigid>(at(x, 0.0), ball(0.5)));
    let (pivot, weld) = (
        scene.nodes().create(Pivot::default()),
        scene.nodes().create(Weld::default()),
    );
    scene.edit(pivot, |it: &mut Pivot| {
        (it.body_a, it.body_b, it.anchor_b) = (post, swung, at(2.0, 0.0))
    });
    scene.edit(weld, |it: &mut Weld| {
        (it.body_a, it.body_b, it.anchor_a) = (post, welded, at(2.0, 0.0))
    });
    for enabled in [true, false, true] {
        scene.edit(welded, |it: &mut Rigid| it.enabled = enabled);
        scene.run(20);
        assert_near(scene.position(swung).length(), 2.0, 0.02);
        assert_at(scene.position(welded), 2.0, 0.0, 0.02);
    }
    assert!(scene.position(swung).y < -1.0);
    scene.nodes().remove(swung);
    scene.run(90);
    assert!(scene.is_at_rest());
    scene.place(post, |it| it.position.y = 0.5);
    scene.run(40);
    assert_at(scene.position(welded), 2.0, 0.5, 0.05);
    scene.run(90);
    scene.nodes().remove(weld);
    scene.run(40);
    assert!(scene.position(welded).y < -1.0);
    assert_eq!(scene.warnings().len(), 0);
}

/// The velocity, after two steps, of a body of mass one that is halfway to the rim.
fn blown(set_up: impl FnOnce(&mut Emitter)) -> (V, usize) {
    let mut scene = Scene::new();
    scene.control(|it| it.gravity = 0.0);
    let [near, far] = [5.0, 9.5].map(|x| scene.add::<Rigid>(at(x, 0.0), ball(0.1)));
    scene.edit(near, |it: &mut Rigid| it.density = 0.0);
    let emitter = scene.nodes().create(Emitter::default());
    scene.edit(emitter, |it: &mut Emitter| {
        (it.position, it.profile, it.pulse, it.strength) = (at(1.0, 0.0), Profile::Lift, true, 6.0);
        set_up(it);
    });
    scene.run(2);
    assert_eq!(scene.velocity(far), V::ZERO);
    (scene.velocity(near), scene.warnings().len())
}

#[test]
fn an_emitter_follows_its_profile_its_timing_and_its_mask() {
    type SetUp = fn(&mut Emitter);
    let cases: [(SetUp, f32, f32); 9] = [
        (|_| {}, 0.0, 3.0),
        (|it| it.falloff = 2.0, 0.0, 1.5),
        (|it| it.profile = Profile::Explosion, 3.0, 0.0),
        (
            |it| (it.profile, it.vectors) = (Profile::Current, vec![at(-1.0, 1.0)]),
            -3.0,
            3.0,
        ),
        (
            |it| (it.profile, it.vectors) = (Profile::Custom, vec![at(1.0, 0.0), at(0.0, 2.0)]),
            3.0,
            6.0,
        ),
        (|it| it.pulse = false, 0.0, 6.0 * STEP),
        (
            |it| (it.pulse, it.duration) = (false, STEP / 2.0),
            0.0,
            3.0 * STEP,
        ),
        (|it| it.collision_mask = BitMask::ALL, 0.0, 0.0),
        (|it| it.affect_bodies = false, 0.0, 0.0),
    ];
    for (set_up, x, y) in cases {
        assert_at(blown(set_up).0, x, y, 1e-3);
    }
    let swirled = blown(|it| it.profile = Profile::Vortex).0;
    assert_near(swirled.x, -3.0 * 0.35, 1e-3);
    assert_near((swirled - at(swirled.x, 0.0)).length(), 3.0, 1e-3);
    assert_eq!(blown(|it| it.radius = f32::NAN), (V::ZERO, 1));
}
