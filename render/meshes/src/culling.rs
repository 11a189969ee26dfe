//! Culling on the GPU. Each job overwrites the draws of the one before, so a pass follows its own job.

use crate::depth::{Pyramid, Reducer};
use crate::listing::Lens;
use crate::plan::{BatchRow, Chunk, LEVELS, Plan, World};
use crate::rows::Instance;
use crate::scene::Scene;
use crate::store::Scratch;
use bytemuck::{Pod, Zeroable};
use perro_gpu::{Binding, Gpu, Growing, Table, Texture};
use wgpu::{BindGroupLayout, BindingResource, BufferUsages, CommandEncoder, ShaderStages};

/// The bytes of one indirect draw.
pub(crate) const DRAW_BYTES: usize = size_of::<wgpu::util::DrawIndexedIndirectArgs>();
const TALLY_BYTES: usize = 32;
/// The most workgroups along one side of a dispatch.
const ROW: u32 = 65535;

/// Which instances in the frustum a job keeps. `cull.wgsl` describes each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Plain,
    Early,
    Late,
    Last,
    Rest,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Job {
    lens: Lens,
    phase: u32,
    batches: [u32; 2],
    chunks: [u32; 2],
    pixels: [f32; 2],
    samples: u32,
    padding: u32,
}

/// What a view needs to find hidden instances.
pub(crate) struct Occlusion {
    pub(crate) pyramid: Pyramid,
    /// A bit for each instance that was visible. A wrong one costs time, and changes no picture.
    history: Growing,
}

pub(crate) struct Culler {
    pub(crate) draws: Growing,
    pub(crate) visible: Growing,
    pub(crate) reducer: Reducer,
    batches: Table<BatchRow>,
    chunks: Table<Chunk>,
    tallies: Growing,
    plan_version: u64,
    /// Group 0, and group 1 of `classify` and of the other two.
    layouts: [BindGroupLayout; 3],
    kernels: [wgpu::ComputePipeline; 3],
    /// What is bound in place of an [`Occlusion`].
    blanks: (wgpu::Buffer, Texture),
}

impl Culler {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let (read, written) = (Binding::STORAGE, Binding::WRITTEN);
        let layouts = [
            &[Binding::UNIFORM, read, read, read, written][..],
            &[read, read, read, written, Binding::UNFILTERED],
            &[written, written],
        ]
        .map(|all| gpu.group_layout("cull", ShaderStages::COMPUTE, all));
        let wgsl = [perro_shaders::INSTANCE, include_str!("wgsl/cull.wgsl")].concat();
        let module = gpu.shader("cull", &wgsl);
        let kernels = [("classify", 1), ("count", 2), ("emit", 2)].map(|(entry, second)| {
            let layout = gpu.pipeline_layout(&[&layouts[0], &layouts[second]]);
            gpu.compute_pipeline(&layout, &module, entry)
        });
        let storage = BufferUsages::STORAGE;
        Self {
            draws: Growing::new(
                gpu,
                "draws",
                storage | BufferUsages::INDIRECT | BufferUsages::COPY_SRC,
            ),
            visible: Growing::new(gpu, "visible", storage | BufferUsages::VERTEX),
            reducer: Reducer::new(gpu),
            batches: Table::new(gpu, "batches"),
            chunks: Table::new(gpu, "chunks"),
            tallies: Growing::new(gpu, "tallies", storage),
            plan_version: 0,
            layouts,
            kernels,
            blanks: (
                gpu.buffer("blank", 16, storage),
                Texture::picture(gpu, [1, 1]),
            ),
        }
    }

    /// Catches up with the plan.
    pub(crate) fn follow(&mut self, gpu: &Gpu, plan: &Plan) {
        if std::mem::replace(&mut self.plan_version, plan.version) != plan.version {
            self.batches.set(gpu, plan.rows.iter().copied());
            self.chunks.set(gpu, plan.chunks.iter().copied());
            (self.tallies).reserve(gpu, plan.chunks.len() * LEVELS * TALLY_BYTES);
            (self.draws).reserve(gpu, plan.draw_count as usize * DRAW_BYTES);
            (self.visible).reserve(gpu, plan.instance_count as usize * size_of::<Instance>());
        }
    }

    /// Makes `kept` fit a depth target and the plan.
    pub(crate) fn fit(&self, gpu: &Gpu, kept: &mut Option<Occlusion>, depth: &wgpu::TextureView) {
        kept.take_if(|it| it.pyramid.depth != *depth);
        let occlusion = kept.get_or_insert_with(|| Occlusion {
            pyramid: self.reducer.pyramid(gpu, depth),
            history: Growing::new(gpu, "history", BufferUsages::STORAGE),
        });
        (occlusion.history).reserve(gpu, self.chunks.rows().len() * size_of::<[u32; 4]>());
    }

    /// Records the filling of the draws of a world's opaque batches.
    pub(crate) fn cull(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        uniforms: &mut Scratch,
        (scene, world): (&Scene, &World),
        lens: &Lens,
        occlusion: Option<(&Occlusion, Phase)>,
    ) {
        let chunks = scene.plan.chunks_of(&world.opaque);
        let size = occlusion.map(|it| it.0.pyramid.depth.texture().size());
        let job = Job {
            lens: *lens,
            phase: occlusion.map_or(Phase::Plain, |it| it.1) as u32,
            batches: [world.opaque.start, world.opaque.end],
            chunks: [chunks.start, chunks.end],
            pixels: size.map_or([0.0; 2], |it| [it.width as f32, it.height as f32]),
            samples: gpu.quality.samples(),
            padding: 0,
        };
        let job = uniforms.hold(gpu, &[job]);
        let [shared, inputs, outputs] = self.groups(gpu, scene, &job, occlusion.map(|it| it.0));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &shared, &[]);
        let steps = [
            (&inputs, chunks.len()),
            (&outputs, world.opaque.len()),
            (&outputs, chunks.len()),
        ];
        for (kernel, (group, count)) in self.kernels.iter().zip(steps) {
            let rows = (count as u32).div_ceil(ROW).max(1);
            pass.set_pipeline(kernel);
            pass.set_bind_group(1, group, &[]);
            pass.dispatch_workgroups((count as u32).div_ceil(rows), rows, 1);
        }
    }

    fn groups(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        job: &wgpu::Buffer,
        occlusion: Option<&Occlusion>,
    ) -> [wgpu::BindGroup; 3] {
        let (history, pyramid) = match occlusion {
            Some(it) => (&it.history.buffer, &it.pyramid.view),
            None => (&self.blanks.0, &self.blanks.1.view),
        };
        let whole = wgpu::Buffer::as_entire_binding;
        let shared = [
            whole(job),
            whole(&scene.batches.instances.sent.buffer),
            self.chunks.binding(),
            self.batches.binding(),
            whole(&self.tallies.buffer),
        ];
        let (nodes, copies) = (&scene.sent_nodes.buffer, &scene.copies.pool.sent.buffer);
        let inputs = [nodes, copies, &scene.bends.pool.sent.buffer, history]
            .map(whole)
            .into_iter();
        let inputs = inputs.chain([BindingResource::TextureView(pyramid)]);
        let outputs = [&self.draws.buffer, &self.visible.buffer];
        [
            gpu.group(&self.layouts[0], shared),
            gpu.group(&self.layouts[1], inputs),
            gpu.group(&self.layouts[2], outputs.map(whole)),
        ]
    }
}
