//! The particles of the 2D world.

use crate::program::Input;
use crate::{ArchivedPreset, ArchivedProfile, Emitter};
use perro_nodes::ParticleEmitter2D;
use std::f32::consts::TAU;
use std::ops::Range;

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

impl Emitter {
    /// Its particles as of now. `position` is the node's, in the world.
    pub fn cloud<'a>(
        &'a self,
        node: &'a ParticleEmitter2D,
        position: [f32; 2],
    ) -> Option<Cloud<'a>> {
        let (profile, (numbers, rate, slots)) = (
            self.profile.as_deref()?,
            self.spawned(node.spawn_rate, node.burst, node.looping)?,
        );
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
