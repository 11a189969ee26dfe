//! The bones that bend skinned meshes, as `skin.wgsl` reads them.
//!
//! Each skeleton has three rows for each bone, which are worked out and sent only when it changes.
//! Each skinned node has one row, which leads to its skeleton's bones and its mesh's weights.

use crate::geometry::Geometry;
use crate::store::{Full, Pool};
use glam::Mat4;
use perro_gpu::{Gpu, Stage};
use perro_ids::{MeshID, NodeID};
use perro_nodes::{Bone3D, NodeType, Skeleton3D};
use perro_sight::Mirror;
use rustc_hash::FxHashMap;
use std::ops::Range;

type Row = [u32; 4];

/// A skinned node.
struct Wearer {
    row: u32,
    skeleton: NodeID,
    mesh: MeshID,
}

pub(crate) struct Skins {
    pub(crate) pool: Pool<Row>,
    /// The event tells that a skeleton has come, gone or changed its pose.
    poses: Mirror<(), (NodeID, Vec<Row>)>,
    /// Both by slot.
    skeletons: FxHashMap<usize, (NodeID, Range<u32>)>,
    wearers: FxHashMap<usize, Wearer>,
    /// Whether what the wearers' rows lead to may have moved.
    pub(crate) is_stale: bool,
}

impl Skins {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            pool: Pool::new(gpu, "bones"),
            poses: Mirror::new(&[NodeType::Skeleton3D]),
            skeletons: FxHashMap::default(),
            wearers: FxHashMap::default(),
            is_stale: false,
        }
    }

    /// Catches up with the skeletons, and tells whether a skinned mesh may have changed its shape.
    pub(crate) fn follow(&mut self, stage: &Stage<'_>) -> Result<bool, Full> {
        let nodes = stage.nodes;
        self.poses.sync(stage.sight, |seen, (), kept| {
            let pose = |id| nodes.with(id, |it: &Skeleton3D| (id, rows_of(&it.bones)));
            let new = seen.and_then(|it| pose(it.id)).unwrap_or_default();
            (std::mem::replace(kept, new) != *kept).then_some(())
        });
        let changed = self.poses.take_events();
        let mut outcome = Ok(!changed.is_empty() && !self.wearers.is_empty());
        for (slot, ()) in changed {
            let (id, rows) = &self.poses.kept[slot];
            let (known, run) = self.skeletons.entry(slot).or_default();
            self.is_stale |= std::mem::replace(known, *id) != *id || run.len() != rows.len();
            match self.pool.resize(run, rows.len()) {
                Ok(()) => self.pool.edit(run.clone()).copy_from_slice(rows),
                Err(full) => outcome = Err(full),
            }
        }
        outcome
    }

    /// Gives the row of a node that is now skinned.
    pub(crate) fn put_on(
        &mut self,
        slot: usize,
        skeleton: NodeID,
        mesh: MeshID,
    ) -> Result<u32, Full> {
        let row = self.pool.take(1)?.start;
        self.wearers.insert(
            slot,
            Wearer {
                row,
                skeleton,
                mesh,
            },
        );
        self.is_stale = true;
        Ok(row)
    }

    pub(crate) fn take_off(&mut self, slot: usize) {
        if let Some(Wearer { row, .. }) = self.wearers.remove(&slot) {
            self.pool.give_back(row..row + 1);
        }
    }

    /// Brings the wearers' rows up to date. One with no skeleton or no weights gets no bones.
    pub(crate) fn link(&mut self, geometry: &Geometry) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        for wearer in self.wearers.values() {
            let shape = &geometry.shapes[&wearer.mesh];
            let skeleton = self.skeletons.get(&(wearer.skeleton.index() as usize));
            let skeleton =
                skeleton.filter(|it| it.0 == wearer.skeleton && !shape.weights.is_empty());
            let bones = skeleton.map_or(0..0, |it| it.1.clone());
            let shift = shape.weights.start.wrapping_sub(shape.vertices.start);
            let row = [bones.start, bones.len() as u32 / 3, shift, 0];
            if self.pool.rows[wearer.row as usize] != row {
                self.pool.set(wearer.row, row);
            }
        }
    }
}

/// For each bone, the matrix that takes a vertex from its rest place to where the bone puts it.
fn rows_of(bones: &[Bone3D]) -> Vec<Row> {
    let placed = places(bones).into_iter().zip(bones);
    let matrices = placed.map(|(place, bone)| place * bone.inv_bind.to_mat4());
    let rows = matrices.flat_map(|it| [0, 1, 2].map(|row| it.row(row).to_array()));
    rows.map(bytemuck::cast).collect()
}

/// Each bone's place in its skeleton. A parent may come after its child; a cycle is cut.
fn places(bones: &[Bone3D]) -> Vec<Mat4> {
    let (mut places, mut is_met) = (vec![Mat4::IDENTITY; bones.len()], vec![false; bones.len()]);
    let parent = |bone: usize| {
        usize::try_from(bones[bone].parent)
            .ok()
            .filter(|&it| it < bones.len())
    };
    let mut line = Vec::new();
    for first in 0..bones.len() {
        let ancestry = std::iter::successors(Some(first), |&bone| parent(bone));
        line.extend(ancestry.take_while(|&bone| !std::mem::replace(&mut is_met[bone], true)));
        while let Some(bone) = line.pop() {
            let above = parent(bone).map_or(Mat4::IDENTITY, |it| places[it]);
            places[bone] = above * bones[bone].pose.to_mat4();
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_add_up_in_any_order_and_a_cycle_ends() {
        let bones = [2, -1, 1, 4, 3, 99, 6].map(|parent| {
            let mut bone = Bone3D::default();
            (bone.parent, bone.pose.position.x) = (parent, 1.0);
            bone
        });
        let along = Vec::from_iter(places(&bones).iter().map(|it| it.w_axis.x));
        assert_eq!(along, [3.0, 1.0, 2.0, 2.0, 1.0, 1.0, 1.0]);
    }
}
