//! The emitters that are active. A particle's motion is a closed formula of its age, so an emitter keeps only a
//! clock, and in 3D where it has been. A game that is not drawn works out no particle.

use crate::{ArchivedProfile, Profile};
use perro_assets::{Assets, Baked};
use perro_ids::{NodeID, ParticleProfileID, ParticleProfileRef};
use perro_math::Transform3D;
use perro_nodes::{NodeData, ParticleEmitter2D, ParticleEmitter3D};
use perro_world::Nodes;
use std::collections::VecDeque;
use std::ops::Range;

/// The most particles that one emitter has at a time. A higher `spawn_rate` is lowered.
const MOST_PARTICLES: f64 = 1_000_000.0;
/// The most places that one remembers.
const MOST_PLACES: usize = 4096;

/// An emitter that is active.
#[derive(Default)]
pub struct Emitter {
    /// Its node.
    pub id: NodeID,
    /// Seconds since it started.
    pub(crate) time: f64,
    pub(crate) profile: Option<Baked<Profile>>,
    /// What that was read for: its path, and the count of reloads.
    read_for: Option<(ParticleProfileID, u64)>,
    has_warned: bool,
    /// Where a 3D one has been, and when, for as long as its particles live. The last is now.
    pub(crate) trail: VecDeque<(f64, Transform3D)>,
}

/// The active emitters, by slot.
#[derive(Default)]
pub struct Emitters {
    /// Those of the 2D world.
    pub flat: Vec<Emitter>,
    /// Those of the 3D world.
    pub deep: Vec<Emitter>,
    old: Vec<Emitter>,
}

/// What both types of node say.
struct Settings<'a> {
    profile: &'a ParticleProfileRef,
    looping: bool,
    prewarm: bool,
    spawn_rate: f32,
    burst: u32,
}

fn longest(profile: &ArchivedProfile) -> f64 {
    f64::from(profile.lifetime[1].to_native()).max(1e-3)
}

impl Emitters {
    /// Lets some seconds pass for the emitters that are not held. Gives those that have finished, and are inactive now.
    pub fn advance(
        &mut self,
        nodes: &mut Nodes,
        assets: &Assets,
        seconds: f32,
        is_held: impl Fn(NodeID) -> bool,
    ) -> Vec<NodeID> {
        let mut finished = Vec::new();
        macro_rules! advance {
            ($list:expr, $Node:ty) => {
                std::mem::swap(&mut $list, &mut self.old);
                let (mut old, first) = (self.old.drain(..).peekable(), finished.len());
                for id in nodes.of_type(<$Node>::TYPE) {
                    while old
                        .next_if(|it| it.id.index() <= id.index() && it.id != id)
                        .is_some()
                    {}
                    let known = old.next_if(|it| it.id == id);
                    nodes.with(id, |node: &$Node| {
                        if node.active {
                            let mut emitter = known.unwrap_or_else(|| Emitter {
                                id,
                                ..Emitter::default()
                            });
                            let settings = Settings {
                                profile: &node.profile,
                                looping: node.looping,
                                prewarm: node.prewarm,
                                spawn_rate: node.spawn_rate,
                                burst: node.burst,
                            };
                            match emitter.advance(
                                settings,
                                assets,
                                if is_held(id) { 0.0 } else { seconds },
                            ) {
                                true => $list.push(emitter),
                                false => finished.push(id),
                            }
                        }
                    });
                }
                drop(old);
                for &id in &finished[first..] {
                    nodes.with_mut(id, |node: &mut $Node| node.active = false);
                }
            };
        }
        advance!(self.flat, ParticleEmitter2D);
        advance!(self.deep, ParticleEmitter3D);
        for emitter in &mut self.deep {
            emitter.note_place(nodes.peek_world(emitter.id).unwrap_or_default());
        }
        finished
    }
}

impl Emitter {
    /// Tells whether it goes on.
    fn advance(&mut self, node: Settings<'_>, assets: &Assets, seconds: f32) -> bool {
        let wanted = Some((node.profile.id, assets.reloads()));
        let old = std::mem::replace(&mut self.read_for, wanted);
        if old != wanted {
            self.profile = match node.profile.is_empty() {
                true => Baked::new(&Profile::default()).ok(),
                false => assets.get_at(node.profile.as_ref()),
            };
        }
        let longest = self.profile.as_deref().map_or(0.0, longest);
        self.time += f64::from(seconds)
            + if old.is_none() && node.prewarm {
                longest
            } else {
                0.0
            };
        let most = match node.burst {
            0 => f64::from(node.spawn_rate) * longest,
            burst => burst.into(),
        };
        if most > MOST_PARTICLES && !std::mem::replace(&mut self.has_warned, true) {
            assets.warn(&format!("warning: an emitter's `spawn_rate` or `burst` is lowered to keep it to {MOST_PARTICLES} particles"));
        }
        match node.burst {
            0 => node.looping || self.time < 2.0 * longest,
            _ => self.time < longest,
        }
    }

    fn note_place(&mut self, place: Transform3D) {
        let (trail, longest) = (
            &mut self.trail,
            self.profile.as_deref().map_or(0.0, longest),
        );
        // The last place is replaced if it adds nothing, or would make the trail too long.
        if let Some(&[before, last]) = trail
            .len()
            .checked_sub(2)
            .map(|at| [trail[at], trail[at + 1]])
            .as_ref()
            && (last.0 == self.time
                || (before.1 == place && last.1 == place)
                || last.0 - before.0 < longest / MOST_PLACES as f64)
        {
            trail.pop_back();
        }
        trail.push_back((self.time, place));
        while trail
            .get(1)
            .is_some_and(|next| next.0 < self.time - longest)
        {
            trail.pop_front();
        }
    }

    /// The spawn numbers of the particles that may be alive, how many it spawns a second, and how many it can have.
    pub(crate) fn spawned(
        &self,
        spawn_rate: f32,
        burst: u32,
        looping: bool,
    ) -> Option<(Range<u64>, f64, u64)> {
        let longest = longest(self.profile.as_deref()?);
        if burst > 0 {
            let count = u64::from(burst).min(MOST_PARTICLES as u64);
            return Some((0..count, f64::INFINITY, count));
        }
        let rate = Some(f64::from(spawn_rate))
            .filter(|&rate| rate > 0.0)?
            .min(MOST_PARTICLES / longest);
        let slots = (rate * longest).ceil() as u64;
        let end = ((self.time * rate) as u64 + 1).min(if looping { u64::MAX } else { slots });
        Some((
            (((self.time - longest) * rate).ceil() as u64).min(end)..end,
            rate,
            slots,
        ))
    }
}
