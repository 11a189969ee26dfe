//! Floating, and what water reports.

use perro_math::{BitMask, Vector2};
use perro_nodes::{
    CollisionShape2D, PhysicsForceEmitter3D, RigidBody2D, Shape2D, WaterBody2D, WaterBody3D,
    WaterIdleMode, WaterShape, WaterSurfaceParams,
};

use super::*;

impl Game {
    /// Calm water of 40 by 40, whose surface is at height zero.
    fn pond(&mut self, edit: impl FnOnce(&mut WaterSurfaceParams)) -> NodeID {
        let mut pond = WaterBody3D::default();
        pond.water.shape = WaterShape::box_volume(v(40.0, 10.0, 40.0));
        edit(&mut pond.water);
        self.nodes().create(pond)
    }

    fn float(&mut self, at: Vector3, density: f32) -> NodeID {
        let cube = self.cube(at);
        self.tune(cube, |it| it.density = density);
        cube
    }

    fn suffixes(&mut self, steps: usize) -> Vec<&'static str> {
        let mut heard = Vec::from_iter(self.signals(steps).iter().map(|it| it.1));
        heard.dedup();
        heard
    }
}

#[test]
fn a_box_floats_as_deep_as_it_is_dense_from_above_or_below_and_then_sleeps_until_the_water_goes() {
    let mut game = Game::new();
    let pond = game.pond(|_| {});
    let cases = [
        (0.5, 3.0, 0.5),
        (0.5, -6.0, 0.5),
        (0.2, 1.0, 0.2),
        (0.001, 1.0, 0.05),
        (9.0, 1.0, 0.95),
    ];
    let boxes = Vec::from_iter(
        (0..)
            .zip(cases)
            .map(|(at, it)| game.float(v(at as f32 * 8.0 - 16.0, it.1, 0.0), it.0)),
    );
    game.run(900);
    for (&id, (.., under)) in boxes.iter().zip(cases) {
        assert_near(game.position(id).y, 0.5 - under, 0.02);
    }
    assert_eq!((game.awake(), game.under(19.0, 19.0)), (0, None));
    game.nodes().remove(pond);
    game.run(60);
    assert!(game.position(boxes[0]).y < -3.0);
}

#[test]
fn a_flat_box_half_as_dense_floats_half_under_the_top_edge() {
    let mut game = Game::new();
    game.nodes().create(WaterBody2D::default());
    let body = game.nodes().create(RigidBody2D {
        density: 0.5,
        ..RigidBody2D::default()
    });
    let shape = game.nodes().create(CollisionShape2D {
        shape: Shape2D::Quad {
            width: 4.0,
            height: 2.0,
        },
        ..CollisionShape2D::default()
    });
    game.nodes().reparent(body, shape);
    game.edit(body, |it: &mut RigidBody2D| it.position.y = 20.0);
    game.run(600);
    assert_near(
        game.nodes()
            .with(body, |it: &RigidBody2D| it.position.y)
            .unwrap(),
        16.0,
        0.04,
    );
}

#[test]
fn a_body_that_sinks_through_enters_ripples_and_exits_but_not_one_outside_the_outline_or_the_mask()
{
    let mut game = Game::new();
    game.pond(|it| {
        (it.shape, it.physics.buoyancy) = (
            WaterShape::Cylinder {
                radius: 10.0,
                half_height: 1.0,
            },
            0.0,
        );
        it.collision_mask = BitMask::from_bits(2);
    });
    let [corner, _] = [9.0, 3.0].map(|at| game.cube(v(at, 1.0, at)));
    game.tune(corner, |it| it.collision_layers = BitMask::from_bits(1));
    assert_eq!(game.suffixes(120), [""; 0]);
    let stone = game.cube(v(0.0, 1.0, 0.0));
    game.tune(stone, |it| it.collision_layers = BitMask::from_bits(1));
    assert_eq!(game.suffixes(90), ["_Entered", "_Occupied", "_Exited"]);
    assert!(!game.physics().stirs()[0].ripples.is_empty());
    game.run(600);
    assert!(game.physics().stirs()[0].ripples.is_empty());
    game.nodes().create(PhysicsForceEmitter3D {
        collision_layers: BitMask::from_bits(1),
        ..PhysicsForceEmitter3D::default()
    });
    game.run(9);
    assert_eq!(game.physics().stirs()[0].ripples.len(), 1);
}

#[test]
fn waves_lift_a_box_by_their_height_less_near_a_shore_and_a_current_carries_it() {
    let swing = |has_shore: bool| {
        let mut game = Game::new();
        game.pond(|it| {
            (it.idle_mode, it.wave.length, it.wave.scale) = (WaterIdleMode::Sine, 5000.0, 2.0);
            (
                it.coastline.wave_damping,
                it.coastline.wave_reflection,
                it.coastline.foam_width,
            ) = (1.0, 0.0, 5.0);
        });
        if has_shore {
            game.add::<StaticBody3D>(v(0.0, 0.0, 6.0), cube(40.0, 9.0, 2.0));
        }
        let float = game.float(v(0.0, 0.0, 0.0), 0.5);
        (0..1900)
            .map(|_| (game.run(1), game.position(float).y).1)
            .fold(0.0, f32::max)
    };
    assert_near(swing(false), 2.0, 0.05);
    assert_near(swing(true), 1.0, 0.05);

    let mut game = Game::new();
    game.pond(|it| it.flow = Vector2::new(0.0, 1.0));
    let float = game.float(v(0.0, 0.0, 0.0), 0.5);
    game.run(300);
    assert_near(game.velocity(float).z, 1.0, 0.02);
}

#[test]
fn water_that_overlaps_shares_its_current_unless_a_mask_says_no_and_never_lifts_twice() {
    for (mask, transfer, speed) in [(0, 1.0, 0.5), (0, 0.0, 0.5), (1, 1.0, 0.5)] {
        let mut game = Game::new();
        for flow in [0.0, 1.0] {
            game.pond(|it| {
                (it.flow.x, it.link.link_mask, it.link.flow_transfer) =
                    (flow, BitMask::from_bits(mask), transfer)
            });
        }
        let float = game.float(v(0.0, 1.0, 0.0), 0.5);
        game.run(300);
        assert_near(game.position(float).y, 0.0, 0.02);
        assert_near(game.velocity(float).x, speed, 0.02);
        let waters = game.physics().three.waters();
        let shared = if mask == 0 { transfer / 2.0 } else { 0.0 };
        assert_near(
            perro_water::level(waters, 0, glam::Vec3::ZERO).flow.x,
            shared,
            1e-3,
        );
    }
}

#[test]
fn water_with_unusable_numbers_is_left_out_with_one_warning_until_it_is_mended() {
    let mut game = Game::new();
    let (pond, float) = (
        game.pond(|it| it.wave.length = f32::NAN),
        game.float(v(0.0, 0.0, 0.0), 0.5),
    );
    game.run(30);
    assert!(game.position(float).y < -1.0);
    game.edit(pond, |it: &mut WaterBody3D| it.water.wave.length = 9.0);
    game.run(400);
    assert_near(game.position(float).y, 0.0, 0.02);
    assert!(matches!(&game.warnings()[..], [one] if one.contains("wave_length")));
}
