//! The stored form.

use perro_assets::{Asset, FileId, Kind};
use rkyv::{Archive, Serialize};

use crate::Program;

/// How the particles of an emitter move and look. A range is its least and its greatest value.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct Profile {
    /// The range of lifetimes, in seconds.
    pub lifetime: [f32; 2],
    /// The range of starting speeds.
    pub speed: [f32; 2],
    /// How far starting directions stray from +Y.
    pub spread_radians: f32,
    /// The base size.
    pub size: f32,
    /// The range of each particle's factor on `size`.
    pub size_scale: [f32; 2],
    /// A steady acceleration.
    pub force: [f32; 3],
    /// The colour at birth.
    pub color_start: [f32; 4],
    /// The colour at death.
    pub color_end: [f32; 4],
    /// The light that a 3D particle gives off.
    pub emissive: [f32; 3],
    /// Radians a second about a 3D emitter's Y axis.
    pub spin: f32,
    /// The built-in motion.
    pub preset: Preset,
    /// `preset_param_a` to `preset_param_d`.
    pub preset_params: [f32; 4],
    /// The expressions `x`, `y` and `z`.
    pub offset: [Program; 3],
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            lifetime: [0.6, 1.4],
            speed: [1.0, 3.0],
            spread_radians: std::f32::consts::FRAC_PI_3,
            size: 6.0,
            size_scale: [0.65, 1.35],
            force: [0.0; 3],
            color_start: [1.0; 4],
            color_end: [1.0, 0.4, 0.1, 0.0],
            emissive: [0.0; 3],
            spin: 0.0,
            preset: Preset::None,
            preset_params: [1.0, 1.0, 0.0, 0.0],
            offset: Default::default(),
        }
    }
}

/// A built-in motion.
#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
#[rkyv(compare(PartialEq), derive(Clone, Copy, Debug, PartialEq, Eq))]
pub enum Preset {
    /// No motion.
    None,
    /// On at the starting velocity.
    Ballistic,
    /// Round a circle, which in 2D widens.
    Spiral,
    /// Round the Y axis; 3D only.
    OrbitY,
    /// A smooth wander.
    NoiseDrift,
    /// Spread over a disc.
    FlatDisk,
}

impl Asset for Profile {
    const KIND: Kind = Kind::ParticleProfile;
    type Id = FileId;

    fn check(profile: &ArchivedProfile) -> Result<(), &'static str> {
        if !profile.offset.iter().all(|it| it.is_balanced()) {
            return Err("an expression misuses its stack");
        }
        let ranges = [profile.lifetime, profile.speed, profile.size_scale];
        if !ranges.iter().all(|[min, max]| min <= max) {
            return Err("a range ends before it begins");
        }
        Ok(())
    }
}
