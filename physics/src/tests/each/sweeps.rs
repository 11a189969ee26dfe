//! Moves stop at solids and at nothing else.

use super::*;

#[test]
fn a_slide_follows_a_wall_through_an_area_and_a_move_stops() {
    let mut scene = Scene::new();
    let wall = scene.add::<Static>(at(8.0, 0.0), block(10.0, 20.0));
    scene.add::<Area>(at(1.5, 0.0), block(1.0, 20.0));
    let walker = scene.add::<Character>(V::ZERO, ball(0.5));
    let slid = scene
        .moving(walker, |space, mover| space.slide(mover, at(4.0, 2.0)))
        .unwrap();
    assert_at(slid.position, 2.495, 2.0, 5e-3);
    assert_eq!(
        (slid.hits[0].node, scene.position(walker)),
        (wall, slid.position)
    );
    assert_at(slid.hits[0].normal, -1.0, 0.0, 1e-3);
    for (target, clipped, x) in [(0.0, false, 0.0), (9.0, true, 2.499)] {
        let moved = scene.moving(walker, |space, mover| {
            space.move_body(mover, at(target, 2.0), 1e-3)
        });
        assert_eq!(moved.unwrap().clipped, clipped);
        assert_at(scene.position(walker), x, 2.0, 2e-3);
    }
    scene.edit(walker, |it: &mut Character| {
        it.collision_mask = BitMask::ALL
    });
    let slid = scene.moving(walker, |space, mover| space.slide(mover, at(4.0, 0.0)));
    assert_eq!(slid.unwrap().hits, []);
    assert_eq!(
        scene.moving(walker, |space, mover| space.slide(mover, at(f32::NAN, 0.0))),
        None
    );
    assert_eq!(
        scene.moving(wall, |space, mover| space.fall(mover, STEP, 64.0)),
        None
    );
}

#[test]
fn sliding_under_gravity_catches_on_no_seam_and_never_sinks() {
    for (figure, start) in [1.0, 1.2]
        .into_iter()
        .flat_map(|start| figures().map(|it| (it, start)))
    {
        let mut scene = Scene::new();
        for tile in 0..12 {
            scene.add::<Static>(at(tile as f32, -0.5), block(1.0, 1.0));
        }
        let walker = scene.add::<Character>(at(0.0, start), figure);
        for _ in 0..200 {
            scene.moving(walker, |space, mover| space.slide(mover, at(0.05, 0.0)));
            scene.moving(walker, |space, mover| space.fall(mover, STEP, 64.0));
            scene.run(1);
        }
        assert_near(scene.position(walker).x, 10.0, 0.05);
        assert_near(scene.position(walker).y, 1.0, 0.01);
    }
}

#[test]
fn a_long_slide_over_a_wide_floor_keeps_its_height_and_its_speed() {
    for figure in figures() {
        let mut scene = Scene::new();
        scene.add::<Static>(at(70.0, -0.5), block(400.0, 1.0));
        let walker = scene.add::<Character>(at(0.0, 1.1), figure);
        let motion = V::narrow(v(0.08, 0.0, 0.05));
        for step in 0..1_000 {
            scene.moving(walker, |space, mover| {
                space.slide(mover, motion + at(0.0, -0.01))
            });
            let fell = scene
                .moving(walker, |space, mover| space.fall(mover, STEP, 64.0))
                .unwrap();
            assert!(step < 30 || fell.clipped, "step {step}: {fell:?}");
            assert!(fell.position.y > 0.995, "step {step}: {fell:?}");
        }
        assert!((scene.position(walker) - motion * 1_000.0 - at(0.0, 1.0)).length() < 0.1);
    }
}

#[test]
fn a_slide_under_one_steps_gravity_meets_its_floor_in_every_step() {
    for (speed, step) in [(3.0, STEP), (12.0, STEP), (5.0, STEP / 2.4)] {
        let floors = [1, 60].map(|tile| figures().into_iter().map(move |it| (it, tile)));
        for (figure, tile) in floors.into_iter().flatten() {
            let mut scene = Scene::new();
            for x in (0..60).step_by(tile) {
                scene.add::<Static>(at(x as f32, -0.5), block(tile as f32, 1.0));
            }
            let walker = scene.add::<Character>(at(0.0, 1.0), figure);
            let motion = at(speed, -9.81 * step) * step;
            for count in 0..120 {
                let slid = scene.moving(walker, |space, mover| space.slide(mover, motion));
                let slid = slid.unwrap();
                let stands = slid.hits.iter().all(|it| it.normal.y > 0.99);
                assert!(stands && !slid.hits.is_empty(), "{speed} {count}: {slid:?}");
                assert_near(slid.position.y, 1.005, 0.006);
            }
            assert_near(scene.position(walker).x, motion.x * 120.0, 0.05);
        }
    }
}
