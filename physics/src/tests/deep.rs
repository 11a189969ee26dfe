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
