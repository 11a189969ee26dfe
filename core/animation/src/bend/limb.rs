//! A run of bones from parent to child, which solvers see as a line of points.

use glam::{Quat, Vec3};
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};
use perro_world::Nodes;

use crate::sample::Numbers;

/// More passes than this are not made, whatever a node asks for.
pub(super) const MOST_ITERATIONS: u32 = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub(super) position: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
}

/// The transform of either dimension.
pub(super) trait Lift: Copy {
    /// It in 3D, and its rotation as it holds that.
    fn lift(self) -> (Pose, Numbers);
}

impl Lift for Transform3D {
    fn lift(self) -> (Pose, Numbers) {
        let (position, rotation, scale) = (
            self.position.into(),
            self.rotation.to_quat(),
            self.scale.into(),
        );
        (
            Pose {
                position,
                rotation,
                scale,
            },
            rotation.to_array(),
        )
    }
}

impl Lift for Transform2D {
    fn lift(self) -> (Pose, Numbers) {
        let (position, scale) = (
            Vec3::new(self.position.x, self.position.y, 0.0),
            Vec3::new(self.scale.x, self.scale.y, 1.0),
        );
        (
            Pose {
                position,
                rotation: Quat::from_rotation_z(self.rotation),
                scale,
            },
            [self.rotation, 0.0, 0.0, 0.0],
        )
    }
}

impl Pose {
    /// A node's place in the world, and whether that is the 2D world.
    pub(super) fn of(nodes: &Nodes, id: NodeID) -> Option<(Self, bool)> {
        let solid = nodes
            .peek_world::<Transform3D>(id)
            .map(|it| (it.lift().0, false));
        solid.or_else(|| {
            nodes
                .peek_world::<Transform2D>(id)
                .map(|it| (it.lift().0, true))
        })
    }

    fn then(self, local: Self) -> Self {
        Self {
            position: self.position + self.rotation * (self.scale * local.position),
            rotation: self.rotation * local.rotation,
            scale: self.scale * local.scale,
        }
    }
}

/// A copy of one bone.
pub(super) struct Joint {
    parent: i32,
    pose: Pose,
    /// Its rotation as the node has it now, and as it was before any bend.
    pub(super) found: Numbers,
    pub(super) unbent: Numbers,
    is_bent: bool,
}

fn rotation(held: Numbers, is_flat: bool) -> Quat {
    if is_flat {
        Quat::from_rotation_z(held[0])
    } else {
        Quat::from_array(held)
    }
}

impl Joint {
    pub(super) fn new(parent: i32, pose: impl Lift) -> Self {
        let (pose, found) = pose.lift();
        Self {
            parent,
            pose,
            found,
            unbent: found,
            is_bent: false,
        }
    }

    pub(super) fn take_back(&mut self, unbent: Numbers, is_flat: bool) {
        (self.unbent, self.pose.rotation) = (unbent, rotation(unbent, is_flat));
    }

    /// Its rotation, as the node holds one. An angle stays within half a turn of the unbent one.
    pub(super) fn result(&self, is_flat: bool) -> Numbers {
        match (self.is_bent, is_flat) {
            (false, _) => self.unbent,
            (true, false) => self.pose.rotation.to_array(),
            (true, true) => {
                let turn = rotation(self.unbent, true).inverse() * self.pose.rotation;
                let half = libm::atan2f(turn.z * turn.w.signum(), turn.w.abs());
                [self.unbent[0] + 2.0 * half, 0.0, 0.0, 0.0]
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Limb {
    pub(super) is_flat: bool,
    /// From the top to the end, with their local poses.
    bones: Vec<(usize, Pose)>,
    /// The place of the top's parent.
    base: Pose,
    /// Where the bones are before they are bent.
    pub(super) points: Vec<Vec3>,
}

impl Limb {
    /// Takes up the bone `end` and up to `links` above it. False if its place is not finite.
    pub(super) fn find(
        &mut self,
        joints: &[Joint],
        root: Pose,
        end: usize,
        links: u32,
        is_flat: bool,
    ) -> bool {
        let parent = |&bone: &usize| {
            usize::try_from(joints[bone].parent)
                .ok()
                .filter(|&it| it < joints.len())
        };
        // Parents may form a cycle.
        let upwards = std::iter::successors(Some(end), parent).take(joints.len());
        self.bones.clear();
        self.bones
            .extend(upwards.map(|bone| (bone, joints[bone].pose)));
        self.bones.reverse();
        let above = self
            .bones
            .drain(..(self.bones.len() - 1).saturating_sub(links as usize));
        (self.base, self.is_flat) = (above.fold(root, |place, it| place.then(it.1)), is_flat);
        self.points.clear();
        self.points
            .extend(self.bones.iter().scan(self.base, |place, it| {
                *place = place.then(it.1);
                Some(place.position)
            }));
        self.points.iter().all(|point| point.is_finite())
    }

    /// Turns each bone so that the next lies towards its point, and the last to `ending`; all by `weight`.
    pub(super) fn follow(&mut self, points: &[Vec3], ending: Option<Quat>, weight: f32) {
        let mut parent = self.base;
        for index in 0..self.bones.len() {
            let local = self.bones[index].1;
            let mut own = parent.then(local);
            own.rotation = match (self.bones.get(index + 1), ending) {
                (Some(next), _) => {
                    let (now, wanted) = (own.then(next.1).position, points[index + 1]);
                    self.arc(now - own.position, wanted - own.position) * own.rotation
                }
                (None, Some(ending)) => ending,
                (None, None) => break,
            };
            let turned = (parent.rotation.inverse() * own.rotation).normalize();
            if turned.is_finite() {
                self.bones[index].1.rotation = if weight < 1.0 {
                    local.rotation.slerp(turned, weight)
                } else {
                    turned
                };
            }
            parent = own;
        }
    }

    pub(super) fn store(&self, joints: &mut [Joint]) {
        for &(bone, pose) in &self.bones {
            let joint = &mut joints[bone];
            joint.is_bent |= joint.pose.rotation != pose.rotation;
            joint.pose.rotation = pose.rotation;
        }
    }

    /// A direction at right angles to `along` that a bone may point in.
    pub(super) fn aside(&self, along: Vec3) -> Vec3 {
        let along = along.normalize_or(Vec3::X);
        if self.is_flat {
            Vec3::Z.cross(along)
        } else {
            along.any_orthonormal_vector()
        }
    }

    /// The least turn from one direction to another.
    pub(super) fn arc(&self, from: Vec3, to: Vec3) -> Quat {
        let Some((from, to)) = from.try_normalize().zip(to.try_normalize()) else {
            return Quat::IDENTITY;
        };
        // Half of the turn leads to the direction between the two.
        let between =
            (from + to).reject_from_normalized(from).length_squared() > 1e-10 || from.dot(to) > 0.0;
        let half = if between {
            (from + to).normalize()
        } else {
            self.aside(from)
        };
        Quat::from_vec4(from.cross(half).extend(from.dot(half))).normalize()
    }
}
