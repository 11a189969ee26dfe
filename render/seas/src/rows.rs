//! A body of water as `surface.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2};
use perro_nodes::WaterSkyBias;
use perro_water::{MOST_LINKS, Ripple, Water};
use std::ops::Range;

/// The fine ripples start afresh after this many seconds, before floats lose their steps.
const PERIOD: f64 = 3600.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    frame: [[f32; 4]; 4],
    waves: [[f32; 4]; 4],
    links: [u32; MOST_LINKS],
    colors: [[f32; 4]; 5],
    ripples: [u32; 2],
    first_shore: u32,
    shore_side: u32,
    link_count: u32,
    flags: u32,
    drift: [f32; 2],
    numbers: [f32; 28],
}

/// The cells along a side of the grid that 3D water is drawn with.
pub(crate) fn cells(water: &Water) -> u32 {
    [96, 160, 256, 384][water.basin.params.quality as usize]
}

pub(crate) fn ripple_row(it: &Ripple) -> [f32; 8] {
    [
        it.centre.x,
        it.centre.y,
        it.centre.z,
        it.size,
        it.radius,
        it.height,
        0.0,
        0.0,
    ]
}

impl Row {
    pub(crate) fn new(
        water: &Water,
        tint: [f32; 4],
        ripples: Range<usize>,
        first_shore: usize,
    ) -> Self {
        let (basin, params) = (&water.basin, &water.basin.params);
        let (optics, look, coast) = (&params.optics, &params.visual, &params.coastline);
        let (turn, age) = (
            Mat3::from_quat(basin.rotation),
            (water.stir.age % PERIOD) as f32,
        );
        let columns = [
            (turn.x_axis, basin.half.x),
            (turn.y_axis, basin.half.y),
            (turn.z_axis, basin.top),
            (basin.origin, basin.bottom),
        ];
        let [deep, shallow, foam, surf] = [
            optics.deep_color,
            optics.shallow_color,
            look.foam_color,
            coast.foam_color,
        ]
        .map(|it| it.to_rgba());
        let depth = basin.top - basin.bottom;
        let automatic = if basin.is_flat {
            params.depth.max(depth / 2.0)
        } else {
            (depth / 2.0).min(6.0)
        };
        Self {
            frame: columns.map(|(column, last)| column.extend(last).to_array()),
            waves: water
                .waves
                .map(|it| [it.step.x, it.step.y, it.height, it.phase]),
            links: std::array::from_fn(|at| water.links.get(at).map_or(0, |&it| it as u32)),
            colors: [deep, shallow, foam, surf, tint],
            ripples: [ripples.start as u32, ripples.end as u32],
            first_shore: first_shore as u32,
            shore_side: water.stir.shore.side,
            link_count: water.links.len() as u32,
            flags: u32::from(basin.is_flat)
                | u32::from(basin.is_round) << 1
                | u32::from(params.debug) << 2,
            drift: (Vec2::from(params.flow) * age).into(),
            numbers: [
                age,
                water.crest(),
                basin.blend_width(),
                params.link.wave_transfer,
                basin.shore_width(),
                coast.wave_damping,
                coast.wave_reflection,
                coast.foam_strength,
                coast.cutoff_softness,
                coast.edge_noise,
                if optics.shallow_depth < 0.0 {
                    automatic
                } else {
                    optics.shallow_depth
                },
                match optics.sky_bias {
                    WaterSkyBias::None => 0.0,
                    WaterSkyBias::Active { ratio } => ratio,
                },
                look.transparency,
                look.reflectivity,
                look.roughness,
                look.fresnel_power,
                look.normal_strength,
                look.ripple_scale,
                look.foam_amount,
                look.crest_foam_threshold * params.wave.scale.abs(),
                params.physics.foam_strength,
                look.caustic_strength,
                look.refraction_strength,
                look.scattering_strength,
                look.distance_fog_strength,
                cells(water) as f32,
                0.0,
                0.0,
            ],
        }
    }
}
