//! Calls on UI nodes, cameras and skeletons, and those on the window and the frame's cost.

use crate::FrameRateCap;
use crate::tests::Rig;
use crate::tests::puppet::stage;
use perro_math::{Quaternion, Vector2, Vector3};
use perro_nodes::{Bone3D, Camera3D, CameraProjection, Node3D, Skeleton3D, UiLabel, UiPanel};
use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

#[test]
fn ui_calls_reach_ui_nodes_alone() {
    let (mut rig, []) = stage([]);
    let panel = rig.nodes.create(UiPanel::default());
    let marker = rig.node("marker");
    let label = rig.nodes.create(UiLabel::default());
    rig.nodes.reparent(panel, marker);
    rig.nodes.reparent(marker, label);
    rig.script(|run| {
        let mut nodes = run.Nodes();
        assert_eq!(nodes.set_subtree_visible(panel, false), 2);
        assert!(nodes.set_ui_rotation(label, 0.5) && !nodes.set_ui_rotation(marker, 0.5));
        let look = |label: &UiLabel| (label.visible, label.transform.rotation);
        assert_eq!(nodes.with_node(label, look), Some((false, 0.5)));
        assert_eq!(nodes.with_node(marker, |n: &Node3D| n.visible), Some(true));
        assert!(!nodes.set_drawn_between_steps(panel, true));
        assert!(nodes.force_rerender(panel) && nodes.remove_node(panel));
        assert!(!nodes.force_rerender(panel));
    });
}

#[test]
fn bones_are_found_by_name_and_by_index() {
    let (mut rig, []) = stage([]);
    let bone = |name: &'static str| Bone3D {
        name: name.into(),
        ..Bone3D::default()
    };
    let id = rig.nodes.create(Skeleton3D {
        bones: vec![bone("hip"), bone("jaw")],
        ..Skeleton3D::default()
    });
    rig.script(|run| {
        let mut nodes = run.Nodes();
        assert_eq!(nodes.get_skeleton_bone_index(id, "jaw"), Some(1));
        assert_eq!(nodes.get_skeleton_bone_name(id, 0).as_deref(), Some("hip"));
        assert_eq!(nodes.get_skeleton_bone_name(id, 2), None);
    });
}

#[test]
fn the_ray_through_the_top_left_pixel_follows_the_camera_and_its_projection() {
    let (mut rig, []) = stage([]);
    let (v, viewport) = (Vector3::new, Vector2::new(200.0, 100.0));
    for (projection, origin, aim) in [
        (
            CameraProjection::perspective(90.0, 0.1, 50.0),
            v(5.0, 0.0, 0.0),
            v(-1.0, 1.0, 2.0),
        ),
        (
            CameraProjection::orthographic(4.0, 0.1, 50.0),
            v(5.0, 2.0, 4.0),
            v(-1.0, 0.0, 0.0),
        ),
        (
            CameraProjection::frustum(1.0, 3.0, -1.0, 4.0, 2.0, 50.0),
            v(5.0, 0.0, 0.0),
            v(-2.0, 4.0, -1.0),
        ),
    ] {
        // It looks along -X, so its right is -Z.
        let mut camera = Camera3D::default().with_projection(projection);
        camera.position = v(5.0, 0.0, 0.0);
        camera.rotation = Quaternion::from_euler_xyz(0.0, FRAC_PI_2, 0.0);
        let id = rig.nodes.create(camera);
        let mut ray =
            |size| rig.script(|run| run.Nodes().camera_screen_ray_3d(id, Vector2::ZERO, size));
        assert_eq!(ray(Vector2::ZERO), None);
        let ray = ray(viewport).unwrap();
        let error = ray.origin.distance_to(origin) + ray.direction.distance_to(aim.normalized());
        assert!(error < 1e-5 && ray.max_distance == 50.0, "{ray:?}");
    }
}

#[test]
fn each_window_call_says_once_that_there_is_no_window() {
    let (mut rig, []) = stage([]);
    for _ in 0..2 {
        rig.script(|run| {
            run.Window().set_title("Perro");
            run.Window().set_frame_rate_cap(FrameRateCap::Fps(30.0));
        });
    }
    rig.assert_reports(&[
        &["window_set_title!", "without a window"],
        &["window_set_frame_rate_cap!"],
    ]);
    assert!(!rig.scripts.has_failed());
}

#[test]
fn a_window_gets_its_requests_in_order_and_only_caps_that_can_be_kept() {
    use crate::WindowRequest::{Cap, Size};
    use perro_baked::FrameRateCap::{Fps, Unlimited};
    let (mut rig, []) = stage([]);
    rig.scripts.window.get_or_insert_default().refresh_rate = Some(144.0);
    let rate = rig.script(|run| {
        run.Window().set_size(640, 360);
        for fps in [30.0, 1e-30, 0.0, f32::NAN] {
            run.Window().set_frame_rate_limit(fps);
        }
        run.Window().active_refresh_rate()
    });
    rig.assert_reports(&[]);
    let requests = rig.scripts.window.take().unwrap().requests;
    assert_eq!((rate, &requests[0]), (Some(144.0), &Size([640, 360])));
    assert_eq!(
        requests[1..],
        [Fps(30.0), Fps(0.001), Unlimited, Unlimited].map(Cap)
    );
}

#[test]
fn the_readings_are_those_of_the_frame_that_was_last_recorded() {
    let (mut rig, []) = stage([]);
    let cost = Duration::from_millis(3);
    rig.scripts.record_frame(cost);
    rig.time.fps = 50.0;
    let (frame, all) = rig.script(|run| (run.Time().frame_time(), run.Time().profiling()));
    assert_eq!((frame, all.simulation_time, all.fps), (cost, cost, 50.0));
}

#[test]
fn a_point_of_the_window_is_found_through_the_2d_camera() {
    let (mut rig, []) = stage([]);
    rig.input = perro_input::Input::new(&perro_baked::Settings::DEFAULT);
    let corner = |rig: &mut Rig| rig.script(|run| run.Nodes().screen_to_world_2d(Vector2::ONE));
    assert_eq!(corner(&mut rig), Vector2::new(960.0, 540.0));
    let mut camera = perro_nodes::Camera2D::default();
    (camera.active, camera.zoom) = (true, 2.0);
    (camera.position, camera.rotation) = (Vector2::new(10.0, 0.0), FRAC_PI_2);
    rig.nodes.create(camera);
    assert!(corner(&mut rig).distance_to(Vector2::new(-260.0, 480.0)) < 1e-3);
}

#[test]
fn a_node_has_a_tag_until_it_is_removed() {
    let (mut rig, []) = stage([]);
    let id = rig.node("toy");
    rig.nodes.add_tags(id, "lost");
    let has = |rig: &mut Rig, tag: &'static str| rig.script(|run| run.Nodes().has_tag(id, tag));
    assert!(has(&mut rig, "lost") && !has(&mut rig, "found"));
    rig.script(|run| run.Nodes().remove_node(id));
    assert!(!has(&mut rig, "lost"));
}
