//! A collision shape after scaling and mirroring, as a small value that can be compared.

use perro_assets::Assets;
use perro_ids::MeshID;
use perro_nodes::{Shape2D, Triangle2DKind};
use rapier2d::math::{Pose, Vector};
use rapier2d::prelude::SharedShape;

use crate::limits::{HALF_SIZE, is_near, within};
use crate::warnings::Unusable;

/// The corners of a triangle, in thirds of its half sizes.
type Corners = [[i8; 2]; 3];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Quad,
    Circle,
    Triangle(Corners),
}

#[derive(Clone, Copy)]
pub struct Geometry {
    kind: Kind,
    half: Vector,
    /// -1 on a mirrored axis, otherwise 1.
    mirror: Vector,
}

/// A shape at its own size, for a cast.
pub fn unscaled(shape: &Shape2D, assets: &Assets) -> Option<SharedShape> {
    Geometry::new(shape, Vector::ONE, assets)
        .ok()?
        .build(assets)
}

impl Geometry {
    /// A negative part of `scale` mirrors that axis.
    pub fn new(shape: &Shape2D, scale: Vector, _: &Assets) -> Result<Self, Unusable> {
        let stretch = scale.abs();
        let boxed = |kind, width, height| (kind, Vector::new(width, height) * stretch * 0.5);
        let (kind, half) = match *shape {
            Shape2D::Quad { width, height } => boxed(Kind::Quad, width, height),
            Shape2D::Circle { radius } => {
                (Kind::Circle, Vector::splat(radius * stretch.max_element()))
            }
            Shape2D::Triangle {
                kind,
                width,
                height,
            } => {
                let corners = match kind {
                    Triangle2DKind::Equilateral => [[-3, -2], [3, -2], [0, 4]],
                    Triangle2DKind::Right => [[-2, -2], [4, -2], [-2, 4]],
                    Triangle2DKind::Isosceles => [[-3, -3], [3, -3], [0, 3]],
                };
                boxed(Kind::Triangle(corners), width, height)
            }
        };
        // `max` passes over a NaN, so the scale is checked by itself.
        if !scale.is_finite() || !within(half, HALF_SIZE) {
            return Err(Unusable::Size(half.to_array().into()));
        }
        // Only a triangle changes in a mirror, and turning a character round must rebuild nothing.
        let mirror = match kind {
            Kind::Triangle(_) => scale.signum(),
            _ => Vector::ONE,
        };
        Ok(Self { kind, half, mirror })
    }

    /// Whether the two differ by no more than rounding.
    pub fn resembles(&self, other: &Self) -> bool {
        self.kind == other.kind && self.mirror == other.mirror && is_near(self.half, other.half)
    }

    pub fn mesh(&self) -> Option<MeshID> {
        None
    }

    /// Where the collider goes, for a shape node at `offset` from its body.
    pub fn place(&self, offset: Pose) -> Pose {
        offset
    }

    /// `None` if a triangle is so thin that its corners lie on one line.
    pub fn build(&self, _: &Assets) -> Option<SharedShape> {
        match self.kind {
            Kind::Quad => Some(SharedShape::cuboid(self.half.x, self.half.y)),
            Kind::Circle => Some(SharedShape::ball(self.half.x)),
            Kind::Triangle(corners) => {
                let third = self.half * self.mirror / 3.0;
                let mut points = corners.map(|at| Vector::from_array(at.map(f32::from)) * third);
                if self.mirror.x != self.mirror.y {
                    points.reverse();
                }
                SharedShape::convex_polyline(points.into())
            }
        }
    }
}
