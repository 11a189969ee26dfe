//! What a path query takes and gives.

use glam::{Vec2, Vec3, Vec3Swizzles};
use perro_math::{BitMask, Vector3};

use crate::data::AREAS;
use crate::geometry::{closest_in_triangle, side};

/// The settings that every path query has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavMeshPathOptions {
    /// Triangles and links on none of these layers are left out.
    pub layers: BitMask,
    /// How far the start and the end may be from a triangle, seen from above.
    pub max_snap_distance: f32,
    /// A path with more points is cut short, though never below two.
    pub max_points: u32,
    /// Gives the corners only. When off, each edge that the path crosses adds a point.
    pub simplify: bool,
}

impl Default for NavMeshPathOptions {
    fn default() -> Self {
        Self {
            layers: BitMask::ALL,
            max_snap_distance: 1.0,
            max_points: 256,
            simplify: true,
        }
    }
}

/// All settings of a path query.
#[derive(Clone, Debug, PartialEq)]
pub struct NavMeshQueryOptions {
    /// The common ones.
    pub path: NavMeshPathOptions,
    /// The areas whose cost is not 1. The last entry for an area counts.
    pub area_costs: Vec<NavMeshAreaCost>,
    /// Each closes the triangles that it overlaps.
    pub obstacles: Vec<NavMeshObstacle3D>,
    /// Whether the path may follow links.
    pub use_off_mesh_links: bool,
}

impl Default for NavMeshQueryOptions {
    fn default() -> Self {
        NavMeshPathOptions::default().into()
    }
}

impl From<NavMeshPathOptions> for NavMeshQueryOptions {
    fn from(path: NavMeshPathOptions) -> Self {
        Self {
            path,
            area_costs: Vec::new(),
            obstacles: Vec::new(),
            use_off_mesh_links: true,
        }
    }
}

/// The price of walking in one class of triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavMeshAreaCost {
    /// The class, 1 to 32.
    pub area: u8,
    /// What a unit of length costs there. Above 0; infinity closes the area.
    pub multiplier: f32,
}

impl NavMeshAreaCost {
    /// Whether both fields are in range. A query skips an entry for which they are not.
    #[doc(hidden)]
    pub fn is_valid(&self) -> bool {
        (1..=AREAS).contains(&self.area) && self.multiplier > 0.0
    }
}

/// A shape that is in the way for one query. Heights play no part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NavMeshObstacle3D {
    /// A disc.
    Circle {
        /// Its middle.
        center: Vector3,
        /// Its radius.
        radius: f32,
    },
    /// A rectangle along the X and Z axes.
    Aabb {
        /// One corner.
        min: Vector3,
        /// The opposite corner.
        max: Vector3,
    },
}

impl NavMeshObstacle3D {
    /// The least and the greatest X and Z.
    pub(crate) fn extent(&self) -> [Vec2; 2] {
        let flat = |point| Vec3::from(point).xz();
        match *self {
            Self::Circle { center, radius } => [flat(center) - radius, flat(center) + radius],
            Self::Aabb { min, max } => [flat(min).min(flat(max)), flat(min).max(flat(max))],
        }
    }

    /// Whether it covers some of a triangle. To touch the outline is not enough.
    pub(crate) fn overlaps(&self, [a, b, c]: [Vec3; 3]) -> bool {
        if let Self::Circle { center, radius } = *self {
            let center = Vec3::from(center);
            return closest_in_triangle(center, [a, b, c])
                .xz()
                .distance(center.xz())
                < radius;
        }
        let [min, max] = self.extent();
        let corners = [
            (min.x, min.y),
            (min.x, max.y),
            (max.x, min.y),
            (max.x, max.y),
        ];
        let reaches_past = |(from, to)| {
            let is_inside = |&(x, z)| side(from, to, Vec3::new(x, 0.0, z)) * side(a, b, c) > 0.0;
            corners.iter().any(is_inside)
        };
        min.cmplt(a.max(b).max(c).xz()).all()
            && max.cmpgt(a.min(b).min(c).xz()).all()
            && [(a, b), (b, c), (c, a)].into_iter().all(reaches_past)
    }
}

/// How far a path gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NavMeshPathStatus {
    /// To the end.
    Complete,
    /// As far as `max_points` allows.
    Partial,
    /// There is no way.
    #[default]
    Failed,
}

/// The answer to a path query. The default is a failure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NavMeshPath3D {
    /// How far it gets.
    pub status: NavMeshPathStatus,
    /// The start as moved onto the mesh, each corner, and the end likewise.
    pub points: Vec<Vector3>,
    /// The length of the line through `points`.
    pub distance: f32,
}
