//! Screen-space ambient occlusion.

use crate::camera::Camera;
use crate::table::Table;
use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3};
use perro_baked::settings::Ssao;
use perro_gpu::{Binding, Gpu, color_pass};
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureView};

const FORMAT: TextureFormat = TextureFormat::Rg16Float;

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
    passes: [wgpu::RenderPipeline; 2],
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
            noisy: gpu.target("noisy occlusion", size, FORMAT),
            smooth: gpu.target("occlusion", size, FORMAT),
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
        let bindings = [Binding::UNIFORM, Binding::DEPTH, Binding::TEXTURE];
        let layout = gpu.group_layout("occlusion", bindings.map(|it| (ShaderStages::FRAGMENT, it)));
        let wgsl = [perro_shaders::SCREEN, include_str!("occlusion.wgsl")].concat();
        let (module, groups) = (
            gpu.shader("occlusion", &wgsl),
            gpu.pipeline_layout(&[&layout]),
        );
        Some(Self {
            passes: ["gather", "blur"].map(|it| gpu.screen_pipeline(&groups, &module, it, FORMAT)),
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
            let [depth, source] = [depth, source].map(BindingResource::TextureView);
            let group = gpu.group(&self.layout, [kept.settings.binding(), depth, source]);
            let mut pass = color_pass(encoder, "occlusion", target, Some([0.0; 4]));
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
