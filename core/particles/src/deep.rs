//! The particles of the 3D world. `deep.wgsl` has the same formulas for the GPU, and both start from the same numbers.

use crate::program::Input;
use crate::{Emitter, Profile};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, Vec4};
use perro_assets::Baked;
use perro_nodes::ParticleEmitter3D;
use std::f32::consts::TAU;

/// The seconds that `prev_x` and its like look back.
const STEP: f32 = 1.0 / 60.0;

/// The numbers from which the particles of one emitter follow at one time. They count from the oldest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Recipe {
    color_start: [f32; 4],
    color_end: [f32; 4],
    force: [f32; 3],
    spin: f32,
    lifetime: [f32; 2],
    speed: [f32; 2],
    size: [f32; 2],
    preset_params: [f32; 2],
    spread: f32,
    preset: u32,
    seed: u32,
    /// How many may be alive.
    pub count: u32,
    /// The oldest's spawn number: wrapped, rounded, and as a slot.
    first: u32,
    first_id: f32,
    first_slot: u32,
    slots: u32,
    /// The age of the youngest, and the seconds between two.
    youngest: f32,
    gap: f32,
    time: f32,
    place_count: u32,
    param_count: u32,
    /// Where the GPU puts the oldest.
    pub first_row: u32,
    /// Where it finds the inputs.
    pub first_input: u32,
    padding: u32,
}

/// The particles of one emitter at one time.
pub struct Spray {
    /// Its numbers.
    pub recipe: Recipe,
    /// Its expressions, among the rest.
    pub profile: Baked<Profile>,
    /// Two rows for each place of the emitter, the oldest first: its position and how long ago, and its rotation.
    /// Then its `params`, four to a row.
    pub inputs: Vec<[f32; 4]>,
}

/// A particle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Spark {
    /// In the world.
    pub position: [f32; 3],
    /// 0 if it has died.
    pub size: f32,
    /// Its colour.
    pub color: [f32; 4],
}

impl Emitter {
    /// Its particles as of now.
    pub fn spray(&self, node: &ParticleEmitter3D) -> Option<Spray> {
        let (profile, (numbers, rate, slots)) = (
            self.profile.clone()?,
            self.spawned(node.spawn_rate, node.burst, node.looping)?,
        );
        let rows = |&(time, place): &(f64, perro_math::Transform3D)| {
            [
                Vec3::from(place.position)
                    .extend((self.time - time) as f32)
                    .into(),
                place.rotation.to_quat().to_array(),
            ]
        };
        let params = node
            .params
            .chunks(4)
            .map(|four| std::array::from_fn(|at| four.get(at).copied().unwrap_or(0.0)));
        let [a, b, ..] = profile.preset_params.map(f32::from);
        let recipe = Recipe {
            color_start: profile.color_start.map(f32::from),
            color_end: profile.color_end.map(f32::from),
            force: profile.force.map(f32::from),
            spin: profile.spin.into(),
            lifetime: profile.lifetime.map(f32::from),
            speed: profile.speed.map(f32::from),
            size: profile.size_scale.map(|it| it * profile.size),
            preset_params: [a, b],
            spread: profile.spread_radians.into(),
            preset: profile.preset as u32,
            seed: node.seed,
            count: (numbers.end - numbers.start) as u32,
            first: numbers.start as u32,
            first_id: numbers.start as f32,
            first_slot: (numbers.start % slots) as u32,
            slots: slots as u32,
            youngest: (self.time - (numbers.end - 1) as f64 / rate) as f32,
            gap: (rate.recip() as f32).min(f32::MAX),
            time: self.time as f32,
            place_count: self.trail.len() as u32,
            param_count: node.params.len() as u32,
            ..Recipe::zeroed()
        };
        Some(Spray {
            recipe,
            profile,
            inputs: self.trail.iter().flat_map(rows).chain(params).collect(),
        })
    }
}

/// From 0 to 1, by the finaliser of MurmurHash3.
fn chance(seed: u32, number: u32, stream: u32) -> f32 {
    let mut bits = number
        .wrapping_mul(4)
        .wrapping_add(stream)
        .wrapping_mul(0x9e37_79b9)
        ^ seed.wrapping_mul(0x27d4_eb2f);
    bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    ((bits ^ bits >> 16) >> 8) as f32 / 16_777_216.0
}

fn pick([least, most]: [f32; 2], share: f32) -> f32 {
    least + (most - least) * share
}

fn around(radius: f32, angle: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(angle);
    Vec3::new(cos, 0.0, sin) * radius
}

