//! The shared tests in 2D, and what only 2D has.

#[path = "each/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both dimensions")]
pub mod each;

use perro_math::{Transform2D as Placement, Vector2 as V};
use perro_nodes::{
    Area2D as Area, CharacterBody2D as Character, CollisionShape2D as ShapeNode, DistanceJoint2D,
    FixedJoint2D as Weld, PhysicsForceEmitter2D as Emitter, PinJoint2D as Pivot,
    RigidBody2D as Rigid, Shape2D as Shape, StaticBody2D as Static, Triangle2DKind,
};

use super::*;
use each::{Scene, at};

fn block(width: f32, height: f32) -> Shape {
    Shape::Quad { width, height }
}

fn ball(radius: f32) -> Shape {
    Shape::Circle { radius }
}

/// The shapes of a character, each two units tall.
fn figures() -> [Shape; 2] {
    [block(1.0, 2.0), ball(1.0)]
}

fn tilt(angle: f32) -> f32 {
    angle
}

#[test]
fn triangles_point_up_and_a_negative_scale_mirrors_them() {
    let tops = [
        (Triangle2DKind::Equilateral, 0.0, 2.0),
        (Triangle2DKind::Isosceles, 0.0, 1.5),
        (Triangle2DKind::Right, 0.5, 0.5),
    ];
    for (kind, x, top) in tops {
        let mut scene = Scene::new();
        let (width, height) = (3.0, 3.0);
        let body = scene.add::<Static>(
            V::ZERO,
            Shape::Triangle {
                kind,
                width,
                height,
            },
        );
        assert_near(scene.top_at(x).unwrap().point.y, top, 1e-3);
        scene.place(body, |it| it.scale.x = -1.0);
        assert_near(scene.top_at(-x).unwrap().point.y, top, 1e-3);
    }
}

#[test]
fn a_body_spins_unless_its_rotation_is_locked() {
    for (locked, angle) in [(false, 1.0), (true, 0.0)] {
        let mut scene = Scene::new();
        let body = scene.add::<Rigid>(V::ZERO, block(1.0, 1.0));
        scene.edit(body, |it: &mut Rigid| {
            (it.angular_velocity, it.lock_rotation) = (2.0, locked)
        });
        scene.run(30);
        assert_near(
            scene.nodes().world::<Placement>(body).unwrap().rotation,
            angle,
            1e-2,
        );
    }
}

#[test]
fn a_distance_joint_keeps_both_its_limits() {
    // A rope that goes taut, a strut that is stood on, and a rod that swings.
    for (start, range, rest) in [
        (at(0.0, -1.0), (0.0, 3.0), 3.0),
        (at(0.0, 3.0), (2.0, 4.0), 2.0),
        (at(2.0, 0.0), (2.0, 2.0), 2.0),
    ] {
        let mut scene = Scene::new();
        let a = scene.add::<Static>(V::ZERO, ball(0.1));
        let b = scene.add::<Rigid>(start, ball(0.1));
        let joint = scene.nodes().create(DistanceJoint2D::default());
        scene.edit(joint, |it: &mut DistanceJoint2D| {
            (it.body_a, it.body_b) = (a, b);
            (it.min_distance, it.max_distance) = range;
        });
        scene.run(55);
        assert_near(scene.position(b).length(), rest, 0.03);
        assert!(scene.position(b).y < start.y - 0.9);
    }
}

#[test]
fn both_worlds_step_and_their_signals_come_in_order() {
    let mut scene = Scene::new();
    let area_3d = Game::add::<perro_nodes::Area3D>(&mut scene, Vector3::ZERO, cube(9.0, 9.0, 9.0));
    let (floor_3d, _) = (Game::floor(&mut scene), scene.cube(v(0.0, 0.5, 0.0)));
    let area = scene.add::<Area>(V::ZERO, block(9.0, 9.0));
    let (floor, _) = (scene.floor(), scene.add::<Rigid>(at(0.0, 0.5), ball(0.5)));
    let signals = scene.signals(1);
    let firsts: Vec<_> = signals.iter().step_by(2).map(|it| (it.0, it.1)).collect();
    let wanted = [
        (floor, "_Collided"),
        (floor_3d, "_Collided"),
        (area, "_Entered"),
        (area_3d, "_Entered"),
    ];
    assert_eq!(firsts, wanted);
}

#[test]
fn two_busy_worlds_end_alike_on_any_number_of_threads() {
    let fall = || {
        let mut scene = Scene::new();
        let (_, _) = (scene.floor(), Game::floor(&mut scene));
        let spots = (0..60).map(|it| (it as f32 % 6.0 * 1.5, 2.0 + it as f32));
        let add = |(x, y)| {
            (
                scene.add::<Rigid>(at(x, y), ball(0.5)),
                scene.cube(v(x, y, 0.0)),
            )
        };
        let pairs = Vec::from_iter(spots.map(add));
        scene.run(200);
        let end = |(ball, cube)| (scene.position(ball), Game::position(&mut scene, cube));
        Vec::from_iter(pairs.into_iter().map(end))
    };
    let ends = [1, 2, 3, 8].map(|threads| {
        let (sender, receiver) = std::sync::mpsc::channel();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.build().unwrap();
        pool.spawn(move || sender.send(fall()).unwrap());
        let end = receiver.recv_timeout(std::time::Duration::from_secs(300));
        end.unwrap_or_else(|_| panic!("the step is stuck on {threads} threads"))
    });
    assert!(ends.iter().all(|end| *end == ends[0]));
    let (ball, cube) = ends[0][0];
    assert!(ball.y < 1.0 && cube.y < 1.0, "{ball:?} {cube:?}");
}

#[test]
fn a_length_unit_pushes_bodies_of_that_size_apart_as_quickly_as_small_ones() {
    let height_after_a_second = |unit| {
        let mut settings = Settings::DEFAULT;
        settings.physics.length_unit_2d = unit;
        let mut scene = Scene(Game::with(&settings));
        scene.add::<Static>(at(0.0, -50.0), block(900.0, 100.0));
        let puck = scene.add::<Rigid>(at(0.0, 30.0), ball(50.0));
        scene.run(60);
        scene.position(puck).y
    };
    assert!(height_after_a_second(1.0) < 35.0 && height_after_a_second(100.0) > 48.0);
}
