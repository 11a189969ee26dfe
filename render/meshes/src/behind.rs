//! A copy of the picture so far, which what is drawn next may read.

use crate::depth::Resolver;
use perro_gpu::{COLOR, DEPTH, Gpu, Targets};
use wgpu::{CommandEncoder, TextureView};

/// The opaque meshes and the sky, with one sample.
pub struct Behind {
    /// Their colour.
    pub color: TextureView,
    /// Their depth.
    pub depth: TextureView,
}

impl Behind {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            color: gpu.target("behind", size, COLOR),
            depth: gpu.target("depth behind", size, DEPTH),
        }
    }

    pub(crate) fn copy_color(&self, encoder: &mut CommandEncoder, targets: &Targets) {
        copy(encoder, &targets.color, &self.color);
    }

    pub(crate) fn copy_depth(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        resolver: Option<&Resolver>,
    ) {
        match resolver.zip(targets.multisampled.as_ref()) {
            Some((resolver, samples)) => {
                resolver.resolve(gpu, encoder, &samples.depth, &self.depth)
            }
            None => copy(encoder, &targets.depth, &self.depth),
        }
    }
}

fn copy(encoder: &mut CommandEncoder, from: &TextureView, to: &TextureView) {
    let (from, to) = (from.texture(), to.texture());
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
}
