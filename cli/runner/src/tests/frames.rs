//! Windows that change, and GPUs that go away.

use super::rig::{Rig, png, scene};
use image::{Rgba, RgbaImage};
use perro_math::Transform3D;
use perro_render::{Count, Display, Drawing, Gpu, GpuError, Offscreen, Request, Subject};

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

#[test]
#[should_panic = "the GPU was lost 3 times in a row"]
fn a_game_that_loses_every_device_ends() {
    let mut rig = rig("Node3D");
    for _ in 0..8 {
        rig.frame(Some([64, 36].into()), Vec::new());
        rig.drawing.gpu().device.destroy();
        rig.frame(Some([64, 36].into()), Vec::new());
    }
}

struct Unplugged {
    screen: Offscreen,
    /// The attempts to open a GPU that fail, counted from 1.
    failing: std::ops::Range<u32>,
    attempts: u32,
}

impl Display for Unplugged {
    fn open_gpu(&mut self, request: &Request) -> Result<Gpu, GpuError> {
        self.attempts += 1;
        match self.failing.contains(&self.attempts) {
            true => Err(GpuError::NoAdapter),
            false => self.screen.open_gpu(request),
        }
    }

    fn show(&mut self, gpu: &Gpu, picture: &wgpu::TextureView) {
        self.screen.show(gpu, picture);
    }
}

fn after_unplugging(attempts: u32) -> RgbaImage {
    let mut rig = rig("Node3D");
    let display = Box::new(Unplugged {
        screen: Offscreen::default(),
        failing: 2..2 + attempts,
        attempts: 0,
    });
    let request = Request::of(&Default::default());
    rig.drawing = Drawing::start(rig.nodes(), display, request, [1920, 1080], None).unwrap();
    rig.picture();
    rig.drawing.gpu().device.destroy();
    assert!(rig.shoot(Subject::Main, false).is_none());
    rig.picture()
}

#[test]
fn a_driver_that_is_slow_to_come_back_is_waited_for() {
    assert!(shows_both(&after_unplugging(1)));
}

#[test]
#[should_panic = "no GPU was found"]
fn a_gpu_that_never_comes_back_is_an_error_and_no_hang() {
    after_unplugging(1000);
}
