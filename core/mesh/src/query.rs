//! Searches for a spot on the copies of a mesh.

use glam::{Affine3A, Mat3, Vec2, Vec3};
use perro_ids::MaterialID;
use perro_math::{Vector2, Vector3};

use crate::TriangleTree;
use crate::probe::{Point, Probe, Ray, Touch};

/// A ray to test against a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshSurfaceRay3D {
    /// Where it starts.
    pub origin: Vector3,
    /// Where it points. The length does not matter.
    pub direction: Vector3,
    /// How far it reaches.
    pub max_distance: f32,
}

/// A spot on a mesh instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshSurfaceHit3D {
    /// The copy of a multimesh; 0 for a single mesh.
    pub instance_index: u32,
    /// The surface.
    pub surface_index: u32,
    /// The triangle, whose vertices start at three times this in `Mesh3D::indices`.
    pub triangle_index: u32,
    /// The share of each of those vertices.
    pub barycentric: Vector3,
    /// The first UV set there.
    pub uv0: Vector2,
    /// The second.
    pub paint_uv: Vector2,
    /// The material that the node gives the surface.
    pub material: Option<MaterialID>,
    /// The spot in the world.
    pub global_point: Vector3,
    /// The spot in the mesh's own space.
    pub local_point: Vector3,
    /// Where the triangle's front faces in the world.
    pub global_normal: Vector3,
    /// Where it faces in the mesh's own space.
    pub local_normal: Vector3,
    /// From the point, or the ray's origin, in the world.
    pub distance: f32,
}

/// A spot on a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshDataSurfaceHit3D {
    /// The surface.
    pub surface_index: u32,
    /// The spot.
    pub local_point: Vector3,
    /// Where the triangle's front faces.
    pub local_normal: Vector3,
    /// From the point, or the ray's origin.
    pub distance: f32,
}

impl From<MeshSurfaceHit3D> for MeshDataSurfaceHit3D {
    fn from(hit: MeshSurfaceHit3D) -> Self {
        Self {
            surface_index: hit.surface_index,
            local_point: hit.local_point,
            local_normal: hit.local_normal,
            distance: hit.distance,
        }
    }
}

/// `copies` gives the place of each copy in the world. A hit's `material` is left for the caller.
impl TriangleTree {
    /// The spot that is nearest to `point`.
    pub fn nearest(
        &self,
        copies: impl IntoIterator<Item = Affine3A>,
        point: Vector3,
    ) -> Option<MeshSurfaceHit3D> {
        self.first::<Point>(copies, point.into(), Mat3::IDENTITY, f32::INFINITY)
    }

    /// The first spot on `ray`, on either side of a triangle.
    pub fn cast(
        &self,
        copies: impl IntoIterator<Item = Affine3A>,
        ray: MeshSurfaceRay3D,
    ) -> Option<MeshSurfaceHit3D> {
        let direction = Vec3::from(ray.direction);
        let ahead = (direction / direction.abs().max_element()).try_normalize()?;
        let (right, up) = ahead.any_orthonormal_pair();
        let turn = Mat3::from_cols(right, up, ahead).transpose();
        let limit = Some(ray.max_distance).filter(|it| *it >= 0.0)?;
        self.first::<Ray>(copies, ray.origin.into(), turn, limit)
    }

    /// The spot, in the mesh's own space, that has these shares of a triangle's corners.
    pub fn point_on(&self, triangle: u32, barycentric: Vector3) -> Option<Vec3> {
        let [a, b, c] = self.corners(self.numbered(triangle)?);
        Some(Mat3::from_cols(a, b, c) * Vec3::from(barycentric)).filter(|it| it.is_finite())
    }

    fn first<P: Probe>(
        &self,
        copies: impl IntoIterator<Item = Affine3A>,
        origin: Vec3,
        turn: Mat3,
        mut limit: f32,
    ) -> Option<MeshSurfaceHit3D> {
        let (turn, mut best) = (Affine3A::from_mat3(turn), None);
        for (instance_index, copy) in (0..).zip(copies) {
            // Moving first keeps the digits of a mesh that is far from the world's origin.
            let mut moved = copy;
            moved.translation -= glam::Vec3A::from(origin);
            if let Some((triangle, touch)) = self.search::<P>(&(turn * moved), limit) {
                limit = touch.distance.next_down();
                best = Some((instance_index, copy, triangle, touch));
            }
        }
        let (instance_index, copy, triangle, Touch { distance, shares }) = best?;
        let [a, b, c] = self.corners(triangle);
        let local_point = Mat3::from_cols(a, b, c) * shares;
        let mirror = if copy.matrix3.determinant() < 0.0 {
            -1.0
        } else {
            1.0
        };
        let global_normal =
            mirror * facing(copy.transform_vector3(b - a), copy.transform_vector3(c - a));
        let uv = |stream: &[[f32; 2]]| {
            let [a, b, c] = self
                .vertices(triangle)
                .map(|it| stream.get(it).map_or(Vec2::ZERO, |uv| (*uv).into()));
            Vector2::from(a * shares.x + b * shares.y + c * shares.z)
        };
        // Adding zero turns -0 into 0.
        let plain = |vector: Vec3| Vector3::from(vector + 0.0);
        Some(MeshSurfaceHit3D {
            instance_index,
            surface_index: triangle.surface,
            triangle_index: self.number(triangle),
            barycentric: plain(shares),
            uv0: uv(self.mesh.uv0()),
            paint_uv: uv(self.mesh.paint_uvs()),
            material: None,
            global_point: plain(copy.transform_point3(local_point)),
            local_point: plain(local_point),
            global_normal: plain(global_normal),
            local_normal: plain(facing(b - a, c - a)),
            distance,
        })
    }
}

/// The normal of the triangle that has these two sides.
fn facing(one: Vec3, other: Vec3) -> Vec3 {
    // Scaling first keeps tiny and huge triangles in range, and a normal along an axis exact.
    let tamed = |vector: Vec3| vector / vector.abs().max_element();
    tamed(tamed(one).cross(tamed(other))).normalize_or_zero()
}
