//! Bodies in a tree: under turned, scaled and moving parents, and under each other.

use perro_math::Quaternion;

use super::*;

fn about_y(angle: f32) -> Quaternion {
    let turn = rapier3d::math::Rotation::from_rotation_y(angle);
    Quaternion::new(turn.x, turn.y, turn.z, turn.w)
}

fn awkward_parent(game: &mut Game) -> NodeID {
    let parent = game.nodes().create(Node3D::default());
    game.place(parent, |it| {
        *it = Transform3D::new(v(3.0, 7.0, -2.0), about_y(0.7), v(0.3, 1.7, 3.1));
    });
    parent
}

#[test]
fn a_body_under_a_turned_and_scaled_parent_lands_and_sleeps() {
    let mut game = Game::new();
    game.floor();
    let (parent, cube) = (awkward_parent(&mut game), game.cube(v(1.0, 1.0, 1.0)));
    game.nodes().reparent(parent, cube);
    let scale = |game: &mut Game| game.nodes().with(cube, |it: &RigidBody3D| it.scale);
    let before = scale(&mut game);
    for _ in 0..90 {
        game.tune(cube, |_| {});
        game.run(1);
    }
    assert!((game.position(cube) - v(1.0, 0.5, 1.0)).length() < 0.02);
    assert_eq!((game.awake(), scale(&mut game)), (0, before));
}

#[test]
fn a_moving_parent_takes_its_bodies_along() {
    let mut game = Game::new();
    let parent = game.nodes().create(Node3D::default());
    let wall = game.add::<StaticBody3D>(v(0.0, 0.0, 5.0), cube(1.0, 1.0, 1.0));
    let falling = game.cube(Vector3::ZERO);
    game.nodes().reparent(parent, wall);
    game.nodes().reparent(parent, falling);
    for x in 1..=30 {
        game.place(parent, |it| it.position.x = x as f32);
        game.run(1);
        assert_eq!(game.under(x as f32, 5.0), Some(wall));
    }
    assert_eq!(game.under(30.0, 0.0), Some(falling));
    assert_near(game.velocity(falling).y, -9.81 / 2.0, 1e-3);
}

#[test]
fn nested_rigid_bodies_move_by_themselves_and_static_ones_ride() {
    for parents_first in [true, false] {
        let mut game = Game::new();
        let mut chain = [0.0; 3].map(|_| game.cube(Vector3::ZERO));
        if !parents_first {
            chain.reverse();
        }
        for (depth, &body) in chain.iter().enumerate() {
            game.place(body, |it| it.position.x = depth as f32 * 5.0);
        }
        let [top, middle, bottom] = chain;
        let rider = game.add::<StaticBody3D>(v(-5.0, 0.0, 0.0), cube(1.0, 1.0, 1.0));
        for (parent, child) in [(top, middle), (middle, bottom), (top, rider)] {
            game.nodes().reparent(parent, child);
        }
        game.tune(middle, |it| it.gravity_scale = 0.0);
        game.run(60);

        let fallen = game.position(top).y;
        assert_eq!(game.awake(), 2, "the middle one sleeps");
        assert_near(fallen, -4.9, 0.1);
        assert_near(game.position(middle).y, 0.0, 1e-4);
        assert_near(game.position(bottom).y, fallen, 1e-4);
        let hit = game.ray(v(-5.0, 9.0, 0.0), DOWN).unwrap();
        assert_near(hit.point.y, fallen + 0.5, 1e-4);
    }
}

#[test]
fn rounding_in_a_scale_rebuilds_no_collider_but_slow_growth_does() {
    let mut game = Game::new();
    let (floor, _cube) = (game.floor(), game.cube(v(0.0, 0.5, 0.0)));
    game.run(60);
    for step in 0..20 {
        game.place(floor, |it| it.scale.y = 1.0 + (step % 3) as f32 * 1e-6);
        game.run(1);
        assert_eq!(game.awake(), 0);
    }
    for step in 0..200 {
        game.place(floor, |it| it.scale.y = 1.0 + step as f32 * 5e-5);
        game.under(9.0, 0.0);
    }
    assert_near(
        game.ray(v(9.0, 1.0, 0.0), DOWN).unwrap().point.y,
        0.005,
        2e-4,
    );
}

#[test]
fn a_shape_belongs_to_its_direct_parent_only() {
    let mut game = Game::new();
    let first = game.add::<StaticBody3D>(Vector3::ZERO, cube(1.0, 1.0, 1.0));
    let shape = game.shape_of(first);
    let second = game.nodes().create(StaticBody3D::default());
    let between = game.nodes().create(Node3D::default());
    game.nodes().reparent(second, between);
    game.run(1);
    for (parent, owner) in [
        (between, None),
        (second, Some(second)),
        (first, Some(first)),
    ] {
        game.nodes().reparent(parent, shape);
        assert_eq!(game.under(0.0, 0.0), owner);
        game.run(1);
    }
    game.nodes().reparent(second, shape);
    game.nodes().remove(first);
    assert_eq!(game.under(0.0, 0.0), Some(second));
}
