//! What TAA remembers of a view.

use crate::passes::{Pass, Recorder};
use glam::{DMat4, Vec2};
use perro_gpu::Texture;
use perro_sight::View;
use wgpu::{ComputePipeline, RenderPipeline, TextureView};

/// Spread evenly over a pixel, in sixteenths.
const JITTERS: [[f32; 2]; 8] = [
    [1.0, -3.0],
    [-1.0, 3.0],
    [5.0, 1.0],
    [-3.0, -5.0],
    [-5.0, 5.0],
    [7.0, 7.0],
    [-7.0, -1.0],
    [3.0, -7.0],
];
/// The share of the newest frame, once there are enough.
const LEAST_SHARE: f32 = 0.1;

#[derive(Default)]
pub(crate) struct History(Option<Past>);

struct Past {
    /// The blend so far, and the texture for the next.
    pictures: [TextureView; 2],
    /// From the world to clip space, with no jitter.
    clip: DMat4,
    frames: usize,
}

impl History {
    /// The first frame has none, as nothing would even it out.
    pub(crate) fn jitter(&self) -> Vec2 {
        let jitter = |past: &Past| Vec2::from(JITTERS[past.frames % JITTERS.len()]) / 16.0;
        self.0.as_ref().map_or(Vec2::ZERO, jitter)
    }

    /// Blends `scene` into the past, and leaves the result in both.
    pub(crate) fn settle(
        &mut self,
        recorder: &mut Recorder<'_>,
        (blend, fxaa): (&RenderPipeline, &ComputePipeline),
        view: &View,
        scene: &TextureView,
    ) {
        let Some(eye) = view.eye_3d else { return };
        // In single precision a still camera would seem to move, with its far plane so distant.
        let clip = eye.projection(view.aspect()).as_dmat4() * eye.view().as_dmat4();
        let past = self.0.get_or_insert_with(|| Past {
            pictures: [(); 2].map(|()| Texture::picture(recorder.gpu, view.size).view),
            clip,
            frames: 0,
        });
        let [x, y, z, w] = (past.clip * clip.inverse()).as_mat4().to_cols_array_2d();
        let share = LEAST_SHARE.max(1.0 / (past.frames + 1) as f32);
        let params = [x, y, z, w, [share; 4]];
        let [before, after] = &past.pictures;
        let pass = Pass::new(blend, scene, &params).with(Some(before));
        recorder.run(&pass, Some(after));
        if past.frames == 0 {
            recorder.run(&Pass::new(fxaa, after, &[]), Some(before));
        } else {
            past.pictures.swap(0, 1);
        }
        let (from, to) = (past.pictures[0].texture(), scene.texture());
        let encoder = &mut recorder.encoder;
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), to.size());
        (past.clip, past.frames) = (clip, past.frames + 1);
    }
}
