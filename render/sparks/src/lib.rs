//! Draws the particles of the 3D world. They all lie in one buffer, of which the CPU's threads fill some parts and
//! the GPU the others. The pipeline is made when the first emitter appears.

mod kernels;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use kernels::Kernels;
use perro_baked::settings::ParticleSim;
use perro_gpu::{Binding, Count, Gpu, Growing, Stage, Targets, depth_state};
use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_nodes::{ParticleEmitter3D, ParticleEmitterSimMode3D as Mode};
use perro_particles::{Emitters, Spark};
use perro_sight::{Seen, View};
use std::ops::Range;
use wgpu::{BufferUsages, ShaderStages};

/// How many particles make one task.
const CHUNK: usize = 1024;

/// `Look` of `sparks.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Look {
    tint: [f32; 4],
    emissive: [f32; 3],
    /// A `ParticleType`.
    kind: u32,
}

/// The particles of every 3D world.
#[derive(Default)]
pub struct Sparks {
    /// For each emitter that is visible, its rows.
    shown: Vec<(Seen, Range<u32>)>,
    looks: Vec<Look>,
    /// The first rows, which the CPU works out.
    rows: Vec<Spark>,
    count: usize,
    is_sent: bool,
    pacer: Pacer,
    kit: Option<Kit>,
}

struct Kit {
    kernels: Kernels,
    sparks: Growing,
    looks: Growing,
    eye: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl Sparks {
    /// Catches up with the game.
    pub fn extract(&mut self, stage: &Stage<'_>, emitters: &Emitters) {
        let gpu = stage.gpu;
        self.shown.clear();
        if emitters.deep.is_empty() {
            return;
        }
        let kit = self.kit.get_or_insert_with(|| Kit::new(gpu));
        let read = |emitter: &perro_particles::Emitter| {
            let seen = *stage.sight.seen(emitter.id).filter(|it| it.visible)?;
            stage.nodes.with(emitter.id, |node: &ParticleEmitter3D| {
                let wants_gpu = node.sim_mode != Mode::Cpu
                    && (node.sim_mode != Mode::Default
                        || gpu.quality.particles != ParticleSim::Cpu);
                Some((
                    seen,
                    emitter.spray(node)?,
                    wants_gpu,
                    node.render_mode as u32,
                ))
            })?
        };
        let mut sprays = Vec::from_iter(emitters.deep.iter().filter_map(read));
        kit.kernels.clear(stage);
        self.looks.clear();
        let (most, mut on_cpu) = (gpu.most_rows::<Spark>(), Vec::new());
        self.count = 0;
        // The GPU's rows come last, unless one of its sprays is left to the CPU after all.
        sprays.sort_by_key(|it| it.2);
        for (seen, mut spray, wants_gpu, kind) in sprays {
            let rows = self.count..self.count + spray.recipe.count as usize;
            if rows.end > most {
                stage.warn_once("the GPU has no room for so many particles");
                continue;
            }
            (spray.recipe.first_row, self.count) = (rows.start as u32, rows.end);
            self.shown.push((seen, rows.start as u32..rows.end as u32));
            self.looks.push(Look {
                tint: seen.tint,
                emissive: spray.profile.emissive.map(f32::from),
                kind,
            });
            if !(wants_gpu && kit.kernels.add(stage, &spray)) {
                on_cpu.push((spray, rows));
            }
        }
        self.rows
            .resize(on_cpu.last().map_or(0, |it| it.1.end), Spark::default());
        let (count, mut rest, mut done, mut tasks) =
            (self.rows.len(), &mut self.rows[..], 0, Vec::new());
        for (spray, rows) in &on_cpu {
            let own =
                &mut rest.split_off_mut(..rows.end - done).unwrap_or_default()[rows.start - done..];
            tasks.extend(
                own.chunks_mut(CHUNK)
                    .zip((0..).step_by(CHUNK))
                    .map(|(rows, first)| (spray, first, rows)),
            );
            done = rows.end;
        }
        self.pacer
            .for_each_mut(count, &mut tasks, |_, (spray, first, rows)| {
                let mut stack = Vec::new();
                (*first..)
                    .zip(&mut **rows)
                    .for_each(|(index, row)| *row = spray.spark(index, &mut stack));
            });
        self.is_sent = false;
    }

    /// Whether `world` has an emitter to draw.
    pub fn has_any(&self, world: NodeID) -> bool {
        self.shown.iter().any(|it| it.0.world == world)
    }

    /// Draws over the 3D scene, and behind what is nearer in it. The farthest emitter comes first.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        targets: &Targets,
    ) {
        let (Some(kit), Some(eye)) = (&mut self.kit, &view.eye_3d) else {
            return;
        };
        let mut shown = Vec::from_iter(
            (0..)
                .zip(&self.shown)
                .filter(|it| it.1.0.is_shown(view.world, eye.mask)),
        );
        if shown.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.is_sent, true) {
            kit.sparks.reserve(gpu, self.count * size_of::<Spark>());
            kit.sparks.fill(gpu, &self.rows);
            kit.looks.fill(gpu, &self.looks);
            kit.kernels.run(gpu, encoder, &kit.sparks.buffer);
        }
        let ahead =
            |seen: &Seen| Vec3::from(seen.pose_3d().position).dot(eye.rotation * Vec3::NEG_Z);
        shown.sort_by(|a, b| {
            ahead(&b.1.0)
                .total_cmp(&ahead(&a.1.0))
                .then(a.1.0.id.cmp(&b.1.0.id))
        });
        let (to_clip, logical, pixels) = (
            (view.projection(eye) * eye.view()).to_cols_array(),
            view.logical,
            view.pixels(),
        );
        gpu.write(
            &kit.eye,
            0,
            &[&to_clip[..], &[logical.x, logical.y, pixels.x, pixels.y]].concat(),
        );
        let group = gpu.group(
            &kit.layout,
            [&kit.eye, &kit.sparks.buffer, &kit.looks.buffer].map(wgpu::Buffer::as_entire_binding),
        );
        let mut pass = targets.resume(encoder, "3D particles");
        pass.set_pipeline(&kit.pipeline);
        pass.set_bind_group(0, &group, &[]);
        for (index, (_, rows)) in shown {
            gpu.counts.add(Count::Draws3D, 1);
            pass.draw(3 * rows.start..3 * rows.end, index..index + 1);
        }
    }
}

impl Kit {
    fn new(gpu: &Gpu) -> Self {
        let bindings = [Binding::UNIFORM, Binding::STORAGE, Binding::STORAGE];
        let layout = gpu.group_layout("3D particles", ShaderStages::VERTEX, &bindings);
        let module = gpu.shader("3D particles", include_str!("sparks.wgsl"));
        Self {
            kernels: Kernels::new(gpu),
            sparks: Growing::new(gpu, "3D particles", BufferUsages::STORAGE),
            looks: Growing::new(gpu, "looks of particles", BufferUsages::STORAGE),
            eye: gpu.buffer("eye", size_of::<[f32; 20]>(), BufferUsages::UNIFORM),
            pipeline: gpu.blending_pipeline_for(
                &module,
                "spark",
                &[&layout],
                Some(depth_state(false)),
                gpu.quality.samples(),
            ),
            layout,
        }
    }
}
