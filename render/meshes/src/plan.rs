//! The batches in the order of drawing, as culling and the passes need them.
//!
//! It is built again when an instance comes or goes, at a cost for each batch and not for each instance.

use crate::batches::{Batch, BatchKey, Batches};
use crate::geometry::{Geometry, Vertex};
use crate::pipelines::{BUILT_IN, Class, Pipelines, Variant};
use crate::rows::{Instance, NO_COPY};
use crate::store::Full;
use bytemuck::{Pod, Zeroable};
use perro_gpu::Stage;
use perro_mesh::MAX_LODS;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most instances in a chunk: the size of a workgroup in `cull.wgsl`.
pub(crate) const CHUNK: u32 = 128;
pub(crate) const LEVELS: usize = MAX_LODS + 1;

/// `Batch` of `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BatchRow {
    pub(crate) centre: [f32; 3],
    /// How far its material may move a vertex; negative if there is no bound.
    pub(crate) reach: f32,
    pub(crate) half_size: [f32; 3],
    pub(crate) first_vertex: u32,
    pub(crate) chunks: [u32; 2],
    /// It has a draw for each level.
    pub(crate) first_draw: u32,
    pub(crate) level_count: u32,
    /// Where its room in the list of visible instances begins.
    pub(crate) first_visible: u32,
    pub(crate) is_mirrored: u32,
    pub(crate) casts: u32,
    padding: [u32; 3],
    pub(crate) levels: [Level; LEVELS],
}

/// `Level` of `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Level {
    pub(crate) first_index: u32,
    pub(crate) index_count: u32,
    pub(crate) error: f32,
}

/// Neighbouring instances of one batch, or neighbouring copies of one instance.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Chunk {
    batch: u32,
    pub(crate) instance: u32,
    pub(crate) copy: u32,
    pub(crate) count: u32,
}

/// What a pass draws.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Color,
    Depth,
    Shadow,
}

/// The state that a batch is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct State {
    pub(crate) variant: Variant,
    pub(crate) images: u32,
}

/// The part of the plan that is one world's.
#[derive(Default)]
pub(crate) struct World {
    /// Its batches that write depth. Their chunks and their draws lie together too.
    pub(crate) opaque: Range<u32>,
    pub(crate) blended: Range<u32>,
    /// For each [`Purpose`]: the runs of draws that share a state.
    pub(crate) runs: [Vec<(State, Range<u32>)>; 3],
    pub(crate) instances: usize,
    pub(crate) indices: usize,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) rows: Vec<BatchRow>,
    /// For each row and [`Purpose`]; `None` where it is not drawn.
    pub(crate) states: Vec<[Option<State>; 3]>,
    pub(crate) chunks: Vec<Chunk>,
    /// By the bits of their IDs.
    pub(crate) worlds: FxHashMap<u64, World>,
    pub(crate) draw_count: u32,
    pub(crate) instance_count: u32,
    /// Whether a caster moves as time passes.
    pub(crate) shadows_sway: bool,
    /// Counts the times that it was built.
    pub(crate) version: u64,
}

impl Plan {
    /// Leaves out the batches that would pass the GPU's limits.
    pub(crate) fn build(
        &mut self,
        stage: &Stage<'_>,
        batches: &Batches,
        geometry: &Geometry,
        pipelines: &mut Pipelines,
    ) -> Result<(), Full> {
        self.rows.clear();
        self.states.clear();
        self.chunks.clear();
        self.worlds.clear();
        (self.draw_count, self.instance_count, self.shadows_sway) = (0, 0, false);
        self.version += 1;
        let most_instances = stage.gpu.most_rows::<Instance>();
        let most_chunks = stage.gpu.most_rows::<[[u32; 8]; LEVELS]>();
        let most_vertices = stage.gpu.most_rows::<Vertex>() as u32;
        let mut result = Ok(());
        for &number in batches.numbers.values() {
            let (batch, first_chunk) = (&batches.all[number as usize], self.chunks.len());
            let count = self.add_chunks(batch, &batches.instances.rows);
            if self.instance_count as usize + count > most_instances
                || self.chunks.len() > most_chunks
            {
                self.chunks.truncate(first_chunk);
                result = Err(Full);
                continue;
            }
            let is_readable = geometry.shapes[&batch.key.mesh()].vertices.end <= most_vertices;
            let states = states_of(&batch.key, is_readable, pipelines);
            for state in states.iter().flatten() {
                if state.variant.shader != BUILT_IN {
                    pipelines.prepare(stage.gpu, stage.assets, state.variant);
                }
            }
            let row = BatchRow {
                chunks: [first_chunk, self.chunks.len()].map(|it| it as u32),
                first_draw: self.draw_count,
                first_visible: self.instance_count,
                ..row_of(&batch.key, geometry)
            };
            self.add_row(&batch.key, row, states, count);
        }
        result
    }

