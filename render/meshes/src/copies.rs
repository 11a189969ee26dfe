//! The copies of every multimesh, in their nodes' spaces. Only those that changed are sent.

use crate::rows::{CopyRow, is_mirrored};
use crate::store::{Full, Pool, span};
use bytemuck::bytes_of;
use perro_gpu::Gpu;
use perro_jobs::Pacer;
use perro_nodes::MultiMeshInstance3D;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// How many copies make one task.
const TASK: usize = 4096;

/// The copies of one node.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Crowd {
    pub(crate) rows: Range<u32>,
    /// Whether any copy is not mirrored, and whether any is.
    pub(crate) sides: [bool; 2],
    /// Whether any copy has weights of its own.
    pub(crate) has_weights: bool,
}

pub(crate) struct Copies {
    pub(crate) pool: Pool<CopyRow>,
    /// By slot.
    pub(crate) crowds: FxHashMap<usize, Crowd>,
    pacer: Pacer,
}

impl Copies {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            pool: Pool::new(gpu, "copies"),
            crowds: FxHashMap::default(),
            pacer: Pacer::default(),
        }
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        if let Some(crowd) = self.crowds.remove(&slot) {
            self.pool.give_back(crowd.rows);
        }
    }

    /// Catches up with a node, and tells whether a copy has changed.
    pub(crate) fn follow(&mut self, slot: usize, node: &MultiMeshInstance3D) -> Result<bool, Full> {
        let crowd = self.crowds.entry(slot).or_default();
        let (copies, scale) = (&node.instances[..], node.instance_scale);
        (crowd.sides, crowd.has_weights) = ([false; 2], false);
        self.pool.resize(&mut crowd.rows, copies.len())?;
        let rows = self.pool.rows[span(&crowd.rows)].chunks_mut(TASK);
        let tasks = rows.zip(copies.chunks(TASK));
        let mut tasks = Vec::from_iter(tasks.map(|task| (task, 0..0, [false; 2], false)));
        (self.pacer).for_each_mut(copies.len(), &mut tasks, |_, task| {
            let ((rows, copies), changed, sides, morphed) = task;
            for (at, (row, copy)) in (0u32..).zip(rows.iter_mut().zip(*copies)) {
                let new = CopyRow::new(&copy.transform, scale);
                sides[usize::from(is_mirrored(new.scale))] = true;
                *morphed |= copy.blend_shape_weights.is_some();
                if bytes_of(&new) != bytes_of(row) {
                    *row = new;
                    *changed = if changed.end == 0 { at } else { changed.start }..at + 1;
                }
            }
        });
        let results = Vec::from_iter(tasks.into_iter().map(|it| (it.1, it.2, it.3)));
        let mut has_changed = false;
        for (first, (changed, sides, morphed)) in crowd.rows.clone().step_by(TASK).zip(results) {
            has_changed |= !changed.is_empty();
            self.pool.edit(first + changed.start..first + changed.end);
            crowd.sides = [0, 1].map(|side| crowd.sides[side] | sides[side]);
            crowd.has_weights |= morphed;
        }
        Ok(has_changed)
    }
}
