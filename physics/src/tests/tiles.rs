//! Tile maps, with the cells two units wide of `TILE_SET`.

use perro_math::{BitMask, Vector2};
use perro_nodes::{CharacterBody2D, RigidBody2D, Shape2D, TileMap2D};
use perro_world::PhysicsCharacterSettings;

use super::flat::each::{Scene, at};
use super::*;

const BOX: Shape2D = Shape2D::Quad {
    width: 1.0,
    height: 1.0,
};
const BALL: Shape2D = Shape2D::Circle { radius: 0.5 };

/// Each character of `rows` is a tile's ID, or `.` for none.
fn add_map(scene: &mut Scene, rows: &[impl AsRef<str>]) -> NodeID {
    let map = scene.nodes().create(TileMap2D::default());
    let cells = rows.iter().flat_map(|row| row.as_ref().chars());
    scene.edit(map, |it: &mut TileMap2D| {
        (it.width, it.height) = (rows[0].as_ref().len() as u32, rows.len() as u32);
        it.tiles = cells
            .map(|id| id.to_digit(10).map_or(-1, |id| id as i32))
            .collect();
        (it.tileset, it.collision_enabled) = ("res://a.ptileset".into(), true);
    });
    map
}

fn top(scene: &mut Scene, x: f32) -> Option<f32> {
    Some((scene.top_at(x)?.point.y * 100.0).round() / 100.0)
}

/// The shape of each band.
fn bands(scene: &mut Scene) -> Vec<rapier2d::prelude::SharedShape> {
    scene.space();
    let colliders = scene.physics().flat().world.colliders.iter();
    let shapes = colliders.map(|(_, it)| it.shared_shape().clone());
    shapes.filter(|it| it.as_compound().is_some()).collect()
}

#[test]
fn each_tile_has_its_shape_and_full_cells_merge() {
    let mut scene = Scene::new();
    let map = add_map(&mut scene, &["0.93451", "......2", "121...."]);
    let tops = [0.0, 2.0, 4.0, 6.0, 8.0, 10.5, 12.0, 14.0].map(|x| top(&mut scene, x));
    assert_eq!(tops[..7], [-3.0, -3.0, -3.0, 0.0, 0.5, 0.5, 1.0].map(Some));
    assert_eq!((tops[7], scene.top_at(0.0).unwrap().node), (None, map));
    assert_eq!(
        bands(&mut scene)[0].as_compound().unwrap().shapes().len(),
        5
    );
    scene.place(map, |it| (it.position.y, it.scale) = (1.0, at(-2.0, 3.0)));
    assert_eq!(top(&mut scene, -21.0), Some(2.5));
}

#[test]
fn a_tile_whose_shape_is_unusable_is_named_and_its_neighbour_stays_solid() {
    for tile in [7, 8] {
        let mut scene = Scene::new();
        add_map(&mut scene, &[format!("1{tile}")]);
        assert_eq!([0.0, 2.0].map(|x| top(&mut scene, x)), [Some(1.0), None]);
        let (warnings, name) = (scene.warnings(), format!("tile {tile}"));
        assert!(
            matches!(&warnings[..], [one] if one.contains(&name)),
            "{warnings:?}"
        );
    }
}

#[test]
fn every_edit_shows_at_once() {
    let edits: [(fn(&mut TileMap2D), _); 9] = [
        (|it| it.tiles[1] = -1, Some(-1.0)),
        (|it| it.empty_tile = 2, Some(-1.0)),
        (|it| it.width = 4, Some(1.0)),
        (|it| it.width = 1, None),
        (|it| it.height = 0, None),
        (|it| (it.width, it.height) = (u32::MAX, u32::MAX), Some(1.0)),
        (|it| it.collision_enabled = false, None),
        (|it| it.collision_layers = BitMask::NONE, None),
        (|it| it.tileset = "res://gone.ptileset".into(), None),
    ];
    for (edit, wanted) in edits {
        let mut scene = Scene::new();
        let map = add_map(&mut scene, &["12", "11"]);
        scene.run(1);
        scene.edit(map, edit);
        assert_eq!(top(&mut scene, 2.0), wanted);
        scene.run(1);
        assert_eq!(top(&mut scene, 2.0), wanted);
        scene.nodes().remove(map);
        assert!(bands(&mut scene).is_empty() && scene.physics().flat().tile_maps.is_empty());
    }
}

