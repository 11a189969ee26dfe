//! Rays find each collider where it is now, with the size that the nodes give it.

use perro_math::BitMask;

use super::*;

#[test]
fn a_ray_before_the_first_step_gives_point_normal_and_distance() {
    let mut game = Game::new();
    let node = game.floor();
    let wanted = PhysicsRayHit3D {
        node,
        point: v(1.0, 0.0, 2.0),
        normal: v(0.0, 1.0, 0.0),
        distance: 8.0,
    };
    for length in [1e-30, 5.0, 1e30] {
        assert_eq!(game.ray(v(1.0, 8.0, 2.0), DOWN * length), Some(wanted));
    }
}

#[test]
fn a_ray_from_the_very_centre_of_a_shape_has_a_finite_normal() {
    for shape in primitives(Vector3::ONE) {
        let mut game = Game::new();
        game.add::<StaticBody3D>(Vector3::ZERO, shape.clone());
        let hit = game.ray(Vector3::ZERO, DOWN).unwrap();
        assert!(
            hit.distance == 0.0 && hit.normal.length() < 1.01,
            "{shape:?}: {hit:?}"
        );
    }
}

#[test]
fn range_and_filter_choose_what_is_hit() {
    let mut game = Game::new();
    let (floor, cube) = (game.floor(), game.cube(v(0.0, 4.0, 0.0)));
    let layer = BitMask::from_bits;
    game.edit(floor, |it: &mut StaticBody3D| {
        it.collision_layers = layer(1)
    });
    game.tune(cube, |it| it.collision_layers = layer(6));
    game.under(0.0, 0.0);
    let mut cast = |range, layers, mask, exclude: &[NodeID]| {
        let filter = PhysicsQueryFilter {
            layers: layer(layers),
            mask: layer(mask),
            exclude_nodes: exclude.to_vec(),
            ..Default::default()
        };
        let hit = game
            .physics()
            .three
            .cast(None, v(0.0, 8.0, 0.0), DOWN, range, &filter);
        hit.map(|hit| hit.node)
    };
    assert_eq!(cast(3.5, 7, 0, &[]), Some(cube));
    assert_eq!(cast(f32::INFINITY, 3, 0, &[]), Some(cube));
    assert_eq!(cast(9.0, 1, 0, &[]), Some(floor));
    assert_eq!(cast(9.0, 7, 4, &[]), Some(floor));
    assert_eq!(cast(9.0, 7, 0, &[cube]), Some(floor));
    for range in [3.4, -1.0, f32::NAN] {
        assert_eq!(cast(range, 7, 0, &[]), None);
    }
    for bad in [
        Vector3::ZERO,
        v(f32::NAN, -1.0, 0.0),
        v(0.0, f32::NEG_INFINITY, 0.0),
    ] {
        assert_eq!(game.ray(v(0.0, 8.0, 0.0), bad), None);
    }
    assert_eq!(game.ray(v(0.0, f32::NAN, 0.0), DOWN), None);
}

#[test]
fn sizes_follow_both_scales_and_offsets_follow_neither() {
    let tops = [3.0, 4.0, 7.0, 3.0, 3.0, 3.0, 3.0, 3.0];
    for (shape, top) in primitives(Vector3::ONE).into_iter().zip(tops) {
        let mut game = Game::new();
        let body = game.add::<StaticBody3D>(Vector3::ZERO, shape);
        let shape = game.shape_of(body);
        game.run(1);
        game.place(body, |it| it.scale = v(1.0, 2.0, 8.0));
        game.place(shape, |it| (it.position.y, it.scale.y) = (10.0, 3.0));
        let hit = game.ray(v(0.0, 30.0, 0.0), DOWN).unwrap();
        assert_near(hit.point.y, 10.0 + top, 0.01);
    }
}

#[test]
fn flips_and_negative_scales_mirror_a_shape() {
    for shape in &primitives(Vector3::ONE)[4..] {
        let mut game = Game::new();
        let body = game.add::<StaticBody3D>(Vector3::ZERO, shape.clone());
        let shape = game.shape_of(body);
        let top = |game: &mut Game| game.ray(v(0.1, 2.0, 0.1), DOWN).unwrap().point.y;
        let slope = top(&mut game);
        assert!(slope < 0.4);
        game.edit(shape, |it: &mut CollisionShape3D| it.flip_y = true);
        assert_near(top(&mut game), 0.5, 1e-3);
        game.place(body, |it| it.scale.y = -1.0);
        assert_near(top(&mut game), slope, 1e-3);
    }
}

#[test]
fn after_random_edits_rays_agree_with_a_plain_list() {
    let (mut game, mut dice) = (Game::new(), Dice(7));
    game.control(|it| it.gravity = 0.0);
    let mut cells = [None; 24];
    let x = |cell: usize| cell as f32 * 3.0;
    for _ in 0..1_500 {
        let (cell, other) = (dice.below(24), dice.below(24));
        let at = v(x(cell), 0.0, 0.0);
        match (dice.below(8), cells[cell], cells[other]) {
            (0, ..) => game.run(1),
            (1, ..) if other < 4 => game.control(|it| it.paused = other == 0),
            (2, Some(_), _) => assert!(game.nodes().remove(cells[cell].take().unwrap())),
            (3, None, _) => cells[cell] = Some(game.cube(at)),
            (4, None, _) => cells[cell] = Some(game.add::<StaticBody3D>(at, cube(1.0, 1.0, 1.0))),
            (5 | 6, None, Some(body)) => {
                game.place(body, |it| it.position = at);
                cells.swap(cell, other);
            }
            (7, ..) => {
                for (cell, &body) in cells.iter().enumerate() {
                    assert_eq!(game.under(x(cell), 0.0), body);
                }
            }
            _ => {}
        }
    }
}
