//! Works particles out on the GPU. Each set of expressions is compiled when it is first needed.

use bytemuck::Zeroable;
use perro_assets::Baked;
use perro_gpu::{Binding, Gpu, Growing, Stage};
use perro_particles::{Profile, Recipe, Spray};
use rustc_hash::FxHashMap;
use wgpu::{BufferUsages, ComputePipeline, ShaderStages};

/// How far apart uniforms must lie on any GPU, in words.
const STRIDE: usize = 64;
const GROUP: u32 = 128;

pub(crate) struct Kernels {
    layout: wgpu::BindGroupLayout,
    /// By their text. `None` for one that the GPU refused.
    made: FxHashMap<String, Option<ComputePipeline>>,
    /// By the address of the profile, which each keeps taken.
    known: FxHashMap<usize, (Baked<Profile>, Option<ComputePipeline>)>,
    /// This frame's, each with its count of groups.
    jobs: Vec<(ComputePipeline, u32)>,
    recipes: Vec<[[u32; 32]; STRIDE / 32]>,
    inputs: Vec<[f32; 4]>,
    sent: [Growing; 2],
}

impl Kernels {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::UNIFORM_AT, Binding::STORAGE, Binding::WRITTEN];
        Self {
            layout: gpu.group_layout("particles", ShaderStages::COMPUTE, &bindings),
            made: FxHashMap::default(),
            known: FxHashMap::default(),
            jobs: Vec::new(),
            recipes: Vec::new(),
            inputs: Vec::new(),
            sent: [BufferUsages::UNIFORM, BufferUsages::STORAGE]
                .map(|usage| Growing::new(gpu, "emitters", usage)),
        }
    }

    /// Starts a frame.
    pub(crate) fn clear(&mut self, stage: &Stage<'_>) {
        self.jobs.clear();
        self.recipes.clear();
        self.inputs.clear();
        if stage.assets_changed || self.known.len() > 4096 {
            self.known.clear();
        }
    }

    /// Takes a spray on, unless its expressions are beyond the GPU.
    pub(crate) fn add(&mut self, stage: &Stage<'_>, spray: &Spray) -> bool {
        let Self {
            known,
            made,
            layout,
            ..
        } = self;
        let compile = |text: &String| {
            let gpu = stage.gpu;
            gpu.guarded(|| {
                gpu.compute_pipeline(
                    &gpu.pipeline_layout(&[layout]),
                    &gpu.shader("particles", text),
                    "work_out",
                )
            })
            .ok()
        };
        let (_, kernel) = known.entry(spray.profile.bytes().as_ptr().addr()).or_insert_with(|| {
            let kernel = spray.profile.kernel().and_then(|text| made.entry(text).or_insert_with_key(compile).clone());
            if kernel.is_none() {
                stage.assets.warn("warning: the GPU cannot run the expressions of a particle profile, so the CPU does");
            }
            (spray.profile.clone(), kernel)
        });
        let Some(kernel) = kernel else { return false };
        let (mut recipe, mut row) = (spray.recipe, <[[u32; 32]; STRIDE / 32]>::zeroed());
        recipe.first_input = self.inputs.len() as u32;
        bytemuck::bytes_of_mut(&mut row)[..size_of::<Recipe>()]
            .copy_from_slice(bytemuck::bytes_of(&recipe));
        self.jobs
            .push((kernel.clone(), recipe.count.div_ceil(GROUP)));
        self.recipes.push(row);
        self.inputs.extend_from_slice(&spray.inputs);
        true
    }

    /// Records the work that fills their part of `sparks`.
    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        sparks: &wgpu::Buffer,
    ) {
        if self.jobs.is_empty() {
            return;
        }
        self.sent[0].fill(gpu, &self.recipes);
        self.sent[1].fill(gpu, &self.inputs);
        let recipe = wgpu::BufferBinding {
            buffer: &self.sent[0].buffer,
            offset: 0,
            size: (size_of::<Recipe>() as u64).try_into().ok(),
        };
        let resources = [
            wgpu::BindingResource::Buffer(recipe),
            self.sent[1].buffer.as_entire_binding(),
            sparks.as_entire_binding(),
        ];
        let (group, mut pass) = (
            gpu.group(&self.layout, resources),
            encoder.begin_compute_pass(&Default::default()),
        );
        for (offset, (kernel, groups)) in (0..).step_by(4 * STRIDE).zip(&self.jobs) {
            pass.set_pipeline(kernel);
            pass.set_bind_group(0, &group, &[offset]);
            pass.dispatch_workgroups(*groups, 1, 1);
        }
    }
}
