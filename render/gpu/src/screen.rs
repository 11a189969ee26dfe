//! Passes that cover their target, with one triangle or with a kernel.

use crate::targets::attachment;
use crate::{Binding, Gpu, Stages};
use wgpu::{BindingResource, ShaderStages, TextureView};

impl Gpu {
    /// A pipeline of the module's `engine_vs_screen` and `fragment`. Draw three vertices with it.
    pub fn screen_pipeline(
        &self,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
        fragment: &str,
        target: impl Into<wgpu::ColorTargetState>,
    ) -> wgpu::RenderPipeline {
        self.screen_pipeline_for(layout, module, fragment, &[Some(target.into())], None, 1)
    }

    /// The same for a pass with any targets, depth and count of samples.
    pub fn screen_pipeline_for(
        &self,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
        fragment: &str,
        targets: &[Option<wgpu::ColorTargetState>],
        depth_stencil: Option<wgpu::DepthStencilState>,
        samples: u32,
    ) -> wgpu::RenderPipeline {
        let stages = Stages::new(module, perro_shaders::SCREEN_STAGE, fragment);
        self.triangle_pipeline(layout, stages, targets, depth_stencil, samples)
    }
}

/// Runs a kernel, whose workgroups are 8 by 8, for each texel of `target`.
pub fn cover(
    encoder: &mut wgpu::CommandEncoder,
    kernel: &wgpu::ComputePipeline,
    groups: &[&wgpu::BindGroup],
    target: &TextureView,
) {
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(kernel);
    for (index, &group) in (0..).zip(groups) {
        pass.set_bind_group(index, group, &[]);
    }
    let size = target.texture().size();
    pass.dispatch_workgroups(size.width.div_ceil(8), size.height.div_ceil(8), 1);
}

/// Copies a finished picture to a target of another format or size, with alpha divided out.
pub struct Encoding {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipeline: wgpu::RenderPipeline,
}

impl Encoding {
    /// One for targets of `format`, which is an sRGB format or holds linear values.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let bindings = [Binding::TEXTURE, Binding::SAMPLER];
        let layout = gpu.group_layout("encoding", ShaderStages::FRAGMENT, &bindings);
        let wgsl = [perro_shaders::SCREEN, include_str!("encoding.wgsl")].concat();
        let (module, groups) = (gpu.shader("encoding", &wgsl), [&layout]);
        Self {
            pipeline: gpu.screen_pipeline(&gpu.pipeline_layout(&groups), &module, "copy", format),
            sampler: gpu.smooth_sampler(),
            layout,
        }
    }

    /// Records the copy.
    pub fn copy(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        picture: &TextureView,
        target: &TextureView,
    ) {
        let resources = [
            BindingResource::TextureView(picture),
            BindingResource::Sampler(&self.sampler),
        ];
        let mut whole = attachment(target, None);
        // SAFETY: the triangle covers the target, and `copy` neither blends nor discards.
        whole.ops.load = wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("encoding"),
            color_attachments: &[Some(whole)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
