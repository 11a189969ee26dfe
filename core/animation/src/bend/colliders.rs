//! The shapes under bone colliders, which push the points of chains out.

use glam::Vec3;
use perro_nodes::{
    BoneCollider2D, BoneCollider3D, CollisionShape2D, CollisionShape3D, NodeType, Shape2D, Shape3D,
    Triangle2DKind,
};
use perro_world::Nodes;

use super::limb::Pose;
use crate::bones::idle;

/// A convex shape holds the points, in units of its half sizes, whose product with each of these is at most 1.
type Faces = &'static [[f32; 3]];

const BOX: Faces = &[
    [1., 0., 0.],
    [0., 1., 0.],
    [0., -1., 0.],
    [-1., 0., 0.],
    [0., 0., 1.],
    [0., 0., -1.],
];
const PRISM: Faces = &[
    [2., 1., 0.],
    [0., -1., 0.],
    [-2., 1., 0.],
    [0., 0., 1.],
    [0., 0., -1.],
];
const SQUARE_PYRAMID: Faces = &[
    [2., 1., 0.],
    [0., -1., 0.],
    [-2., 1., 0.],
    [0., 1., 2.],
    [0., 1., -2.],
];
const TRIANGULAR_PYRAMID: Faces = &[[4., 1., -2.], [-4., 1., -2.], [0., 1., 2.], [0., -1., 0.]];
const EQUILATERAL: Faces = &[[1.5, 0.75, 0.], [-1.5, 0.75, 0.], [0., -1.5, 0.]];
const RIGHT: Faces = &[[1.5, 1.5, 0.], [-1.5, 0., 0.], [0., -1.5, 0.]];

#[derive(Clone, Copy)]
enum Form {
    /// All within the half size X of the line along Y.
    Capsule,
    Flat(Faces),
    /// The faces turned about Y.
    Turned(Faces),
}

struct Collider {
    pose: Pose,
    form: Form,
    /// Scaled, and negative on a mirrored axis.
    half: Vec3,
    is_flat: bool,
}

impl Collider {
    fn reach(&self) -> f32 {
        self.half.length() * 1.5
    }
}

/// Sorted along X.
#[derive(Default)]
pub(super) struct Colliders {
    all: Vec<Collider>,
    widest: f32,
}

fn solid(shape: &Shape3D, scale: Vec3) -> Option<(Form, Vec3)> {
    let boxed =
        |faces, size: &perro_math::Vector3| (Form::Flat(faces), Vec3::from(*size) * scale / 2.0);
    let round = |form, radius: f32, half_height: f32| {
        let radius = radius * scale.x.abs().max(scale.z.abs());
        (form, Vec3::new(radius, half_height * scale.y, radius))
    };
    Some(match shape {
        Shape3D::Cube { size } => boxed(BOX, size),
        Shape3D::TriPrism { size } => boxed(PRISM, size),
        Shape3D::TriangularPyramid { size } => boxed(TRIANGULAR_PYRAMID, size),
        Shape3D::SquarePyramid { size } => boxed(SQUARE_PYRAMID, size),
        Shape3D::Sphere { radius } => (Form::Capsule, Vec3::X * radius * scale.abs().max_element()),
        &Shape3D::Capsule {
            radius,
            half_height,
        } => round(Form::Capsule, radius, half_height),
        &Shape3D::Cylinder {
            radius,
            half_height,
        } => round(Form::Turned(&BOX[..3]), radius, half_height),
        &Shape3D::Cone {
            radius,
            half_height,
        } => round(Form::Turned(&PRISM[..2]), radius, half_height),
        Shape3D::TriMesh { .. } => return None,
    })
}

