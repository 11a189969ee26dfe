//! A tree of boxes over a mesh's triangles.
//!
//! Each branch halves its triangles, so no tree is deeper than 32, whatever the geometry.

use glam::{Affine3A, Mat3, Vec3};
use perro_assets::Baked;

use crate::probe::{Probe, Touch};
use crate::{Mesh, MeshSurfaceRange};

const LEAF_SIZE: usize = 4;

/// A mesh that is ready for searches.
pub struct TriangleTree {
    pub(crate) mesh: Baked<Mesh>,
    ranges: Vec<MeshSurfaceRange>,
    /// Depth first: a branch's first child follows it.
    boxes: Vec<Cell>,
    /// Those of each leaf lie together.
    triangles: Vec<Triangle>,
}

#[derive(Clone, Copy)]
struct Cell {
    centre: Vec3,
    half: Vec3,
    /// A leaf's first triangle, or a branch's second child.
    link: u32,
    /// A leaf's triangles; 0 for a branch.
    count: u32,
}

/// A triangle, by its surface and its place in that.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub(crate) surface: u32,
    place: u32,
}

/// A triangle on its way into the tree.
struct Boxed {
    min: Vec3,
    max: Vec3,
    triangle: Triangle,
}

impl TriangleTree {
    /// Sorts the triangles of `mesh`, at full detail, in O(n log n).
    pub fn new(mesh: Baked<Mesh>) -> Self {
        let mut all = Vec::new();
        for (surface, stored) in (0..).zip(mesh.surfaces.iter()) {
            all.extend(
                (0..)
                    .zip(mesh.triangles_of(stored))
                    .map(|(place, corners)| {
                        let [a, b, c] = corners.map(|it| Vec3::from(mesh.positions()[it as usize]));
                        let triangle = Triangle { surface, place };
                        Boxed {
                            min: a.min(b).min(c),
                            max: a.max(b).max(c),
                            triangle,
                        }
                    }),
            );
        }
        let mut tree = Self {
            ranges: mesh.surface_ranges(),
            mesh,
            boxes: Vec::with_capacity(2 * all.len().div_ceil(LEAF_SIZE)),
            triangles: Vec::with_capacity(all.len()),
        };
        if !all.is_empty() {
            tree.add(&mut all);
        }
        tree
    }

    fn add(&mut self, all: &mut [Boxed]) {
        let first = (all[0].min, all[0].max);
        let (min, max) = all
            .iter()
            .fold(first, |(min, max), it| (min.min(it.min), max.max(it.max)));
        let this = self.boxes.len();
        self.boxes.push(Cell {
            centre: min * 0.5 + max * 0.5,
            half: max * 0.5 - min * 0.5,
            link: self.triangles.len() as u32,
            count: all.len() as u32,
        });
        if all.len() <= LEAF_SIZE {
            return self.triangles.extend(all.iter().map(|it| it.triangle));
        }
        // The centres choose the axis: the box of long triangles says nothing of how they are spread.
        let centres = all.iter().map(|it| it.min + it.max);
        let none = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (low, high) = centres.fold(none, |(low, high), it| (low.min(it), high.max(it)));
        let (axis, middle) = (
            (high - low).max_position(),
            (all.len() / 2).next_multiple_of(LEAF_SIZE),
        );
        let key = |it: &Boxed| it.min[axis] + it.max[axis];
        all.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)));
        let (lower, upper) = all.split_at_mut(middle);
        self.add(lower);
        (self.boxes[this].link, self.boxes[this].count) = (self.boxes.len() as u32, 0);
        self.add(upper);
    }

    /// The number that scripts know a triangle by.
    pub(crate) fn number(&self, triangle: Triangle) -> u32 {
        self.ranges[triangle.surface as usize].index_start / 3 + triangle.place
    }

    /// The triangle that has this number.
    pub(crate) fn numbered(&self, number: u32) -> Option<Triangle> {
        (0..).zip(&self.ranges).find_map(|(surface, range)| {
            let place = number.checked_sub(range.index_start / 3)?;
            (place < range.index_count / 3).then_some(Triangle { surface, place })
        })
    }

    pub(crate) fn vertices(&self, triangle: Triangle) -> [usize; 3] {
        let all = self
            .mesh
            .triangles_of(&self.mesh.surfaces[triangle.surface as usize]);
        all[triangle.place as usize].map(|vertex| vertex as usize)
    }

    pub(crate) fn corners(&self, triangle: Triangle) -> [Vec3; 3] {
        self.vertices(triangle)
            .map(|it| self.mesh.positions()[it].into())
    }

    /// The triangle that `P` touches first, no further away than `limit`. Of equals, the lowest wins.
    ///
    /// `place` takes the mesh to the probe's space. Boxes and triangles go that way, and not the
    /// probe the other, so distances are the world's under any scale, even a zero one.
    pub(crate) fn search<P: Probe>(
        &self,
        place: &Affine3A,
        mut limit: f32,
    ) -> Option<(Triangle, Touch)> {
        let (root, spread) = (self.boxes.first()?, Mat3::from(place.matrix3.abs()));
        // More than rounding can move a corner out of its box.
        let slack =
            1e-6 * (spread * (root.centre.abs() + root.half) + Vec3::from(place.translation.abs()));
        let entry = |index: u32| {
            let Cell { centre, half, .. } = self.boxes[index as usize];
            (
                P::to_box(place.transform_point3(centre), spread * half + slack),
                index,
            )
        };
        let (mut waiting, mut count) = ([entry(0); 33], 1);
        let mut best: Option<(Triangle, Touch)> = None;
        while count > 0 {
            count -= 1;
            let (Some(distance), index) = waiting[count] else {
                continue;
            };
            let cell = self.boxes[index as usize];
            if distance > limit {
                continue;
            }
            if cell.count == 0 {
                let (one, other) = (entry(index + 1), entry(cell.link));
                let nearer_last = if one.0 < other.0 {
                    [other, one]
                } else {
                    [one, other]
                };
                waiting[count..count + 2].copy_from_slice(&nearer_last);
                count += 2;
                continue;
            }
            for &triangle in &self.triangles[cell.link as usize..][..cell.count as usize] {
                let corners = self.corners(triangle).map(|it| place.transform_point3(it));
                if let Some(touch) = P::to_triangle(corners)
                    && touch.distance <= limit
                    && (touch.distance < limit
                        || best.is_none_or(|(old, _)| self.number(triangle) < self.number(old)))
                {
                    (limit, best) = (touch.distance, Some((triangle, touch)));
                }
            }
        }
        best
    }
}
