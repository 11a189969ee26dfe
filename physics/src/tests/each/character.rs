//! The character controller, with a flat and a round foot, to the left and to the right.

use perro_world::{PhysicsCharacterResult, PhysicsCharacterSettings};

use super::*;

struct Hero {
    scene: Scene,
    body: NodeID,
    rise: f32,
    settings: PhysicsCharacterSettings,
}

impl Hero {
    /// Walks as a script would, adding gravity itself.
    fn walk(&mut self, speed: f32, steps: usize) -> PhysicsCharacterResult<V> {
        let results = (0..steps).map(|_| {
            let (velocity, settings) = (at(speed, self.rise - 9.81 * STEP), self.settings);
            let result = self.scene.moving(self.body, |space, mover| {
                space.walk(mover, velocity, STEP, &settings)
            });
            self.rise = result.unwrap().velocity.y;
            self.scene.run(1);
            result.unwrap()
        });
        results.reduce(|_, last| last).unwrap()
    }
}

/// Calls `test` with a character a little above the origin, and a direction along X.
fn each_hero(test: impl Fn(&mut Hero, f32)) {
    for way in [1.0, -1.0] {
        for figure in figures() {
            println!("{figure:?} going {way}");
            let mut scene = Scene::new();
            let body = scene.add::<Character>(at(0.0, 1.3), figure);
            let settings = PhysicsCharacterSettings::default();
            test(
                &mut Hero {
                    scene,
                    body,
                    rise: 0.0,
                    settings,
                },
                way,
            );
        }
    }
}

#[test]
fn it_climbs_a_step_comes_down_again_and_stops_at_a_wall() {
    each_hero(|hero, way| {
        hero.scene.floor();
        let step = hero
            .scene
            .add::<Static>(at(way * 4.0, 0.0), block(4.0, 0.5));
        let wall = hero
            .scene
            .add::<Static>(at(way * 7.0, 0.0), block(4.0, 1.4));
        hero.walk(0.0, 30);
        let end = hero.walk(way * 2.0, 180);
        assert_eq!(
            [end.floor, end.wall].map(|it| it.map(|it| it.node)),
            [Some(step), Some(wall)]
        );
        assert_near(end.position.y, 1.26, 0.02);
        assert_at(end.velocity, 0.0, 0.0, 0.01);
        for _ in 0..120 {
            assert!(hero.walk(-way * 2.0, 1).floor.is_some());
        }
        assert_near(hero.scene.position(hero.body).y, 1.01, 0.02);
    });
}

#[test]
fn a_free_walk_is_made_whole_and_the_slowest_still_meets_a_wall() {
    each_hero(|hero, way| {
        hero.scene.floor();
        hero.scene
            .add::<Static>(at(way * 4.0, 0.0), block(2.0, 8.0));
        hero.walk(0.0, 30);
        assert_near(hero.walk(way, 30).position.x, way * 30.0 * STEP, 5e-3);
        assert!(hero.walk(way * 4.0, 60).wall.is_some());
        assert!(hero.walk(-way, 2).wall.is_none());
        // Each of these steps is shorter than the gap that it keeps.
        assert!((0..60).any(|_| hero.walk(way * 0.06, 1).wall.is_some()));
    });
}

#[test]
fn its_defaults_suit_a_game_in_pixels() {
    each_hero(|hero, way| {
        let scene = &mut hero.scene;
        scene.place(hero.body, |it| {
            (it.position, it.scale) = (at(0.0, 16.01), V::ONE * 16.0)
        });
        scene.add::<Static>(at(0.0, -8.0), block(900.0, 16.0));
        let step = scene.add::<Static>(at(way * 64.0, 0.0), block(64.0, 8.0));
        hero.walk(0.0, 5);
        assert_eq!(hero.walk(way * 64.0, 60).floor.unwrap().node, step);
        (0..60).for_each(|_| assert!(hero.walk(way * 64.0, 1).floor.is_some()));
        assert_near(hero.scene.position(hero.body).y, 16.01, 0.05);
    });
}