#[test]
fn a_body_collides_once_sleeps_through_new_pictures_and_falls_when_dug_out() {
    let mut scene = Scene::new();
    let map = add_map(&mut scene, &["1111"]);
    let stone = scene.add::<RigidBody2D>(at(0.0, 1.6), BOX);
    let ghost = scene.add::<RigidBody2D>(at(2.0, 1.6), BOX);
    scene.edit(ghost, |it: &mut RigidBody2D| {
        it.collision_mask = BitMask::ALL
    });
    assert_eq!(
        scene.signals(90),
        [(map, "_Collided", stone), (stone, "_Collided", map)]
    );
    assert!(scene.position(ghost).y < -5.0);
    scene.nodes().remove(ghost);
    let contacts = scene.space().contacts(stone);
    assert!(contacts.len() == 2 && contacts.iter().all(|it| (it.point.y - 1.0).abs() < 0.02));
    scene.run(1);
    scene.edit(map, |it: &mut TileMap2D| it.tiles[0] = 2);
    scene.space();
    assert!(scene.is_at_rest());
    scene.edit(map, |it: &mut TileMap2D| it.tiles[3] = -1);
    assert_eq!(scene.signals(60), []);
    scene.edit(map, |it: &mut TileMap2D| it.tiles[0] = -1);
    scene.run(60);
    assert!(scene.position(stone).y < -2.0);
}

#[test]
fn an_edit_to_a_million_cells_rebuilds_one_band() {
    let mut scene = Scene::new();
    let map = add_map(&mut scene, &vec!["1".repeat(1_000); 1_000]);
    scene.run(1);
    let before = bands(&mut scene);
    scene.edit(map, |it: &mut TileMap2D| it.tiles[500] = -1);
    assert_eq!(top(&mut scene, 1_000.0), Some(-1.0));
    let after = bands(&mut scene);
    let rebuilt = before
        .iter()
        .zip(&after)
        .filter(|(a, b)| !Arc::ptr_eq(&a.0, &b.0));
    assert_eq!((after.len(), rebuilt.count()), (32, 1));
}

#[test]
fn a_sliding_body_catches_on_no_seam_of_a_floor_or_a_wall() {
    let wall: Vec<_> = ["1.", "11"].repeat(70);
    for (shape, speed) in [BOX, BALL]
        .into_iter()
        .flat_map(|it| [3.0, 12.0, 60.0].map(|speed| (it, speed)))
    {
        for is_floor in [true, false] {
            let mut scene = Scene::new();
            let (start, along, inward) = match is_floor {
                true => (at(0.0, 1.5), at(1.0, 0.0), at(0.0, -1.0)),
                false => (at(-1.5, 0.0), at(0.0, -1.0), at(1.0, 0.0)),
            };
            match is_floor {
                true => add_map(&mut scene, &["61".repeat(70)]),
                false => add_map(&mut scene, &wall),
            };
            let body = scene.add::<RigidBody2D>(start, shape);
            scene.edit(body, |it: &mut RigidBody2D| {
                (it.gravity_scale, it.lock_rotation) = (0.0, true)
            });
            for _ in 0..120 {
                let velocity = along * speed + inward * 0.5;
                scene.edit(body, |it: &mut RigidBody2D| it.linear_velocity = velocity);
                scene.run(1);
                let (now, height) = (
                    scene.velocity(body),
                    (scene.position(body) - start).dot(inward),
                );
                let is_smooth = now.dot(along) > speed - 1.0 && height.abs() < 0.015;
                assert!(is_smooth, "{shape:?} {speed} {is_floor}: {now:?} {height}");
            }
        }
    }
}

