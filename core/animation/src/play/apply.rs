//! Writes sampled cells to their nodes.

use perro_nodes::{AnimationPlayer, AnimationTree, MeshInstance3D, Skeleton2D, Skeleton3D};
use perro_world::Nodes;

use super::Cue;
use super::fields::{Field, Visit, with_field};
use super::rig::{Cell, Rig, Sink, copy_names};
use crate::Property;
use crate::sample::{Numbers, add, swap};

/// A new value, and for an offset the one that it replaces.
struct Write(Property, Numbers, Option<Numbers>);

impl Visit for Write {
    #[inline]
    fn visit(self, field: &mut impl Field) {
        let Self(property, new, old) = self;
        field.set(old.map_or(new, |old| swap(property, field.get(), old, new)));
    }
}

macro_rules! pose {
    ($nodes:ident, $cells:ident, $Skeleton:ty) => {
        $nodes.with_mut($cells[0].node, |skeleton: &mut $Skeleton| {
            let mut posed = None;
            for cell in $cells {
                let (
                    Sink::Bone {
                        index,
                        group,
                        relative,
                    },
                    Some(value),
                ) = (cell.sink, cell.value)
                else {
                    continue;
                };
                let Some(bone) = skeleton.bones.get_mut(index as usize) else {
                    continue;
                };
                if posed.replace(group) != Some(group) {
                    bone.pose = bone.rest;
                }
                match cell.property {
                    Property::Position2D | Property::Position3D => bone.pose.position.set(value),
                    Property::Scale2D | Property::Scale3D => bone.pose.scale.set(value),
                    turn if relative => {
                        bone.pose
                            .rotation
                            .set(add(turn, bone.rest.rotation.get(), value))
                    }
                    _ => bone.pose.rotation.set(value),
                }
            }
        })
    };
}

fn is_bone(cell: &Cell) -> bool {
    matches!(cell.sink, Sink::Bone { .. })
}

impl Rig {
    pub(super) fn apply(&mut self, nodes: &mut Nodes, cues: &mut Vec<Cue>) {
        if std::mem::take(&mut self.moved) {
            self.report(nodes);
        }
        if std::mem::take(&mut self.due) {
            self.write(nodes);
        }
        for (slot, event) in self.fired.drain(..) {
            cues.extend(Cue::new(self.id, &self.slots[slot], event));
        }
    }

    fn report(&self, nodes: &mut Nodes) {
        match &self.graph {
            None => nodes.with_mut(self.id, |player: &mut AnimationPlayer| {
                (player.current_frame, player.sought) = (self.slots[0].frame, false);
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

    fn write(&mut self, nodes: &mut Nodes) {
        for cells in self
            .cells
            .chunk_by(|a, b| a.node == b.node && is_bone(a) && is_bone(b))
        {
            let Cell {
                node,
                property,
                sink,
                value,
                ..
            } = cells[0];
            match (sink, value) {
                (Sink::Bone { .. }, _) => {
                    pose!(nodes, cells, Skeleton3D).or_else(|| pose!(nodes, cells, Skeleton2D));
                }
                (_, None) => {}
                (Sink::Field, Some(value)) => {
                    with_field(nodes, node, property, Write(property, value, None))
                }
                (Sink::Offset(index), Some(value)) => {
                    let old = std::mem::replace(&mut self.offsets[index as usize].2, value);
                    with_field(nodes, node, property, Write(property, value, Some(old)));
                }
                (Sink::Morph(target), Some([weight, ..])) => {
                    nodes.with_mut(node, |mesh: &mut MeshInstance3D| {
                        let weights = &mut mesh.blend_shape_weights;
                        weights.resize(weights.len().max(target as usize + 1), 0.0);
                        weights[target as usize] = weight;
                    });
                }
            }
        }
    }
}
