//! Runs a blend tree, one cell at a time.

use perro_assets::Baked;
use rustc_hash::FxHashSet;

use super::bind::{Identity, Selector};
use super::rig::{Cell, Feed, Slot};
use crate::sample::{Numbers, add, invert, mix, neutral};
use crate::{ArchivedMask, ArchivedNamed, ArchivedOperation, BlendTree, Property};

/// Sums of weights stay finite.
const MAX_WEIGHT: f32 = 1e30;

pub(super) struct Graph {
    pub(super) tree: Baked<BlendTree>,
    /// Of every input of every node, in order.
    weights: Vec<f32>,
    /// The node and the input that each weight of a script names, and its places in `weights`.
    overrides: Vec<(String, String, Vec<usize>)>,
    /// By cell and then by node, whether the mask lets it through.
    admitted: Vec<bool>,
    /// The present cell's value at each source.
    values: Vec<Option<Numbers>>,
}

fn admits(mask: &ArchivedMask, it: &Identity<'_>) -> bool {
    let has = |list: &[ArchivedNamed], name: &str| list.iter().any(|own| own.name == name);
    let is_3d_node = it.selector == Selector::Node
        && matches!(it.property, Property::Rotation3D | Property::Scale3D);
    let [position, rotation, scale] =
        ["position", "rotation", "scale"].map(|key| has(&mask.fields, key));
    let whole_transform = is_3d_node && position && !rotation && !scale;
    (mask.objects.is_empty() || has(&mask.objects, it.object))
        && (mask.fields.is_empty() || has(&mask.fields, it.property.key()) || whole_transform)
        && (mask.bones.is_empty()
            || it.selector != Selector::Node && has(&mask.bones, &it.selector.to_string()))
}

impl Graph {
    pub(super) fn new(tree: Baked<BlendTree>) -> Self {
        let inputs = tree.nodes.iter().flat_map(|node| node.inputs.iter());
        Self {
            weights: inputs.map(|input| limited(input.1.to_native())).collect(),
            overrides: Vec::new(),
            admitted: Vec::new(),
            values: vec![None; tree.slots.len() + tree.nodes.len()],
            tree,
        }
    }

