//! The emitters of the 2D world. A particle's motion is a closed formula of its age, so an emitter
//! keeps only a clock, and a game that is not drawn works out no particle.

use crate::{ArchivedPreset, ArchivedProfile, Input, Profile};
use perro_assets::{Assets, Baked};
use perro_ids::{NodeID, ParticleProfileID};
use perro_nodes::{NodeType, ParticleEmitter2D};
use perro_world::Nodes;
use std::f32::consts::TAU;
use std::ops::Range;

/// The most particles that one emitter has at a time. A higher `spawn_rate` is lowered.
const MOST_PARTICLES: f64 = 1_000_000.0;

/// An emitter that is active.
pub struct Emitter {
    /// Its node.
    pub id: NodeID,
    /// Seconds since it started.
    time: f64,
    profile: Option<Baked<Profile>>,
    /// What that was read for: its path, and the count of reloads.
    read_for: Option<(ParticleProfileID, u64)>,
    has_warned: bool,
}

/// The active emitters, by slot.
#[derive(Default)]
pub struct Emitters(Vec<Emitter>, Vec<Emitter>);

/// A particle, in its emitter's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Disc {
    /// Its centre.
    pub offset: [f32; 2],
    /// 0 if it has died.
    pub diameter: f32,
    /// Its colour.
    pub color: [f32; 4],
}

fn longest(profile: &ArchivedProfile) -> f64 {
    f64::from(profile.lifetime[1].to_native()).max(1e-3)
}

impl Emitters {
    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Emitter> {
        self.0.iter()
    }

    /// Lets some seconds pass for the emitters that are not held. Gives those that have finished, and are inactive now.
    pub fn advance(
        &mut self,
        nodes: &mut Nodes,
        assets: &Assets,
        seconds: f32,
        is_held: impl Fn(NodeID) -> bool,
    ) -> Vec<NodeID> {
        std::mem::swap(&mut self.0, &mut self.1);
        let (mut old, mut finished) = (self.1.drain(..).peekable(), Vec::new());
        for id in nodes.of_type(NodeType::ParticleEmitter2D) {
            while old
                .next_if(|it| it.id.index() <= id.index() && it.id != id)
                .is_some()
            {}
            let known = old.next_if(|it| it.id == id);
            nodes.with(id, |node: &ParticleEmitter2D| {
                if node.active {
                    let new = || Emitter {
                        id,
                        time: 0.0,
                        profile: None,
                        read_for: None,
                        has_warned: false,
                    };
                    let mut emitter = known.unwrap_or_else(new);
                    match emitter.advance(node, assets, if is_held(id) { 0.0 } else { seconds }) {
                        true => self.0.push(emitter),
                        false => finished.push(id),
                    }
                }
            });
        }
        for &id in &finished {
            nodes.with_mut(id, |node: &mut ParticleEmitter2D| node.active = false);
        }
        finished
    }
}

impl Emitter {
    /// Tells whether it goes on.
    fn advance(&mut self, node: &ParticleEmitter2D, assets: &Assets, seconds: f32) -> bool {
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
        if f64::from(node.spawn_rate) * longest > MOST_PARTICLES
            && !std::mem::replace(&mut self.has_warned, true)
        {
            assets.warn(&format!("warning: an emitter's `spawn_rate` is lowered to keep it to {MOST_PARTICLES} particles"));
        }
        node.looping || self.time < 2.0 * longest
    }

    /// Its particles as of now. `position` is the node's, in the world.
    pub fn cloud<'a>(
        &'a self,
        node: &'a ParticleEmitter2D,
        position: [f32; 2],
    ) -> Option<Cloud<'a>> {
        let profile = self.profile.as_deref()?;
        let rate = Some(f64::from(node.spawn_rate))
            .filter(|&rate| rate > 0.0)?
            .min(MOST_PARTICLES / longest(profile));
        let slots = (rate * longest(profile)).ceil() as u64;
        let end = ((self.time * rate) as u64 + 1).min(if node.looping { u64::MAX } else { slots });
        let numbers = (((self.time - longest(profile)) * rate).ceil() as u64).min(end)..end;
        Some(Cloud {
            numbers,
            profile,
            node,
            position,
            time: self.time,
            rate,
            slots,
        })
    }
}

