//! A* over edges and the far ends of links.
//!
//! An edge is crossed where the way to the goal is shortest, and not at its middle. On open ground
//! the estimate is then exact, and the search visits little but the straight line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::geometry::crossing;
use crate::mesh::point;
use crate::terrain::{SparseSet, Terrain};
use crate::tree::Spot;

/// Keeps crossings off the vertices, round which every triangle would be free of charge.
const MARGIN: f32 = 0.01;

/// How a step ends.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    /// Over this side of its triangle.
    Side(u8),
    /// By a link, which begins at `from` and lands in `onto`.
    Link {
        from: Vec3,
        onto: u32,
    },
    Goal,
}

/// The best known walk through one triangle to some edge, landing or goal.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) triangle: u32,
    pub(crate) exit: Exit,
    /// Where it arrives.
    pub(crate) point: Vec3,
    previous: Option<u32>,
    cost: f64,
    estimate: f64,
    settled: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    /// What each of `steps` arrives at: edges are numbered first, then landings, then the goal.
    reached: SparseSet,
    pub(crate) steps: Vec<Step>,
    /// The bits of an estimate, which sort as it does, and a step. The newest wins a tie.
    open: BinaryHeap<(Reverse<u64>, u32)>,
}

impl Search {
    /// Fills `route` with the steps from `start` to `goal`, if there is a way.
    pub(crate) fn run(
        &mut self,
        terrain: &Terrain<'_>,
        start: Spot,
        goal: Spot,
        route: &mut Vec<Step>,
    ) -> Option<()> {
        let mesh = terrain.mesh;
        self.reached
            .reset(mesh.edge_count() + mesh.landings.len() + 1);
        self.steps.clear();
        self.open.clear();
        let island =
            |spot: Spot| mesh.triangle(spot.triangle).islands[usize::from(terrain.uses_links)];
        if island(start) != island(goal) || terrain.price(goal.triangle).is_none() {
            return None;
        }
        self.enter(terrain, start, None, goal);
        loop {
            let (_, index) = self.open.pop()?;
            let step = self.steps[index as usize];
            if step.settled {
                continue;
            }
            self.steps[index as usize].settled = true;
            let at = |triangle| Spot {
                triangle,
                point: step.point,
            };
            match step.exit {
                Exit::Side(side) => {
                    let edge = mesh.triangle(step.triangle).edges[usize::from(side)];
                    for next in mesh.sides(edge.into()).filter(|&it| it != step.triangle) {
                        self.enter(terrain, at(next), Some(index), goal);
                    }
                }
                Exit::Link { onto, .. } => self.enter(terrain, at(onto), Some(index), goal),
                Exit::Goal => {
                    let before = |step: &Step| Some(self.steps[step.previous? as usize]);
                    route.clear();
                    route.extend(std::iter::successors(Some(step), before));
                    route.reverse();
                    return Some(());
                }
            }
        }
    }

    /// Offers every way out of the triangle of `here`.
    fn enter(&mut self, terrain: &Terrain<'_>, here: Spot, previous: Option<u32>, goal: Spot) {
        let (mesh, triangle) = (terrain.mesh, here.triangle);
        let Some(price) = terrain.price(triangle) else {
            return;
        };
        let so_far = previous.map_or(0.0, |it| self.steps[it as usize].cost);
        let walk = |to: Vec3| so_far + f64::from(here.point.distance(to) * price);
        let mut offer = |key: usize, exit, point: Vec3, cost: f64| {
            let estimate = cost + f64::from(point.distance(goal.point) * terrain.cheapest);
            let settled = false;
            self.offer(
                key as u32,
                Step {
                    triangle,
                    exit,
                    point,
                    previous,
                    cost,
                    estimate,
                    settled,
                },
            );
        };
        let corners = mesh.corners(triangle);
        for (side, edge) in mesh
            .triangle(triangle)
            .edges
            .map(u32::from)
            .into_iter()
            .enumerate()
        {
            if mesh.sides(edge).len() > 1 {
                let ends = [corners[side], corners[(side + 1) % 3]];
                let point = crossing(here.point, goal.point, ends, MARGIN);
                offer(edge as usize, Exit::Side(side as u8), point, walk(point));
            }
        }
        let departures = if terrain.uses_links {
            &mesh.departures[..]
        } else {
            &[]
        };
        let departures = &departures[departures.partition_point(|it| it[0] < triangle)..];
        for [_, index] in departures.iter().take_while(|it| it[0] == triangle) {
            let near = &mesh.landings[index.to_native() as usize];
            let end = near.end.to_native();
            let link = &mesh.links[end as usize / 2];
            if link.layers & terrain.layers != 0
                && terrain
                    .landing(end)
                    .is_some_and(|(nearest, _)| nearest == *index)
                && let Some((landing, far)) = terrain.landing(end ^ 1)
            {
                let (from, to) = (point(&near.point), point(&far.point));
                let exit = Exit::Link {
                    from,
                    onto: far.triangle.into(),
                };
                let cost = walk(from) + f64::from(from.distance(to) * link.cost);
                offer(mesh.edge_count() + landing as usize, exit, to, cost);
            }
        }
        if triangle == goal.triangle {
            let key = mesh.edge_count() + mesh.landings.len();
            offer(key, Exit::Goal, goal.point, walk(goal.point));
        }
    }

    fn offer(&mut self, key: u32, step: Step) {
        let place = match self.reached.place(key) {
            None => {
                self.reached.add(key);
                self.steps.push(step);
                self.steps.len() - 1
            }
            Some(old) if !self.steps[old].settled && step.estimate < self.steps[old].estimate => {
                self.steps[old] = step;
                old
            }
            Some(_) => return,
        };
        self.open
            .push((Reverse(step.estimate.to_bits()), place as u32));
    }
}
