//! Culling on the CPU: for blended surfaces, for small worlds, and for GPUs that cannot fill draws.
//!
//! It chooses the same instances and levels as `cull.wgsl` does without occlusion, in the same order.

use crate::plan::{BatchRow, LEVELS};
use crate::rows::{Instance, NO_COPY, is_mirrored};
use crate::scene::Scene;
use crate::store::span;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use perro_lights::ShadowMap;
use std::ops::Range;

/// How many pixels a level of detail may stray from the full mesh.
const STRAY: f32 = 0.5;

/// What decides which instances a pass draws, and in what detail. The first part of `Job` in `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq)]
#[repr(C)]
pub(crate) struct Lens {
    view_proj: [f32; 16],
    /// That of a [`ShadowMap`].
    hole: [f32; 4],
    /// Allowed strays for each unit of length, at a clip `w` of 1.
    detail: f32,
    mask: u32,
    is_shadow: u32,
}

impl Lens {
    pub(crate) fn new(view_proj: Mat4, height: u32, mask: u32) -> Self {
        Self {
            view_proj: view_proj.to_cols_array(),
            hole: [f32::MAX; 4],
            detail: view_proj.row(1).truncate().length() * height as f32 / 2.0 / STRAY,
            mask,
            is_shadow: 0,
        }
    }

    pub(crate) fn of_shadow(map: &ShadowMap, mask: u32) -> Self {
        Self {
            hole: map.hole.unwrap_or(Vec4::MAX).into(),
            is_shadow: 1,
            ..Self::new(map.view_proj, map.side, mask)
        }
    }
}

/// An instance in the world.
struct Placed {
    instance: Instance,
    layers: u32,
    /// The half axes of a box around it, and that box's middle.
    bounds: Mat4,
    /// Its greatest scale.
    size: f32,
}

/// Four planes, which are tested at once.
struct Planes {
    rows: Mat4,
    lengths: Vec4,
}

impl Planes {
    fn new([a, b, c, d]: [Vec4; 4]) -> Self {
        Self {
            rows: Mat4::from_cols(a, b, c, d).transpose(),
            lengths: [a, b, c, d].map(|it| it.truncate().length()).into(),
        }
    }

    /// The least distance of an instance in front of each, unless it lies wholly behind one.
    #[inline]
    fn clearances(&self, row: &BatchRow, it: &Placed) -> Option<Vec4> {
        let seen = self.rows * it.bounds;
        let extents = seen.x_axis.abs() + seen.y_axis.abs() + seen.z_axis.abs();
        let extents = extents + row.reach.max(0.0) * self.lengths;
        (row.reach < 0.0 || seen.w_axis.cmpge(-extents).all()).then_some(seen.w_axis - extents)
    }
}

/// A lens, ready for many tests.
struct Frustum {
    lens: Lens,
    /// The near and the far plane, and then that of the clip `w`.
    ends: Planes,
    sides: Planes,
}

impl Frustum {
    fn new(lens: &Lens) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|it| Mat4::from_cols_array(&lens.view_proj).row(it));
        Self {
            lens: *lens,
            ends: Planes::new([z, w - z, w, w]),
            sides: Planes::new([w + x, w - x, w + y, w - y]),
        }
    }

    /// The level of detail of an instance that is in sight.
    #[inline]
    fn level_of(&self, row: &BatchRow, it: &Placed) -> Option<usize> {
        if it.layers & self.lens.mask != 0 {
            return None;
        }
        let nearest = self.ends.clearances(row, it)?.w;
        let clearances = self.sides.clearances(row, it)?;
        if row.reach >= 0.0 && clearances.cmpgt(self.lens.hole.into()).all() {
            return None;
        }
        let strays = it.size * self.lens.detail;
        let coarser = row.levels[1..row.level_count as usize].iter();
        Some(coarser.take_while(|it| it.error * strays < nearest).count())
    }
}