impl Spray {
    /// Where the emitter was, this long ago.
    fn place(&self, ago: f32) -> (Vec3, Quat) {
        let places = self.inputs[..2 * self.recipe.place_count as usize]
            .as_chunks::<2>()
            .0;
        let next = places
            .partition_point(|it| it[0][3] > ago)
            .min(places.len() - 1);
        let [[from, turn], [to, next_turn]] =
            [next.saturating_sub(1), next].map(|at| places[at].map(Vec4::from));
        let share = ((from.w - ago) / (from.w - to.w).max(1e-9)).clamp(0.0, 1.0);
        let turn = turn
            .lerp(next_turn * turn.dot(next_turn).signum(), share)
            .normalize_or(Vec4::W);
        (from.lerp(to, share).truncate(), Quat::from_vec4(turn))
    }

    /// The particle at this place from the oldest. `stack` is scratch space, to be kept between calls.
    pub fn spark(&self, index: u32, stack: &mut Vec<f32>) -> Spark {
        use crate::ArchivedPreset::*;
        let (it, number) = (&self.recipe, self.recipe.first.wrapping_add(index));
        let [r1, r2, r3] = [1, 2, 3].map(|stream| chance(it.seed, number, stream));
        let (life, lifetime) = (
            it.youngest + (it.count - 1 - index) as f32 * it.gap,
            pick(it.lifetime, r1),
        );
        if life >= lifetime {
            return Spark::default();
        }
        let ring = (number.wrapping_mul(0x9e37_79b9) >> 8) as f32 / 16_777_216.0;
        let slot = ((it.first_slot + index) % it.slots) as f32 / (it.slots - 1).max(1) as f32;
        let ((sin_w, cos_w), (sin_k, cos_k)) = (
            libm::sincosf(TAU * r1),
            libm::sincosf(it.spread * (2.0 * r3 - 1.0)),
        );
        let (way, speed) = (
            Vec3::new(sin_w, cos_k - cos_w * sin_k, sin_k + cos_w * cos_k).normalize(),
            pick(it.speed, r2),
        );
        let ([a, b], (origin, turn)) = (it.preset_params, self.place(life));
        let moved = |life: f32| {
            let preset = match self.profile.preset {
                None => Vec3::ZERO,
                Ballistic => way * speed * life,
                Spiral => around(b.abs(), a * life + TAU * r1),
                OrbitY => around(b.abs(), a * life + TAU * r2),
                NoiseDrift => {
                    let (n, m) = (
                        libm::sinf(b.abs() * life + 37.0 * r3),
                        libm::cosf(1.37 * b.abs() * life + 17.0 * r2),
                    );
                    Vec3::new(n, m, n * m) * a.abs()
                }
                FlatDisk => around(a.abs() * life / lifetime * slot.sqrt(), TAU * ring),
            };
            preset + Vec3::from(it.force) * (life * life / 2.0)
        };
        let before = || origin + moved((life - STEP).max(0.0));
        let read = |input| match input {
            Input::Age01 => life / lifetime,
            Input::Life => life,
            Input::Lifetime => lifetime,
            Input::AgeLeft => lifetime - life,
            Input::SpawnTime => it.time - life,
            Input::EmitterTime => it.time,
            Input::Speed => speed,
            Input::DirX => way.x,
            Input::DirY => way.y,
            Input::DirZ => way.z,
            Input::VelX => way.x * speed,
            Input::VelY => way.y * speed,
            Input::VelZ => way.z * speed,
            Input::Id => it.first_id + index as f32,
            Input::Rand => r1,
            Input::Rand2 => r2,
            Input::Rand3 => r3,
            Input::RingU => ring,
            Input::Index01 => slot,
            Input::EmitterX => origin.x,
            Input::EmitterY => origin.y,
            Input::EmitterZ => origin.z,
            Input::PrevX => before().x,
            Input::PrevY => before().y,
            Input::PrevZ => before().z,
        };
        let params =
            &self.inputs[2 * it.place_count as usize..].as_flattened()[..it.param_count as usize];
        let mut offset = moved(life)
            + Vec3::from(
                self.profile
                    .offset
                    .each_ref()
                    .map(|axis| axis.evaluate(read, params, stack)),
            );
        if it.spin != 0.0 {
            let spun = around(1.0, it.spin * life);
            offset = Vec3::new(
                offset.x * spun.x - offset.z * spun.z,
                offset.y,
                offset.x * spun.z + offset.z * spun.x,
            );
        }
        Spark {
            position: (origin + turn * offset).into(),
            size: pick(it.size, r3),
            color: Vec4::from(it.color_start)
                .lerp(it.color_end.into(), life / lifetime)
                .into(),
        }
    }
}
