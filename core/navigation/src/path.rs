//! The queries. A result follows from the mesh and the arguments alone, on any thread.

use std::cell::RefCell;

use glam::Vec3;
use perro_math::Vector3;

use crate::corridor::{Corridor, Gate};
use crate::search::{Exit, Search, Step};
use crate::terrain::{SparseSet, Terrain};
use crate::{ArchivedNavMesh, NavMeshPath3D, NavMeshPathStatus, NavMeshQueryOptions};

/// The buffers of a query, kept so that the next allocates only its result.
#[derive(Default)]
pub(crate) struct Scratch {
    closed: SparseSet,
    pub(crate) search: Search,
    route: Vec<Step>,
    corridor: Corridor,
    line: Vec<Vec3>,
}

thread_local! {
    pub(crate) static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl ArchivedNavMesh {
    /// The point of the mesh that `point` belongs to, if one is within `max_distance` as seen from above.
    pub fn project_point(&self, point: Vector3, max_distance: f32) -> Option<Vector3> {
        Some(
            self.nearest(point.into(), max_distance, u32::MAX)?
                .point
                .into(),
        )
    }

    /// A cheap way from `start` to `end`.
    pub fn find_path(
        &self,
        start: Vector3,
        end: Vector3,
        options: &NavMeshQueryOptions,
    ) -> NavMeshPath3D {
        SCRATCH.with_borrow_mut(|scratch| {
            let Some(line) = scratch.trace(self, start.into(), end.into(), options) else {
                return NavMeshPath3D::default();
            };
            let limit = options.path.max_points.max(2) as usize;
            let (status, line) = if line.len() > limit {
                (NavMeshPathStatus::Partial, &line[..limit])
            } else {
                (NavMeshPathStatus::Complete, line)
            };
            NavMeshPath3D {
                status,
                points: line.iter().map(|&point| point.into()).collect(),
                distance: line
                    .array_windows()
                    .fold(0.0, |sum, [a, b]| sum + a.distance(*b)),
            }
        })
    }
}

impl Scratch {
    fn trace(
        &mut self,
        mesh: &ArchivedNavMesh,
        start: Vec3,
        end: Vec3,
        options: &NavMeshQueryOptions,
    ) -> Option<&[Vec3]> {
        let snap =
            |point| mesh.nearest(point, options.path.max_snap_distance, options.path.layers.0);
        let (start, end) = (snap(start)?, snap(end)?);
        let terrain = Terrain::new(mesh, options, &mut self.closed);
        self.search.run(&terrain, start, end, &mut self.route)?;
        self.line.clear();
        let mut from = start.point;
        for step in &self.route {
            let to = match step.exit {
                Exit::Side(side) => {
                    self.corridor
                        .gates
                        .push(Gate::over(mesh, step.triangle, side.into()));
                    continue;
                }
                Exit::Link { from, .. } => from,
                Exit::Goal => step.point,
            };
            let simplify = options.path.simplify;
            self.corridor.finish(
                &terrain,
                step.triangle,
                [from, to],
                simplify,
                &mut self.line,
            );
            from = step.point;
        }
        self.line.dedup();
        Some(&self.line)
    }
}