/// Calls `found` with each instance of a batch.
fn place_all(scene: &Scene, row: &BatchRow, mut found: impl FnMut(&Placed)) {
    for chunk in &scene.plan.chunks[span(&(row.chunks[0]..row.chunks[1]))] {
        for lane in 0..chunk.count {
            let rows = &scene.batches.instances.rows[chunk.instance as usize..];
            let instance = match chunk.copy {
                NO_COPY => rows[lane as usize],
                first => Instance {
                    copy: first + lane,
                    ..rows[0]
                },
            };
            let node = &scene.nodes.sent[instance.node as usize];
            let (mut model, mut mirrored) = (node.model(), is_mirrored(node.scale));
            let (copy, [centre, half]) = (scene.bends.behind(instance.copy))
                .unwrap_or((instance.copy, [row.centre, row.half_size]));
            if let Some(copy) = scene.copies.pool.rows.get(copy as usize) {
                model *= copy.model();
                mirrored ^= is_mirrored(copy.scale);
            }
            if u32::from(mirrored) == row.is_mirrored {
                let axes = [0, 1, 2].map(|it| model.matrix3.col(it));
                let [x, y, z] = [0, 1, 2].map(|it| (axes[it] * half[it]).extend(0.0));
                let middle = model.transform_point3(centre.into()).extend(1.0);
                found(&Placed {
                    instance,
                    layers: node.layers,
                    bounds: Mat4::from_cols(x, y, z, middle),
                    size: Vec3::from(axes.map(|it| it.length())).max_element(),
                });
            }
        }
    }
}

/// One draw call.
#[derive(Clone)]
pub(crate) struct Draw {
    pub(crate) row: usize,
    pub(crate) level: usize,
    pub(crate) instances: Range<u32>,
}

/// Instances in the order to draw them.
pub(crate) struct Listing {
    pub(crate) instances: Vec<Instance>,
    /// For each lens.
    pub(crate) draws: Vec<Vec<Draw>>,
}

impl Listing {
    /// Those in sight of each lens, batch by batch. The lenses share a purpose, and an instance is
    /// placed once for all of them.
    pub(crate) fn culled(scene: &Scene, rows: &Range<u32>, lenses: &[Lens]) -> Self {
        let mut listing = Self::empty(lenses.len());
        let frusta = Vec::from_iter(lenses.iter().map(Frustum::new));
        let mut found = vec![<[Vec<Instance>; LEVELS]>::default(); lenses.len()];
        for (index, row) in span(rows).map(|it| (it, &scene.plan.rows[it])) {
            if lenses.iter().all(|it| it.is_shadow > row.casts) {
                continue;
            }
            place_all(scene, row, |placed| {
                for (frustum, levels) in frusta.iter().zip(&mut found) {
                    if let Some(level) = frustum.level_of(row, placed) {
                        levels[level].push(placed.instance);
                    }
                }
            });
            for (lens, levels) in found.iter_mut().enumerate() {
                for (level, instances) in levels[..row.level_count as usize].iter_mut().enumerate()
                {
                    (instances.drain(..)).for_each(|it| listing.push(lens, index, level, it));
                }
            }
        }
        listing
    }

    /// Those in sight, from the farthest along `forward` to the nearest.
    pub(crate) fn sorted(scene: &Scene, rows: &Range<u32>, lens: &Lens, forward: Vec3) -> Self {
        let (mut found, frustum) = (Vec::new(), Frustum::new(lens));
        for (index, row) in span(rows).map(|it| (it, &scene.plan.rows[it])) {
            place_all(scene, row, |placed| {
                if let Some(level) = frustum.level_of(row, placed) {
                    let depth = placed.bounds.w_axis.truncate().dot(forward);
                    found.push((depth, index, level, placed.instance));
                }
            });
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.3.node.cmp(&b.3.node)));
        let mut listing = Self::empty(1);
        for (_, row, level, instance) in found {
            listing.push(0, row, level, instance);
        }
        listing
    }

    fn empty(lenses: usize) -> Self {
        Self {
            instances: Vec::new(),
            draws: vec![Vec::new(); lenses],
        }
    }

    fn push(&mut self, lens: usize, row: usize, level: usize, instance: Instance) {
        let (at, draws) = (self.instances.len() as u32, &mut self.draws[lens]);
        self.instances.push(instance);
        match draws.last_mut() {
            Some(last) if (last.row, last.level) == (row, level) => last.instances.end += 1,
            _ => draws.push(Draw {
                row,
                level,
                instances: at..at + 1,
            }),
        }
    }
}
