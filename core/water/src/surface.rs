//! The height of the surface. Waves are laid out in the world's space, so that water which joins has the same ones.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use perro_ids::NodeID;
use perro_nodes::WaterIdleMode;

use crate::{Basin, Stir};

/// For each wave: its length as a share of `wave_length`, and its angle to the wind.
const SPECTRUM: [(f32, f32); 4] = [(1.0, 0.0), (0.57, 0.6), (0.33, -0.9), (0.19, 1.7)];

/// A sine over the world's XZ.
#[derive(Clone, Copy, Default)]
pub struct Wave {
    /// Radians for each unit.
    pub step: Vec2,
    /// That of its crests.
    pub height: f32,
    /// At the origin.
    pub phase: f32,
}

/// A body of water at one time.
pub struct Water {
    /// Where it is.
    pub basin: Basin,
    /// Its state.
    pub stir: Stir,
    /// As of the last [`shape_waves`](Self::shape_waves).
    pub waves: [Wave; 4],
    /// The places in its list of those that it joins.
    pub links: Vec<usize>,
}

/// The surface at one point.
#[derive(Clone, Copy, Default)]
pub struct Level {
    /// Above the still surface, without ripples.
    pub height: f32,
    /// How much that rises along the world's X and Z.
    pub slope: Vec2,
    /// The current, in the world.
    pub flow: Vec3,
}

impl Water {
    /// One that joins no other.
    pub fn new(basin: Basin, stir: Stir) -> Self {
        let mut water = Self {
            basin,
            stir,
            waves: Default::default(),
            links: Vec::new(),
        };
        water.shape_waves();
        water
    }

    /// Brings the waves up to date with the basin and the phase.
    pub fn shape_waves(&mut self) {
        let params = &self.basin.params;
        let (heights, heading) = match params.idle_mode {
            WaterIdleMode::Calm => ([0.0; 4], params.wind),
            WaterIdleMode::Sine => ([1.0, 0.0, 0.0, 0.0], params.wind),
            WaterIdleMode::Chop => ([0.7, 0.38, 0.24, 0.13], params.wind),
            WaterIdleMode::Storm => ([1.5, 0.8, 0.45, 0.25], params.wind),
            WaterIdleMode::River => ([0.28, 0.13, 0.07, 0.04], params.flow),
        };
        let heading = match self.basin.is_flat {
            true => Vec2::X * heading.x.signum(),
            false => Vec2::from(heading).normalize_or(Vec2::X),
        };
        self.waves = std::array::from_fn(|index| {
            let (length, angle) = SPECTRUM[index];
            // In deep water, a wave's frequency goes with the root of its steepness.
            let phase = index as f64 * 1.9 - self.stir.phase / f64::from(length.sqrt());
            Wave {
                step: Vec2::from_angle(angle).rotate(heading)
                    * (TAU / (params.wave.length * length)),
                height: heights[index] * params.wave.scale,
                phase: libm::remainder(phase, std::f64::consts::TAU) as f32,
            }
        });
    }

    /// The height that the waves can reach.
    pub fn crest(&self) -> f32 {
        self.waves.iter().map(|it| it.height.abs()).sum()
    }

    /// The height of the ripples over `point`, but for those that `source` made.
    pub fn ripples_at(&self, point: Vec3, source: NodeID) -> f32 {
        let point = self.basin.over(point);
        self.stir
            .ripples
            .iter()
            .filter(|it| it.source != source)
            .map(|it| it.height_at(point))
            .sum()
    }

    /// Its own level over `point`, and how much that counts against the levels of the water that it joins.
    fn own_level(&self, point: Vec3) -> (Level, f32) {
        let (basin, coast) = (&self.basin, &self.basin.params.coastline);
        let (at, point) = (
            basin.sheet(basin.local(point).with_y(basin.top)),
            basin.over(point),
        );
        let mut level = Level {
            flow: basin.rotation * basin.unsheet(basin.params.flow.into()),
            ..Level::default()
        };
        for wave in self.waves.iter().filter(|it| it.height != 0.0) {
            let (sin, cos) = libm::sincosf(wave.step.dot(point.xz()) + wave.phase);
            level.height += wave.height * sin;
            level.slope += wave.step * (wave.height * cos);
        }
        let shore = self.stir.shore.at(basin, at).max(0.0);
        let near = 1.0 - shore / basin.shore_width();
        if near > 0.0 {
            let (first, kept) = (self.waves[0], 1.0 - near * share(coast.wave_damping));
            let back = first.height * libm::sinf(first.step.length() * 2.0 * shore + first.phase);
            (level.height, level.slope) = (
                level.height * kept + 0.5 * near * share(coast.wave_reflection) * back,
                level.slope * kept,
            );
        }
        let inset = if basin.is_flat {
            basin.half.x - at.x.abs()
        } else {
            basin.inset(at)
        };
        (level, share(inset / basin.blend_width()))
    }
}

/// From 0 to 1, whatever `value` is.
fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// The level of one of the `waters` over `point`, blended with those that it joins.
pub fn level(waters: &[Water], index: usize, point: Vec3) -> Level {
    let own = &waters[index];
    let ((mut level, weight), link) = (own.own_level(point), &own.basin.params.link);
    let mut total = weight.max(1e-4);
    for other in own.links.iter().map(|&it| &waters[it]) {
        let (theirs, weight) = other.own_level(point);
        total += weight;
        let [waves, flow] =
            [link.wave_transfer, link.flow_transfer].map(|it| share(it) * weight / total);
        let step = own.basin.local(other.basin.over(point)).y - own.basin.top;
        level.height += (theirs.height - level.height) * waves + step * weight / total;
        level.slope = level.slope.lerp(theirs.slope, waves);
        level.flow = level.flow.lerp(theirs.flow, flow);
    }
    level
}
