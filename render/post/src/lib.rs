//! Finishes a picture: effects, the tone map and anti-aliasing.

use glam::Vec2;
use perro_baked::settings::AntiAlias;
use perro_gpu::{Binding, COLOR, Gpu, Stage, Targets, color_pass};
use perro_sight::View;
use perro_variant::{ColorBlindSetting, PostProcessEffect};

/// What is to be done to a view's scene.
pub struct Finish<'a> {
    /// In order.
    pub effects: &'a [PostProcessEffect],
    /// The filter that follows them.
    pub color_blind: Option<ColorBlindSetting>,
    /// The brightest white of the tone map, over the ordinary one. `None` leaves values as they are.
    pub tone_map: Option<f32>,
}

/// The passes, and what views share.
pub struct Post {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipelines: [wgpu::RenderPipeline; 3],
}

/// What is kept of one view from frame to frame.
#[derive(Default)]
pub struct PostView {
    is_mapped: bool,
    between: Option<wgpu::TextureView>,
}

impl Post {
    /// Creates every built-in pipeline.
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::TEXTURE, Binding::SAMPLER];
        let layout = gpu.group_layout(
            "post",
            bindings.map(|it| (wgpu::ShaderStages::FRAGMENT, it)),
        );
        let wgsl = [
            perro_shaders::SCREEN,
            include_str!("wgsl/common.wgsl"),
            include_str!("wgsl/tone.wgsl"),
            include_str!("wgsl/fxaa.wgsl"),
        ];
        let (module, groups) = (
            gpu.shader("post", &wgsl.concat()),
            gpu.pipeline_layout(&[&layout]),
        );
        Self {
            pipelines: ["copy", "tone", "fxaa"]
                .map(|it| gpu.screen_pipeline(&groups, &module, it, COLOR)),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            layout,
        }
    }

    /// Takes note of what a view is to get in this frame, and gives the jitter to draw it with.
    pub fn extract(
        &mut self,
        _stage: &mut Stage<'_>,
        kept: &mut PostView,
        finish: &Finish<'_>,
    ) -> Vec2 {
        kept.is_mapped = finish.tone_map.is_some();
        Vec2::ZERO
    }

    /// Fills `finished`, which is `COLOR` and of the view's output size, from `targets`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        kept: &mut PostView,
        targets: &Targets,
        finished: &wgpu::TextureView,
    ) {
        let mut run = |pipeline: usize, from: &wgpu::TextureView, to: &wgpu::TextureView| {
            let resources = [
                wgpu::BindingResource::TextureView(from),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            let mut pass = color_pass(encoder, "post", to, Some([0.0; 4]));
            pass.set_pipeline(&self.pipelines[pipeline]);
            pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
            pass.draw(0..3, 0..1);
        };
        if gpu.quality.anti_alias == AntiAlias::Fxaa {
            let between = kept
                .between
                .get_or_insert_with(|| gpu.target("post", view.output, COLOR));
            run(kept.is_mapped.into(), &targets.color, between);
            run(2, between, finished);
        } else {
            run(kept.is_mapped.into(), &targets.color, finished);
        }
    }
}
