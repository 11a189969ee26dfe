//! The shapes of masks, zones and portals.

use super::pose;
use glam::{Affine3A, Vec3};
use perro_ids::NodeID;
use perro_nodes::{CollisionShape2D, CollisionShape3D, Shape2D, Shape3D};
use perro_world::Nodes;

/// A box or a ball. Other shapes count as the box around them.
pub(super) struct Solid {
    /// To where it runs from -1 to 1.
    to_own: Affine3A,
    is_round: bool,
    pub(super) centre: Vec3,
}

impl Solid {
    pub(super) fn of(nodes: &Nodes, id: NodeID) -> Option<Self> {
        let flat = nodes.with(id, |it: &CollisionShape2D| match it.shape {
            Shape2D::Circle { radius } => (Vec3::splat(radius), true),
            Shape2D::Quad { width, height } | Shape2D::Triangle { width, height, .. } => {
                (Vec3::new(width, height, 2.0) / 2.0, false)
            }
        });
        let deep = |it: &CollisionShape3D| {
            use Shape3D::*;
            Some(match it.shape {
                Sphere { radius } => (Vec3::splat(radius), true),
                Capsule {
                    radius,
                    half_height,
                } => (Vec3::new(radius, half_height + radius, radius), false),
                Cylinder {
                    radius,
                    half_height,
                }
                | Cone {
                    radius,
                    half_height,
                } => (Vec3::new(radius, half_height, radius), false),
                Cube { size }
                | TriPrism { size }
                | TriangularPyramid { size }
                | SquarePyramid { size } => (Vec3::from(size.to_array()) / 2.0, false),
                TriMesh { .. } => return None,
            })
        };
        let ((half, is_round), (centre, turn, scale)) = flat
            .or_else(|| nodes.with(id, deep)?)
            .zip(pose(nodes, id))?;
        let size = (half * scale).abs().max(Vec3::splat(1e-4));
        let to_own = Affine3A::from_scale(size.recip())
            * Affine3A::from_rotation_translation(turn, centre).inverse();
        Some(Self {
            to_own,
            is_round,
            centre,
        })
    }

    /// If a line from one point to another touches it: the share of the way at which it enters, which
    /// is 0 from inside, and the normal there.
    pub(super) fn entry(&self, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
        let (start, way) = (
            self.to_own.transform_point3(from),
            self.to_own.transform_vector3(to - from),
        );
        let way = Vec3::select(way.abs().cmplt(Vec3::splat(1e-9)), Vec3::splat(1e-9), way);
        let (enters, leaves, normal) = if self.is_round {
            let nearest = -start.dot(way) / way.length_squared();
            let half =
                ((1.0 - (start + way * nearest).length_squared()) / way.length_squared()).sqrt();
            (
                nearest - half,
                nearest + half,
                start + way * (nearest - half),
            )
        } else {
            let (near, far) = ((-way.signum() - start) / way, (way.signum() - start) / way);
            (
                near.max_element(),
                far.min_element(),
                -way.signum() * Vec3::AXES[near.max_position()],
            )
        };
        let normal = (self.to_own.matrix3.transpose() * normal).normalize_or_zero();
        (enters <= leaves && enters <= 1.0 && leaves >= 0.0).then_some((enters.max(0.0), normal))
    }
}