#[test]
fn nothing_catches_on_a_seam_at_the_sizes_of_a_game_in_pixels() {
    let figures = [
        Shape2D::Quad {
            width: 14.0,
            height: 28.0,
        },
        Shape2D::Circle { radius: 14.0 },
    ];
    for (shape, left) in figures
        .into_iter()
        .flat_map(|it| [(it, 0.0), (it, 9_000.0)])
    {
        let mut scene = Scene::new();
        scene.control(|it| it.gravity = -900.0);
        let map = add_map(&mut scene, &["61".repeat(50)]);
        scene.place(map, |it| {
            (it.position, it.scale) = (at(left, -308.0), at(8.0, 8.0))
        });
        let starts = [0.0, 100.0, 200.0].map(|x| at(left + x, -285.9));
        let [walker, slider] = [0, 1].map(|it| scene.add::<CharacterBody2D>(starts[it], shape));
        let stone = scene.add::<RigidBody2D>(starts[2], shape);
        let (velocity, settings) = (at(200.0, -15.0), PhysicsCharacterSettings::default());
        for step in 1..=240 {
            scene.moving(walker, |space, mover| {
                space.walk(mover, velocity, STEP, &settings)
            });
            scene.moving(slider, |space, mover| space.slide(mover, velocity * STEP));
            scene.edit(stone, |it: &mut RigidBody2D| {
                (it.linear_velocity.x, it.friction, it.lock_rotation) = (200.0, 0.0, true)
            });
            scene.run(1);
            for (body, start) in [walker, slider, stone].into_iter().zip(starts) {
                let gone = (scene.position(body) - start) - at(step as f32 * STEP * 200.0, 0.0);
                let slack = if body == stone {
                    0.1 * step as f32
                } else {
                    1.0
                };
                assert!(
                    gone.x.abs() < slack && gone.y.abs() < 0.3,
                    "{shape:?} {left} {body:?} {step}: {gone:?}"
                );
            }
        }
    }
}

#[test]
fn a_sharp_body_stays_in_a_corner() {
    let mut scene = Scene::new();
    add_map(&mut scene, &["...1", "1111"]);
    let shape = Shape2D::Triangle {
        kind: perro_nodes::Triangle2DKind::Isosceles,
        width: 2.0,
        height: 0.5,
    };
    let body = scene.add::<RigidBody2D>(at(3.0, -0.75), shape);
    for _ in 0..120 {
        scene.edit(body, |it: &mut RigidBody2D| {
            (it.linear_velocity.x, it.lock_rotation) = (2.0, true)
        });
        scene.run(1);
    }
    assert!((scene.position(body) - at(4.0, -0.75)).length() < 0.03);
}

#[test]
fn characters_cross_seams_and_slopes_and_stop_at_a_wall_of_the_same_map() {
    for (shape, way) in [(BOX, 1.0), (BOX, -1.0), (BALL, 1.0), (BALL, -1.0)] {
        let mut scene = Scene::new();
        let map = add_map(&mut scene, &["........1", "....56161", "616111111"]);
        scene.place(map, |it| it.scale.x = way);
        let walker = scene.add::<CharacterBody2D>(at(0.0, -2.4), shape);
        let settings = PhysicsCharacterSettings::default();
        let velocity = at(way * 5.0, -1.0);
        for _ in 0..240 {
            scene.moving(walker, |space, mover| {
                space.walk(mover, velocity, STEP, &settings)
            });
        }
        let is_at = |got: Vector2| (got - at(way * 14.5, -0.5)).length() < 0.03;
        assert!(
            is_at(scene.position(walker)),
            "{shape:?} {:?}",
            scene.position(walker)
        );
        scene.place(walker, |it| it.position = at(way * 10.0, -0.5));
        for _ in 0..90 {
            scene.moving(walker, |space, mover| space.slide(mover, velocity * STEP));
        }
        assert!(
            is_at(scene.position(walker)),
            "{shape:?} {:?}",
            scene.position(walker)
        );
    }
}
