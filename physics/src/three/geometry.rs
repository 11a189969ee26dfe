//! A collision shape after scaling and mirroring, as a small value that can be compared.

use perro_assets::Assets;
use perro_ids::MeshID;
use perro_mesh::Mesh;
use perro_nodes::Shape3D;
use rapier3d::math::{Pose, Rotation, Vector};
use rapier3d::prelude::SharedShape;

use super::dim::vector;
use super::mesh::{trimesh, trimesh_at};
use crate::limits::{HALF_SIZE, is_near, within};
use crate::warnings::Unusable;

/// The corners of the convex shapes, in a box from -1 to 1. They point the way the built-in
/// meshes of the same names do.
type Corners = &'static [[i8; 3]];
const TRI_PRISM: Corners = &[
    [-1, -1, -1],
    [1, -1, -1],
    [0, 1, -1],
    [-1, -1, 1],
    [1, -1, 1],
    [0, 1, 1],
];
const TRIANGULAR_PYRAMID: Corners = &[[-1, -1, 1], [1, -1, 1], [0, -1, -1], [0, 1, 0]];
const SQUARE_PYRAMID: Corners = &[
    [-1, -1, -1],
    [1, -1, -1],
    [1, -1, 1],
    [-1, -1, 1],
    [0, 1, 0],
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cube,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    Convex(Corners),
    Mesh(MeshID),
}

#[derive(Clone, Copy)]
pub struct Geometry {
    kind: Kind,
    /// Half sizes; a round shape has its radius in `x` and `z`, and a mesh its scale.
    half: Vector,
    /// -1 on a mirrored axis, otherwise 1.
    mirror: Vector,
}

/// A shape at its own size, for a cast.
pub fn unscaled(shape: &Shape3D, assets: &Assets) -> Option<SharedShape> {
    match shape {
        Shape3D::TriMesh { source } => trimesh_at(assets, source),
        _ => Geometry::new(shape, Vector::ONE, assets)
            .ok()?
            .build(assets),
    }
}

impl Geometry {
    /// A negative part of `scale` mirrors that axis.
    pub fn new(shape: &Shape3D, scale: Vector, assets: &Assets) -> Result<Self, Unusable> {
        let stretch = scale.abs();
        let boxed = |kind, size| (kind, vector(size) * stretch * 0.5);
        let round = |kind, radius: f32, half_height: f32| {
            let radius = radius * stretch.x.max(stretch.z);
            (kind, Vector::new(radius, half_height * stretch.y, radius))
        };
        let (kind, half) = match *shape {
            Shape3D::Cube { size } => boxed(Kind::Cube, size),
            Shape3D::Sphere { radius } => {
                (Kind::Sphere, Vector::splat(radius * stretch.max_element()))
            }
            Shape3D::Capsule {
                radius,
                half_height,
            } => round(Kind::Capsule, radius, half_height),
            Shape3D::Cylinder {
                radius,
                half_height,
            } => round(Kind::Cylinder, radius, half_height),
            Shape3D::Cone {
                radius,
                half_height,
            } => round(Kind::Cone, radius, half_height),
            Shape3D::TriPrism { size } => boxed(Kind::Convex(TRI_PRISM), size),
            Shape3D::TriangularPyramid { size } => boxed(Kind::Convex(TRIANGULAR_PYRAMID), size),
            Shape3D::SquarePyramid { size } => boxed(Kind::Convex(SQUARE_PYRAMID), size),
            Shape3D::TriMesh { ref source } => {
                let mesh = assets.request::<Mesh>(source);
                assets
                    .get::<Mesh>(mesh)
                    .ok_or_else(|| Unusable::Mesh(source.clone()))?;
                (Kind::Mesh(mesh), stretch)
            }
        };
        let only_caps = kind == Kind::Capsule && (0.0..*HALF_SIZE.start()).contains(&half.y);
        let (kind, half) = match only_caps {
            true => (Kind::Sphere, Vector::splat(half.x)),
            false => (kind, half),
        };
        // `max` passes over a NaN, so the scale is checked by itself.
        if !scale.is_finite() || !within(half, HALF_SIZE) {
            return Err(Unusable::Size(half.to_array().into()));
        }
        let mirror = scale.signum();
        Ok(Self { kind, half, mirror })
    }

    /// Whether the two differ by no more than rounding.
    pub fn resembles(&self, other: &Self) -> bool {
        self.kind == other.kind && self.mirror == other.mirror && is_near(self.half, other.half)
    }

    /// The mesh that it is made from.
    pub fn mesh(&self) -> Option<MeshID> {
        match self.kind {
            Kind::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }

    /// Where the collider goes, for a shape node at `offset` from its body.
    pub fn place(&self, offset: Pose) -> Pose {
        if self.kind == Kind::Cone && self.mirror.y < 0.0 {
            let half_turn = Rotation::from_xyzw(1.0, 0.0, 0.0, 0.0);
            return Pose::from_parts(offset.translation, offset.rotation * half_turn);
        }
        offset
    }

    /// `None` if a convex shape is so thin that its corners lie in one plane, or a mesh is unusable.
    pub fn build(&self, assets: &Assets) -> Option<SharedShape> {
        let half = self.half;
        Some(match self.kind {
            Kind::Cube => SharedShape::cuboid(half.x, half.y, half.z),
            Kind::Sphere => SharedShape::ball(half.x),
            Kind::Capsule => SharedShape::capsule_y(half.y, half.x),
            Kind::Cylinder => SharedShape::cylinder(half.y, half.x),
            Kind::Cone => SharedShape::cone(half.y, half.x),
            Kind::Mesh(mesh) => trimesh(assets, mesh, half * self.mirror)?,
            Kind::Convex(corners) => {
                let point =
                    |at: &[i8; 3]| Vector::from_array(at.map(f32::from)) * half * self.mirror;
                SharedShape::convex_hull(&corners.iter().map(point).collect::<Vec<_>>())?
            }
        })
    }
}
