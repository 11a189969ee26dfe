//! Gives shadow maps to the lamps that matter most to a view, and draws those that are out of date.

use crate::aims::aims;
use crate::camera::Camera;
use crate::lamps::{CASCADES, CONE, CUBE, Lamp, Lamps};
use crate::layers::Layers;
use crate::{Casters, ShadowMap};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use perro_baked::settings::ShadowQuality;
use perro_gpu::{DEPTH, Gpu, Table};
use perro_ids::NodeID;
use perro_math::BitMask;

/// How many lamps of a view get a shadow of each kind.
const SUNS: usize = 1;
const CUBES: usize = 8;
const CONES: usize = 8;
/// The length of `engine_maps`.
const MAPS: usize = SUNS * CASCADES as usize + CUBES * CUBE as usize + CONES * CONE as usize;
/// A lamp keeps its shadow until another matters this much more, so that two do not take turns.
const LOYALTY: f32 = 1.25;

/// `EngineShadowMap` of `shadows.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Map {
    view_proj: [f32; 16],
    layer: u32,
    texel: f32,
    texel_share: f32,
    padding: u32,
}

/// The casters that a view sees: their version, their world, and the layers left out.
type Cast = (u64, NodeID, BitMask);

/// The shadows of one view.
pub(crate) struct Shadows {
    pub(crate) first_maps: Table<u32>,
    pub(crate) maps: Table<Map>,
    /// Those of the sun, and those of the other lamps.
    pub(crate) layers: [Layers<(Mat4, Option<Vec4>, Cast)>; 2],
    made_for: Option<(Camera, [u64; 2], Cast)>,
}

/// The taps along each side of the filter.
pub(crate) fn taps(gpu: &Gpu) -> u32 {
    2 + u32::from(gpu.quality.shadows == ShadowQuality::High)
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            first_maps: Table::new(gpu, "first shadow maps"),
            maps: Table::uniform(gpu, "shadow maps", MAPS),
            layers: [(); 2].map(|()| Layers::new(gpu, DEPTH)),
            made_for: None,
        }
    }

    /// Lists the maps that the caller must draw. `bounds_version` follows the lamps' bounds.
    pub(crate) fn plan(
        &mut self,
        gpu: &Gpu,
        camera: &Camera,
        lamps: &Lamps,
        bounds_version: u64,
        casters: &dyn Casters,
    ) -> Vec<ShadowMap> {
        let cast = (casters.shadow_version(), camera.world, camera.eye.mask);
        let made_for = Some((*camera, [lamps.table.version, bounds_version], cast));
        let before = std::mem::replace(&mut self.made_for, made_for);
        if before == made_for {
            return Vec::new();
        }
        // A hole moves with a finer cascade, so among still casters a whole map lasts longer.
        let has_holes = before.is_none_or(|it| it.2 != cast);
        let chosen = self.choose(camera, lamps);
        let sides = match gpu.quality.shadows {
            ShadowQuality::Low => [1024, 512],
            _ => [2048, 1024],
        };
        let mut first_maps = vec![0; lamps.bounds.len()];
        let (mut maps, mut stale) = (Vec::<Map>::new(), Vec::new());
        for ((layers, side), chosen) in self.layers.iter_mut().zip(sides).zip(chosen) {
            let (mut wanted, mut rows) = (Vec::new(), Vec::new());
            for index in chosen {
                let aims = aims(&lamps.table.rows()[index], camera, side);
                if !aims.iter().all(|it| it.view_proj.is_finite()) {
                    continue;
                }
                first_maps[index] = maps.len() as u32 + 1;
                for aim in aims {
                    let hole = aim.hole.filter(|_| has_holes);
                    wanted.extend(aim.is_needed.then_some((aim.view_proj, hole, cast)));
                    rows.extend(aim.is_needed.then_some(maps.len()));
                    maps.push(Map {
                        view_proj: aim.view_proj.to_cols_array(),
                        texel: aim.texel,
                        texel_share: 1.0 / side as f32,
                        ..Map::zeroed()
                    });
                }
            }
            let places = layers.place(gpu, side, &wanted);
            for ((row, place), (view_proj, hole, _)) in rows.into_iter().zip(places).zip(wanted) {
                maps[row].layer = place.layer;
                stale.extend(place.is_new.then(|| ShadowMap {
                    view_proj,
                    hole,
                    target: layers.target(place.layer, 0),
                    side,
                }));
            }
        }
        self.first_maps.set(gpu, first_maps);
        self.maps.set(gpu, maps);
        stale
    }

    /// The sun that gets a shadow, and the other lamps that do.
    fn choose(&self, camera: &Camera, lamps: &Lamps) -> [Vec<usize>; 2] {
        let rows = lamps.table.rows();
        let casts = |&index: &usize| {
            rows[index].shadow_strength > 0.0 && lamps.bounds[index].is_seen(camera)
        };
        let casting = Vec::from_iter((0..rows.len()).filter(casts));
        let of_kind = |maps| (casting.iter().copied()).filter(move |&it| rows[it].maps == maps);
        let best = |maps, count| {
            let mut ranked = Vec::from_iter(of_kind(maps).map(|index| {
                let had_one = self.first_maps.rows().get(index).is_some_and(|&it| it != 0);
                let favour = if had_one { LOYALTY } else { 1.0 };
                (favour * importance(&rows[index], camera), index)
            }));
            if ranked.len() > count {
                ranked
                    .select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            }
            ranked.into_iter().take(count).map(|(_, index)| index)
        };
        let mut others = Vec::from_iter(best(CUBE, CUBES).chain(best(CONE, CONES)));
        others.sort_unstable();
        [of_kind(CASCADES).take(SUNS).collect(), others]
    }
}

/// The light that the lamp's shadow takes away, times the share of the view that it reaches.
fn importance(lamp: &Lamp, camera: &Camera) -> f32 {
    let away = camera.eye.position.distance(lamp.position.into()) / lamp.range;
    Vec3::from(lamp.color).element_sum() * lamp.shadow_strength / (1.0 + away * away)
}
