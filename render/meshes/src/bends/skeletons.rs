//! For each bone, the matrix that takes a vertex from its rest place to where the bone puts it.

use super::Row;
use crate::store::{Full, Pool};
use glam::Affine3A;
use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_math::Transform3D;
use perro_nodes::{Bone3D, NodeType, Skeleton3D};
use perro_sight::Mirror;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Skeleton {
    id: NodeID,
    pub(super) bones: Vec<Affine3A>,
    /// Three rows for each.
    pub(super) room: Range<u32>,
    /// The count of extractions at its last change.
    changed: u64,
    places: Vec<Option<Affine3A>>,
}

pub(super) struct Skeletons {
    /// The event is the skeleton that a touched slot now has, or nil.
    touched: Mirror<(), (), NodeID>,
    /// By slot.
    all: FxHashMap<usize, Box<Skeleton>>,
    now: u64,
    pacer: Pacer,
}

impl Skeletons {
    pub(super) fn new() -> Self {
        Self {
            touched: Mirror::new(&[NodeType::Skeleton3D]),
            all: FxHashMap::default(),
            now: 0,
            pacer: Pacer::default(),
        }
    }

    pub(super) fn get(&self, id: NodeID) -> Option<&Skeleton> {
        self.all
            .get(&(id.index() as usize))
            .map(|it| &**it)
            .filter(|it| it.id == id)
    }

    /// Whether it has come, gone or changed its pose in this frame.
    pub(super) fn has_changed(&self, id: NodeID) -> bool {
        self.all
            .get(&(id.index() as usize))
            .is_some_and(|it| it.changed == self.now)
    }

    /// Catches up with the game, and tells whether any has changed.
    pub(super) fn follow(&mut self, stage: &Stage<'_>, pool: &mut Pool<Row>) -> Result<bool, Full> {
        self.now += 1;
        self.touched.sync(stage.sight, |seen, (), ()| {
            Some(seen.map_or(NodeID::nil(), |it| it.id))
        });
        let (nodes, now, touched) = (stage.nodes, self.now, self.touched.take_events());
        let mut due = Vec::from_iter(
            touched
                .into_iter()
                .map(|(slot, id)| (slot, id, self.all.remove(&slot).unwrap_or_default())),
        );
        self.pacer
            .for_each_mut(due.len(), &mut due, |_, (_, id, skeleton)| {
                let is_posed = nodes
                    .with(*id, |it: &Skeleton3D| skeleton.pose(&it.bones))
                    .unwrap_or_else(|| skeleton.pose(&[]));
                if is_posed | (std::mem::replace(&mut skeleton.id, *id) != *id) {
                    skeleton.changed = now;
                }
            });
        let mut outcome = Ok(false);
        for (slot, _, mut skeleton) in due {
            if skeleton.changed == now {
                outcome = skeleton.store(pool).and(outcome).map(|_| true);
            }
            self.all.insert(slot, skeleton);
        }
        outcome
    }
}

fn affine(of: &Transform3D) -> Affine3A {
    Affine3A::from_mat4(of.to_mat4())
}

impl Skeleton {
    /// Tells whether that has changed it. A parent may come after its child; a cycle is cut.
    fn pose(&mut self, bones: &[Bone3D]) -> bool {
        let mut has_changed = self.bones.len() != bones.len();
        self.bones.resize(bones.len(), Affine3A::IDENTITY);
        self.places.clear();
        self.places.resize(bones.len(), None);
        let parent = |bone: usize| {
            usize::try_from(bones[bone].parent)
                .ok()
                .filter(|&it| it < bones.len())
        };
        let (places, mut line) = (&mut self.places, smallvec::SmallVec::<[usize; 8]>::new());
        for first in 0..bones.len() {
            let ancestry = std::iter::successors(Some(first), |&bone| parent(bone));
            line.extend(ancestry.take_while(|&bone| {
                places[bone].is_none() && places[bone].replace(Affine3A::IDENTITY).is_none()
            }));
            while let Some(bone) = line.pop() {
                let own = affine(&bones[bone].pose);
                let place = parent(bone)
                    .and_then(|it| places[it])
                    .map_or(own, |above| above * own);
                let matrix = *places[bone].insert(place) * affine(&bones[bone].inv_bind);
                has_changed |= std::mem::replace(&mut self.bones[bone], matrix) != matrix;
            }
        }
        has_changed
    }

    fn store(&mut self, pool: &mut Pool<Row>) -> Result<(), Full> {
        pool.resize(&mut self.room, 3 * self.bones.len())
            .inspect_err(|_| self.bones.clear())?;
        for (rows, bone) in pool
            .edit(self.room.clone())
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&self.bones)
        {
            let columns = bone.to_cols_array_2d();
            *rows = [0, 1, 2].map(|row| columns.map(|column| column[row].to_bits()));
        }
        Ok(())
    }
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
        let mut skeleton = Skeleton::default();
        assert_eq!([(); 2].map(|()| skeleton.pose(&bones)), [true, false]);
        let along = Vec::from_iter(skeleton.bones.iter().map(|it| it.translation.x));
        assert_eq!(along, [3.0, 1.0, 2.0, 2.0, 1.0, 1.0, 1.0]);
    }
}
