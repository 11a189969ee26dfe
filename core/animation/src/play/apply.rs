//! Writes sampled cells to their nodes.

use perro_nodes::{AnimationPlayer, AnimationTree, MeshInstance3D, Skeleton2D, Skeleton3D};
use perro_world::Nodes;

use super::Cue;
use super::fields::{Field, with_field};
use super::rig::{Borrowed, Cell, Rig, Sink, copy_names};
use crate::Property;
use crate::sample::{add, mix, neutral, swap};

macro_rules! pose {
    ($bones:expr, $cells:ident, $share:expr) => {
        for cells in $cells.chunk_by(|a, b| group(a) == group(b)) {
            let Sink::Bone { index, .. } = cells[0].sink else {
                continue;
            };
            let Some(bone) = $bones.get_mut(index as usize) else {
                continue;
            };
            let mut posed = None;
            for (cell, value) in cells.iter().filter_map(|cell| Some((cell, cell.value?))) {
                let pose = posed.get_or_insert(bone.rest);
                match (cell.property, cell.sink) {
                    (Property::Position2D | Property::Position3D, _) => pose.position.set(value),
                    (Property::Scale2D | Property::Scale3D, _) => pose.scale.set(value),
                    (turn, Sink::Bone { relative: true, .. }) => {
                        pose.rotation
                            .set(add(turn, bone.rest.rotation.get(), value))
                    }
                    _ => pose.rotation.set(value),
                }
            }
            if let Some(pose) = posed {
                bone.pose = if $share < 1.0 {
                    bone.pose.lerped(pose, $share)
                } else {
                    pose
                };
            }
        }
    };
}

fn group(cell: &Cell) -> Option<u32> {
    match cell.sink {
        Sink::Bone { group, .. } => Some(group),
        _ => None,
    }
}

/// Each cell alone, but those of one skeleton's bones together.
fn runs(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|a, b| a.node == b.node && group(a).and(group(b)).is_some())
}

impl Rig {
    /// Takes the bones of its 3D skeletons out of their nodes, unless an earlier rig has.
    pub(super) fn borrow_bones(&mut self, nodes: &mut Nodes) {
        for &(id, _) in self.skeletons.iter().filter(|_| self.due) {
            let bones = nodes.with_mut(id, |it: &mut Skeleton3D| std::mem::take(&mut it.bones));
            self.borrowed.extend(
                bones
                    .filter(|it| it.capacity() > 0)
                    .map(|bones| (id, bones)),
            );
        }
    }

    /// Poses those, on any thread.
    pub(super) fn pose_borrowed(&mut self) {
        self.poses_only =
            !self.borrowed.is_empty() && self.cells.iter().all(|it| group(it).is_some());
        if self.borrowed.is_empty() {
            return;
        }
        let layers = self.beneath.iter().map(|it| (&it.cells, it.fade.0));
        for (cells, fade) in layers.chain([(&self.cells, self.fade.0)]) {
            for cells in runs(cells).filter(|it| group(&it[0]).is_some()) {
                if let Some((_, bones)) = self.borrowed.iter_mut().find(|it| it.0 == cells[0].node)
                {
                    pose!(bones, cells, 1.0 - fade);
                }
            }
        }
    }

    pub(super) fn return_bones(&mut self, nodes: &mut Nodes) {
        for (id, bones) in &mut self.borrowed {
            nodes.with_mut(*id, |it: &mut Skeleton3D| it.bones = std::mem::take(bones));
        }
    }

    pub(super) fn apply(&mut self, nodes: &mut Nodes, cues: &mut Vec<Cue>) {
        if std::mem::take(&mut self.moved) {
            self.report(nodes);
        }
        if std::mem::take(&mut self.due) {
            let mut posed = std::mem::take(&mut self.borrowed);
            if !(self.poses_only && self.beneath.is_empty() && posed.len() == self.skeletons.len())
            {
                self.write_beneath(nodes, &posed);
                self.write(nodes, 1.0, &posed);
            }
            posed.clear();
            self.borrowed = posed;
        }
        for (slot, event) in self.fired.drain(..) {
            cues.extend(Cue::new(self.id, &self.slots[slot], event));
        }
    }

    fn report(&self, nodes: &mut Nodes) {
        match &self.graph {
            None => nodes.with_mut(self.id, |player: &mut AnimationPlayer| {
                (player.current_frame, player.sought) = (self.slots[0].frame, false);
                player.fade_seconds = 0.0;
            }),
            Some(graph) => nodes.with_mut(self.id, |tree: &mut AnimationTree| {
                copy_names(tree, &graph.tree);
                tree.seeks.clear();
                for (told, slot) in tree.slots.iter_mut().zip(&self.slots) {
                    told.1 = slot.frame;
                }
            }),
        };
    }

    /// A clip that no longer shows is written once more, which takes its offsets off, and is then dropped.
    fn write_beneath(&mut self, nodes: &mut Nodes, posed: &Borrowed) {
        let mut hidden = 0;
        for index in 0..self.beneath.len() {
            let above = self.beneath[index + 1..].iter().map(|it| it.fade.0);
            let showing = above.product::<f32>() * self.fade.0;
            self.beneath[index].write(nodes, showing, posed);
            hidden += usize::from(showing == 0.0);
        }
        self.beneath.drain(..hidden);
    }

    /// Blends its clip over what is there. `showing` is how much of the result the clips above leave.
    fn write(&mut self, nodes: &mut Nodes, showing: f32, posed: &Borrowed) {
        let share = 1.0 - self.fade.0;
        for cells in runs(&self.cells) {
            let Cell {
                node,
                property,
                sink,
                value,
                ..
            } = cells[0];
            match (sink, value) {
                (Sink::Bone { .. }, _) if posed.iter().any(|it| it.0 == node) => {}
                (Sink::Bone { .. }, _) => {
                    nodes.with_mut(node, |it: &mut Skeleton3D| pose!(it.bones, cells, share));
                    nodes.with_mut(node, |it: &mut Skeleton2D| pose!(it.bones, cells, share));
                }
                (_, None) => {}
                (Sink::Field, _) if share < 0.5 && property.is_discrete() => {}
                (Sink::Field, Some(value)) => with_field(nodes, node, property, &mut |field| {
                    let is_between = share < 1.0 && !property.is_discrete();
                    field.set(if is_between {
                        mix(property, field.get(), value, share)
                    } else {
                        value
                    });
                }),
                (Sink::Offset(index), Some(mut value)) => {
                    if share * showing < 1.0 {
                        value = mix(property, neutral(property), value, share * showing);
                    }
                    let old = std::mem::replace(&mut self.offsets[index as usize].2, value);
                    with_field(nodes, node, property, &mut |field| {
                        field.set(swap(property, field.get(), old, value))
                    });
                }
                (Sink::Morph(target), Some([weight, ..])) => {
                    nodes.with_mut(node, |mesh: &mut MeshInstance3D| {
                        let weights = &mut mesh.blend_shape_weights;
                        weights.resize(weights.len().max(target as usize + 1), 0.0);
                        let old = &mut weights[target as usize];
                        *old = if share < 1.0 {
                            *old + (weight - *old) * share
                        } else {
                            weight
                        };
                    });
                }
            }
        }
    }
}
