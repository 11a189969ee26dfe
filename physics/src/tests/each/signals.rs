//! Each meeting is told once, and each overlap from its first step to its last.

use super::*;

#[test]
fn a_ball_passes_an_area_and_lands() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let area = scene.add::<Area>(at(0.0, 3.0), block(2.0, 1.0));
    let stone = scene.add::<Rigid>(at(0.0, 5.0), ball(0.5));
    let mut signals = scene.signals(150);
    assert!(signals.len() > 10);
    signals.dedup();
    let wanted = [
        (area, "_Entered", stone),
        (area, "_Occupied", stone),
        (area, "_Exited", stone),
        (floor, "_Collided", stone),
        (stone, "_Collided", floor),
    ];
    assert_eq!(signals, wanted);
    assert!(scene.is_at_rest());
}

#[test]
fn a_second_shape_that_touches_is_no_second_collision() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let body = scene.add::<Rigid>(at(0.0, 0.5), ball(0.5));
    scene.add_shape(body, at(2.0, 0.5), ball(0.5));
    assert_eq!(
        scene.signals(120),
        [(floor, "_Collided", body), (body, "_Collided", floor)]
    );
}

#[test]
fn areas_see_characters_and_sleepers_while_everything_sleeps() {
    let mut scene = Scene::new();
    scene.floor();
    let area = scene.add::<Area>(at(0.0, 0.0), block(2.0, 2.0));
    scene.add::<Area>(at(0.0, -1.0), block(1.0, 1.0));
    let walker = scene.add::<Character>(at(5.0, 1.0), ball(0.5));
    let sleeper = scene.add::<Rigid>(at(-5.0, 0.5), block(1.0, 1.0));
    let enters = |body| [(area, "_Entered", body), (area, "_Occupied", body)];
    let rest = |scene: &mut Scene| {
        scene.run(120);
        assert!(scene.is_at_rest());
    };
    rest(&mut scene);
    scene.place(walker, |it| it.position.x = 0.0);
    assert_eq!(scene.signals(1), enters(walker));
    rest(&mut scene);
    assert_eq!(scene.signals(1), [(area, "_Occupied", walker)]);
    scene.place(area, |it| it.position.x = -5.0);
    assert_eq!(
        scene.signals(1),
        [&enters(sleeper)[..], &[(area, "_Exited", walker)]].concat()
    );
    rest(&mut scene);
    scene.place(area, |it| it.position.x = 0.0);
    assert_eq!(
        scene.signals(1),
        [&enters(walker)[..], &[(area, "_Exited", sleeper)]].concat()
    );
    rest(&mut scene);
    scene.nodes().remove(walker);
    assert_eq!(scene.signals(2), [(area, "_Exited", walker)]);
    rest(&mut scene);
    let late = scene.add::<Area>(at(-5.0, 0.0), block(2.0, 2.0));
    assert_eq!(scene.signals(1)[0], (late, "_Entered", sleeper));
}

#[test]
fn a_mask_or_a_pause_silences_an_area() {
    let mut scene = Scene::new();
    let area = scene.add::<Area>(V::ZERO, block(2.0, 2.0));
    let walker = scene.add::<Character>(V::ZERO, ball(0.5));
    assert_eq!(scene.signals(1).len(), 2);
    scene.physics().hold(true);
    assert_eq!(scene.signals(2), []);
    scene.physics().hold(false);
    scene.edit(walker, |it: &mut Character| it.friction = 0.1);
    assert_eq!(scene.signals(1), [(area, "_Occupied", walker)]);
    scene.edit(area, |it: &mut Area| it.collision_mask = BitMask::ALL);
    assert_eq!(scene.signals(2), [(area, "_Exited", walker)]);
}

#[test]
fn edits_to_other_bodies_lose_no_landing_and_no_entry() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let parent = scene.nodes().create(<Placement as Space>::Node::default());
    let turning = scene.add::<Static>(at(20.0, 9.0), block(1.0, 1.0));
    scene.nodes().reparent(parent, turning);
    let area = scene.add::<Area>(at(-9.0, 2.0), block(1.0, 1.0));
    let player = scene.add::<Character>(at(-12.0, 2.0), ball(0.5));
    let stone = scene.add::<Rigid>(at(0.0, 1.5), block(1.0, 1.0));
    let mut signals = Vec::new();
    for _ in 0..60 {
        let doomed = scene.add::<Rigid>(at(9.0, 9.0), ball(0.5));
        scene.place(parent, |it| it.rotation = tilt(signals.len() as f32 * 1e-3));
        scene.place(player, |it| it.position.x += 0.05);
        signals.extend(scene.signals(1));
        scene.nodes().remove(doomed);
    }
    for signal in [(stone, "_Collided", floor), (area, "_Entered", player)] {
        assert_eq!(signals.iter().filter(|&&it| it == signal).count(), 1);
    }
    assert_at(scene.position(stone), 0.0, 0.5, 0.02);
}

#[test]
fn a_character_that_keeps_hitting_a_floor_collides_once() {
    let mut scene = Scene::new();
    let floor = scene.floor();
    let walker = scene.add::<Character>(at(0.0, 1.0), ball(0.5));
    let mut signals = Vec::new();
    for _ in 0..40 {
        scene
            .moving(walker, |space, mover| space.fall(mover, STEP * 2.0, 64.0))
            .unwrap();
        signals.extend(scene.signals(2));
    }
    assert_eq!(
        signals,
        [(floor, "_Collided", walker), (walker, "_Collided", floor)]
    );
    assert_at(scene.position(walker), 0.0, 0.505, 2e-3);
}
