//! Turns a sky's `environment` image into a cube of light for each roughness.

use crate::layers::squares;
use perro_gpu::{Binding, COLOR, Gpu, Stage, Texture};
use std::sync::Arc;
use wgpu::{BindingResource, ShaderStages, TextureUsages, TextureView, TextureViewDimension};

/// As in `environment.wgsl`.
const SIDE: u32 = 256;
const LEVELS: u32 = 6;

/// An image, and the cube that was made of it.
pub(crate) struct Environment {
    image: Arc<Texture>,
    pub(crate) cube: TextureView,
}

pub(crate) struct Environments {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    /// It reads images and cubes alike.
    pub(crate) sampler: wgpu::Sampler,
    /// What is bound while there is no environment.
    pub(crate) blank: TextureView,
}

impl Environments {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let level = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: COLOR,
            view_dimension: TextureViewDimension::D2Array,
        };
        let bindings = [Binding::TEXTURE, Binding::SAMPLER, level];
        let layout = gpu.group_layout("environment", ShaderStages::COMPUTE, &bindings);
        let module = gpu.shader("environment", include_str!("environment.wgsl"));
        Self {
            pipeline: gpu.compute_pipeline(&gpu.pipeline_layout(&[&layout]), &module, "blur"),
            layout,
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            blank: cube(gpu, 1, 1),
        }
    }

    /// That of the image at `path`, which is `old` if the image is still the same.
    pub(crate) fn at(
        &self,
        stage: &mut Stage<'_>,
        path: &str,
        old: Option<Environment>,
    ) -> Option<Environment> {
        let image = stage.texture_at(path)?;
        let old = old.filter(|old| Arc::ptr_eq(&old.image, &image));
        Some(old.unwrap_or_else(|| Environment {
            cube: self.blur(stage.gpu, &image.view),
            image,
        }))
    }

    fn blur(&self, gpu: &Gpu, image: &TextureView) -> TextureView {
        let cube = cube(gpu, SIDE, LEVELS);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for level in 0..LEVELS {
            let target = cube.texture().create_view(&wgpu::TextureViewDescriptor {
                base_mip_level: level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let resources = [
                BindingResource::TextureView(image),
                BindingResource::Sampler(&self.sampler),
                BindingResource::TextureView(&target),
            ];
            let groups = (SIDE >> level) / 8;
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
            pass.dispatch_workgroups(groups, groups, 6);
        }
        gpu.queue.submit([encoder.finish()]);
        cube
    }
}

fn cube(gpu: &Gpu, side: u32, levels: u32) -> TextureView {
    let texture = squares(
        gpu,
        COLOR,
        TextureUsages::STORAGE_BINDING,
        [side, 6, levels],
    );
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::Cube),
        ..Default::default()
    })
}
