//! Windows that change, and GPUs that go away.

use super::rig::{Rig, png, scene};
use image::{Rgba, RgbaImage};
use perro_math::Transform3D;
use perro_render::Count;

/// A lit crate that falls, and a sprite.
fn rig(body: &str) -> Rig {
    let nodes = [
        ("Camera", "Camera3D", "active = true\nposition = (0, 0, 4)"),
        ("Crate", body, ""),
        ("Crate/Mesh", "MeshInstance3D", "mesh = \"__cube__\""),
        (
            "Dot",
            "Sprite2D",
            "texture = \"res://dot.png\"\nposition = (-600, 0)",
        ),
    ];
    let dot = png(&RgbaImage::from_pixel(90, 90, Rgba([255, 0, 0, 255])));
    Rig::new("", &[("main.scn", &scene(&nodes)), ("dot.png", &dot)])
}

fn shows_both(picture: &RgbaImage) -> bool {
    let [corner, dot, cube] = [(0, 0), (60, 90), (160, 100)].map(|(x, y)| picture[(x, y)]);
    dot[0] > 200 && dot[1] < 20 && cube != corner
}

#[test]
fn after_any_size_of_window_the_picture_is_as_before() {
    let mut rig = rig("Node3D");
    rig.drawing.time_gpu();
    let first = rig.picture();
    let pipelines = rig.count(Count::Pipelines);
    for size in [
        [0, 0],
        [800, 0],
        [1, 1],
        [100_000, 3],
        [320, 180],
        [320, 180],
    ] {
        rig.frame(Some(size.into()), Vec::new());
    }
    assert!(rig.picture() == first && shows_both(&first));
    assert_eq!(rig.count(Count::Pipelines), pipelines);
    assert!(rig.drawing.timings().gpu.is_some());
}

#[test]
fn a_lost_device_is_replaced_and_the_game_goes_on_untouched() {
    let [kept, lost] = [false, true].map(|loses| {
        let mut rig = rig("RigidBody3D");
        for frame in 0..12 {
            if loses && frame == 10 {
                rig.drawing.gpu().device.destroy();
            }
            rig.frame(Some([64, 36].into()), Vec::new());
        }
        let (picture, body) = (rig.picture(), rig.find("Crate"));
        (picture, rig.nodes().world::<Transform3D>(body).unwrap())
    });
    assert!(kept == lost && shows_both(&lost.0));
    assert!(lost.1.position.y < -0.1);
}
