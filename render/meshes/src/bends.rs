//! What changes the shapes of meshes, bones and morph targets, in the rows that `instance.wgsl` and `skin.wgsl` describe.
//!
//! A node's rows are worked out, on all threads, and sent only when its skeleton or its weights change.

mod give;
mod skeletons;

pub(crate) use give::Give;

use crate::follow::Style;
use crate::geometry::{Geometry, Shape};
use crate::rows::{FIRST_BEND, NO_COPY};
use crate::store::{Full, Pool, span};
use bytemuck::cast;
use glam::Vec3;
use perro_gpu::{Gpu, Stage};
use perro_jobs::Pacer;
use perro_nodes::{MeshInstance3D, MultiMeshInstance3D};
use perro_world::Nodes;
use rustc_hash::FxHashMap;
use skeletons::{Skeleton, Skeletons};
use std::ops::Range;

type Row = [u32; 4];

/// A node's skin and its box come before its morph rows.
const FIRST_MORPH: usize = 3;

/// A node that is bent.
struct Wearer {
    style: Style,
    /// Empty if it is no multimesh.
    copies: Range<u32>,
    /// One for each copy, or for itself.
    heads: Range<u32>,
    rows: Vec<Row>,
    /// Where those are in the pool, and which are the morph rows of each head.
    room: Range<u32>,
    morphs: Vec<Range<u32>>,
    is_stale: bool,
}

pub(crate) struct Bends {
    pub(crate) pool: Pool<Row>,
    skeletons: Skeletons,
    /// By slot.
    wearers: FxHashMap<usize, Wearer>,
    has_stale: bool,
    pacer: Pacer,
}

impl Bends {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            pool: Pool::new(gpu, "bends"),
            skeletons: Skeletons::new(),
            wearers: FxHashMap::default(),
            has_stale: false,
            pacer: Pacer::default(),
        }
    }

    /// Gives what the instances of a node that is now bent name in place of its `copies`.
    pub(crate) fn put_on(
        &mut self,
        slot: usize,
        style: Style,
        copies: Range<u32>,
    ) -> Result<Range<u32>, Full> {
        let heads = self.pool.take(copies.len().max(1))?;
        let names = FIRST_BEND + heads.start..FIRST_BEND + heads.end;
        let (rows, morphs) = Default::default();
        self.wearers.insert(
            slot,
            Wearer {
                style,
                copies,
                heads,
                rows,
                room: 0..0,
                morphs,
                is_stale: true,
            },
        );
        self.has_stale = true;
        Ok(names)
    }

    pub(crate) fn take_off(&mut self, slot: usize) {
        if let Some(wearer) = self.wearers.remove(&slot) {
            self.pool.give_back(wearer.heads);
            self.pool.give_back(wearer.room);
        }
    }

    /// Notes that a node's weights may have changed.
    pub(crate) fn touch(&mut self, slot: usize) {
        if let Some(wearer) = self.wearers.get_mut(&slot) {
            (wearer.is_stale, self.has_stale) = (true, true);
        }
    }

    /// For an instance that is bent: its copy, and the centre and half size of its box.
    #[inline]
    pub(crate) fn behind(&self, name: u32) -> Option<(u32, [[f32; 3]; 2])> {
        let &[first, copy, ..] = self.pool.rows.get(name.checked_sub(FIRST_BEND)? as usize)?;
        let corner = |row: usize| {
            Some(
                glam::Vec4::from_array(cast(*self.pool.rows.get(first as usize + row)?))
                    .truncate()
                    .into(),
            )
        };
        Some((copy, [corner(1)?, corner(2)?]))
    }

    /// Catches up with the game, and tells whether a mesh may have changed its shape.
    pub(crate) fn follow(
        &mut self,
        stage: &Stage<'_>,
        geometry: &Geometry,
        has_new_mesh: bool,
    ) -> Result<bool, Full> {
        let has_moved = self.skeletons.follow(stage, &mut self.pool)?;
        if !(std::mem::take(&mut self.has_stale) || has_moved || has_new_mesh) {
            return Ok(false);
        }
        let (nodes, skeletons) = (stage.nodes, &self.skeletons);
        let is_due = |it: &(&usize, &mut Wearer)| {
            has_new_mesh || it.1.is_stale || skeletons.has_changed(it.1.style.skeleton)
        };
        let mut due = Vec::from_iter(self.wearers.iter_mut().filter(is_due));
        // Neighbours in the pool are sent as one run.
        due.sort_unstable_by_key(|it| *it.0);
        self.pacer
            .for_each_mut(due.len(), &mut due, |_, (_, wearer)| {
                wearer.work_out(
                    nodes,
                    &geometry.shapes[&wearer.style.mesh],
                    skeletons.get(wearer.style.skeleton),
                );
            });
        let has_changed = !due.is_empty();
        due.into_iter()
            .try_for_each(|(_, wearer)| wearer.store(&mut self.pool))
            .map(|()| has_changed)
    }
}

