//! Which cameras are used, and the pictures within the picture.

mod edges;
mod pictures;

use super::post::assert_shows;
use super::rig::{Rig, scene};
use perro_nodes::{Camera2D, Camera3D};

const BACKGROUND: [f32; 3] = [0.051, 0.064, 0.079];
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];
const MIDDLE: [u32; 2] = [160, 90];

/// Sees 32 by 18 units, at 10 pixels to each.
const FLAT_ON: &str = "projection = \"orthographic\"\northographic_size = 18";

/// The keys of an unlit square that faces +Z.
fn square([red, green, blue]: [f32; 3], [x, y]: [i32; 2], side: u32) -> String {
    format!(
        "mesh = \"__quad__\"\nposition = ({x}, {y}, 0)\nscale = ({side}, {side}, 1)
        material = {{ type = \"unlit\", color = ({red}, {green}, {blue}) }}"
    )
}

fn camera(x: i32, active: bool) -> String {
    format!("{FLAT_ON}\nposition = ({x}, 0, 50)\nactive = {active}")
}

fn white_png() -> Vec<u8> {
    super::rig::png(&image::RgbaImage::from_pixel(4, 4, [255; 4].into()))
}

/// The keys of a square of 240 units.
fn sprite([red, green, blue]: [f32; 3], [x, y]: [i32; 2]) -> String {
    format!(
        "texture = \"res://white.png\"\nposition = ({x}, {y})\nscale = (60, 60)
        modulate = ({red}, {green}, {blue}, 1)"
    )
}

#[test]
fn the_3d_camera_activated_last_is_used_and_the_2d_one_that_is_last_in_order() {
    let dark = "active = true\npost_processing = [{ type = \"filter\", color = (0.5, 0.5, 0.5) }]";
    let main = scene(&[
        ("First", "Camera3D", &camera(0, true)),
        ("Second", "Camera3D", &camera(100, true)),
        ("Third", "Camera3D", &camera(200, false)),
        ("Red", "MeshInstance3D", &square(RED, [0, 0], 8)),
        ("Green", "MeshInstance3D", &square(GREEN, [100, 0], 8)),
        ("Blue", "MeshInstance3D", &square(BLUE, [200, 0], 8)),
        ("Early", "Camera2D", dark),
        ("Late", "Camera2D", &format!("{dark}\nposition = (5000, 0)")),
        ("Near", "Sprite2D", &sprite(RED, [-600, 0])),
        ("Far", "Sprite2D", &sprite(BLUE, [4400, 0])),
    ]);
    let mut rig = Rig::new("", &[("main.scn", &main), ("white.png", &white_png())]);
    let activate = |rig: &mut Rig, name, active| {
        rig.edit(name, |camera: &mut Camera3D| camera.active = active);
        rig.picture()
    };
    let picture = rig.picture();
    assert_shows(&picture, MIDDLE, GREEN);
    assert_shows(&picture, [60, 90], BLUE);
    assert_shows(&activate(&mut rig, "First", false), MIDDLE, GREEN);
    assert_shows(&activate(&mut rig, "Third", true), MIDDLE, BLUE);
    assert_shows(&activate(&mut rig, "First", true), MIDDLE, RED);
    rig.edit("First", |camera: &mut Camera3D| camera.visible = false);
    rig.edit("Late", |camera: &mut Camera2D| camera.visible = false);
    let picture = rig.picture();
    assert_shows(&picture, MIDDLE, BLUE);
    assert_shows(&picture, [60, 90], RED);

    // With no 3D camera left, the 2D one's chain takes over.
    rig.edit("Late", |camera: &mut Camera2D| camera.visible = true);
    activate(&mut rig, "Second", false);
    assert_shows(
        &activate(&mut rig, "Third", false),
        [60, 90],
        [0.0, 0.0, 0.5],
    );

    // A scene that is loaded anew gets the slots of the old one, in another order.
    let root = rig.find("Root");
    let reloaded = rig.engine.with_game(move |game| {
        game.remove_node(root);
        game.load_scene("res://main.scn")
    });
    reloaded.unwrap().unwrap();
    assert_shows(&rig.picture(), MIDDLE, GREEN);
}
