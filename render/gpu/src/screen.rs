//! A fragment shader that runs over a whole target.

use crate::Gpu;

const VERTEX: &str = "
struct Screen {
    @builtin(position) pixel: vec4f,
    // (0, 0) is the top left.
    @location(0) uv: vec2f,
}

@vertex
fn vs_screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
";

/// A fragment shader that runs over a whole target.
pub struct ScreenPass {
    pipeline: wgpu::RenderPipeline,
}

impl ScreenPass {
    /// Compiles fragment shaders, each of which takes a `Screen { pixel, uv }`.
    pub fn module(gpu: &Gpu, label: &str, wgsl: &str) -> wgpu::ShaderModule {
        gpu.shader(label, &[wgsl, VERTEX].concat())
    }

    /// The pass for `entry` of a [`Self::module`]. Without a `layout`, it has that of the bindings
    /// that `entry` uses.
    pub fn new(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        entry: &str,
        layout: Option<&wgpu::PipelineLayout>,
        target: impl Into<wgpu::ColorTargetState>,
    ) -> Self {
        let pipeline = gpu.render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vs_screen"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &[Some(target.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline }
    }

    /// Its group 0.
    pub fn bind(&self, gpu: &Gpu, resources: &[wgpu::BindingResource<'_>]) -> wgpu::BindGroup {
        gpu.bind(&self.pipeline.get_bind_group_layout(0), resources)
    }

    /// Draws over what `target` holds.
    pub fn run(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        group: &wgpu::BindGroup,
        target: &wgpu::TextureView,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Load,
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.draw(0..3, 0..1);
    }
}