impl Wearer {
    fn work_out(&mut self, nodes: &Nodes, shape: &Shape, skeleton: Option<&Skeleton>) {
        let (id, rows, morphs) = (self.style.id, &mut self.rows, &mut self.morphs);
        rows.clear();
        rows.resize(FIRST_MORPH, [0; 4]);
        morphs.clear();
        let mut slack = Vec3::ZERO;
        let mut list = |weights: &[f32]| {
            let (start, mut reach) = (rows.len() as u32, Vec3::ZERO);
            for (index, (&weight, &most)) in (0_u32..).zip(weights.iter().zip(&shape.give.targets))
            {
                if weight > 0.0 {
                    let first = shape.offsets.start + 2 * index * shape.vertices.len() as u32;
                    rows.push([
                        first.wrapping_sub(shape.vertices.start.wrapping_mul(2)),
                        weight.min(1.0).to_bits(),
                        0,
                        0,
                    ]);
                    reach += most * weight.min(1.0);
                }
            }
            slack = slack.max(reach);
            start..rows.len() as u32
        };
        if self.style.is_multi {
            nodes.with(id, |it: &MultiMeshInstance3D| {
                let common = list(&it.blend_shape_weights);
                let own = it
                    .instances
                    .iter()
                    .map(|copy| copy.blend_shape_weights.as_deref());
                morphs.extend(own.map(|weights| weights.map_or(common.clone(), &mut list)));
            });
        } else {
            morphs.extend(nodes.with(id, |it: &MeshInstance3D| list(&it.blend_shape_weights)));
        }
        let [centre, half_size] = match skeleton.filter(|_| !shape.weights.is_empty()) {
            Some(skeleton) => {
                let shift = shape.weights.start.wrapping_sub(shape.vertices.start);
                rows[0] = [skeleton.room.start, skeleton.bones.len() as u32, shift, 0];
                shape.give.posed(&skeleton.bones, slack)
            }
            None => [shape.centre, shape.half_size + slack],
        };
        [rows[1], rows[2]] = [centre, half_size].map(|it| cast(it.extend(0.0).to_array()));
    }

    fn store(&mut self, pool: &mut Pool<Row>) -> Result<(), Full> {
        self.is_stale = false;
        pool.resize(&mut self.room, self.rows.len())?;
        if pool.rows[span(&self.room)] != self.rows {
            pool.edit(self.room.clone()).copy_from_slice(&self.rows);
        }
        let (first, copies) = (self.room.start, self.copies.clone().chain([NO_COPY]));
        for ((at, copy), morphs) in self.heads.clone().zip(copies).zip(&self.morphs) {
            let head = [first, copy, first + morphs.start, morphs.len() as u32];
            if pool.rows[at as usize] != head {
                pool.set(at, head);
            }
        }
        Ok(())
    }
}
