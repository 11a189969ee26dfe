//! The shared tests in 3D, and the joint that only 3D has.

#[path = "each/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both dimensions")]
pub mod each;

use perro_math::{Quaternion, Transform3D as Placement, Vector3 as V};
use perro_nodes::{
    Area3D as Area, BallJoint3D as Pivot, CharacterBody3D as Character,
    CollisionShape3D as ShapeNode, FixedJoint3D as Weld, HingeJoint3D,
    PhysicsForceEmitter3D as Emitter, RigidBody3D as Rigid, Shape3D as Shape,
    StaticBody3D as Static,
};

use super::*;

fn block(width: f32, height: f32) -> Shape {
    cube(width, height, width)
}

fn ball(radius: f32) -> Shape {
    Shape::Sphere { radius }
}

/// The shapes of a character, each two units tall.
fn figures() -> [Shape; 2] {
    let (radius, half_height) = (0.5, 0.5);
    [
        block(1.0, 2.0),
        Shape::Capsule {
            radius,
            half_height,
        },
    ]
}

fn tilt(angle: f32) -> Quaternion {
    Quaternion::from_euler_xyz(0.0, 0.0, angle)
}

#[test]
fn a_hinged_gate_holds_from_the_first_step_while_rays_are_cast() {
    let mut game = Game::new();
    let hinge = game.nodes().create(HingeJoint3D::default());
    let post = game.add::<Static>(V::ZERO, cube(0.2, 2.0, 0.2));
    let gate = game.add::<Rigid>(v(1.0, 0.0, 0.0), cube(2.0, 2.0, 0.1));
    game.edit(hinge, |it: &mut HingeJoint3D| {
        (it.body_a, it.body_b, it.anchor_b) = (post, gate, v(-1.0, 0.0, 0.0));
    });
    game.physics().push(gate, Push::Impulse(v(0.0, 0.0, 2.0)));
    for _ in 0..60 {
        game.under(0.0, 0.0);
        game.run(1);
        assert_near(game.position(gate).y, 0.0, 2e-3);
        assert_near(game.position(gate).length(), 1.0, 0.01);
    }
    assert!(game.position(gate).z > 0.5);
}

#[test]
fn a_character_climbs_stairs_while_it_leans_on_a_wall() {
    for figure in figures() {
        let mut scene = each::Scene::new();
        scene.floor();
        scene.add::<Static>(v(0.0, 0.0, 1.1), cube(40.0, 20.0, 1.0));
        for stair in [1.0, 2.0, 3.0, 4.0, 5.0] {
            scene.add::<Static>(
                v(11.0 + stair * 0.3, 0.0, 0.0),
                cube(20.0, stair * 0.4, 4.0),
            );
        }
        let walker = scene.add::<Character>(v(0.0, 1.01, 0.0), figure.clone());
        let (velocity, settings) = (v(3.0, -0.2, 1.0), Default::default());
        for _ in 0..120 {
            scene.moving(walker, |space, mover| {
                space.walk(mover, velocity, STEP, &settings)
            });
        }
        let end = scene.position(walker);
        assert!(
            end.x > 5.0 && (end.y - 2.01).abs() < 0.02,
            "{figure:?} {end:?}"
        );
    }
}
