//! Sub-views and camera streams.

use super::{BACKGROUND, BLUE, FLAT_ON, GREEN, MIDDLE, RED, camera, sprite, square, white_png};
use crate::tests::post::assert_shows;
use crate::tests::rig::{Rig, scene};
use perro_math::{Color, UVector2};
use perro_nodes::{Camera3D, CameraStream2D, CameraStream3D, RayLight3D, SubView2D, SubView3D};
use perro_render::Subject;

#[test]
fn a_sub_view_shows_its_own_world_and_may_hold_another() {
    let view = |more: &str| format!("{FLAT_ON}\nresolution = (180, 180)\n{more}");
    let outer = view("position = (-8, 0, 0)\nsize = (12, 12)\nbackground = (0, 0, 1, 1)");
    let inner = view("position = (0, -5, 0)\nsize = (6, 6)\nbackground = (1, 1, 1, 0.5)");
    let flat = "position = (480, 0)\nsize = (720, 720)\nresolution = (120, 120)
        view_2d_position = (1000, 0)\nview_2d_zoom = 2";
    let main = scene(&[
        ("Camera", "Camera3D", &camera(0, true)),
        ("Outer", "SubView3D", &outer),
        ("Outer/Red", "MeshInstance3D", &square(RED, [6, 0], 4)),
        ("Outer/Badge", "Sprite2D", &sprite(GREEN, [800, 0])),
        ("Outer/Eye", "Camera3D", &camera(6, false)),
        ("Outer/Inner", "SubView3D", &inner),
        ("Inner/Green", "MeshInstance3D", &square(GREEN, [0, 0], 6)),
        ("Flat", "SubView2D", flat),
        ("Flat/Dot", "Sprite2D", &sprite(RED, [1000, 200])),
    ]);
    let mut rig = Rig::new("", &[("main.scn", &main), ("white.png", &white_png())]);
    let picture = rig.picture();
    for (pixel, color) in [
        ([80, 60], BLUE),
        ([112, 90], RED),
        ([130, 90], GREEN),
        ([80, 123], GREEN),
        ([65, 123], [0.5, 0.5, 1.0]),
        ([240, 65], RED),
        // Neither world leaks into the main one, and the 2D view's background is clear.
        (MIDDLE, BACKGROUND),
        ([220, 90], BACKGROUND),
        ([293, 90], BACKGROUND),
    ] {
        assert_shows(&picture, pixel, color);
    }

    rig.edit("Eye", |camera: &mut Camera3D| camera.active = true);
    rig.edit("Flat", |it: &mut SubView2D| it.sub_view.enabled = false);
    let picture = rig.picture();
    assert_shows(&picture, [80, 90], RED);
    assert_shows(&picture, [240, 65], BACKGROUND);

    for resolution in [UVector2::new(0, 0), UVector2::new(36, 36)] {
        rig.edit("Outer", |it: &mut SubView3D| {
            it.sub_view.resolution = resolution
        });
        assert_shows(&rig.picture(), [80, 90], RED);
    }
    rig.edit("Outer", |it: &mut SubView3D| it.visible = false);
    rig.edit("Flat", |it: &mut SubView2D| it.sub_view.enabled = true);
    let picture = rig.picture();
    assert_shows(&picture, [80, 90], BACKGROUND);
    assert_shows(&picture, [240, 65], RED);
}

