//! Each field of a body has its effect, also when it is set in mid-game.

use perro_math::BitMask;

use super::*;

fn weightless() -> Game {
    let mut game = Game::new();
    game.control(|it| it.gravity = 0.0);
    game
}

/// A cube that has gone to sleep on a floor.
fn at_rest() -> (Game, NodeID, NodeID) {
    let mut game = Game::new();
    let (floor, cube) = (game.floor(), game.cube(v(0.0, 0.6, 0.0)));
    game.run(90);
    assert_eq!((game.awake(), game.velocity(cube)), (0, Vector3::ZERO));
    (game, floor, cube)
}

#[test]
fn every_primitive_comes_to_rest_on_a_floor() {
    let mut game = Game::new();
    game.floor();
    let bodies: Vec<_> = (primitives(Vector3::ONE).into_iter().enumerate())
        .map(|(at, shape)| game.add::<RigidBody3D>(v(at as f32 * 3.0, 1.1, 0.0), shape))
        .collect();
    game.run(60);
    for (at, body) in bodies.into_iter().enumerate() {
        assert_near(game.position(body).y, if at == 2 { 1.0 } else { 0.5 }, 0.02);
    }
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn the_fall_is_gravity_times_coefficient_times_the_bodys_scale() {
    let mut settings = Settings::DEFAULT;
    (settings.physics.gravity, settings.physics.coef) = (-4.0, 3.0);
    let mut game = Game::with(&settings);
    let cube = game.cube(Vector3::ZERO);
    game.tune(cube, |it| it.gravity_scale = 0.5);
    game.run(60);
    assert_near(game.velocity(cube).y, -6.0, 1e-3);
}

#[test]
fn mass_adds_to_density_times_volume_from_the_first_step() {
    let mut game = weightless();
    let body = game.add::<RigidBody3D>(Vector3::ZERO, cube(2.0, 1.0, 1.0));
    game.tune(body, |it| (it.mass, it.density) = (4.0, 3.0));
    let kick = |game: &mut Game, impulse| {
        let before = game.velocity(body).x;
        game.physics()
            .push(body, Push::Impulse(v(impulse, 0.0, 0.0)));
        game.run(1);
        assert_near(game.velocity(body).x - before, 1.0, 1e-4);
    };
    kick(&mut game, 10.0);
    game.tune(body, |it| it.mass = 1.0);
    kick(&mut game, 7.0);
    let second = game.add_shape(body, cube(1.0, 1.0, 1.0));
    kick(&mut game, 10.0);
    game.nodes().remove(second);
    kick(&mut game, 7.0);
}

#[test]
fn a_force_lasts_one_step_and_follows_the_coefficient() {
    let mut game = weightless();
    game.control(|it| it.coefficient = 2.0);
    let cube = game.cube(Vector3::ZERO);
    game.physics().push(cube, Push::Force(v(20.0, 0.0, 0.0)));
    game.physics().push(cube, Push::Force(v(40.0, 0.0, 0.0)));
    game.run(10);
    assert_near(game.velocity(cube).x, 1.0, 1e-4);
}

#[test]
fn a_pause_holds_bodies_and_impulses_but_saves_up_no_force() {
    let mut game = weightless();
    let cube = game.cube(Vector3::ZERO);
    game.control(|it| it.paused = true);
    game.physics().push(cube, Push::Impulse(v(2.0, 0.0, 0.0)));
    game.physics().push(cube, Push::Force(v(0.0, 99.0, 0.0)));
    game.run(5);
    assert_eq!(game.position(cube), Vector3::ZERO);
    game.control(|it| it.paused = false);
    game.run(1);
    assert_eq!(game.velocity(cube), v(1.0, 0.0, 0.0));
}

#[test]
fn velocities_are_kept_however_fast_until_damping_slows_them() {
    let mut game = weightless();
    let body = game.cube(Vector3::ZERO);
    game.tune(body, |it| {
        (it.linear_velocity.x, it.angular_velocity.y) = (900.0, 100.0);
    });
    let speeds = |game: &mut Game| {
        let read = |it: &RigidBody3D| (it.linear_velocity.x, it.angular_velocity.y);
        game.nodes().with(body, read).unwrap()
    };
    game.run(2);
    assert_near(game.position(body).x, 30.0, 0.01);
    assert_near(speeds(&mut game).1, 100.0, 0.01);
    game.tune(body, |it| {
        (it.linear_damping, it.angular_damping) = (1.0, 2.0)
    });
    game.run(60);
    assert_near(speeds(&mut game).0 / 900.0, 0.37, 0.01);
    assert_near(speeds(&mut game).1 / 100.0, 0.14, 0.01);
}

#[test]
fn friction_and_restitution_act_on_contacts_that_already_exist() {
    let (mut game, floor, cube) = at_rest();
    let slide = |game: &mut Game| {
        game.tune(cube, |it| it.linear_velocity.x = 1.0);
        game.run(20);
        game.velocity(cube).x
    };
    assert_near(slide(&mut game), 0.0, 0.01);
    game.edit(floor, |it: &mut StaticBody3D| {
        (it.friction, it.restitution) = (0.0, 1.0)
    });
    game.tune(cube, |it| (it.friction, it.restitution) = (0.0, 1.0));
    assert_near(slide(&mut game), 1.0, 0.01);
    game.tune(cube, |it| {
        (it.position.y, it.linear_velocity.y) = (1.0, -8.0)
    });
    game.run(10);
    assert!(game.velocity(cube).y > 5.0);
}

#[test]
fn ccd_stops_a_bullet_at_a_thin_body() {
    let shoot = |ccd| {
        let mut game = weightless();
        let plate = game.add::<RigidBody3D>(v(10.0, 0.0, 0.0), cube(0.05, 4.0, 4.0));
        game.tune(plate, |it| {
            (it.mass, it.continuous_collision_detection) = (1e4, false)
        });
        let bullet = game.add::<RigidBody3D>(Vector3::ZERO, Shape3D::Sphere { radius: 0.05 });
        game.tune(bullet, |it| {
            (it.linear_velocity.x, it.continuous_collision_detection) = (250.0, ccd);
        });
        game.run(6);
        game.position(bullet).x
    };
    assert!(shoot(true) < 10.1 && shoot(false) > 20.0);
}

#[test]
fn one_shared_bit_of_a_mask_and_layers_keeps_bodies_apart() {
    let all = u32::MAX;
    for (floor_bits, cube_bits, lands) in [
        ((all, 0), (all, 0), true),
        ((0, 0), (0, 0), true),
        ((1, 4), (2, 4), true),
        ((all, 0), (all, 1), false),
        ((1, 2), (6, 0), false),
    ] {
        let bits = |(layers, mask)| (BitMask::from_bits(layers), BitMask::from_bits(mask));
        let mut game = Game::new();
        let (floor, cube) = (game.floor(), game.cube(v(0.0, 3.0, 0.0)));
        game.edit(floor, |it: &mut StaticBody3D| {
            (it.collision_layers, it.collision_mask) = bits(floor_bits);
        });
        game.tune(cube, |it| {
            (it.collision_layers, it.collision_mask) = bits(cube_bits);
            it.linear_velocity.y = -100.0;
        });
        game.run(10);
        let y = game.position(cube).y;
        assert!(
            if lands { y > 0.0 } else { y < -13.0 },
            "{floor_bits:?} {cube_bits:?}: {y}"
        );
    }
}

#[test]
fn whatever_disturbs_a_sleeper_wakes_it() {
    let disturbances: [fn(&mut Game, NodeID, NodeID); 11] = [
        |game, floor, _| assert!(game.nodes().remove(floor)),
        |game, floor, _| game.place(floor, |it| it.position.y = -9.0),
        |game, floor, _| game.edit(floor, |it: &mut StaticBody3D| it.enabled = false),
        |game, floor, _| {
            game.edit(floor, |it: &mut StaticBody3D| {
                it.collision_mask = BitMask::ALL
            })
        },
        |game, floor, _| {
            let shape = game.shape_of(floor);
            game.nodes().reparent(NodeID::nil(), shape);
        },
        |game, _, _| game.control(|it| it.gravity = 9.0),
        |game, _, cube| game.tune(cube, |it| it.gravity_scale = -1.0),
        |game, _, cube| game.tune(cube, |it| it.linear_velocity.y = 5.0),
        |game, _, cube| game.physics().push(cube, Push::Impulse(v(0.0, 9.0, 0.0))),
        |game, _, cube| game.physics().push(cube, Push::Force(v(0.0, 600.0, 0.0))),
        |game, _, _| {
            game.add::<StaticBody3D>(v(0.7, 0.5, 0.0), cube(1.0, 1.0, 1.0));
        },
    ];
    for (index, disturb) in disturbances.into_iter().enumerate() {
        let (mut game, floor, cube) = at_rest();
        let before = game.position(cube);
        disturb(&mut game, floor, cube);
        game.run(20);
        assert!(
            (game.position(cube) - before).length() > 0.2,
            "case {index}"
        );
    }
}

#[test]
fn a_wall_that_arrives_beside_a_sleeper_stops_it() {
    let (mut game, _, sleeper) = at_rest();
    let wall = game.add::<StaticBody3D>(v(9.0, 0.5, 0.0), cube(1.0, 1.0, 1.0));
    game.run(1);
    game.place(wall, |it| it.position.x = 1.005);
    game.run(2);
    game.tune(sleeper, |it| it.linear_velocity.x = 2.0);
    game.run(1);
    assert!(game.position(sleeper).x < 0.02);
}

#[test]
fn a_body_that_cannot_sleep_stays_awake() {
    let (mut game, _, cube) = at_rest();
    game.tune(cube, |it| it.can_sleep = false);
    game.run(90);
    assert_eq!(game.awake(), 1);
}

#[test]
fn a_disabled_body_waits_and_goes_on_with_its_velocity() {
    let mut game = Game::new();
    let cube = game.cube(Vector3::ZERO);
    game.run(30);
    game.tune(cube, |it| it.enabled = false);
    let before = game.position(cube);
    game.physics().push(cube, Push::Impulse(v(9.0, 0.0, 0.0)));
    game.run(30);
    assert_eq!((game.position(cube), game.under(0.0, 0.0)), (before, None));
    game.tune(cube, |it| it.enabled = true);
    game.run(30);
    assert_near(game.velocity(cube).y, -9.81, 1e-3);
    assert_eq!(game.under(0.0, 0.0), Some(cube));
}

#[test]
fn a_pile_has_the_same_bits_as_in_bare_rapier() {
    use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
    let (mut game, mut bare, mut dice) = (Game::new(), PhysicsWorld::new(), Dice(1));
    game.floor();
    bare.insert(
        RigidBodyBuilder::fixed().translation(Vector::new(0.0, -0.5, 0.0)),
        ColliderBuilder::cuboid(50.0, 0.5, 50.0).friction(0.7),
    );
    let twins = [0.6, 1.8, 3.0, 4.2, 5.4].map(|height| {
        let at = v(0.0, height, 0.0) + dice.point(0.1);
        let body = RigidBodyBuilder::dynamic()
            .additional_mass(1.0)
            .ccd_enabled(true);
        let body = body.translation(Vector::new(at.x, at.y, at.z));
        let collider = ColliderBuilder::cuboid(0.5, 0.5, 0.5).friction(0.7);
        (game.cube(at), bare.insert(body, collider).0)
    });
    for _ in 0..60 {
        // Neither a ray nor an edit that changes nothing may leave a trace.
        game.tune(twins[2].0, |_| {});
        game.under(0.0, 0.0);
        game.run(1);
        bare.step();
    }
    for (node, body) in twins {
        let at = bare.bodies[body].translation();
        assert_eq!(game.position(node), v(at.x, at.y, at.z));
    }
}
