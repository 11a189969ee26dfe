//! Turns the keys and controls of all frames into tracks.

use std::collections::BTreeMap;

use perro_assets::Kind;
use perro_source::Location;

use super::Reader;
use crate::sample::{ease, mix};
use crate::{Channel, Curve, Property};

#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub(super) step: bool,
    pub(super) ease: Curve,
}

pub(super) enum Change {
    Key([f32; 4]),
    Step(bool),
    Ease(Curve),
}

pub(super) struct Statement {
    pub(super) frame: u32,
    pub(super) channel: Channel,
    pub(super) change: Change,
    pub(super) at: Location,
}

struct Key {
    frame: u32,
    curve: Curve,
    value: [f32; 4],
}

/// The properties that share their frames and their mode: a whole transform, or any one other.
struct Group<'a> {
    mode: Mode,
    frames: Vec<(u32, Curve)>,
    parts: BTreeMap<Property, (&'a Statement, Vec<Key>)>,
}

/// The value of a part at a frame where it may have no key.
fn between(property: Property, keys: &[Key], frame: u32) -> [f32; 4] {
    let next = keys.partition_point(|key| key.frame <= frame);
    match (&keys[next.saturating_sub(1)], keys.get(next)) {
        (from, Some(to)) if from.frame < frame && from.curve != Curve::Step => {
            let share = (frame - from.frame) as f32 / (to.frame - from.frame) as f32;
            mix(property, from.value, to.value, ease(from.curve, share))
        }
        (from, _) => from.value,
    }
}

impl Reader<'_, '_> {
    /// Adds the tracks to the clip. Returns the paths that keys name, by index.
    pub(super) fn bake_tracks(&mut self) -> Vec<(usize, Kind, Location)> {
        let mut statements = std::mem::take(&mut self.statements);
        statements.sort_by_key(|statement| statement.frame);
        let (mut groups, mut mentions) = (BTreeMap::new(), BTreeMap::new());
        for statement in &statements {
            let (channel, frame) = (&statement.channel, statement.frame);
            let property = channel.property;
            let alone = Some(property).filter(|it| !it.is_transform());
            let group = groups.entry((channel.object, &channel.target, alone));
            let group = group.or_insert_with(|| Group {
                mode: self.default_mode,
                frames: Vec::new(),
                parts: BTreeMap::new(),
            });
            match statement.change {
                Change::Step(step) => group.mode.step = step,
                Change::Ease(ease) => group.mode.ease = ease,
                Change::Key(value) => {
                    let steps = group.mode.step || property.is_flag() || property.asset().is_some();
                    let curve = if steps { Curve::Step } else { group.mode.ease };
                    group.frames.pop_if(|last| last.0 == frame);
                    group.frames.push((frame, curve));
                    let (_, keys) = group
                        .parts
                        .entry(property)
                        .or_insert((statement, Vec::new()));
                    if keys.pop_if(|last| last.frame == frame).is_some() {
                        let message = format!("this is set twice in frame {frame}; the last wins");
                        self.warnings.warn(&statement.at, message);
                    }
                    keys.push(Key {
                        frame,
                        curve,
                        value,
                    });
                    let path = value[0] as usize;
                    if let Some(kind) = property
                        .asset()
                        .filter(|_| !self.clip.paths[path].is_empty())
                    {
                        mentions
                            .entry(path)
                            .or_insert((path, kind, statement.at.clone()));
                    }
                }
            }
        }

        for group in groups.values() {
            for (&property, (first, keys)) in &group.parts {
                let values = group.frames.iter().flat_map(|&(frame, _)| {
                    let width = property.width().unwrap_or(1);
                    between(property, keys, frame).into_iter().take(width)
                });
                let values: Vec<f32> = values.collect();
                let keys = group
                    .frames
                    .iter()
                    .map(|&(frame, curve)| (frame as f32, curve));
                self.clip.add_track(first.channel.clone(), keys, &values);
                self.clip.origin.tracks.push(first.at.line() as u32);
            }
        }
        mentions.into_values().collect()
    }
}
