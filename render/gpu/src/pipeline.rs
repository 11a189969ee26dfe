//! Pipelines that draw both sides of triangles, in few words.

use crate::{COLOR, DEPTH, Gpu};
use wgpu::{BindGroupLayout, ColorTargetState, DepthStencilState, RenderPipeline, ShaderModule};

/// The code of a pipeline.
pub struct Stages<'a> {
    /// What holds both entry points.
    pub module: &'a ShaderModule,
    /// The name of the first.
    pub vertex: &'a str,
    /// The name of the second.
    pub fragment: &'a str,
    /// What the first reads.
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
}

impl<'a> Stages<'a> {
    /// With no vertex buffers.
    pub fn new(module: &'a ShaderModule, vertex: &'a str, fragment: &'a str) -> Self {
        Self {
            module,
            vertex,
            fragment,
            buffers: &[],
        }
    }
}

/// The usual test against a [`DEPTH`] target.
pub fn depth_state(writes: bool) -> DepthStencilState {
    DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

impl Gpu {
    /// A pipeline for a pass with any targets, depth and count of samples.
    pub fn triangle_pipeline(
        &self,
        layout: &wgpu::PipelineLayout,
        stages: Stages<'_>,
        targets: &[Option<ColorTargetState>],
        depth_stencil: Option<DepthStencilState>,
        samples: u32,
    ) -> RenderPipeline {
        let Stages {
            module,
            vertex,
            fragment,
            buffers,
        } = stages;
        self.render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil,
            multisample: wgpu::MultisampleState {
                count: samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }

    /// A pipeline of the module's `NAME_vertex` and `NAME_fragment`, which has no vertex buffers and
    /// blends colours that have alpha multiplied in. A light is such a colour whose alpha is 0.
    pub fn blending_pipeline(
        &self,
        module: &ShaderModule,
        name: &str,
        groups: &[&BindGroupLayout],
        samples: u32,
    ) -> RenderPipeline {
        self.blending_pipeline_for(module, name, groups, None, samples)
    }

    /// The same for a pass that may have depth.
    pub fn blending_pipeline_for(
        &self,
        module: &ShaderModule,
        name: &str,
        groups: &[&BindGroupLayout],
        depth: Option<DepthStencilState>,
        samples: u32,
    ) -> RenderPipeline {
        let [vertex, fragment] = ["vertex", "fragment"].map(|stage| format!("{name}_{stage}"));
        let target = ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..COLOR.into()
        };
        self.triangle_pipeline(
            &self.pipeline_layout(groups),
            Stages::new(module, &vertex, &fragment),
            &[Some(target)],
            depth,
            samples,
        )
    }
}