#[test]
fn each_world_has_its_own_lights_and_sky() {
    let view = format!("{FLAT_ON}\nresolution = (90, 90)\nposition = (8, 0, 0)\nsize = (12, 12)");
    let wall = "mesh = \"__quad__\"\nscale = (6, 6, 1)
        material = { type = \"standard\", color = (1, 1, 1), roughness_factor = 1 }";
    let main = scene(&[
        ("Camera", "Camera3D", &camera(0, true)),
        (
            "Wall",
            "MeshInstance3D",
            &format!("{wall}\nposition = (-8, 0, 0)"),
        ),
        ("View", "SubView3D", &view),
        ("View/Screen", "MeshInstance3D", wall),
        ("View/Dark", "AmbientLight3D", "intensity = 0"),
    ]);
    let extra = scene(&[("Sky", "Sky3D", "")]);
    let mut rig = Rig::new("", &[("main.scn", &main), ("sky.scn", &extra)]);
    let (outside, inside) = ((80, 90), (240, 90));
    let first = rig.picture();
    assert!(first[outside][0] > 100, "the default sun shines");
    assert!(first[inside][0] < 10, "but not into the sub-view");

    let view = rig.find("View");
    let mut red_sun = RayLight3D::new();
    red_sun.color = Color::rgb(1.0, 0.0, 0.0);
    let red_sun = rig.nodes().create(red_sun);
    rig.nodes().reparent(view, red_sun);
    let picture = rig.picture();
    assert_eq!(picture[outside], first[outside]);
    assert!(picture[inside][0] > 100 && picture[inside][1] < 10);

    let sky = rig
        .engine
        .with_game(|game| game.load_scene("res://sky.scn"));
    rig.nodes().reparent(view, sky.unwrap().unwrap());
    assert_shows(&rig.picture(), [240, 40], BACKGROUND);
    rig.edit("View", |it: &mut SubView3D| {
        it.sub_view.background = Color::BLACK
    });
    let picture = rig.picture();
    assert!(picture[(240, 40)][2] > 120, "an opaque view has the sky");
    assert_shows(&picture, [160, 10], BACKGROUND);
    assert_eq!(picture[outside], first[outside]);
}

#[test]
fn a_stream_shows_a_camera_through_both_chains() {
    let grey = "post_processing = [{ type = \"black_white\" }]";
    let stream = "camera = @Spy\nresolution = (90, 90)\nposition = (-8, 0, 0)\nsize = (12, 12)
        post_processing = [{ type = \"filter\", color = (0, 0, 1) }]";
    let flat = "camera = @Map\nresolution = (128, 72)\nposition = (480, 0)\nscale = (360, 360)";
    let main = scene(&[
        ("Camera", "Camera3D", &camera(0, true)),
        (
            "Spy",
            "Camera3D",
            &format!("{}\n{grey}", camera(100, false)),
        ),
        ("Green", "MeshInstance3D", &square(GREEN, [100, 5], 6)),
        ("Screen", "CameraStream3D", stream),
        ("Map", "Camera2D", "position = (5000, 0)"),
        ("Dot", "Sprite2D", &sprite(RED, [5600, 300])),
        ("Minimap", "CameraStream2D", flat),
    ]);
    let mut rig = Rig::new("", &[("main.scn", &main), ("white.png", &white_png())]);
    let picture = rig.picture();
    assert_shows(&picture, [80, 57], [0.0, 0.0, 0.7152]);
    assert_shows(&picture, [80, 123], BACKGROUND);
    assert_shows(&picture, [273, 73], RED);
    assert_shows(&picture, [240, 90], BACKGROUND);

    let minimap = rig.find("Minimap");
    let alone = rig.shoot(Subject::Picture(minimap), true).unwrap();
    assert_eq!(
        [alone[(260, 40)].0, alone[(9, 9)].0],
        [[255, 0, 0, 255], [0; 4]]
    );

    rig.edit("Screen", |it: &mut CameraStream3D| {
        it.stream.enabled = false
    });
    rig.edit("Minimap", |it: &mut CameraStream2D| {
        it.stream.resolution = UVector2::new(64, 36)
    });
    let picture = rig.picture();
    assert_shows(&picture, [80, 57], BACKGROUND);
    assert_shows(&picture, [273, 73], RED);

    rig.edit("Minimap", |it: &mut CameraStream2D| {
        it.stream.resolution = UVector2::new(u32::MAX, 0)
    });
    rig.picture();
    let map = rig.find("Map");
    rig.nodes().remove(map);
    assert_shows(&rig.picture(), [273, 73], BACKGROUND);
    assert!(rig.shoot(Subject::Picture(minimap), true).is_none());
}

#[test]
fn a_stream_that_sees_itself_goes_one_level_deeper_in_each_frame() {
    let deep = "camera = @Camera\nresolution = (320, 180)\nsize = (16, 9)";
    let flat = "camera = @Lens\nresolution = (320, 180)\nscale = (540, 540)";
    let main = scene(&[
        ("Camera", "Camera3D", &camera(0, true)),
        ("Red", "MeshInstance3D", &square(RED, [12, 0], 4)),
        ("Mirror", "CameraStream3D", deep),
        ("Lens", "Camera2D", ""),
        ("Dot", "Sprite2D", &sprite(BLUE, [-720, 0])),
        ("Glass", "CameraStream2D", flat),
    ]);
    let mut rig = Rig::new("", &[("main.scn", &main), ("white.png", &white_png())]);
    for (shown, next) in [(60, 30), (30, 15)] {
        let picture = rig.picture();
        for (x, color) in [(160 + shown, RED), (160 - shown, BLUE)] {
            assert_shows(&picture, [x, 90], color);
        }
        for x in [160 + next, 160 - next] {
            assert_shows(&picture, [x, 90], BACKGROUND);
        }
    }
}
