//! Bodies in a sub-view are in a world of their own.

use super::*;
use perro_nodes::SubView3D;

/// A floor in the main world, and a crate above it in a sub-view that stands far away.
fn apart() -> (Game, NodeID, NodeID) {
    let mut scene = Game::new();
    scene.floor();
    let (view, body) = (
        scene.nodes().create(SubView3D::default()),
        scene.cube(v(0.0, 1.0, 0.0)),
    );
    scene.nodes().reparent(view, body);
    scene.place(view, |at| at.position.x = 500.0);
    (scene, view, body)
}

#[test]
fn a_body_meets_only_those_of_its_own_world() {
    let (mut scene, view, body) = apart();
    let own_floor = scene.add::<StaticBody3D>(v(0.0, -3.5, 0.0), cube(9.0, 1.0, 9.0));
    scene.nodes().reparent(view, own_floor);
    let outer = scene.cube(v(0.0, 1.0, 0.0));
    scene.run(120);
    assert_near(scene.position(body).x, 0.0, 0.05);
    assert_near(scene.position(body).y, -2.5, 0.05);
    assert_near(scene.position(outer).y, 0.5, 0.05);
}

#[test]
fn a_hidden_view_holds_its_bodies_and_they_go_on_as_they_were() {
    let [plain, held] = [0, 20].map(|hidden_steps| {
        let (mut scene, view, body) = apart();
        for (visible, steps) in [(true, 10), (false, hidden_steps), (true, 10)] {
            scene.edit(view, |view: &mut SubView3D| view.visible = visible);
            scene.run(steps);
        }
        scene.position(body).y
    });
    assert!(plain < 0.5);
    assert_near(held, plain, 1e-5);
}
