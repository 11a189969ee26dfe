//! What no scene can show: values above white, NaN in the scene itself, and the work that is done.

use crate::library::is_all_tiles;
use crate::steps::built_in;
use crate::{Post, PostView};
use glam::Vec2;
use half::f16;
use perro_baked::settings::Graphics;
use perro_gpu::{Count, Gpu, Request, Targets};
use perro_sight::View;
use perro_variant::PostProcessEffect as Effect;

/// One row of this many pixels is as long as a copy needs it to be.
const WIDTH: usize = 32;
const SIZE: [u32; 2] = [WIDTH as u32, 1];

/// The default settings, with FXAA.
struct Bench {
    gpu: Gpu,
    post: Post,
    kept: PostView,
    targets: Targets,
}

impl Bench {
    fn new() -> Self {
        let gpu = Gpu::without_window(&Request::of(&Graphics::default())).unwrap();
        Self {
            post: Post::new(&gpu),
            kept: PostView::default(),
            targets: Targets::new(&gpu, SIZE, 1),
            gpu,
        }
    }

    /// Finishes a row of greys.
    fn finish(&mut self, greys: [f32; WIDTH], effects: &[Effect], headroom: f32) -> Vec<f32> {
        let Self { gpu, kept, .. } = self;
        let view = row_view();
        kept.steps.clear();
        (effects.iter()).for_each(|effect| built_in(effect, view.logical, &mut kept.steps));
        kept.tone_map = Some(headroom);
        let scene = self.targets.color.texture();
        let (layout, size) = (wgpu::TexelCopyBufferLayout::default(), scene.size());
        let pixels = greys.map(|grey| [grey, grey, grey, 1.0].map(f16::from_f32));
        let bytes: &[u8] = bytemuck::cast_slice(&pixels);
        (gpu.queue).write_texture(scene.as_image_copy(), bytes, layout, size);

        let finished = perro_gpu::Texture::picture(gpu, SIZE).view;
        let buffer = &gpu.buffer("row", bytes.len(), wgpu::BufferUsages::MAP_READ);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        (self.post).draw(gpu, &mut encoder, &view, kept, &self.targets, &finished);
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(finished.texture().as_image_copy(), to, size);
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        (gpu.device.poll(wgpu::PollType::wait_indefinitely())).unwrap();
        assert_eq!(gpu.fault(), None);
        let row = buffer.get_mapped_range(..).unwrap();
        let pixels: &[[f16; 4]] = bytemuck::cast_slice(&row);
        pixels.iter().map(|pixel| pixel[0].to_f32()).collect()
    }
}

fn row_view() -> View {
    View {
        world: Default::default(),
        eye_3d: None,
        eye_2d: None,
        has_3d: false,
        size: SIZE,
        output: SIZE,
        logical: Vec2::new(WIDTH as f32, 1.0),
        canvas: Vec2::ONE,
        background: [0.0, 0.0, 0.0, 1.0],
        draws_sky: true,
        is_main: true,
        jitter: Vec2::ZERO,
        time: Default::default(),
    }
}

#[test]
fn headroom_lengthens_the_shoulder_and_leaves_the_middle_tones() {
    let mut bench = Bench::new();
    let ramp = std::array::from_fn(|x| libm::exp2f(x as f32 / 2.0 - 8.0));
    let [ordinary, high] = [1.0, 4.0].map(|headroom| bench.finish(ramp, &[], headroom));
    assert_eq!(ordinary[..12], high[..12]);
    assert_eq!(ordinary[WIDTH - 1], 1.0);
    assert!(high.is_sorted_by(|a, b| a < b), "{high:?}");
    assert!((3.9..=4.0).contains(&high[WIDTH - 1]));
}

#[test]
fn a_faulty_pixel_of_the_scene_is_black_or_white_and_spoils_no_other() {
    let mut bench = Bench::new();
    let row = |values: [f32; 3]| {
        let mut row = [0.2; WIDTH];
        [row[4], row[12], row[28]] = values;
        row
    };
    for effects in [&[][..], &[Effect::Blur { strength: 1.0 }]] {
        let faulty = bench.finish(row([f32::NAN, -f32::INFINITY, f32::INFINITY]), effects, 1.0);
        assert_eq!(faulty, bench.finish(row([0.0, 0.0, 65504.0]), effects, 1.0));
        assert!(faulty[8] > 0.29 && faulty[8] == faulty[20]);
    }
}

#[test]
fn a_colour_table_that_leaves_pixels_of_its_image_unread_is_noticed() {
    assert!(is_all_tiles([1024, 32], 32) && is_all_tiles([16, 256], 16));
    for image in [[1024, 32], [256, 32], [16, 300]] {
        assert!(!is_all_tiles(image, 16), "{image:?}");
    }
}

#[test]
fn changes_of_colour_share_the_tone_maps_pass_and_are_sent_once() {
    let mut bench = Bench::new();
    let effects = vec![Effect::Saturate { amount: 1.1 }; 9];
    for effects in [&[][..], &effects] {
        bench.finish([0.2; WIDTH], effects, 1.0);
        assert_eq!(bench.kept.workspace.passes(), 2);
        let sent = bench.gpu.counts.get(Count::UploadedBytes);
        bench.finish([0.3; WIDTH], effects, 1.0);
        assert_eq!(bench.gpu.counts.get(Count::UploadedBytes), sent);
    }
}
