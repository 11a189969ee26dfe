//! An animation becomes a clip with the file's own keys, times and curves.

use gltf_json::Animation;
use gltf_json::animation::{self, Interpolation};
use gltf_json::validation::Checked::Valid;
use perro_animation::{Channel, Clip, Curve, Object, Property, Target};
use perro_model::rig_name;
use rustc_hash::FxHashMap;

use crate::accessor::Reader;
use crate::buffers::Data;
use crate::error::{Result, invalid, pick};
use crate::names;
use crate::skeleton::bone_names;
use crate::tree::{Tree, unit};

/// What the clips of a file call its nodes.
pub(crate) struct Cast {
    /// By node: its name as an object.
    objects: Vec<String>,
    /// By node: each skin that it is a bone of, and its name there.
    bones: Vec<Vec<(usize, String)>>,
}

impl Cast {
    pub(crate) fn new(root: &gltf_json::Root, tree: &Tree) -> Self {
        let mut bones = vec![Vec::new(); root.nodes.len()];
        for (skin, rig) in tree.rigs.iter().enumerate() {
            for (&node, name) in rig.bones.iter().zip(bone_names(root, rig)) {
                bones[node].push((skin, name));
            }
        }
        let objects = names::of_nodes(root);
        Self { objects, bones }
    }
}

pub(crate) fn build(data: &Data<'_>, cast: &Cast, animation: &Animation) -> Result<Clip> {
    let mut builder = Builder {
        clip: Clip::in_seconds(animation.name.as_deref().unwrap_or_default()),
        objects: FxHashMap::default(),
    };
    for (index, channel) in animation.channels.iter().enumerate() {
        let added = builder.add(data, cast, animation, channel);
        added.map_err(|error| error.within("channel", index))?;
    }
    Ok(builder.clip)
}

struct Builder {
    clip: Clip,
    objects: FxHashMap<String, u32>,
}

impl Builder {
    fn add(
        &mut self,
        data: &Data<'_>,
        cast: &Cast,
        animation: &Animation,
        channel: &animation::Channel,
    ) -> Result<()> {
        let node = pick(&data.root.nodes, channel.target.node, "node")?;
        let property = match channel.target.path {
            Valid(animation::Property::Translation) => Property::Position3D,
            Valid(animation::Property::Rotation) => Property::Rotation3D,
            Valid(animation::Property::Scale) => Property::Scale3D,
            Valid(animation::Property::MorphTargetWeights) if node.mesh.is_some() => {
                Property::MorphWeights
            }
            // An extension's path, or weights that nothing would read.
            _ => return Ok(()),
        };
        let sampler = pick(&animation.samplers, channel.sampler, "sampler")?;
        let (keys, values) = keys(data, sampler, property)?;
        if values.is_empty() {
            return Ok(());
        }

        let node = channel.target.node.value();
        data.budget.spend(cast.objects[node].len(), 1)?;
        let mut targets = Vec::new();
        if property == Property::MorphWeights {
            let object = self.object(&cast.objects[node], "MeshInstance3D");
            self.clip.objects[object as usize].node_type = "MeshInstance3D".to_owned();
            targets.push((object, Target::Node));
        } else if cast.bones[node].is_empty() {
            targets.push((self.object(&cast.objects[node], "Node3D"), Target::Node));
        } else {
            for (skin, name) in &cast.bones[node] {
                data.budget.spend(values.len() + name.len(), 1)?;
                let object = self.object(&rig_name(*skin), "Skeleton3D");
                targets.push((object, Target::BoneName(name.clone())));
            }
        }
        for (object, target) in targets {
            let channel = Channel {
                object,
                target,
                property,
                relative: false,
            };
            self.clip.add_track(channel, keys.iter().copied(), &values);
        }
        Ok(())
    }

    fn object(&mut self, name: &str, node_type: &str) -> u32 {
        *self.objects.entry(name.to_owned()).or_insert_with(|| {
            let (name, node_type) = (name.to_owned(), node_type.to_owned());
            self.clip.objects.push(Object { name, node_type });
            self.clip.objects.len() as u32 - 1
        })
    }
}

type Keys = Vec<(f32, Curve)>;

fn keys(
    data: &Data<'_>,
    sampler: &animation::Sampler,
    property: Property,
) -> Result<(Keys, Vec<f32>)> {
    let (curve, per_key) = match sampler.interpolation {
        Valid(Interpolation::Step) => (Curve::Step, 1),
        Valid(Interpolation::CubicSpline) => (Curve::Cubic, 3),
        _ => (Curve::Linear, 1),
    };
    let times = Reader::new(data, sampler.input, &[1])?.finite::<1>(None)?;
    let mut latest = f32::MIN;
    // Rounding in an exporter can put a key just before the one that it follows.
    let keys = times.iter().map(|&[time]| {
        latest = latest.max(time);
        (latest, curve)
    });
    let output = Reader::new(data, sampler.output, &[property.width().unwrap_or(1)])?;
    let (count, needed) = (output.count, times.len() * per_key);
    if count < needed {
        return invalid(format!("it has {count} values, but its keys need {needed}"));
    }
    let rows = Vec::from_iter(0..needed as u32);
    let values = match property {
        Property::MorphWeights if !count.is_multiple_of(needed) => {
            return invalid(format!(
                "its {count} weights are not a multiple of {needed}"
            ));
        }
        Property::MorphWeights => output.normalized().finite::<1>(None)?.into_flattened(),
        Property::Rotation3D => {
            let mut rotations = output.normalized().finite::<4>(Some(&rows))?;
            // A spline's tangents are not rotations.
            for rotation in rotations.iter_mut().skip(per_key / 2).step_by(per_key) {
                *rotation = unit(*rotation).into();
            }
            rotations.into_flattened()
        }
        _ => output.finite::<3>(Some(&rows))?.into_flattened(),
    };
    Ok((keys.collect(), values))
}
