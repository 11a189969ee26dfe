//! Turns a chain of triangles into the shortest line through it.

use std::iter::successors;
use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};

use crate::ArchivedNavMesh;
use crate::geometry::{closest_on_edge, crossing, plan, plan_side, side};
use crate::terrain::Terrain;

/// The most rounds of short cuts. Each costs about a walk along the corridor.
const ROUNDS: usize = 32;

/// A triangle, and the gap by which the path leaves it. The last gap is a single point.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    triangle: u32,
    left: Vec3,
    right: Vec3,
}

impl Gate {
    pub(crate) fn over(mesh: &ArchivedNavMesh, triangle: u32, edge: usize) -> Self {
        let corners = mesh.corners(triangle);
        let [a, b, c] = [0, 1, 2].map(|offset| corners[(edge + offset) % 3]);
        let (left, right) = if side(a, b, c) > 0.0 { (b, a) } else { (a, b) };
        Self {
            triangle,
            left,
            right,
        }
    }

    fn crossing(&self, from: Corner, to: Corner) -> Vec3 {
        crossing(from.point, to.point, [self.left, self.right], 0.0)
    }

    /// Whether `point` is in the gap, as far as rounding lets one tell.
    fn holds(&self, point: Vec3) -> bool {
        let slack = 4.0 * f32::EPSILON * self.left.abs().max(self.right.abs()).xz().max_element();
        closest_on_edge(point, self.left, self.right)
            .xz()
            .distance(point.xz())
            <= slack
    }
}

/// A point of the line, and the first gate that it is in or before.
#[derive(Clone, Copy)]
struct Corner {
    point: Vec3,
    gate: usize,
}

#[derive(Default)]
pub(crate) struct Corridor {
    pub(crate) gates: Vec<Gate>,
    spare: Vec<Gate>,
    corners: Vec<Corner>,
}

impl Corridor {
    /// Ends the corridor at `end` in `triangle`, and empties it into `line`, which begins at `start`.
    pub(crate) fn finish(
        &mut self,
        terrain: &Terrain<'_>,
        triangle: u32,
        [start, end]: [Vec3; 2],
        simplify: bool,
        line: &mut Vec<Vec3>,
    ) {
        self.gates.push(Gate {
            triangle,
            left: end,
            right: end,
        });
        self.pull_taut(start, end);
        for _ in 0..ROUNDS {
            if !self.cut_corners(terrain) {
                break;
            }
            self.pull_taut(start, end);
        }
        line.push(start);
        for &[from, to] in self.corners.array_windows() {
            if !simplify {
                let crossed = self.gates[from.gate..to.gate].iter();
                let crossed = crossed.filter(|it| !it.holds(from.point) && !it.holds(to.point));
                line.extend(crossed.map(|it| it.crossing(from, to)));
            }
            line.push(to.point);
        }
        self.gates.clear();
    }

    /// The funnel algorithm.
    fn pull_taut(&mut self, start: Vec3, end: Vec3) {
        self.corners.clear();
        let mut apex = Some(Corner {
            point: start,
            gate: 0,
        });
        while let Some(corner) = apex {
            self.corners.push(corner);
            apex = self.next_corner(corner);
        }
        self.corners.push(Corner {
            point: end,
            gate: self.gates.len() - 1,
        });
    }

    /// The first gate that the line has yet to reach when it leaves a corner.
    fn gate_after(&self, corner: Corner) -> usize {
        let ahead = &self.gates[corner.gate..self.gates.len() - 1];
        corner.gate + ahead.iter().take_while(|it| it.holds(corner.point)).count()
    }

    /// Narrows the view from `apex`, gate by gate, until one side of it passes the other.
    fn next_corner(&self, apex: Corner) -> Option<Corner> {
        let first = self.gate_after(apex);
        let posts = |gate: usize| {
            [self.gates[gate].left, self.gates[gate].right].map(|point| Corner { point, gate })
        };
        let turn = |from: Corner, to: Corner| side(apex.point, from.point, to.point);
        let [mut left, mut right] = posts(first);
        let mut bend = None;
        for [next_left, next_right] in (first + 1..self.gates.len()).map(posts) {
            if next_right.point != right.point && turn(right, next_right) >= 0.0 {
                if turn(left, next_right) > 0.0 {
                    bend = Some(left);
                    break;
                }
                right = next_right;
            }
            if next_left.point != left.point && turn(left, next_left) <= 0.0 {
                if turn(right, next_left) < 0.0 {
                    bend = Some(right);
                    break;
                }
                left = next_left;
            }
        }
        // Without progress there would be no end, and damaged numbers could prevent it.
        bend.filter(|it| it.gate > apex.gate || self.gate_after(*it) > it.gate)
    }

