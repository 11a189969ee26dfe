//! The particles of all 2D emitters, worked out on all threads and sent in one buffer.

use bytemuck::{Pod, Zeroable};
use perro_gpu::{Count, Gpu, Growing, Stage};
use perro_jobs::Pacer;
use perro_nodes::ParticleEmitter2D;
use perro_particles::Emitters;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many particles make one task.
const CHUNK: usize = 1024;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Row {
    /// The centre, and the radius.
    place: [f32; 4],
    color: [f32; 4],
}

pub(crate) struct Particles {
    rows: Vec<Row>,
    /// By the emitter's slot.
    runs: FxHashMap<u32, Range<u32>>,
    is_sent: bool,
    sent: Growing,
    layout: wgpu::BindGroupLayout,
    pacer: Pacer,
}

impl Particles {
    pub(crate) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        Self {
            rows: Vec::new(),
            runs: FxHashMap::default(),
            is_sent: true,
            sent: Growing::new(gpu, "2D particles", wgpu::BufferUsages::STORAGE),
            layout: layout.clone(),
            pacer: Pacer::default(),
        }
    }

    pub(crate) fn extract(&mut self, stage: &Stage<'_>, emitters: &Emitters) {
        let (nodes, mut count) = (stage.nodes, 0);
        self.runs.clear();
        let shown = emitters.flat.iter().filter_map(|emitter| {
            let position = stage
                .sight
                .seen(emitter.id)
                .filter(|it| it.visible)?
                .pose_2d()
                .position
                .to_array();
            let numbers = nodes.with(emitter.id, |node: &ParticleEmitter2D| {
                Some(emitter.cloud(node, position)?.numbers)
            })??;
            let (first, wanted) = (count, (numbers.end - numbers.start) as usize);
            count = (count + wanted).min(stage.gpu.most_rows::<Row>());
            if count < first + wanted {
                stage.warn_once("the GPU has no room for so many particles");
            }
            self.runs
                .insert(emitter.id.index(), first as u32..count as u32);
            Some((emitter, position, numbers.start, count - first))
        });
        let shown = Vec::from_iter(shown);
        self.rows.resize(count, Row::default());
        let (mut rest, mut tasks) = (&mut self.rows[..], Vec::new());
        for (emitter, position, first, count) in shown {
            let chunks = rest
                .split_off_mut(..count)
                .unwrap_or_default()
                .chunks_mut(CHUNK);
            tasks.extend(
                chunks
                    .zip((first..).step_by(CHUNK))
                    .map(|(rows, first)| (emitter, position, first, rows)),
            );
        }
        self.pacer
            .for_each_mut(count, &mut tasks, |_, (emitter, position, first, rows)| {
                nodes.with(emitter.id, |node: &ParticleEmitter2D| {
                    let (cloud, mut stack) = (emitter.cloud(node, *position)?, Vec::new());
                    for (number, row) in (*first..).zip(&mut **rows) {
                        let disc = cloud.disc(number, &mut stack);
                        *row = Row {
                            place: [disc.offset[0], disc.offset[1], disc.diameter / 2.0, 0.0],
                            color: disc.color,
                        };
                    }
                    Some(())
                });
            });
        self.is_sent = count == 0;
    }

    pub(crate) fn send(&mut self, gpu: &Gpu) {
        if !std::mem::replace(&mut self.is_sent, true) {
            self.sent.fill(gpu, &self.rows);
        }
    }

    /// Draws those of the emitter in `slot`, with the particles' pipeline set.
    pub(crate) fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, slot: u32) {
        if let Some(run) = self.runs.get(&slot).filter(|run| !run.is_empty()) {
            pass.set_bind_group(
                1,
                &gpu.group(&self.layout, [self.sent.buffer.as_entire_binding()]),
                &[],
            );
            gpu.counts.add(Count::Draws2D, 1);
            pass.draw(run.start * 6..run.end * 6, slot..slot + 1);
        }
    }
}
