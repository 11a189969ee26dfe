//! What is made of a view's depth: the pyramid that finds hidden meshes, and one sample of many.

use perro_gpu::{Binding, Gpu, depth_attachment, depth_state, texture_descriptor};
use wgpu::{BindingResource, BindingType, CommandEncoder, ShaderStages, TextureView};
use wgpu::{TextureFormat, TextureSampleType, TextureUsages, TextureViewDimension};

const FORMAT: TextureFormat = TextureFormat::R32Float;

/// Fills pyramids.
pub(crate) struct Reducer {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
}

/// The farthest depth in ever larger squares of one depth target, from two pixels on.
pub(crate) struct Pyramid {
    pub(crate) view: TextureView,
    pub(crate) depth: TextureView,
    steps: Vec<wgpu::BindGroup>,
}

impl Reducer {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let written = Binding::written_texture(FORMAT);
        let bindings = [Binding::UNFILTERED, written];
        let layout = gpu.group_layout("pyramid", ShaderStages::COMPUTE, &bindings);
        let module = gpu.shader("pyramid", include_str!("wgsl/pyramid.wgsl"));
        Self {
            pipeline: gpu.compute_pipeline(&gpu.pipeline_layout(&[&layout]), &module, "reduce"),
            layout,
        }
    }

    pub(crate) fn pyramid(&self, gpu: &Gpu, depth: &TextureView) -> Pyramid {
        // With sides that are powers of two, no level drops a row.
        let sides = [depth.texture().width(), depth.texture().height()];
        let [width, height] = sides.map(|side| side.div_ceil(2).next_power_of_two());
        let usage = TextureUsages::STORAGE_BINDING;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: width.max(height).ilog2().max(2) - 1,
            ..texture_descriptor("pyramid", [width, height], FORMAT, usage)
        });
        let mut finer = depth.clone();
        let step = |base_mip_level| {
            let coarser = texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let both = [&finer, &coarser].map(BindingResource::TextureView);
            let group = gpu.group(&self.layout, both);
            finer = coarser;
            group
        };
        Pyramid {
            steps: (0..texture.mip_level_count()).map(step).collect(),
            view: texture.create_view(&Default::default()),
            depth: depth.clone(),
        }
    }

    pub(crate) fn fill(&self, encoder: &mut CommandEncoder, pyramid: &Pyramid) {
        let size = pyramid.depth.texture().size();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        for (level, step) in pyramid.steps.iter().enumerate() {
            let [across, down] = [size.width, size.height].map(|it| it.div_ceil(16 << level));
            pass.set_bind_group(0, step, &[]);
            pass.dispatch_workgroups(across, down, 1);
        }
    }
}

/// Copies one sample of multisampled depth.
pub(crate) struct Resolver {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Resolver {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let samples = BindingType::Texture {
            sample_type: TextureSampleType::Depth,
            view_dimension: TextureViewDimension::D2,
            multisampled: true,
        };
        let layout = gpu.group_layout("depth samples", ShaderStages::FRAGMENT, &[samples]);
        let wgsl = [perro_shaders::SCREEN, include_str!("wgsl/resolve.wgsl")].concat();
        let module = &gpu.shader("depth samples", &wgsl);
        let (groups, depth) = (gpu.pipeline_layout(&[&layout]), Some(depth_state(true)));
        let pipeline = gpu.screen_pipeline_for(&groups, module, "resolve", &[], depth, 1);
        Self { layout, pipeline }
    }

    pub(crate) fn resolve(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        samples: &TextureView,
        target: &TextureView,
    ) {
        let group = gpu.group(&self.layout, [BindingResource::TextureView(samples)]);
        let mut pass = depth_pass(encoder, target, true);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// Begins a pass that draws depth alone.
pub(crate) fn depth_pass<'a>(
    encoder: &'a mut CommandEncoder,
    target: &TextureView,
    clear: bool,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("depth"),
        depth_stencil_attachment: Some(depth_attachment(target, clear)),
        ..Default::default()
    })
}
