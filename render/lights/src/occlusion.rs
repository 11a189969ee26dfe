//! Screen-space ambient occlusion.

use crate::camera::Camera;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};
use perro_baked::settings::Ssao;
use perro_gpu::{Binding, COLOR, Gpu, Table, Texture, cover};
use wgpu::{BindingResource, ShaderStages, TextureView};

/// `Settings` of `occlusion.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    unproject: [f32; 16],
    stride: u32,
    samples: u32,
    padding: [u32; 2],
}

pub(crate) struct Occlusion {
    layout: wgpu::BindGroupLayout,
    /// One gathers, and one blurs.
    passes: [wgpu::ComputePipeline; 2],
    /// The pixels along each side of a texel.
    pub(crate) stride: u32,
    samples: u32,
}

/// The occlusion of one view.
pub(crate) struct Occluded {
    settings: Table<Settings>,
    noisy: TextureView,
    pub(crate) smooth: TextureView,
}

impl Occluded {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            settings: Table::uniform(gpu, "occlusion", 1),
            noisy: Texture::picture(gpu, size).view,
            smooth: Texture::picture(gpu, size).view,
        }
    }
}

impl Occlusion {
    /// `None` if the project has it off.
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let (stride, samples) = match gpu.quality.ssao {
            Ssao::Off => return None,
            Ssao::Low => (2, 6),
            Ssao::Medium => (2, 12),
            Ssao::High => (1, 12),
            Ssao::Ultra => (1, 24),
        };
        let written = Binding::written_texture(COLOR);
        let bindings = [Binding::UNIFORM, Binding::DEPTH, Binding::TEXTURE, written];
        let layout = gpu.group_layout("occlusion", ShaderStages::COMPUTE, &bindings);
        // SAFETY: each of its loops counts up to a bound.
        let module = unsafe { gpu.finite_shader("occlusion", include_str!("occlusion.wgsl")) };
        let groups = gpu.pipeline_layout(&[&layout]);
        Some(Self {
            passes: ["gather", "blur"].map(|it| gpu.compute_pipeline(&groups, &module, it)),
            layout,
            stride,
            samples,
        })
    }

    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        depth: &TextureView,
        kept: &mut Occluded,
    ) {
        let size = camera.size.map(|side| side.div_ceil(self.stride));
        let texture = kept.smooth.texture();
        if [texture.width(), texture.height()] != size {
            *kept = Occluded::new(gpu, size);
        }
        // Most depths are close to 1, and taking them from 1 first loses none of their bits.
        let flip =
            DMat4::from_translation(DVec3::Z) * DMat4::from_scale(DVec3::new(1.0, 1.0, -1.0));
        let unproject = camera.projection.as_dmat4().inverse() * flip;
        let settings = Settings {
            unproject: unproject.as_mat4().to_cols_array(),
            stride: self.stride,
            samples: self.samples,
            padding: [0; 2],
        };
        kept.settings.set(gpu, [settings]);
        let steps = [[&kept.smooth, &kept.noisy], [&kept.noisy, &kept.smooth]];
        for (pipeline, [source, target]) in self.passes.iter().zip(steps) {
            let views = [depth, source, target].map(BindingResource::TextureView);
            let resources = [kept.settings.binding()].into_iter().chain(views);
            cover(
                encoder,
                pipeline,
                &[&gpu.group(&self.layout, resources)],
                target,
            );
        }
    }
}
