//! The pipelines of the built-in shader, and of authors' shaders.

use crate::geometry::Vertex;
use crate::rows::Instance;
use perro_assets::{Assets, Baked};
use perro_gpu::{Binding, COLOR, Gpu, Stages, depth_state};
use perro_material::Custom;
use perro_shaders::{FRAGMENT_STAGE, MESH_STAGE, Program, Shader, compose};
use perro_source::Source;
use rustc_hash::FxHashMap;
use wgpu::{BindGroupLayout, PrimitiveTopology, RenderPipeline, ShaderModule, ShaderStages};

/// The number of the built-in shader.
pub(crate) const BUILT_IN: u32 = 0;

/// What a pipeline draws, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    /// Opaque, and seen from the front.
    Solid,
    /// Opaque, and seen from both sides.
    Open,
    /// Masked.
    Cut,
    Lines,
    Points,
    Blend,
}

/// Names one pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) shader: u32,
    pub(crate) class: Class,
    pub(crate) is_depth: bool,
    /// Whether it has the stages of `plain.wgsl`, which only the built-in shader has.
    pub(crate) is_plain: bool,
    /// Whether those lack the code for decals, which takes registers even when it does not run.
    pub(crate) is_bare: bool,
}

impl Variant {
    /// The one to draw with while there is no decal.
    pub(crate) fn bare(self) -> Self {
        let is_bare = self.is_plain && !self.is_depth;
        Self { is_bare, ..self }
    }
}

/// What drawing must know of a shader.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub(crate) moves_vertices: bool,
    pub(crate) discards: bool,
}

struct Module {
    module: ShaderModule,
    traits: Traits,
    path: String,
}

/// An author's file, and the number of its module if that compiled.
struct Known {
    file: Baked<Shader>,
    number: Option<u32>,
}

