//! A model's animation as `.panim` text.

use std::collections::{BTreeMap, BTreeSet};

use perro_animation::{
    ArchivedClip, ArchivedCurve, ArchivedTarget, ArchivedTrack, Bone, Channel, Clip, Curve, Object,
    Place, Property, Skeleton, Target, to_panim,
};
use perro_assets::{Assets, Baked};

use crate::{ConvertError, Model, part, rig_name};

/// The text of the animation `index` of the model at `path`, sampled `fps` times a second. The
/// bones of all skins become those of one object, `skeleton_object`.
pub fn animation_to_panim(
    assets: &Assets,
    path: &str,
    fps: f32,
    index: usize,
    skeleton_object: &str,
) -> Result<String, ConvertError> {
    let model = Model::load(assets, path)?;
    ConvertError::check_index(path, "animation", index, model.animations.len())?;
    let source = part::<Clip>(assets, path, "anim", index)?;
    let skins = (0..model.skeletons.len()).map(|skin| (rig_name(skin), skin));
    let skins: BTreeMap<_, _> = skins.collect();

    let mut copy = Renamed::new(&source, skeleton_object);
    let mut tracks: Vec<_> = source.tracks.iter().collect();
    tracks.retain(|it| Property::from(&it.channel.property) != Property::MorphWeights);
    tracks.sort_by_key(|track| track.channel.object);
    for tracks in tracks.chunk_by(|a, b| a.channel.object == b.channel.object) {
        let name = &*source.objects[tracks[0].channel.object.to_native() as usize].name;
        match skins.get(name) {
            Some(&skin) => copy.bones(tracks, &part(assets, path, "skeleton", skin)?),
            None => copy.node(tracks, name),
        }
    }
    let failed = |cause: perro_assets::AssetError| ConvertError::Text(cause.to_string());
    let rests = Baked::new(&copy.rests).map_err(failed)?;
    let clip = Baked::new(&copy.clip).map_err(failed)?;
    to_panim(&clip, fps, Some(&rests)).map_err(ConvertError::Text)
}

/// A clip with one skeleton object, and with names that `.panim` can spell.
struct Renamed<'a> {
    source: &'a ArchivedClip,
    clip: Clip,
    /// The rest rotation of each bone that a track names.
    rests: Skeleton,
    rig: String,
    rig_object: Option<u32>,
    names: BTreeSet<String>,
    moved: BTreeSet<(Target, Property)>,
}

impl<'a> Renamed<'a> {
    fn new(source: &'a ArchivedClip, rig: &str) -> Self {
        let rig = if rig.is_empty() {
            rig_name(0)
        } else {
            word(rig)
        };
        Self {
            source,
            clip: Clip::in_seconds(&source.name.replace(char::is_control, " ")),
            rests: Skeleton::default(),
            names: [rig.clone()].into(),
            rig,
            rig_object: None,
            moved: BTreeSet::new(),
        }
    }

    fn node(&mut self, tracks: &[&ArchivedTrack], name: &str) {
        let mut name = word(name);
        while !self.names.insert(name.clone()) {
            name = format!("{name}_{}", self.clip.objects.len());
        }
        let object = self.object(name, "Node3D");
        (tracks.iter()).for_each(|track| self.track(track, object, Target::Node));
    }

    fn bones(&mut self, tracks: &[&ArchivedTrack], skeleton: &Baked<Skeleton>) {
        let object = self.rig_object;
        let object = object.unwrap_or_else(|| self.object(self.rig.clone(), "Skeleton3D"));
        self.rig_object = Some(object);
        // Behind those of an earlier skin, so that the first skin's bones keep their indices.
        let first = self.rests.bones.len();
        self.rests
            .bones
            .extend(skeleton.bones.iter().map(|bone| Bone {
                name: bone.name.to_string(),
                parent: -1,
                rest: Place {
                    rotation: bone.rest.rotation.map(f32::from),
                    ..Place::IDENTITY
                },
                inv_bind: Place::IDENTITY,
            }));
        let names = skeleton.bones.iter().map(|bone| bone.name.as_str());
        let indices: BTreeMap<_, _> = names.zip(0..).collect();
        for track in tracks {
            let ArchivedTarget::BoneName(name) = &track.channel.target else {
                continue;
            };
            let is_plain = |it: char| it.is_alphanumeric() || "_-.:|() ".contains(it);
            let target = match indices.get(name.as_str()) {
                Some(&index) if first == 0 && !name.chars().all(is_plain) => {
                    Target::BoneIndex(index)
                }
                _ => Target::BoneName(name.replace(|it| !is_plain(it), "_")),
            };
            let property = Property::from(&track.channel.property);
            if self.moved.insert((target.clone(), property)) {
                self.track(track, object, target);
            }
        }
    }

    fn object(&mut self, name: String, node_type: &str) -> u32 {
        let node_type = node_type.to_owned();
        self.clip.objects.push(Object { name, node_type });
        self.clip.objects.len() as u32 - 1
    }

    fn track(&mut self, track: &ArchivedTrack, object: u32, target: Target) {
        let source = self.source;
        let keys = track.keys().map(|key| {
            let curve = match source.curves[key] {
                ArchivedCurve::Step => Curve::Step,
                ArchivedCurve::Cubic => Curve::Cubic,
                _ => Curve::Linear,
            };
            (source.times[key].to_native(), curve)
        });
        let values = &source.values[track.first_value.to_native() as usize..];
        let values = values[..track.stride() * track.keys().len()].iter();
        let values: Vec<_> = values.map(|it| it.to_native()).collect();
        let channel = Channel {
            object,
            target,
            property: Property::from(&track.channel.property),
            relative: false,
        };
        self.clip.add_track(channel, keys, &values);
    }
}

/// A name that is a bare word in a clip and in a scene's bindings.
fn word(name: &str) -> String {
    let word = name.replace(|it: char| !it.is_alphanumeric(), "_");
    let is_reserved = word.starts_with(char::is_numeric) || word.parse::<bool>().is_ok();
    if is_reserved {
        format!("_{word}")
    } else {
        word
    }
}