    pub(super) fn mask<'a>(&mut self, cells: impl Iterator<Item = &'a Identity<'a>>) {
        let nodes = &self.tree.nodes;
        let cells = cells.flat_map(|cell| nodes.iter().map(|node| admits(&node.mask, cell)));
        self.admitted = cells.collect();
    }

    /// Warns of empty slots; if there is none, of the names in masks that no clip has.
    pub(super) fn review(&self, slots: &[Slot], warn: &mut dyn FnMut(String, String)) {
        let mut warn = |fault: &str, it: &ArchivedNamed| {
            warn(
                format!("{fault} `{}`", it.name),
                format!("{}:{}", self.tree.file, it.line),
            );
        };
        let empty = slots
            .iter()
            .zip(self.tree.slots.iter())
            .filter(|it| it.0.clip.is_none());
        if empty
            .map(|(_, name)| warn("no clip is in the slot", name))
            .count()
            > 0
        {
            return;
        }
        let clips = || slots.iter().filter_map(|slot| slot.clip.as_deref());
        let objects = clips().flat_map(|clip| clip.objects.iter().map(|it| it.name.as_str()));
        let objects: FxHashSet<_> = objects.collect();
        let tracks = clips().flat_map(|clip| clip.tracks.iter());
        let bones = tracks.map(|track| Selector::from(&track.channel.target).to_string());
        let bones = std::cell::LazyCell::new(|| bones.collect::<FxHashSet<_>>());
        for mask in self.tree.nodes.iter().map(|node| &node.mask) {
            for name in mask
                .objects
                .iter()
                .filter(|it| !objects.contains(&*it.name))
            {
                warn("no clip has the mask's object", name);
            }
            for name in mask.bones.iter().filter(|it| !bones.contains(&*it.name)) {
                warn("no clip has the mask's bone", name);
            }
        }
    }

    /// Takes up the weights that scripts have set, and returns whether any differs.
    pub(super) fn weigh(&mut self, given: &[(String, String, f32)]) -> bool {
        let known = self.overrides.iter().map(|own| (&own.0, &own.1));
        let mut changed = !known.eq(given.iter().map(|new| (&new.0, &new.1)));
        if changed {
            let tree = &*self.tree;
            let inputs = || {
                (tree.nodes.iter()).flat_map(|node| node.inputs.iter().map(move |it| (node, it)))
            };
            self.weights = inputs().map(|(_, it)| limited(it.1.to_native())).collect();
            let overrides = given.iter().map(|(node, input, _)| {
                let places = inputs().enumerate().filter(|(_, (own, it))| {
                    own.name == *node && tree.source_name(it.0.to_native() as usize) == input
                });
                (node.clone(), input.clone(), places.map(|it| it.0).collect())
            });
            self.overrides = overrides.collect();
        }
        for ((.., places), &(.., weight)) in self.overrides.iter().zip(given) {
            for &place in places {
                let weight = limited(weight);
                changed |= std::mem::replace(&mut self.weights[place], weight) != weight;
            }
        }
        changed
    }

    /// The slots that feed the slot or node of this name.
    pub(super) fn slots_under(&self, name: &str) -> impl Iterator<Item = usize> + use<> {
        let (slots, mut under) = (self.tree.slots.len(), vec![false; self.values.len()]);
        if let Some(top) = self.tree.source(name) {
            under[top] = true;
        }
        for (index, node) in self.tree.nodes.iter().enumerate().rev() {
            if under[slots + index] {
                node.sources().for_each(|source| under[source] = true);
            }
        }
        (0..slots).filter(move |&slot| under[slot])
    }

    pub(super) fn value(
        &mut self,
        index: usize,
        cell: &Cell,
        feeds: &[Feed],
        slots: &[Slot],
    ) -> Option<Numbers> {
        let (tree, values, property) = (&*self.tree, &mut self.values, cell.property);
        values[..slots.len()].fill(None);
        for &feed in feeds {
            values[feed.slot as usize] = slots[feed.slot as usize].value(cell, feed);
        }
        let (admitted, mut weights) = (
            &self.admitted[index * tree.nodes.len()..],
            &self.weights[..],
        );
        for (own, (node, &admitted)) in (slots.len()..).zip(tree.nodes.iter().zip(admitted)) {
            let at = |source: &rkyv::rend::u32_le| values[source.to_native() as usize];
            let weights = weights.split_off(..node.inputs.len())?;
            let base = node.base.as_ref().and_then(at);
            let inputs = node.inputs.iter().zip(weights);
            let inputs = inputs.filter_map(|(input, &weight)| Some((at(&input.0)?, weight)));
            values[own] = match node.operation {
                ArchivedOperation::Blend if weights.iter().all(|&weight| weight <= 0.0) => {
                    node.inputs.first().and_then(|input| at(&input.0))
                }
                ArchivedOperation::Blend if admitted => mean(property, inputs),
                ArchivedOperation::Blend => None,
                ArchivedOperation::Add if admitted => sum(property, base, inputs),
                ArchivedOperation::Invert if admitted && !property.is_discrete() => {
                    base.map(|value| invert(property, value))
                }
                ArchivedOperation::Add | ArchivedOperation::Invert => base,
            };
        }
        values[tree.output.to_native() as usize]
    }
}

fn limited(weight: f32) -> f32 {
    match weight.is_nan() {
        true => 0.0,
        false => weight.clamp(-MAX_WEIGHT, MAX_WEIGHT),
    }
}

fn mean(property: Property, inputs: impl Iterator<Item = (Numbers, f32)>) -> Option<Numbers> {
    let blended = inputs
        .filter(|input| input.1 > 0.0)
        .reduce(|(old, total), (new, weight)| {
            let value = match property.is_discrete() {
                true if weight >= total => new,
                true => old,
                false => mix(property, old, new, weight / (total + weight)),
            };
            (value, total + weight)
        });
    blended.map(|(value, _)| value)
}

fn sum(
    property: Property,
    base: Option<Numbers>,
    inputs: impl Iterator<Item = (Numbers, f32)>,
) -> Option<Numbers> {
    inputs
        .filter(|input| input.1 != 0.0)
        .fold(base, |total, (value, weight)| {
            let none = neutral(property);
            Some(match property.is_discrete() {
                true => total.unwrap_or(value),
                false => add(
                    property,
                    total.unwrap_or(none),
                    mix(property, none, value, weight),
                ),
            })
        })
}