pub(crate) struct Pipelines {
    /// Group 0 of a pass that draws depth alone.
    pub(crate) eye_layout: BindGroupLayout,
    /// Group 2.
    pub(crate) rows_layout: BindGroupLayout,
    images_layout: BindGroupLayout,
    color_layout: wgpu::PipelineLayout,
    depth_layout: wgpu::PipelineLayout,
    modules: Vec<Module>,
    /// By path, and by whether the result is final.
    known: FxHashMap<(String, bool), Known>,
    /// `None` for one that the GPU refused.
    made: FxHashMap<Variant, Option<RenderPipeline>>,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, lights: &BindGroupLayout, images: &BindGroupLayout) -> Self {
        let (both, vertex) = (ShaderStages::VERTEX_FRAGMENT, ShaderStages::VERTEX);
        let eye_layout = gpu.group_layout("eye", both, &[Binding::UNIFORM]);
        let rows =
            [both, both, vertex, vertex, vertex, vertex, vertex].map(|it| (it, Binding::STORAGE));
        let rows_layout = gpu.mixed_layout("mesh rows", rows);
        let mut this = Self {
            color_layout: gpu.pipeline_layout(&[lights, images, &rows_layout]),
            depth_layout: gpu.pipeline_layout(&[&eye_layout, images, &rows_layout]),
            eye_layout,
            images_layout: images.clone(),
            rows_layout,
            modules: vec![built_in(gpu)],
            known: FxHashMap::default(),
            made: FxHashMap::default(),
        };
        use Class::{Blend, Cut, Lines, Open, Points, Solid};
        let colors = [Solid, Open, Cut, Lines, Points, Blend].map(|it| (it, false, false));
        let depths = [Solid, Open, Cut].map(|it| (it, true, false));
        let plain = [Solid, Open].map(|it| [(it, false, true), (it, true, true)]);
        for (class, is_depth, is_plain) in [&colors[..], &depths, plain.as_flattened()].concat() {
            let variant = Variant {
                shader: BUILT_IN,
                class,
                is_depth,
                is_plain,
                is_bare: false,
            };
            this.made.insert(variant, Some(this.create(gpu, variant)));
            if variant.bare() != variant {
                this.made
                    .insert(variant.bare(), Some(this.create(gpu, variant.bare())));
            }
        }
        this
    }

    pub(crate) fn traits(&self, shader: u32) -> Traits {
        self.modules[shader as usize].traits
    }

    /// A pipeline that was prepared, or the built-in one in place of one that was refused.
    pub(crate) fn get(&self, variant: Variant) -> &RenderPipeline {
        let shader = BUILT_IN;
        let made = self.made[&variant].as_ref();
        made.unwrap_or_else(|| self.get(Variant { shader, ..variant }))
    }

    /// The number of a material's shader, which is compiled now if need be. A failure is reported once.
    pub(crate) fn shader(&mut self, gpu: &Gpu, assets: &Assets, custom: &Custom) -> Option<u32> {
        let path = &custom.shader_path;
        let (file, key) = (
            assets.get_at::<Shader>(path)?,
            (path.clone(), custom.is_final),
        );
        if let Some(known) = self.known.get(&key).filter(|it| it.file.is(&file)) {
            return known.number;
        }
        let module = compile(gpu, path, &file, custom.is_final);
        let module = module.inspect_err(|cause| refuse(assets, path, cause)).ok();
        let number = module.as_ref().map(|_| self.modules.len() as u32);
        self.modules.extend(module);
        self.known.insert(key, Known { file, number });
        number
    }

    /// Creates a pipeline of an author's shader if need be, and tells whether it is there.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, assets: &Assets, variant: Variant) -> bool {
        if !self.made.contains_key(&variant) {
            let path = &self.modules[variant.shader as usize].path;
            let made = gpu.guarded(|| self.create(gpu, variant));
            let made = made.inspect_err(|cause| refuse(assets, path, cause));
            self.made.insert(variant, made.ok());
        }
        self.made[&variant].is_some()
    }

    /// The pipeline of `marks.wgsl`, whose group 3 has the layout `depth`.
    pub(crate) fn marking(&self, gpu: &Gpu, depth: &BindGroupLayout) -> RenderPipeline {
        let layout = gpu.pipeline_layout(&[
            &self.eye_layout,
            &self.images_layout,
            &self.rows_layout,
            depth,
        ]);
        let module = &self.modules[BUILT_IN as usize].module;
        let stages = Stages {
            buffers: &[Some(VERTICES), Some(INSTANCES)],
            ..Stages::new(
                module,
                "vs_mark",
                if gpu.quality.samples() > 1 {
                    "fs_mark_sampled"
                } else {
                    "fs_mark"
                },
            )
        };
        gpu.triangle_pipeline(
            &layout,
            stages,
            &[Some(crate::seams::MARKS.into())],
            None,
            1,
        )
    }

    fn create(&self, gpu: &Gpu, variant: Variant) -> RenderPipeline {
        let Variant {
            class, is_depth, ..
        } = variant;
        let module = &self.modules[variant.shader as usize].module;
        // Only the built-in module has `fs_cut`.
        let shading = if is_depth { BUILT_IN } else { variant.shader };
        let (vertex, fragment) = match (is_depth, class) {
            (true, _) if variant.is_plain => ("vs_plain_depth", None),
            (false, _) if variant.is_bare => ("vs_plain", Some("fs_bare")),
            (false, _) if variant.is_plain => ("vs_plain", Some("fs_plain")),
            (true, Class::Cut) => (MESH_STAGE, Some("fs_cut")),
            (true, _) => ("engine_vs_depth", None),
            (false, Class::Solid | Class::Open) => (MESH_STAGE, Some("engine_fs_opaque")),
            (false, _) => (MESH_STAGE, Some(FRAGMENT_STAGE)),
        };
        let target = [Some(wgpu::ColorTargetState {
            blend: (class > Class::Cut).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..COLOR.into()
        })];
        let (layout, targets, count) = match is_depth {
            true => (&self.depth_layout, &[][..], 1),
            false => (&self.color_layout, &target[..], gpu.quality.samples()),
        };
        gpu.render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("mesh"),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[
                    Some(VERTICES).filter(|_| !variant.is_plain),
                    Some(INSTANCES),
                ],
            },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module: &self.modules[shading as usize].module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: match class {
                    Class::Lines => PrimitiveTopology::LineList,
                    Class::Points => PrimitiveTopology::PointList,
                    _ => PrimitiveTopology::TriangleList,
                },
                cull_mode: (class == Class::Solid).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(depth_state(class != Class::Blend)),
            multisample: wgpu::MultisampleState {
                count,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

const VERTICES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &Vertex::ATTRIBUTES,
};

const INSTANCES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![6 => Uint32x4],
};

fn built_in(gpu: &Gpu) -> Module {
    let composed = compose(Program::Material {
        source: &Source::new("built_in.wgsl", include_str!("wgsl/built_in.wgsl")),
        final_output: true,
    });
    let composed = composed.expect("the built-in shader has its entry function");
    let wgsl = [
        composed.wgsl(),
        include_str!("wgsl/cut.wgsl"),
        include_str!("wgsl/marks.wgsl"),
        include_str!("wgsl/plain.wgsl"),
    ]
    .concat();
    Module {
        // SAFETY: each of its loops counts up to a bound, or clears the bits of a word.
        module: unsafe { gpu.finite_shader("materials", &wgsl) },
        traits: Traits::default(),
        path: String::new(),
    }
}

fn compile(
    gpu: &Gpu,
    path: &str,
    file: &Baked<Shader>,
    final_output: bool,
) -> Result<Module, String> {
    let composed = compose(Program::Material {
        source: &Source::new(path, file.source.as_str()),
        final_output,
    });
    let composed = composed.map_err(|error| error.to_string())?;
    let wgsl = composed.wgsl();
    Ok(Module {
        module: gpu.guarded(|| gpu.shader(path, wgsl))?,
        traits: Traits {
            moves_vertices: file.has_vertex_hook,
            discards: file.source.contains("discard"),
        },
        path: path.into(),
    })
}

fn refuse(assets: &Assets, path: &str, cause: &str) {
    assets.warn(&format!(
        "warning: cannot draw with `{path}`, so the default material takes its place: {cause}"
    ));
}
