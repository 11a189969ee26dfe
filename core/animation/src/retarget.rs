//! `.pretarget` files, which move a clip's 3D bone tracks to another rig.

use std::collections::{BTreeMap, BTreeSet};

use perro_assets::{Baked, Import};
use perro_math::{Quaternion, Transform3D, Vector3};
use perro_source::{Diagnostic, Source, Warnings};

use crate::sample::quaternion;
use crate::text::{find_unquoted, numbers, unquoted};
use crate::{ArchivedBone, Clip, Object, Property, Skeleton, Target};

const KEYS: [&str; 5] = [
    "source",
    "target",
    "keep_unmapped",
    "translation",
    "root_bone",
];

/// The [`Importer`](perro_assets::Importer) of `.pretarget` files. It only checks one: the clip
/// beside it applies it.
pub fn import_retarget(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let warnings = &mut Warnings::new(&mut import.out.warnings);
    Map::read(&source, warnings).map(|map| map.warn_of_lone_rests(warnings))
}

#[derive(Clone, Copy)]
struct Rest(Vector3, Quaternion, Vector3);

/// But for those of `rigs`, every name is a slice of `text`, and so knows its place.
pub(crate) struct Map<'a> {
    text: &'a Source,
    source: &'a str,
    target: &'a str,
    keep_unmapped: bool,
    /// The one bone that keeps its position keys, if not all do.
    moving: Option<Option<&'a str>>,
    names: BTreeMap<&'a str, &'a str>,
    /// Of the source rig, and of the target rig.
    rests: [BTreeMap<&'a str, Rest>; 2],
    /// Likewise, but from the models.
    rigs: [BTreeMap<&'a str, Rest>; 2],
}

fn rest(source: &Source, value: &str) -> Result<Rest, Diagnostic> {
    let fault = |message| Err(source.locate(value).error(message));
    let (position, turn, scale) = match value.split('|').collect::<Vec<_>>()[..] {
        [position, turn] => (position, turn, [1.0; 3]),
        [position, turn, scale] => (position, turn, numbers(source, scale)?),
        _ => return fault("expected `position | rotation`, and perhaps `| scale`"),
    };
    let (position, turn) = (numbers::<3>(source, position)?, numbers(source, turn)?);
    if turn == [0.0; 4] {
        return fault("a rest rotation cannot be all zeros");
    }
    let turn = quaternion(turn).normalized();
    Ok(Rest(position.into(), turn, scale.into()))
}

impl<'a> Map<'a> {
    pub(crate) fn read(text: &'a Source, warnings: &mut Warnings<'_>) -> Result<Self, Diagnostic> {
        let at = |part| text.locate(part);
        let name = |text: &'a str| unquoted(text.trim());
        let after = |text: &'a str, word| {
            let rest = text.strip_prefix(word)?;
            rest.starts_with(char::is_whitespace).then_some(rest)
        };
        let (mut source, mut target, mut root, mut policy) = (None, None, None, None);
        let (mut names, mut keep_unmapped) = (BTreeMap::new(), true);
        let mut rests = [BTreeMap::new(), BTreeMap::new()];
        for line in text.lines() {
            let line = line[..find_unquoted(line, "")].trim();
            if line.is_empty() {
                continue;
            }
            let (key, value) = line.split_at(find_unquoted(line, "="));
            if let Some(to) = value.strip_prefix("=>") {
                let from = name(after(key.trim(), "bone").unwrap_or(key));
                if from.is_empty() || name(to).is_empty() {
                    return Err(at(line).error("expected a bone's name on each side of `=>`"));
                }
                if names.insert(from, name(to)).is_some() {
                    warnings.warn(
                        &at(from),
                        format!("`{from}` is mapped again; this one wins"),
                    );
                }
                continue;
            }
            let Some(value) = value.strip_prefix('=') else {
                return Err(at(line).error("expected `key = value` or `bone A => B`"));
            };
            let key = key.trim();
            let sides = [after(key, "source_rest"), after(key, "target_rest")];
            match (key, name(value), sides) {
                (.., [Some(bone), _]) => drop(rests[0].insert(name(bone), rest(text, value)?)),
                (.., [_, Some(bone)]) => drop(rests[1].insert(name(bone), rest(text, value)?)),
                ("source" | "source_object", value, _) => source = Some(value),
                ("target" | "target_object", value, _) => target = Some(value),
                ("root_bone" | "root", value, _) => root = Some(value),
                ("translation" | "translation_policy", value, _) => policy = Some(value),
                ("keep_unmapped", value, _) => {
                    keep_unmapped = match &*value.to_lowercase() {
                        "true" | "yes" | "1" => true,
                        "false" | "no" | "0" => false,
                        _ => return Err(at(value).error("expected `true` or `false`")),
                    }
                }
                _ => {
                    return Err(at(key)
                        .error(format!("unknown key `{key}`"))
                        .suggest(key, KEYS));
                }
            }
        }

        let needed = |key: &str, value: Option<&'a str>| {
            let missing = || Diagnostic::error(format!("`{key}` is missing")).in_file(text.name());
            value.filter(|it| !it.is_empty()).ok_or_else(missing)
        };
        let moving = match policy.map(|written| (written, written.to_lowercase())) {
            None => None,
            Some((written, word)) => match &*word {
                "all" | "keep" => None,
                "root_only" | "root" => Some(Some(needed("root_bone", root)?)),
                "none" | "drop" => Some(None),
                _ => return Err(at(written).error("expected `all`, `root_only` or `none`")),
            },
        };
        Ok(Self {
            text,
            source: needed("source", source)?,
            target: needed("target", target)?,
            keep_unmapped,
            moving,
            names,
            rests,
            rigs: Default::default(),
        })
    }

    /// Takes the rests that it does not give itself from the skeletons of the source and the target.
    pub(crate) fn with_rigs(self, skeletons: [&'a [Baked<Skeleton>]; 2]) -> Self {
        let rigs = skeletons.map(|all| {
            let rest = |bone: &'a ArchivedBone| {
                let Transform3D {
                    position,
                    rotation,
                    scale,
                } = (&bone.rest).into();
                (bone.name.as_str(), Rest(position, rotation, scale))
            };
            // Of two bones with one name, the first counts.
            all.iter()
                .flat_map(|it| it.bones.iter())
                .rev()
                .map(rest)
                .collect()
        });
        Self { rigs, ..self }
    }

    fn rest(&self, side: usize, bone: &str) -> Option<&Rest> {
        self.rests[side].get(bone).or(self.rigs[side].get(bone))
    }

    fn renamed<'b>(&'b self, bone: &'b str) -> &'b str {
        self.names.get(bone).unwrap_or(&bone)
    }

    pub(crate) fn warn_of_lone_rests(&self, warnings: &mut Warnings<'_>) {
        let [sources, targets] = &self.rests;
        let paired: BTreeSet<_> = sources
            .keys()
            .chain(self.rigs[0].keys())
            .map(|bone| self.renamed(bone))
            .collect();
        let lone = (sources
            .keys()
            .filter(|it| self.rest(1, self.renamed(it)).is_none()))
        .chain(targets.keys().filter(|it| !paired.contains(*it)));
        for bone in self
            .names
            .values()
            .filter(|it| !self.rigs[1].is_empty() && !self.rigs[1].contains_key(*it))
        {
            let (message, known) = (
                format!("the target rig has no bone `{bone}`"),
                self.rigs[1].keys().copied(),
            );
            warnings.advise(&self.text.locate(bone), message, |it| {
                it.suggest(bone, known)
            });
        }
        for bone in lone {
            let message = format!("`{bone}` has a rest pose in one rig only, so it is not aligned");
            warnings.warn(&self.text.locate(bone), message);
        }
    }

    pub(crate) fn apply(
        &self,
        clip: &mut Clip,
        warnings: &mut Warnings<'_>,
    ) -> Result<(), Diagnostic> {
        let find = |name| clip.objects.iter().position(|it| it.name == name);
        let (source, target) = (find(self.source), find(self.target));
        let target = target.unwrap_or_else(|| {
            let (name, node_type) = (self.target.into(), "Skeleton3D".into());
            clip.objects.push(Object { name, node_type });
            let line = source.and_then(|it| clip.origin.objects.get(it).copied());
            clip.origin.objects.extend(line);
            clip.objects.len() - 1
        });

        let (mut seen, mut named, mut kept) = (BTreeSet::new(), false, Vec::new());
        for track in &mut clip.tracks {
            let channel = &mut track.channel;
            let property = channel.property;
            let is_ours =
                source == Some(channel.object as usize) && property >= Property::Position3D;
            kept.push(match &mut channel.target {
                Target::BoneIndex(_) if is_ours => {
                    channel.object = target as u32;
                    self.keep_unmapped
                }
                Target::BoneName(bone) if is_ours => {
                    let first = track.first_value as usize;
                    let count = (track.key_count * track.width) as usize;
                    self.align(bone, property, &mut clip.values[first..first + count]);
                    let moves = self.moving.is_none_or(|only| only == Some(bone));
                    let keep = (self.keep_unmapped || self.names.contains_key(&**bone))
                        && (moves || property != Property::Position3D);
                    let renamed = self.renamed(bone).to_owned();
                    seen.insert(std::mem::replace(bone, renamed));
                    (channel.object, named) = (target as u32, named || keep);
                    keep
                }
                _ => true,
            });
        }
        if !named {
            let message = format!("the map keeps no named bone track of `{}`", self.source);
            return Err(self.text.locate(self.source).error(message));
        }
        let [mut tracks, mut lines] = [(); 2].map(|()| kept.iter());
        clip.tracks.retain(|_| tracks.next() == Some(&true));
        clip.origin.tracks.retain(|_| lines.next() == Some(&true));

        for bone in self.names.keys().filter(|bone| !seen.contains(**bone)) {
            let message = format!("the clip has no track for the bone `{bone}`");
            let known = seen.iter().map(String::as_str);
            warnings.advise(&self.text.locate(bone), message, |it| {
                it.suggest(bone, known)
            });
        }
        Ok(())
    }

    fn align(&self, bone: &str, property: Property, values: &mut [f32]) {
        let (Some(from), Some(to)) = (self.rest(0, bone), self.rest(1, self.renamed(bone))) else {
            return;
        };
        let ratio = |to: f32, from: f32| if from == 0.0 { 1.0 } else { to / from };
        let [x, y, z] = [(to.2.x, from.2.x), (to.2.y, from.2.y), (to.2.z, from.2.z)];
        let ratio = Vector3::from([x, y, z].map(|(to, from)| ratio(to, from)));
        for value in values.as_chunks_mut::<3>().0 {
            let old = Vector3::from(*value);
            let new = match property {
                Property::Position3D => to.0 + to.1 * (ratio * (from.1.inverse() * (old - from.0))),
                Property::Scale3D => old * ratio,
                _ => return,
            };
            *value = [new.x, new.y, new.z];
        }
    }
}
