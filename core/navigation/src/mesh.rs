//! The stored form, which holds all that a query needs ready made.

use glam::Vec3;
use perro_assets::{Asset, Kind, require};
use perro_ids::NavMeshID;
use perro_math::BitMask;
use rkyv::rend::f32_le;
use rkyv::{Archive, Serialize};

use crate::data::AREAS;
use crate::tree::{Bounds, node_count};
use crate::{NavMesh3D, NavMeshLink3D, NavMeshResource3D, NavMeshTriangle3D};

/// A baked navigation mesh. Queries run on its archived form.
#[derive(Archive, Serialize)]
pub struct NavMesh {
    pub(crate) vertices: Vec<[f32; 3]>,
    pub(crate) triangles: Vec<Triangle>,
    /// Where each edge begins in `sides`, and at last the length of that.
    pub(crate) edge_starts: Vec<u32>,
    /// The triangles that meet at each edge. There can be more than two.
    pub(crate) sides: Vec<u32>,
    /// The boxes of the tree in `tree.rs`.
    pub(crate) bounds: Vec<Bounds>,
    /// The triangles in the order of that tree's leaves.
    pub(crate) leaves: Vec<u32>,
    pub(crate) links: Vec<Link>,
    /// Sorted by link end, and then nearest first.
    pub(crate) landings: Vec<Landing>,
    /// A triangle and a landing on it from which a link can be taken. Sorted.
    pub(crate) departures: Vec<[u32; 2]>,
    /// The lowest cost of a link, or 1 if that is less.
    pub(crate) cheapest_link: f32,
}

#[derive(Archive, Serialize)]
pub(crate) struct Triangle {
    pub(crate) corners: [u32; 3],
    /// Edge `i` runs from corner `i` to the next.
    pub(crate) edges: [u32; 3],
    pub(crate) layers: u32,
    /// No path joins triangles that differ here: the first without links, the second with them.
    pub(crate) islands: [u32; 2],
    pub(crate) area: u8,
}

#[derive(Archive, Serialize)]
pub(crate) struct Link {
    pub(crate) ends: [[f32; 3]; 2],
    pub(crate) layers: u32,
    pub(crate) cost: f32,
    pub(crate) snap_distance: f32,
    pub(crate) bidirectional: bool,
}

/// Where an end of a link meets the mesh. An end has one for each triangle that is the nearest on
/// some layer, and a query takes the first that is on its own layers.
#[derive(Archive, Serialize)]
pub(crate) struct Landing {
    /// Twice the link's index, plus one for its far end.
    pub(crate) end: u32,
    pub(crate) triangle: u32,
    pub(crate) point: [f32; 3],
}

impl Asset for NavMesh {
    const KIND: Kind = Kind::NavMesh;
    type Id = NavMeshID;

    fn check(mesh: &ArchivedNavMesh) -> Result<(), &'static str> {
        let below = |index: &rkyv::rend::u32_le, count: usize| (index.to_native() as usize) < count;
        let count = mesh.triangles.len();
        let is_whole = |it: &ArchivedTriangle| {
            it.corners
                .iter()
                .all(|corner| below(corner, mesh.vertices.len()))
                && it.edges.iter().all(|edge| below(edge, mesh.edge_count()))
                && (1..=AREAS).contains(&it.area)
        };
        require(
            mesh.triangles.iter().all(is_whole),
            "a triangle is out of range",
        )?;
        require(
            mesh.edge_starts.is_sorted()
                && mesh
                    .edge_starts
                    .last()
                    .is_some_and(|end| below(end, mesh.sides.len() + 1))
                && mesh.sides.iter().all(|triangle| below(triangle, count)),
            "an edge is out of range",
        )?;
        require(
            mesh.bounds.len() == node_count(mesh.leaves.len())
                && mesh.leaves.iter().all(|triangle| below(triangle, count)),
            "the search tree does not fit the triangles",
        )?;
        let lands = |it: &ArchivedLanding| {
            below(&it.end, 2 * mesh.links.len()) && below(&it.triangle, count)
        };
        require(
            mesh.landings.iter().all(lands)
                && mesh
                    .departures
                    .iter()
                    .all(|[_, it]| below(it, mesh.landings.len())),
            "a link is out of range",
        )
    }
}

pub(crate) fn point(stored: &[f32_le; 3]) -> Vec3 {
    Vec3::from_array(stored.map(f32_le::to_native))
}

impl ArchivedNavMesh {
    /// A copy of the vertices and triangles.
    pub fn to_mesh(&self) -> NavMesh3D {
        let triangles = self.triangles.iter().map(|it| NavMeshTriangle3D {
            vertices: it.corners.map(Into::into),
            layers: BitMask(it.layers.into()),
        });
        NavMesh3D {
            vertices: self.vertices.iter().map(|it| point(it).into()).collect(),
            triangles: triangles.collect(),
        }
    }

    /// A copy of all that it was baked from.
    pub fn to_resource(&self) -> NavMeshResource3D {
        let links = self.links.iter().map(|it| NavMeshLink3D {
            start: point(&it.ends[0]).into(),
            end: point(&it.ends[1]).into(),
            bidirectional: it.bidirectional,
            layers: BitMask(it.layers.into()),
            cost: it.cost.into(),
            snap_distance: it.snap_distance.into(),
        });
        NavMeshResource3D {
            mesh: self.to_mesh(),
            triangle_areas: self.triangles.iter().map(|it| it.area).collect(),
            links: links.collect(),
        }
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edge_starts.len().saturating_sub(1)
    }

    pub(crate) fn triangle(&self, index: u32) -> &ArchivedTriangle {
        &self.triangles[index as usize]
    }

    pub(crate) fn corners(&self, triangle: u32) -> [Vec3; 3] {
        let corners = self.triangle(triangle).corners;
        corners.map(|index| point(&self.vertices[index.to_native() as usize]))
    }

    /// The triangles that meet at an edge.
    pub(crate) fn sides(&self, edge: u32) -> impl ExactSizeIterator<Item = u32> {
        let start = |edge: u32| self.edge_starts[edge as usize].to_native() as usize;
        self.sides[start(edge)..start(edge + 1)]
            .iter()
            .map(|it| it.to_native())
    }
}