#[test]
fn it_stands_still_on_a_slope_of_20_degrees_and_walks_it_both_ways() {
    each_hero(|hero, way| {
        let slope = hero.scene.floor();
        hero.scene
            .place(slope, |it| it.rotation = tilt(way * 20_f32.to_radians()));
        let landed = hero.walk(0.0, 30).position;
        let later = hero.walk(0.0, 240);
        assert!((later.position - landed).length() < 1e-3 && later.floor.is_some());
        assert_near(later.position.x, 0.0, 1e-3);
        for (speed, x) in [(3.0, 3.0), (-6.0, -3.0)] {
            (0..60).for_each(|_| assert!(hero.walk(way * speed, 1).floor.is_some()));
            assert_near(hero.scene.position(hero.body).x, way * x, 0.05);
        }
    });
}

#[test]
fn it_cannot_climb_a_slope_of_60_degrees() {
    each_hero(|hero, way| {
        hero.scene.floor();
        let slope = hero
            .scene
            .add::<Static>(at(way * 3.0, 0.0), block(20.0, 1.0));
        hero.scene
            .place(slope, |it| it.rotation = tilt(way * 60_f32.to_radians()));
        let end = hero.walk(way * 3.0, 180);
        assert_near(end.position.y, 1.0, 0.05);
        assert_eq!(end.wall.unwrap().node, slope);
    });
}

#[test]
fn it_slides_down_a_steep_slope_and_rests_in_a_cleft() {
    each_hero(|hero, way| {
        for side in [way, -way] {
            let slope = hero
                .scene
                .add::<Static>(at(side * 0.5 - way * 4.0, -9.0), block(40.0, 1.0));
            hero.scene
                .place(slope, |it| it.rotation = tilt(side * 60_f32.to_radians()));
        }
        let end = hero.walk(0.0, 200);
        assert_near(end.position.x, -way * 4.0, 0.05);
        assert!(end.floor.is_some() && end.velocity.y == 0.0, "{end:?}");
    });
}

#[test]
fn each_of_its_shapes_is_stopped() {
    each_hero(|hero, way| {
        hero.scene.floor();
        hero.scene
            .add_shape(hero.body, at(way * 2.0, 0.5), ball(0.5));
        hero.scene
            .add::<Static>(at(way * 6.0, 0.0), block(2.0, 8.0));
        assert_at(hero.walk(way * 3.0, 90).position, way * 2.5, 1.01, 0.02);
    });
}

#[test]
fn the_extremes_of_its_settings_never_put_it_through_the_floor() {
    each_hero(|hero, way| {
        let mut dice = Dice((way + 2.0) as u64);
        hero.scene.floor();
        hero.scene
            .add::<Static>(at(way * 3.0, 0.0), block(2.0, 1.0));
        for _ in 0..40 {
            let mut amount = || dice.pick(&[0.0, 1e-30, 0.3, 1e9]);
            hero.settings = PhysicsCharacterSettings {
                max_slope: amount(),
                step_height: Some(amount()),
                snap_distance: Some(amount()),
                margin: amount().min(1.0),
                ..hero.settings
            };
            hero.rise = 0.0;
            hero.scene
                .place(hero.body, |it| it.position = at(0.0, 1.01));
            let end = hero.walk(way * dice.pick(&[1e-20, 30.0, 120.0]), 5);
            assert!(
                (0.99..5.0).contains(&end.position.y),
                "{:?} {end:?}",
                hero.settings
            );
        }
    });
}

#[test]
fn it_rides_a_platform_sideways_up_and_down() {
    each_hero(|hero, way| {
        let platform = hero.scene.add::<Static>(at(0.0, -0.5), block(3.0, 1.0));
        hero.walk(0.0, 30);
        for _ in 0..100 {
            hero.scene
                .place(platform, |it| it.position += at(0.05, way * 0.04));
            assert_eq!(hero.walk(0.0, 1).floor.unwrap().node, platform);
        }
        assert_at(hero.scene.position(hero.body), 5.0, way * 4.0 + 1.01, 0.02);
        hero.settings.ride_platforms = false;
        hero.scene.place(platform, |it| it.position.x += 0.5);
        assert_near(hero.walk(0.0, 1).position.x, 5.0, 0.02);
    });
}

#[test]
fn it_jumps_to_a_ceiling_and_lands_again() {
    each_hero(|hero, _| {
        hero.scene.floor();
        let roof = hero.scene.add::<Static>(at(0.0, 3.0), block(9.0, 1.0));
        hero.walk(0.0, 30);
        hero.rise = 6.0;
        let ceilings: Vec<_> = (0..10).filter_map(|_| hero.walk(0.0, 1).ceiling).collect();
        assert!(matches!(ceilings[..], [hit] if hit.node == roof));
        assert!(!hero.scene.space().is_on_floor(hero.body));
        hero.walk(0.0, 30);
        assert!(hero.scene.space().is_on_floor(hero.body));
    });
}