/// The particles of one emitter at one time.
pub struct Cloud<'a> {
    /// The spawn numbers of those that may be alive.
    pub numbers: Range<u64>,
    profile: &'a ArchivedProfile,
    node: &'a ParticleEmitter2D,
    position: [f32; 2],
    time: f64,
    rate: f64,
    slots: u64,
}

/// Five numbers from 0 to 1, by SplitMix64's finaliser.
fn chances(seed: u32, number: u64) -> [f32; 5] {
    [1, 2, 3, 4, 5].map(|stream: u64| {
        let mut bits =
            (number << 3 | stream).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(seed) << 32;
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits >> 40) as f32 / 16_777_216.0
    })
}

impl Cloud<'_> {
    /// The particle with this spawn number. `stack` is scratch space, to be kept between calls.
    pub fn disc(&self, number: u64, stack: &mut Vec<f32>) -> Disc {
        let (it, born) = (self.profile, number as f64 / self.rate);
        let pick =
            |[least, most]: [rkyv::Archived<f32>; 2], share: f32| least + (most - least) * share;
        let [r1, r2, r3, ring, r5] = chances(self.node.seed, number);
        let (life, lifetime, speed) = (
            (self.time - born) as f32,
            pick(it.lifetime, r1),
            pick(it.speed, r2),
        );
        if life >= lifetime {
            return Disc::default();
        }
        let (age, (dir_x, dir_y)) = (
            life / lifetime,
            libm::sincosf(it.spread_radians * (r3 - 0.5)),
        );
        let read = |input| match input {
            Input::Age01 => age,
            Input::Life => life,
            Input::Lifetime => lifetime,
            Input::AgeLeft => lifetime - life,
            Input::SpawnTime => born as f32,
            Input::EmitterTime => self.time as f32,
            Input::Speed => speed,
            Input::DirX => dir_x,
            Input::DirY => dir_y,
            Input::VelX => dir_x * speed,
            Input::VelY => dir_y * speed,
            Input::Id => number as f32,
            Input::Rand => r1,
            Input::Rand2 => r2,
            Input::Rand3 => r3,
            Input::RingU => ring,
            Input::Index01 => (number % self.slots) as f32 / (self.slots - 1).max(1) as f32,
            Input::EmitterX => self.position[0],
            Input::EmitterY => self.position[1],
            Input::DirZ
            | Input::VelZ
            | Input::EmitterZ
            | Input::PrevX
            | Input::PrevY
            | Input::PrevZ => 0.0,
        };
        let [a, b, ..] = it.preset_params.map(|param| param.to_native());
        let around =
            |radius: f32, angle: f32| [libm::cosf(angle) * radius, libm::sinf(angle) * radius];
        let moved = match it.preset {
            _ if it.offset.iter().any(|axis| axis.is_given()) => {
                [0, 1].map(|axis| it.offset[axis].evaluate(read, &self.node.params, stack))
            }
            ArchivedPreset::None | ArchivedPreset::OrbitY => [0.0; 2],
            ArchivedPreset::Ballistic => [dir_x * speed * life, dir_y * speed * life],
            ArchivedPreset::Spiral => around(b.abs() * age, a * life + TAU * ring),
            ArchivedPreset::FlatDisk => around(a.abs() * r1, TAU * ring),
            ArchivedPreset::NoiseDrift => [
                a.abs() * libm::sinf(b.abs() * life + 10.0 * r1),
                dir_y * speed * life + a.abs() * libm::cosf(b.abs() * life + 10.0 * r2),
            ],
        };
        Disc {
            offset: [0, 1].map(|axis| moved[axis] + it.force[axis] * life * life / 2.0),
            diameter: it.size * pick(it.size_scale, r5),
            color: [0, 1, 2, 3]
                .map(|channel| pick([it.color_start[channel], it.color_end[channel]], age)),
        }
    }
}
