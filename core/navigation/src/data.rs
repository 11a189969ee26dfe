//! A navigation mesh as scripts build and read it.

use glam::Vec3;
use perro_assets::require;
use perro_math::{BitMask, Vector3};

use crate::geometry::side;

/// The greatest area class.
pub(crate) const AREAS: u8 = 32;

/// Walkable triangles. Two are joined where they share two vertex indices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavMesh3D {
    /// Positions in the world.
    pub vertices: Vec<Vector3>,
    /// The triangles, in either winding.
    pub triangles: Vec<NavMeshTriangle3D>,
}

/// One walkable triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NavMeshTriangle3D {
    /// Indices into [`NavMesh3D::vertices`].
    pub vertices: [u32; 3],
    /// A query uses the triangle if it has one of these layers.
    pub layers: BitMask,
}

/// A mesh with its area classes and off-mesh links.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavMeshResource3D {
    /// The triangles.
    pub mesh: NavMesh3D,
    /// The class of each triangle, 1 to 32. An empty list puts them all in class 1.
    pub triangle_areas: Vec<u8>,
    /// Jumps, ladders and the like.
    pub links: Vec<NavMeshLink3D>,
}

/// A way between two places that no triangles join.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavMeshLink3D {
    /// Where it begins.
    pub start: Vector3,
    /// Where it ends.
    pub end: Vector3,
    /// Whether it also leads from `end` to `start`.
    pub bidirectional: bool,
    /// A query uses the link if it has one of these layers.
    pub layers: BitMask,
    /// What a unit of its length costs. Above 0.
    pub cost: f32,
    /// How far an end may be from a triangle, seen from above.
    pub snap_distance: f32,
}

impl Default for NavMeshLink3D {
    fn default() -> Self {
        Self {
            start: Vector3::ZERO,
            end: Vector3::ZERO,
            bidirectional: true,
            layers: BitMask::ALL,
            cost: 1.0,
            snap_distance: 1.0,
        }
    }
}

/// Why data is not a navigation mesh. Items are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NavMeshError {
    /// There is nothing to walk on.
    #[error("the mesh has no triangles")]
    Empty,
    /// This vertex is infinite or not a number.
    #[error("vertex {0} is not finite")]
    Vertex(usize),
    /// This triangle has this fault.
    #[error("triangle {0} {1}")]
    Triangle(usize, &'static str),
    /// This link has this fault.
    #[error("link {0} {1}")]
    Link(usize, &'static str),
    /// The areas do not pair with the triangles.
    #[error("`triangle_areas` must be empty or have one entry for each triangle")]
    AreaCount,
    /// It cannot be stored.
    #[error("the mesh is larger than 2 GiB, the limit for one asset")]
    TooLarge,
}

impl NavMesh3D {
    /// A mesh that passes [`Self::validate`].
    pub fn try_new(
        vertices: Vec<Vector3>,
        triangles: Vec<NavMeshTriangle3D>,
    ) -> Result<Self, NavMeshError> {
        let mesh = Self {
            vertices,
            triangles,
        };
        mesh.validate().map(|()| mesh)
    }

    /// Finds the first fault.
    pub fn validate(&self) -> Result<(), NavMeshError> {
        if self.triangles.is_empty() {
            return Err(NavMeshError::Empty);
        }
        if let Some(index) = self.vertices.iter().position(|&it| !is_finite(it)) {
            return Err(NavMeshError::Vertex(index));
        }
        self.triangles
            .iter()
            .enumerate()
            .try_for_each(|(index, triangle)| {
                let checked = triangle.check(&self.vertices);
                checked.map_err(|fault| NavMeshError::Triangle(index, fault))
            })
    }
}

impl NavMeshTriangle3D {
    pub(crate) fn check(&self, vertices: &[Vector3]) -> Result<(), &'static str> {
        let corners = self.vertices.map(|index| vertices.get(index as usize));
        let [Some(&a), Some(&b), Some(&c)] = corners else {
            return Err("names a vertex that does not exist");
        };
        let [i, j, k] = self.vertices;
        require(i != j && j != k && k != i, "names a vertex twice")?;
        require(
            side(a.into(), b.into(), c.into()) != 0.0,
            "has no area when seen from above",
        )?;
        require(!self.layers.is_empty(), "is on no layer")
    }
}

impl NavMeshLink3D {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        require(
            is_finite(self.start) && is_finite(self.end),
            "has an end that is not finite",
        )?;
        require(
            self.cost.is_finite() && self.cost > 0.0,
            "needs a cost above 0",
        )?;
        let snap = self.snap_distance;
        require(
            snap.is_finite() && snap >= 0.0,
            "needs a snap distance of 0 or more",
        )?;
        require(!self.layers.is_empty(), "is on no layer")
    }
}

impl NavMeshResource3D {
    /// Finds the first fault.
    pub fn validate(&self) -> Result<(), NavMeshError> {
        self.mesh.validate()?;
        let areas = &self.triangle_areas;
        if !areas.is_empty() && areas.len() != self.mesh.triangles.len() {
            return Err(NavMeshError::AreaCount);
        }
        if let Some(index) = areas.iter().position(|area| !(1..=AREAS).contains(area)) {
            return Err(NavMeshError::Triangle(index, "needs an area from 1 to 32"));
        }
        self.links.iter().enumerate().try_for_each(|(index, link)| {
            link.check()
                .map_err(|fault| NavMeshError::Link(index, fault))
        })
    }
}

impl From<NavMesh3D> for NavMeshResource3D {
    fn from(mesh: NavMesh3D) -> Self {
        Self {
            mesh,
            ..Self::default()
        }
    }
}

fn is_finite(point: Vector3) -> bool {
    Vec3::from(point).is_finite()
}
