//! The ray, point and spot lights of every world, in one table.

use crate::camera::Camera;
use crate::clusters::Bounds;
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use perro_gpu::{Gpu, Stage, Table};
use perro_math::Color;
use perro_math::srgb::to_linear;
use perro_nodes::{NodeType, PointLight3D, RayLight3D, SpotLight3D};
use perro_sight::Seen;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};

const KINDS: [NodeType; 3] = [
    NodeType::RayLight3D,
    NodeType::PointLight3D,
    NodeType::SpotLight3D,
];

/// How far from the camera a ray light's shadows end.
pub(crate) const SUN_REACH: f32 = 220.0;

/// A range or an intensity is held to this, so that its square is finite.
const HUGE: f32 = 1e15;

/// The number of maps in each kind of shadow.
pub(crate) const CONE: u32 = 1;
pub(crate) const CASCADES: u32 = 4;
pub(crate) const CUBE: u32 = 6;

/// `EngineLamp` of `shadows.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lamp {
    pub(crate) position: [f32; 3],
    pub(crate) range: f32,
    pub(crate) direction: [f32; 3],
    pub(crate) shadow_strength: f32,
    pub(crate) color: [f32; 3],
    pub(crate) maps: u32,
    cone: [f32; 2],
    pub(crate) shadow_bias: [f32; 2],
}

/// A lamp that is off keeps its row, so that a switch moves no other.
pub(crate) struct Lamps {
    pub(crate) table: Table<Lamp>,
    pub(crate) bounds: Vec<Bounds>,
}

/// An sRGB colour as a linear one.
pub(crate) fn linear(color: Vec3) -> Vec3 {
    color.map(to_linear)
}

/// The linear colour of a light, with the tint that its node has.
pub(crate) fn color_of(color: Color, seen: &Seen) -> Vec3 {
    linear(Vec3::from(color.to_rgb()) * Vec3::from_slice(&seen.tint))
}

/// `value` between 0 and a size that is safe to compute with. NaN becomes 0.
pub(crate) fn held(value: f32) -> f32 {
    if value > 0.0 { value.min(HUGE) } else { 0.0 }
}

/// What all three types have. They share the names of these fields, but no trait.
macro_rules! lamp {
    ($light:ident, $seen:ident, $range:expr, $maps:expr) => {{
        let pose = $seen.pose_3d();
        let direction = Quat::from(pose.rotation) * Vec3::NEG_Z;
        let intensity = held($light.intensity) * f32::from($light.active);
        Lamp {
            position: pose.position.to_array(),
            range: $range,
            direction: direction.normalize_or(Vec3::NEG_Z).into(),
            shadow_strength: held($light.shadow_strength).min(1.0) * f32::from($light.cast_shadows),
            color: (color_of($light.color, $seen) * intensity).into(),
            maps: $maps,
            cone: [0.0, 1.0],
            shadow_bias: [
                held($light.shadow_depth_bias) * $range,
                held($light.shadow_normal_bias),
            ],
        }
    }};
}

/// The ray light that a view's shaders read from a uniform, which spares them the clusters.
pub(crate) struct Sun {
    pub(crate) index: Option<usize>,
    /// Black without one.
    pub(crate) lamp: Lamp,
    /// One more than the index of its first shadow map, or 0.
    pub(crate) first_map: u32,
    /// Whether no other lamp shines in the view.
    pub(crate) is_alone: bool,
}

