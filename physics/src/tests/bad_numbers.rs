//! Numbers that cannot be simulated name their node once and harm nothing else.

use perro_math::{BitMask, Quaternion};

use super::*;

const NAN: f32 = f32::NAN;

/// Spoils a falling body, before its first step or later, beside a bystander.
fn spoil(harm: impl Fn(&mut Game, NodeID)) {
    for steps_before in [0, 2] {
        let mut game = Game::new();
        game.floor();
        let bystander = game.cube(v(3.0, 0.6, 0.0));
        let victim = game.cube(v(0.0, 0.6, 0.0));
        game.nodes().set_name(victim, "Victim".into());
        game.run(steps_before);
        for _ in 0..15 {
            harm(&mut game, victim);
            assert_eq!(game.under(3.0, 0.0), Some(bystander));
            game.run(1);
        }
        assert!((game.position(bystander) - v(3.0, 0.5, 0.0)).length() < 0.02);
        let warnings = game.warnings();
        assert!(
            matches!(&warnings[..], [one] if one.contains("`Victim`")),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_bad_field_is_named_once() {
    let fields: [fn(&mut RigidBody3D) -> &mut f32; 12] = [
        |it| &mut it.position.y,
        |it| &mut it.rotation.x,
        |it| &mut it.scale.z,
        |it| &mut it.linear_velocity.x,
        |it| &mut it.angular_velocity.y,
        |it| &mut it.mass,
        |it| &mut it.density,
        |it| &mut it.friction,
        |it| &mut it.restitution,
        |it| &mut it.gravity_scale,
        |it| &mut it.linear_damping,
        |it| &mut it.angular_damping,
    ];
    for field in fields {
        for bad in [NAN, -1e30, f32::INFINITY] {
            spoil(|game, victim| game.tune(victim, |it| *field(it) = bad));
        }
    }
    spoil(|game, victim| game.place(victim, |it| it.scale.x = 0.0));
    spoil(|game, victim| {
        game.place(victim, |it| {
            it.rotation = Quaternion::new(0.0, 0.0, 0.0, 0.0)
        })
    });
}

#[test]
fn a_bad_size_is_named_once() {
    for size in [0.0, -1.0, NAN, 1e30] {
        for shape in primitives(v(size, 1.0, 1.0)) {
            spoil(|game, victim| {
                let id = game.shape_of(victim);
                game.edit(id, |it: &mut CollisionShape3D| it.shape = shape.clone());
            });
        }
    }
}

#[test]
fn a_huge_push_is_refused_and_named_once() {
    for push in [Push::Force, Push::Impulse] {
        spoil(|game, victim| game.physics().push(victim, push(v(3e38, 0.0, 1e30))));
    }
}

#[test]
fn a_mended_body_comes_back() {
    let mut game = Game::new();
    game.floor();
    let cube = game.cube(v(0.0, NAN, 0.0));
    game.run(2);
    game.place(cube, |it| it.position.y = 0.7);
    game.run(30);
    assert_near(game.position(cube).y, 0.5, 0.02);
}

#[test]
fn a_body_that_leaves_the_world_stops_until_it_is_put_back() {
    let mut game = Game::new();
    let cube = game.cube(v(0.0, -0.999_999e9, 0.0));
    game.tune(cube, |it| it.linear_velocity.y = -9e4);
    game.run(5);
    assert_eq!((game.awake(), game.warnings().len()), (0, 1));
    game.place(cube, |it| it.position.y = 0.0);
    assert_eq!(game.under(0.0, 0.0), Some(cube));
}

#[test]
fn a_bad_step_length_moves_nothing() {
    let mut game = Game::new();
    let cube = game.cube(Vector3::ZERO);
    for fixed_delta in [0.0, -1.0, NAN, 1e30] {
        game.resources.get_mut::<Time>().unwrap().fixed_delta = fixed_delta;
        game.run(1);
    }
    assert_eq!(
        (game.position(cube), game.warnings().len()),
        (Vector3::ZERO, 1)
    );
    game.resources.get_mut::<Time>().unwrap().fixed_delta = 0.5;
    game.run(1);
    assert_near(game.velocity(cube).y, -9.81 / 2.0, 1e-3);
}

#[test]
fn bad_gravity_is_refused_but_the_pause_with_it_holds() {
    let mut game = Game::new();
    game.control(|it| (it.gravity, it.paused) = (NAN, true));
    game.control(|it| it.coefficient = 1e30);
    let controls = game.physics().controls();
    assert_eq!(
        (controls.gravity, controls.coefficient, controls.paused),
        (-9.81, 1.0, true)
    );
    assert_eq!(game.warnings().len(), 1);
}

#[test]
fn the_extremes_of_every_limit_leave_a_bystander_alone() {
    let sizes = [2.1e-5, 1e-2, 1.0, 1e3, 1.9e6];
    let amounts = [0.0, 1e-30, 1.0, 1e9];
    for seed in 0..100 {
        let (mut game, mut dice) = (Game::new(), Dice(seed));
        let floor = game.floor();
        let bystander = game.cube(v(0.0, 0.6, 0.0));
        let (ours, theirs) = (BitMask::from_bits(1), BitMask::from_bits(2));
        game.tune(bystander, |it| it.collision_mask = theirs);
        game.edit(floor, |it: &mut StaticBody3D| it.collision_layers = ours);
        for _ in 0..3 {
            let size = v(dice.pick(&sizes), dice.pick(&sizes), dice.pick(&sizes));
            let body = game.add::<RigidBody3D>(dice.point(2.0), dice.pick(&primitives(size)));
            let second = game.add_shape(body, dice.pick(&primitives(size)));
            let offset = dice.point(1.0) * dice.pick(&[0.0, 1.0, 1e9]);
            game.place(second, |it| it.position = offset);
            game.tune(body, |it| {
                it.collision_layers = theirs;
                (it.mass, it.density) = (dice.pick(&amounts), dice.pick(&amounts));
                (it.friction, it.restitution) = (dice.pick(&amounts), dice.pick(&[0.0, 100.0]));
                it.gravity_scale = dice.pick(&[1.0, 1e9, -1e9]);
                it.linear_velocity = dice.point(1.0) * dice.pick(&[0.0, 1e5]);
                it.angular_velocity = dice.point(1.0) * dice.pick(&[0.0, 1e5]);
            });
        }
        for _ in 0..12 {
            game.under(0.0, 0.0);
            game.run(1);
        }
        assert!(
            (game.position(bystander) - v(0.0, 0.5, 0.0)).length() < 0.05,
            "seed {seed}"
        );
    }
}
