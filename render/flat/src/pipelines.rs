//! Every pipeline, and the layouts of their groups.

use perro_gpu::{Binding, COLOR, Gpu};
use wgpu::{BindGroupLayout, BindingType, RenderPipeline, ShaderModule, ShaderStages};

const WGSL: &str = include_str!("wgsl/brush.wgsl");

pub(crate) struct Layouts {
    pub(crate) rows: BindGroupLayout,
    pub(crate) brush: BindGroupLayout,
    pub(crate) cells: BindGroupLayout,
    pub(crate) lights: BindGroupLayout,
    pub(crate) cards: BindGroupLayout,
}

/// The pipelines for a scene with one count of samples.
pub(crate) struct Scene {
    pub(crate) images: RenderPipeline,
    pub(crate) boxes: RenderPipeline,
    pub(crate) tiles: RenderPipeline,
    pub(crate) lights: RenderPipeline,
}

pub(crate) struct Pipelines {
    single: Scene,
    multisampled: Option<Scene>,
    pub(crate) cards: RenderPipeline,
}

impl Layouts {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        const STORAGE: BindingType = Binding::STORAGE;
        const UNIFORM: BindingType = Binding::UNIFORM;
        let layout = |label, bindings: &[BindingType]| {
            let bindings = bindings
                .iter()
                .map(|&it| (ShaderStages::VERTEX_FRAGMENT, it));
            gpu.group_layout(label, bindings)
        };
        Self {
            rows: layout("2D rows", &[UNIFORM, STORAGE, STORAGE, STORAGE]),
            brush: layout("2D brush", &[UNIFORM, Binding::TEXTURE, Binding::SAMPLER]),
            cells: layout("tile cells", &[STORAGE]),
            lights: layout("2D lights", &[STORAGE; 3]),
            cards: layout("3D sprites", &[UNIFORM, STORAGE, STORAGE, Binding::DEPTH]),
        }
    }
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let module = |label, wgsl| gpu.shader(label, &[WGSL, wgsl].concat());
        let quads = module("2D quads", include_str!("wgsl/quads.wgsl"));
        let lights = module("2D lights", include_str!("wgsl/lights.wgsl"));
        let cards = module("3D sprites", include_str!("wgsl/overlay.wgsl"));
        let Layouts {
            rows, brush, cells, ..
        } = layouts;
        let scene = |samples| Scene {
            images: pipeline(gpu, &quads, "image", &[rows, brush], samples),
            boxes: pipeline(gpu, &quads, "box", &[rows], samples),
            tiles: pipeline(gpu, &quads, "tiles", &[rows, brush, cells], samples),
            lights: pipeline(gpu, &lights, "light", &[&layouts.lights], samples),
        };
        let samples = gpu.quality.samples();
        Self {
            single: scene(1),
            multisampled: (samples > 1).then(|| scene(samples)),
            cards: pipeline(gpu, &cards, "card", &[&layouts.cards, brush], 1),
        }
    }

    pub(crate) fn scene(&self, samples: u32) -> &Scene {
        let multisampled = self.multisampled.as_ref().filter(|_| samples > 1);
        multisampled.unwrap_or(&self.single)
    }
}

/// All blend alike: with alpha multiplied in, a light is a colour whose alpha is 0.
fn pipeline(
    gpu: &Gpu,
    module: &ShaderModule,
    name: &str,
    groups: &[&BindGroupLayout],
    samples: u32,
) -> RenderPipeline {
    gpu.render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout: Some(&gpu.pipeline_layout(groups)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&format!("{name}_vertex")),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&format!("{name}_fragment")),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..COLOR.into()
            })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState {
            count: samples,
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}
