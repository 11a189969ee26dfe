//! Culling on the CPU: for blended surfaces, for small worlds, and for GPUs that cannot fill draws.
//!
//! It chooses the same instances and levels as `cull.wgsl` does without occlusion, in the same order.

use crate::plan::{BatchRow, LEVELS, Purpose};
use crate::rows::{Instance, NO_COPY, is_mirrored};
use crate::scene::Scene;
use crate::store::span;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec3A, Vec4};
use std::ops::Range;

/// How many pixels a level of detail may stray from the full mesh.
const STRAY: f32 = 0.5;

/// What decides which instances a pass draws, and in what detail. The first part of `Job` in `cull.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq)]
#[repr(C)]
pub(crate) struct Lens {
    view_proj: [f32; 16],
    /// Allowed strays for each unit of length, at a clip `w` of 1.
    detail: f32,
    mask: u32,
    is_shadow: u32,
}

impl Lens {
    pub(crate) fn new(view_proj: Mat4, height: u32, mask: u32, purpose: Purpose) -> Self {
        Self {
            view_proj: view_proj.to_cols_array(),
            detail: view_proj.row(1).truncate().length() * height as f32 / 2.0 / STRAY,
            mask,
            is_shadow: (purpose == Purpose::Shadow).into(),
        }
    }
}

/// A lens, ready for many tests.
struct Frustum {
    lens: Lens,
    planes: [Vec4; 6],
    w: Vec4,
}

impl Frustum {
    fn new(lens: &Lens) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|it| Mat4::from_cols_array(&lens.view_proj).row(it));
        Self {
            lens: *lens,
            planes: [w + x, w - x, w + y, w - y, z, w - z],
            w,
        }
    }

    /// The level of detail and the middle of an instance that is in sight.
    fn look_at(
        &self,
        row: &BatchRow,
        [centre, half_size]: [[f32; 3]; 2],
        model: &Affine3A,
    ) -> Option<(usize, Vec3)> {
        let centre = model.transform_point3(centre.into());
        let linear = model.matrix3;
        let across = linear.transpose();
        let extent = |plane: Vec4| {
            let normal = Vec3A::from_vec4(plane);
            (across * normal).abs().dot(half_size.into()) + row.reach.max(0.0) * normal.length()
        };
        let is_inside = |&plane: &Vec4| plane.dot(centre.extend(1.0)) >= -extent(plane);
        if row.reach >= 0.0 && !self.planes.iter().all(is_inside) {
            return None;
        }
        let nearest = self.w.dot(centre.extend(1.0)) - extent(self.w);
        let axes = [linear.x_axis, linear.y_axis, linear.z_axis];
        let strays = Vec3::from(axes.map(Vec3A::length)).max_element() * self.lens.detail;
        let coarser = row.levels[1..row.level_count as usize].iter();
        let level = coarser.take_while(|it| it.error * strays < nearest).count();
        Some((level, centre))
    }

    /// Calls `found` with each instance of a batch that is in sight, its level and its middle.
    fn search(&self, scene: &Scene, row: &BatchRow, mut found: impl FnMut(Instance, usize, Vec3)) {
        if self.lens.is_shadow > row.casts {
            return;
        }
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
                let (copy, bounds) = scene
                    .bends
                    .behind(instance.copy)
                    .unwrap_or((instance.copy, [row.centre, row.half_size]));
                if let Some(copy) = scene.copies.pool.rows.get(copy as usize) {
                    model *= copy.model();
                    mirrored ^= is_mirrored(copy.scale);
                }
                if node.layers & self.lens.mask == 0
                    && u32::from(mirrored) == row.is_mirrored
                    && let Some((level, centre)) = self.look_at(row, bounds, &model)
                {
                    found(instance, level, centre);
                }
            }
        }
    }
}

/// One draw call.
pub(crate) struct Draw {
    pub(crate) row: usize,
    pub(crate) level: usize,
    pub(crate) instances: Range<u32>,
}

/// Instances in the order to draw them.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) instances: Vec<Instance>,
    pub(crate) draws: Vec<Draw>,
}

impl Listing {
    /// Those in sight, batch by batch.
    pub(crate) fn culled(scene: &Scene, rows: &Range<u32>, lens: &Lens) -> Self {
        let (mut listing, frustum) = (Self::default(), Frustum::new(lens));
        let mut levels: [Vec<Instance>; LEVELS] = Default::default();
        for row in span(rows) {
            let found = |instance, level: usize, _| levels[level].push(instance);
            frustum.search(scene, &scene.plan.rows[row], found);
            for (level, instances) in levels.iter_mut().enumerate() {
                (instances.drain(..)).for_each(|instance| listing.push(row, level, instance));
            }
        }
        listing
    }

    /// Those in sight, from the farthest along `forward` to the nearest.
    pub(crate) fn sorted(scene: &Scene, rows: &Range<u32>, lens: &Lens, forward: Vec3) -> Self {
        let (mut found, frustum) = (Vec::new(), Frustum::new(lens));
        for row in span(rows) {
            frustum.search(scene, &scene.plan.rows[row], |instance, level, centre| {
                found.push((centre.dot(forward), row, level, instance));
            });
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.3.node.cmp(&b.3.node)));
        let mut listing = Self::default();
        for (_, row, level, instance) in found {
            listing.push(row, level, instance);
        }
        listing
    }

    fn push(&mut self, row: usize, level: usize, instance: Instance) {
        let at = self.instances.len() as u32;
        self.instances.push(instance);
        match self.draws.last_mut() {
            Some(last) if (last.row, last.level) == (row, level) => last.instances.end += 1,
            _ => self.draws.push(Draw {
                row,
                level,
                instances: at..at + 1,
            }),
        }
    }
}