impl Lamps {
    /// The ray light that has a shadow in `first_maps`, or else the first that `camera` sees.
    pub(crate) fn sun(&self, camera: &Camera, first_maps: &[u32]) -> Sun {
        let rows = self.table.rows();
        let is_seen = |&index: &usize| self.bounds[index].is_seen(camera);
        let first_map = |index: usize| first_maps.get(index).copied().unwrap_or(0);
        let rays = (0..rows.len()).take_while(|&index| rows[index].maps == CASCADES);
        let index = rays.filter(is_seen).min_by_key(|&it| first_map(it) == 0);
        Sun {
            index,
            lamp: index.map_or(Lamp::zeroed(), |it| rows[it]),
            first_map: index.map_or(0, first_map),
            is_alone: (0..rows.len()).filter(is_seen).all(|it| Some(it) == index),
        }
    }

    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            table: Table::new(gpu, "lamps"),
            bounds: Vec::new(),
        }
    }

    /// Catches up with the game, and tells whether anything may have changed.
    pub(crate) fn extract(&mut self, stage: &Stage<'_>) -> bool {
        let Stage { nodes, sight, .. } = *stage;
        if !sight.is_touched(&KINDS) {
            return false;
        }
        let [rays, points, spots] = KINDS.map(|kind| sight.of_type(nodes, kind));
        let rays = suns(stage, rays.collect());
        let points = points.filter_map(|seen| nodes.with(seen.id, |it| point(it, seen)));
        let spots = spots.filter_map(|seen| nodes.with(seen.id, |it| spot(it, seen)));
        self.bounds.clear();
        let rows = rays.into_iter().chain(points).chain(spots);
        let rows = rows.map(|(lamp, bounds)| {
            let shines = Vec3::from(lamp.color).max_element() > 0.0;
            self.bounds.push(if shines { bounds } else { Bounds::NONE });
            lamp
        });
        self.table.set(stage.gpu, rows);
        true
    }
}

/// Every loaded scene may bring a default sun. One shines, in a world with no ray light of its own.
fn suns(stage: &Stage<'_>, rays: Vec<&Seen>) -> Vec<(Lamp, Bounds)> {
    let is_default = |seen: &&Seen| {
        stage
            .nodes
            .name(seen.id)
            .is_some_and(|it| it == perro_nodes::DEFAULT_LIGHT)
    };
    let (defaults, mut suns): (Vec<&Seen>, Vec<_>) = rays.into_iter().partition(is_default);
    for seen in defaults {
        let is_on =
            seen.visible && stage.nodes.with(seen.id, |it: &RayLight3D| it.active) == Some(true);
        if is_on && suns.iter().all(|sun| sun.world != seen.world) {
            suns.push(seen);
        }
    }
    let read = |seen: &Seen| stage.nodes.with(seen.id, |it| ray(it, seen));
    suns.into_iter().filter_map(read).collect()
}

fn ray(light: &RayLight3D, seen: &Seen) -> (Lamp, Bounds) {
    let lamp = Lamp {
        position: [0.0; 3],
        range: 0.0,
        ..lamp!(light, seen, SUN_REACH, CASCADES)
    };
    (lamp, Bounds::new(seen, Vec3::ZERO, f32::MAX))
}

fn point(light: &PointLight3D, seen: &Seen) -> (Lamp, Bounds) {
    let lamp = lamp!(light, seen, held(light.range), CUBE);
    (lamp, Bounds::new(seen, lamp.position.into(), lamp.range))
}

fn spot(light: &SpotLight3D, seen: &Seen) -> (Lamp, Bounds) {
    let outer = held(light.outer_angle_radians).clamp(0.01, FRAC_PI_2);
    let (sine, edge) = libm::sincosf(outer);
    let full = libm::cosf(held(light.inner_angle_radians).min(outer));
    let scale = (full - edge).max(1e-5).recip();
    // One map would spread its texels too thin over a wider cone.
    let maps = if outer > FRAC_PI_3 { CUBE } else { CONE };
    let lamp = Lamp {
        cone: [scale, -edge * scale],
        ..lamp!(light, seen, held(light.range), maps)
    };
    // The least sphere around the cone.
    let [ahead, radius] = match outer > FRAC_PI_4 {
        true => [edge, sine],
        false => [0.5 / edge; 2],
    };
    let middle = Vec3::from(lamp.position) + Vec3::from(lamp.direction) * ahead * lamp.range;
    (lamp, Bounds::new(seen, middle, radius * lamp.range))
}

impl Lamp {
    /// The tangent of a spot's outer half-angle.
    pub(crate) fn spread(&self) -> f32 {
        let cosine = -self.cone[1] / self.cone[0];
        (1.0 - cosine * cosine).sqrt() / cosine
    }
}