#[test]
fn it_pushes_a_crate_if_it_has_a_mass() {
    each_hero(|hero, way| {
        hero.scene.floor();
        let load = hero
            .scene
            .add::<Rigid>(at(way * 3.0, 0.75), block(2.0, 1.5));
        hero.settings.push_mass = Some(0.0);
        hero.walk(way * 2.0, 120);
        assert_at(hero.scene.position(load), way * 3.0, 0.75, 0.05);
        hero.settings.push_mass = None;
        hero.walk(way * 2.0, 120);
        assert!(hero.scene.position(load).x * way > 5.0);
    });
}

#[test]
fn a_wild_walk_over_a_wide_littered_floor_never_sinks_or_jams() {
    each_hero(|hero, way| {
        let mut dice = Dice((way + 2.0) as u64);
        let floor = hero.scene.add::<Static>(at(70.0, -0.5), block(400.0, 1.0));
        for _ in 0..12 {
            let spot = dice.point(6.0);
            let spot = V::narrow(v(spot.x, -0.2, spot.z));
            let rock = hero.scene.add::<Static>(spot, block(1.0, 0.8));
            hero.scene
                .place(rock, |it| it.rotation = tilt(dice.point(1.5).x));
        }
        hero.scene.place(hero.body, |it| it.position.y = 3.0);
        let mut heading = Vector3::ZERO;
        for step in 0..900 {
            if step % 30 == 0 {
                heading = dice.point(6.0);
                hero.rise += dice.pick(&[0.0, 0.0, 5.0]);
            }
            let velocity = V::narrow(v(heading.x, hero.rise - 9.81 * STEP, heading.z));
            let (before, settings) = (hero.scene.position(hero.body), hero.settings);
            let walk = |space: &mut dyn PhysicsSpace<V>, mover: Mover<'_>| {
                space.walk(mover, velocity, STEP, &settings)
            };
            let moved = hero.scene.moving(hero.body, walk).unwrap();
            hero.rise = moved.velocity.y;
            assert!(moved.position.y > 0.999, "step {step}: {moved:?}");
            assert!(
                (moved.position - before).length() < 0.6,
                "step {step}: {before:?} {moved:?}"
            );
            assert!(
                moved.wall.is_none_or(|wall| wall.node != floor),
                "step {step}: {moved:?}"
            );
            assert!(hero.rise > -12.0, "step {step}: {moved:?}");
        }
    });
}

#[test]
fn it_rides_a_rigid_body_upwards() {
    each_hero(|hero, way| {
        let raft = hero.scene.add::<Rigid>(at(0.0, -0.5), block(3.0, 1.0));
        (hero.scene).edit(raft, |it: &mut Rigid| it.gravity_scale = 0.0);
        hero.walk(0.0, 30);
        (hero.scene).edit(raft, |it: &mut Rigid| {
            it.linear_velocity = at(way * 2.0, 1.0)
        });
        assert_eq!(hero.walk(0.0, 120).floor.unwrap().node, raft);
        assert_at(hero.scene.position(raft), way * 4.0, 1.5, 0.05);
        assert_at(hero.scene.position(hero.body), way * 4.0, 3.0, 0.1);
    });
}

#[test]
fn a_one_way_floor_lets_it_through_from_the_side_and_from_below() {
    each_hero(|hero, way| {
        let floor = hero.scene.floor();
        let shelf = hero
            .scene
            .add::<Static>(at(way * 4.0, 1.4), block(4.0, 0.2));
        let layer = BitMask::from_bits(2);
        hero.scene
            .edit(shelf, |it: &mut Static| it.collision_layers = layer);
        hero.settings.one_way = layer;
        let under = hero.walk(way * 4.0, 60);
        assert_eq!(under.floor.unwrap().node, floor);
        assert_near(under.position.x, way * 4.0, 0.05);
        hero.rise = 6.5;
        let on_top = hero.walk(0.0, 120);
        assert_eq!(on_top.floor.unwrap().node, shelf);
        assert_near(on_top.position.y, 2.51, 0.02);
    });
}
