//! The colours of a sky, and its clock.

use crate::ambient::Ambient;
use crate::camera::Camera;
use crate::lamps::linear;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use perro_nodes::Sky3D;

const SECONDS_A_DAY: f64 = 1580.0;
/// The place in the gradient whose colour is the ambient light.
const AMBIENT_PLACE: f32 = 0.55;

#[derive(Default)]
pub(crate) struct Daylight {
    /// Three stops each for day, evening, night and the horizon.
    stops: [[Vec3; 3]; 4],
    /// The bits of the time that the node has. Drawing runs on from it until it is another.
    written: Option<u32>,
    /// From 0 to 1.
    time: f64,
    speed: f32,
}

/// `EngineSky` of `sky.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SkyUniform {
    inv_view_proj: [f32; 16],
    stops: [[[f32; 4]; 3]; 4],
    time_of_day: f32,
    time_seconds: f32,
    weights: [f32; 2],
}

fn wrapped(time: f64) -> f64 {
    if time.is_finite() {
        time.rem_euclid(1.0)
    } else {
        0.0
    }
}

/// The first, middle and last of a list. An empty one is black.
fn stops(colors: &[[f32; 3]]) -> [Vec3; 3] {
    let places = [0, colors.len() / 2, colors.len().saturating_sub(1)];
    places.map(|at| colors.get(at).map_or(Vec3::ZERO, |&it| it.into()))
}

impl Daylight {
    pub(crate) fn read(&mut self, sky: &Sky3D) {
        let (palette, time) = (&sky.palette, sky.time);
        self.stops = [
            stops(&palette.day_colors),
            stops(&palette.evening_colors),
            stops(&palette.night_colors),
            stops(&palette.horizon_colors),
        ];
        let bits = time.time_of_day.to_bits();
        if self.written.replace(bits) != Some(bits) {
            self.time = wrapped(time.time_of_day.into());
        }
        self.speed = if time.paused { 0.0 } else { time.scale };
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.time = wrapped(self.time + f64::from(seconds * self.speed) / SECONDS_A_DAY);
    }

    /// Those of day and of evening.
    fn weights(&self) -> [f32; 2] {
        let day = 0.5 - 0.5 * libm::cos(std::f64::consts::TAU * self.time);
        let from_dusk = (wrapped(self.time - 0.25) - 0.5).abs();
        [day, (1.0 - from_dusk / 0.23).max(0.0)].map(|it| it as f32)
    }

    /// The light that it gives to a world with no ambient light.
    pub(crate) fn ambient(&self) -> Ambient {
        let at_place = |[_, middle, last]: [Vec3; 3]| middle.lerp(last, 2.0 * AMBIENT_PLACE - 1.0);
        let ([day, evening, night, _], [by_day, by_evening]) =
            (self.stops.map(at_place), self.weights());
        let color = night.lerp(day, by_day).lerp(evening, by_evening);
        Ambient {
            color: linear(color.max(Vec3::ZERO)),
            horizon: linear(self.stops[3][1].max(Vec3::ZERO)),
            intensity: 0.15 + 0.45 * by_day,
        }
    }

    pub(crate) fn uniform(&self, camera: &Camera, elapsed: f64) -> SkyUniform {
        let unproject = camera.projection.as_dmat4().inverse().as_mat4();
        SkyUniform {
            inv_view_proj: (Mat4::from_quat(camera.eye.rotation) * unproject).to_cols_array(),
            stops: (self.stops).map(|stops| stops.map(|it| it.extend(0.0).into())),
            time_of_day: self.time as f32,
            time_seconds: (elapsed % 3600.0) as f32,
            weights: self.weights(),
        }
    }
}