    /// The chunks of a run of rows.
    pub(crate) fn chunks_of(&self, rows: &Range<u32>) -> Range<u32> {
        match &self.rows[crate::store::span(rows)] {
            [] => 0..0,
            all @ [first, ..] => first.chunks[0]..all[all.len() - 1].chunks[1],
        }
    }

    /// Gives the count of instances and copies.
    fn add_chunks(&mut self, batch: &Batch, instances: &[Instance]) -> usize {
        let pieces = |count: u32| {
            let starts = (0..count).step_by(CHUNK as usize);
            starts.map(move |start| (start, CHUNK.min(count - start)))
        };
        let row = self.rows.len() as u32;
        let mut add = |instance, copy, count| {
            self.chunks.push(Chunk {
                batch: row,
                instance,
                copy,
                count,
            });
        };
        if !batch.key.is_multi {
            for (start, count) in pieces(batch.members.len() as u32) {
                add(batch.room.start + start, NO_COPY, count);
            }
            return batch.members.len();
        }
        for (instance, member) in batch.room.clone().zip(&batch.members) {
            for (start, count) in pieces(member.copies) {
                add(instance, instances[instance as usize].copy + start, count);
            }
        }
        batch.members.iter().map(|it| it.copies as usize).sum()
    }

    fn add_row(&mut self, key: &BatchKey, row: BatchRow, states: [Option<State>; 3], count: usize) {
        let index = self.rows.len() as u32;
        let draws = row.first_draw..row.first_draw + row.level_count;
        let world = self.worlds.entry(key.world).or_insert_with(|| World {
            opaque: index..index,
            ..World::default()
        });
        if key.coat.class != Class::Blend {
            world.opaque.end = index + 1;
            for (runs, state) in world.runs.iter_mut().zip(states) {
                match (runs.last_mut(), state) {
                    (_, None) => {}
                    (Some((last, run)), Some(state))
                        if run.end == draws.start && last.serves(&state) =>
                    {
                        run.end = draws.end;
                    }
                    (_, Some(state)) => runs.push((state, draws.clone())),
                }
            }
        }
        world.blended = world.opaque.end..index + 1;
        world.instances += count;
        world.indices += count * row.levels[0].index_count as usize;
        self.shadows_sway |= key.casts && key.coat.sways;
        self.draw_count = draws.end;
        self.instance_count += count as u32;
        self.rows.push(row);
        self.states.push(states);
    }
}

impl State {
    /// Whether what is bound for this state draws the other as well.
    pub(crate) fn serves(&self, other: &Self) -> bool {
        let Variant {
            shader,
            class,
            is_depth,
            is_plain,
            ..
        } = self.variant;
        let needs_no_image = is_plain || (is_depth && shader == BUILT_IN && class != Class::Cut);
        self.variant == other.variant && (self.images == other.images || needs_no_image)
    }
}

/// `is_readable` tells whether its vertices lie in the part of their buffer that a shader can read.
fn states_of(key: &BatchKey, is_readable: bool, pipelines: &Pipelines) -> [Option<State>; 3] {
    let (coat, traits) = (key.coat, pipelines.traits(key.coat.shader));
    let is_rigid =
        is_readable && !key.is_bent && coat.reach == Some(0) && coat.class <= Class::Open;
    let state = |shader, is_depth, is_plain| State {
        variant: Variant {
            shader,
            class: coat.class,
            is_depth,
            is_plain: is_plain && is_rigid,
            is_bare: false,
        },
        images: coat.images,
    };
    // An author's shader needs the lights, and so its holes are not known before the colour pass.
    let has_depth = match coat.shader {
        BUILT_IN => coat.class <= Class::Cut,
        _ => coat.class <= Class::Open && !traits.discards,
    };
    let placer = match traits.moves_vertices {
        true => coat.shader,
        false => BUILT_IN,
    };
    [
        Some(state(coat.shader, false, coat.is_plain)),
        has_depth.then(|| state(placer, true, coat.is_plain)),
        // Unlike the view's own depth, a shadow need not match the colour pass bit for bit.
        key.casts.then(|| state(placer, true, true)),
    ]
}

fn row_of(key: &BatchKey, geometry: &Geometry) -> BatchRow {
    let shape = &geometry.shapes[&key.mesh()];
    let levels = &shape.surfaces[key.surface as usize].levels;
    let [finest, coarsest] = key.levels.map(|it| usize::from(it).min(levels.len() - 1));
    let mut row = BatchRow {
        centre: shape.centre.into(),
        reach: key.coat.reach.map_or(-1.0, |it| it as f32),
        half_size: shape.half_size.into(),
        first_vertex: shape.vertices.start,
        level_count: (coarsest + 1 - finest) as u32,
        is_mirrored: key.is_mirrored.into(),
        casts: key.casts.into(),
        ..BatchRow::zeroed()
    };
    for (level, (indices, error)) in row.levels.iter_mut().zip(&levels[finest..=coarsest]) {
        *level = Level {
            first_index: shape.indices[usize::from(key.is_mirrored)].start + indices.start,
            index_count: indices.len() as u32,
            error: *error,
        };
    }
    row
}
