//! A balanced tree of boxes over the triangles.
//!
//! Its shape follows from their number: node `i` has the children `2i + 1` and `2i + 2`, each with
//! half of its triangles. So it stores no links, and is less than 32 deep whatever the bytes say.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rkyv::{Archive, Serialize};

use crate::ArchivedNavMesh;
use crate::geometry::closest_in_triangle;
use crate::mesh::point;

/// The most triangles in a leaf.
const LEAF: usize = 8;

#[derive(Archive, Serialize, Clone, Copy)]
pub(crate) struct Bounds {
    min: [f32; 3],
    max: [f32; 3],
    layers: u32,
}

impl Bounds {
    const EMPTY: Self = Self {
        min: [f32::MAX; 3],
        max: [f32::MIN; 3],
        layers: 0,
    };

    pub(crate) fn of([a, b, c]: [Vec3; 3], layers: u32) -> Self {
        Self {
            min: a.min(b).min(c).into(),
            max: a.max(b).max(c).into(),
            layers,
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            min: Vec3::from(self.min).min(other.min.into()).into(),
            max: Vec3::from(self.max).max(other.max.into()).into(),
            layers: self.layers | other.layers,
        }
    }
}

pub(crate) fn node_count(triangles: usize) -> usize {
    2 * triangles.div_ceil(LEAF).next_power_of_two() - 1
}

/// The nodes of the tree over these triangles, and the triangles in the order of its leaves.
pub(crate) fn build(triangles: &[Bounds]) -> (Vec<Bounds>, Vec<u32>) {
    let mut nodes = vec![Bounds::EMPTY; node_count(triangles.len())];
    let mut leaves: Vec<u32> = (0..triangles.len() as u32).collect();
    split(triangles, &mut nodes, 0, &mut leaves);
    (nodes, leaves)
}

fn split(triangles: &[Bounds], nodes: &mut [Bounds], node: usize, members: &mut [u32]) {
    let boxes = members.iter().map(|&it| triangles[it as usize]);
    nodes[node] = boxes.fold(Bounds::EMPTY, Bounds::join);
    if node >= nodes.len() / 2 {
        // The order that selection leaves is the library's own business, and must not be stored.
        return members.sort_unstable();
    }
    let axis = (Vec3::from(nodes[node].max) - Vec3::from(nodes[node].min)).max_position();
    let middle = |it: u32| triangles[it as usize].min[axis] + triangles[it as usize].max[axis];
    let half = members.len() / 2;
    members.select_nth_unstable_by(half, |&a, &b| {
        middle(a).total_cmp(&middle(b)).then(a.cmp(&b))
    });
    let (low, high) = members.split_at_mut(half);
    split(triangles, nodes, 2 * node + 1, low);
    split(triangles, nodes, 2 * node + 2, high);
}

/// A point on the mesh.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) triangle: u32,
    pub(crate) point: Vec3,
}

/// A node, and its stretch of the leaves.
type Branch = (usize, Range<usize>);

/// The search for the spot that a point belongs to.
struct Nearest<'a> {
    mesh: &'a ArchivedNavMesh,
    point: Vec3,
    reach: f32,
    layers: u32,
    best: Option<(f32, Spot)>,
}

impl Nearest<'_> {
    /// How poor a match something at this offset is, if it is in reach. Height counts for half, so
    /// that a point above a slope drops straight down and yet each storey keeps its own points.
    fn score(&self, offset: Vec3) -> Option<f32> {
        let aside = offset.xz().length();
        (aside <= self.reach).then_some(2.0 * aside + offset.y.abs())
    }

    fn least_score(&self, node: usize) -> Option<f32> {
        let bounds = &self.mesh.bounds[node];
        let inside = self.point.max(point(&bounds.min)).min(point(&bounds.max));
        self.score(inside - self.point)
            .filter(|_| bounds.layers & self.layers != 0)
    }

    fn visit(&mut self, branch: Branch) {
        let Some(children) = self.mesh.children(&branch) else {
            return self.mesh.leaves[branch.1]
                .iter()
                .for_each(|it| self.consider(it.into()));
        };
        let mut children = children.map(|child| (self.least_score(child.0), child));
        if children[1].0 < children[0].0 {
            children.reverse();
        }
        for (least, child) in children {
            if least.is_some_and(|least| self.best.is_none_or(|(best, _)| least <= best)) {
                self.visit(child);
            }
        }
    }

    fn consider(&mut self, triangle: u32) {
        let point = closest_in_triangle(self.point, self.mesh.corners(triangle));
        if self.mesh.triangle(triangle).layers & self.layers != 0
            && let Some(score) = self.score(point - self.point)
            && self
                .best
                .is_none_or(|(best, spot)| (score, triangle) < (best, spot.triangle))
        {
            self.best = Some((score, Spot { triangle, point }));
        }
    }
}

impl ArchivedNavMesh {
    /// The spot for `point` on these layers, at most `reach` from it as seen from above.
    pub(crate) fn nearest(&self, point: Vec3, reach: f32, layers: u32) -> Option<Spot> {
        if !point.is_finite() {
            return None;
        }
        let mut search = Nearest {
            mesh: self,
            point,
            reach,
            layers,
            best: None,
        };
        search.visit((0, 0..self.leaves.len()));
        search.best.map(|(_, spot)| spot)
    }

    /// Visits the triangles that may reach into a rectangle of X and Z.
    pub(crate) fn near(&self, extent: [Vec2; 2], visit: &mut impl FnMut(u32)) {
        self.near_in((0, 0..self.leaves.len()), extent, visit);
    }

    fn near_in(&self, branch: Branch, [min, max]: [Vec2; 2], visit: &mut impl FnMut(u32)) {
        let bounds = &self.bounds[branch.0];
        if !(min.cmple(point(&bounds.max).xz()) & max.cmpge(point(&bounds.min).xz())).all() {
            return;
        }
        match self.children(&branch) {
            Some(both) => both
                .into_iter()
                .for_each(|it| self.near_in(it, [min, max], visit)),
            None => self.leaves[branch.1].iter().for_each(|it| visit(it.into())),
        }
    }

    fn children(&self, (node, leaves): &Branch) -> Option<[Branch; 2]> {
        let middle = leaves.start + leaves.len() / 2;
        (*node < self.bounds.len() / 2).then(|| {
            [
                (2 * node + 1, leaves.start..middle),
                (2 * node + 2, middle..leaves.end),
            ]
        })
    }
}