fn flat(shape: &Shape2D, scale: Vec3) -> (Form, Vec3) {
    let (faces, width, height) = match *shape {
        Shape2D::Circle { radius } => {
            return (
                Form::Capsule,
                Vec3::X * radius * scale.x.abs().max(scale.y.abs()),
            );
        }
        Shape2D::Quad { width, height } => (&BOX[..4], width, height),
        Shape2D::Triangle {
            kind: Triangle2DKind::Equilateral,
            width,
            height,
        } => (EQUILATERAL, width, height),
        Shape2D::Triangle {
            kind: Triangle2DKind::Right,
            width,
            height,
        } => (RIGHT, width, height),
        Shape2D::Triangle {
            kind: Triangle2DKind::Isosceles,
            width,
            height,
        } => (&PRISM[..3], width, height),
    };
    (
        Form::Flat(faces),
        Vec3::new(width, height, 2.0) * scale / 2.0,
    )
}

impl Colliders {
    pub(super) fn gather(&mut self, nodes: &Nodes, warnings: &mut Vec<String>) {
        let is_on = |&id: &_| {
            let flat = nodes.with(id, |it: &BoneCollider2D| it.enabled);
            flat.or(nodes.with(id, |it: &BoneCollider3D| it.enabled)) == Some(true)
        };
        let holders = nodes
            .of_type(NodeType::BoneCollider2D)
            .chain(nodes.of_type(NodeType::BoneCollider3D));
        self.all.clear();
        for id in holders.filter(is_on).flat_map(|id| nodes.children(id)) {
            let Some((pose, is_flat)) = Pose::of(nodes, id) else {
                continue;
            };
            let shape = nodes.with(id, |it: &CollisionShape2D| {
                Some(flat(&it.shape, pose.scale))
            });
            match shape
                .or_else(|| nodes.with(id, |it: &CollisionShape3D| solid(&it.shape, pose.scale)))
            {
                Some(Some((form, half))) if half.is_finite() && pose.position.is_finite() => {
                    self.all.push(Collider {
                        pose,
                        form,
                        half,
                        is_flat,
                    });
                }
                Some(None) => warnings.push(idle(
                    nodes,
                    id,
                    "a triangle mesh cannot push a chain of bones",
                )),
                _ => {}
            }
        }
        self.all
            .sort_unstable_by(|a, b| a.pose.position.x.total_cmp(&b.pose.position.x));
        self.widest = self.all.iter().map(Collider::reach).fold(0.0, f32::max);
    }

    /// Those that may come within `reach` of a point.
    pub(super) fn near(
        &self,
        point: Vec3,
        reach: f32,
        is_flat: bool,
    ) -> impl Iterator<Item = usize> {
        let from = |x: f32| self.all.partition_point(|it| it.pose.position.x < x);
        (from(point.x - reach - self.widest)..from(point.x + reach + self.widest)).filter(
            move |&index| {
                let it = &self.all[index];
                it.is_flat == is_flat && it.pose.position.distance(point) <= reach + it.reach()
            },
        )
    }

    /// The nearest place for a ball at `point` that is outside the collider.
    pub(super) fn push_out(&self, index: usize, point: Vec3, radius: f32) -> Vec3 {
        let Collider {
            pose, form, half, ..
        } = self.all[index];
        let local = pose.rotation.inverse() * (point - pose.position);
        // The distance from the face that the point is furthest outside of, and that face's normal.
        let nearest = |faces: Faces, local: Vec3| {
            let each = faces.iter().map(|&face| {
                let normal = Vec3::from(face) / half;
                (
                    (normal.dot(local) - 1.0) / normal.length(),
                    normal.normalize(),
                )
            });
            each.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        let (distance, normal) = match form {
            Form::Capsule => {
                let away = local - Vec3::Y * local.y.max(-half.y.abs()).min(half.y.abs());
                (away.length() - half.x, away.normalize_or(Vec3::X))
            }
            Form::Flat(faces) => nearest(faces, local),
            Form::Turned(faces) => {
                let outward = local.with_y(0.0);
                let (distance, normal) = nearest(faces, Vec3::new(outward.length(), local.y, 0.0));
                (
                    distance,
                    outward.normalize_or(Vec3::X) * normal.x + Vec3::Y * normal.y,
                )
            }
        };
        if distance < radius {
            point + pose.rotation * normal * (radius - distance)
        } else {
            point
        }
    }
}
