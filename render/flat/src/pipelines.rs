//! Every pipeline, and the layouts of their groups.

use perro_gpu::{Binding, Gpu};
use wgpu::{BindGroupLayout, BindingType, RenderPipeline, ShaderStages};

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
    pub(crate) particles: RenderPipeline,
    /// Without an image, and with one.
    pub(crate) polygons: [RenderPipeline; 2],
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
        let layout = |label, all: &[_]| gpu.group_layout(label, ShaderStages::VERTEX_FRAGMENT, all);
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
            images: gpu.blending_pipeline(&quads, "image", &[rows, brush], samples),
            boxes: gpu.blending_pipeline(&quads, "box", &[rows], samples),
            particles: gpu.blending_pipeline(&quads, "particle", &[rows, cells], samples),
            polygons: [
                ("plain", &[rows, cells][..]),
                ("painted", &[rows, brush, cells]),
            ]
            .map(|(name, groups)| gpu.blending_pipeline(&quads, name, groups, samples)),
            tiles: gpu.blending_pipeline(&quads, "tiles", &[rows, brush, cells], samples),
            lights: gpu.blending_pipeline(&lights, "light", &[&layouts.lights], samples),
        };
        let samples = gpu.quality.samples();
        Self {
            single: scene(1),
            multisampled: (samples > 1).then(|| scene(samples)),
            cards: gpu.blending_pipeline(&cards, "card", &[&layouts.cards, brush], 1),
        }
    }

    pub(crate) fn scene(&self, samples: u32) -> &Scene {
        let multisampled = self.multisampled.as_ref().filter(|_| samples > 1);
        multisampled.unwrap_or(&self.single)
    }
}