    /// The search can pass a vertex on its wrong side, which bends the line on open ground. This
    /// tries a short cut past each corner, and says whether the corridor changed.
    fn cut_corners(&mut self, terrain: &Terrain<'_>) -> bool {
        let mut cut = std::mem::take(&mut self.spare);
        cut.clear();
        let (mut copied, mut index) = (0, 0);
        while let Some(&bend) = self.corners[index..].first_chunk() {
            let kept = cut.len();
            let works = |(stretch, ends): &(RangeInclusive<usize>, [Vec3; 2])| {
                cut.truncate(kept);
                cut.extend(&self.gates[copied..*stretch.start()]);
                walk_straight(terrain, &self.gates[stretch.clone()], *ends, &mut cut).is_some()
            };
            if let Some((stretch, _)) = self.chords(bend).find(works) {
                (copied, index) = (*stretch.end(), index + 2);
            } else {
                cut.truncate(kept);
                index += 1;
            }
        }
        cut.extend(&self.gates[copied..]);
        let changed = !cut
            .iter()
            .map(|it| it.triangle)
            .eq(self.gates.iter().map(|it| it.triangle));
        self.spare = std::mem::replace(&mut self.gates, cut);
        changed
    }

    /// Ever shorter lines across the middle one of three corners: the gates that each would
    /// replace, and its ends.
    fn chords(
        &self,
        [from, corner, to]: [Corner; 3],
    ) -> impl Iterator<Item = (RangeInclusive<usize>, [Vec3; 2])> {
        let (first, past) = (
            self.gate_after(from).min(corner.gate),
            self.gate_after(corner).min(to.gate),
        );
        let halve = |&(before, after): &(usize, usize)| {
            (before + after > 0).then_some((before / 2, after / 2))
        };
        successors(Some((corner.gate - first, to.gate - past)), halve).map(
            move |(before, after)| {
                let (low, high) = (corner.gate - before, past + after);
                let start = if low == first {
                    from.point
                } else {
                    self.gates[low - 1].crossing(from, corner)
                };
                let end = if high == to.gate {
                    to.point
                } else {
                    self.gates[high].crossing(corner, to)
                };
                (low..=high, [start, end])
            },
        )
    }
}

/// Adds the gates of the straight line between the ends of `old`, unless it meets a wall or ground
/// that is dearer than the cheapest of `old`.
fn walk_straight(
    terrain: &Terrain<'_>,
    old: &[Gate],
    [from, to]: [Vec3; 2],
    gates: &mut Vec<Gate>,
) -> Option<()> {
    let mesh = terrain.mesh;
    let limit = old
        .iter()
        .filter_map(|it| terrain.price(it.triangle))
        .reduce(f32::min)?;
    let (mut triangle, last) = (old.first()?.triangle, old.last()?.triangle);
    // A vertex is in many triangles, and a point just off it in only one.
    let inside = |point: Vec3, triangle| {
        let (point, middle) = (
            plan(point),
            plan(mesh.corners(triangle).iter().sum::<Vec3>() / 3.0),
        );
        [0, 1].map(|axis| point[axis] + (middle[axis] - point[axis]) * 1e-7)
    };
    let (from, to) = (inside(from, triangle), inside(to, last));
    let leads_on = |(_, gate): &(usize, Gate)| {
        let (left, right) = (plan(gate.left), plan(gate.right));
        plan_side(from, to, left) >= 0.0
            && plan_side(from, to, right) < 0.0
            && plan_side(left, right, to) > 0.0
    };
    for _ in 0..4 * old.len() + 64 {
        if triangle == last {
            return Some(());
        }
        let (edge, gate) = (0..3)
            .map(|edge| (edge, Gate::over(mesh, triangle, edge)))
            .find(leads_on)?;
        let mut beyond = mesh.sides(mesh.triangle(triangle).edges[edge].into());
        triangle = beyond
            .find(|&it| it != triangle && terrain.price(it).is_some_and(|price| price <= limit))?;
        gates.push(gate);
    }
    None
}
