//! Body nodes into Rapier. Only what differs from the last copy is set, so an edit that changes
//! nothing wakes nothing.

use perro_ids::NodeID;
use perro_math::{Transform3D, Vector3};
use perro_nodes::{RigidBody3D, StaticBody3D};
use perro_world::Nodes;
use rapier3d::prelude::*;

use super::convert::{pose, vector, within};
use super::solver::Solver;
use crate::label::Label;
use crate::limits::{AMOUNT, RESTITUTION, SIGNED, SPEED};
use crate::roster::{Mirror, Mirrored};
use crate::warnings::Warnings;

/// What every collider of a body takes from it.
#[derive(Clone, Copy, PartialEq)]
pub struct Surface {
    pub label: Label,
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
}

/// The settings that only a rigid body has.
#[derive(Clone, Copy, PartialEq)]
struct Motion {
    mass: f32,
    gravity_scale: f32,
    linear_damping: f32,
    angular_damping: f32,
    ccd: bool,
    can_sleep: bool,
}

/// A body's node, as it was last read or written.
#[derive(Clone, Copy)]
pub struct BodyCopy {
    /// The node's world transform. Under a parent it differs from Rapier's pose by rounding, so
    /// only this can tell whether a script moved the node.
    pub placed: Transform3D,
    pub surface: Surface,
    motion: Option<Motion>,
    /// Rapier sums a body's mass in its next step, which is too late for an impulse.
    pub mass_is_stale: bool,
}

impl BodyCopy {
    pub fn node(&self) -> NodeID {
        self.surface.label.body
    }
}

/// What a node asks its body to be.
pub struct WantedBody {
    copy: BodyCopy,
    pose: Pose,
    velocity: RigidBodyVelocity<f32>,
}

/// Reads a number of a node, or its default if it is outside the limit.
macro_rules! checked {
    ($warnings:expr, $at:expr, $node:ident.$field:ident, $limit:expr, $default:expr) => {
        $warnings.checked($at, (stringify!($field), $node.$field), $limit, $default)
    };
}

/// Reads the fields that the body types have in common.
macro_rules! surface {
    ($warnings:expr, $at:expr, $node:ident) => {
        Surface {
            label: Label {
                body: $at.1,
                layers: $node.collision_layers.bits(),
                mask: $node.collision_mask.bits(),
            },
            friction: checked!($warnings, $at, $node.friction, AMOUNT, 0.7),
            restitution: checked!($warnings, $at, $node.restitution, RESTITUTION, 0.0),
            density: checked!($warnings, $at, $node.density, AMOUNT, 1.0),
        }
    };
}

type Fields = (Surface, Option<Motion>, RigidBodyVelocity<f32>);

fn static_fields(node: &StaticBody3D, at: (&Nodes, NodeID), warnings: &mut Warnings) -> Fields {
    let weightless = Surface {
        density: 0.0,
        ..surface!(warnings, at, node)
    };
    (weightless, None, RigidBodyVelocity::zero())
}

fn rigid_fields(node: &RigidBody3D, at: (&Nodes, NodeID), warnings: &mut Warnings) -> Fields {
    let motion = Motion {
        mass: checked!(warnings, at, node.mass, AMOUNT, 1.0),
        gravity_scale: checked!(warnings, at, node.gravity_scale, SIGNED, 1.0),
        linear_damping: checked!(warnings, at, node.linear_damping, AMOUNT, 0.0),
        angular_damping: checked!(warnings, at, node.angular_damping, AMOUNT, 0.0),
        ccd: node.continuous_collision_detection,
        can_sleep: node.can_sleep,
    };
    let mut speed = |field, value: Vector3| {
        let parts = vector(value).to_array();
        Vector::from_array(parts.map(|part| warnings.checked(at, (field, part), SPEED, 0.0)))
    };
    let velocity = RigidBodyVelocity {
        linvel: speed("linear_velocity", node.linear_velocity),
        angvel: speed("angular_velocity", node.angular_velocity),
    };
    (surface!(warnings, at, node), Some(motion), velocity)
}

/// How long a body must be still before it sleeps. Rapier judges before it applies gravity, so
/// anything less than a few steps would let a new body fall asleep in mid-air.
pub fn time_until_sleep(step: f32) -> f32 {
    RigidBodyActivation::default_time_until_sleep().max(step * 3.0)
}

impl Motion {
    /// Also wakes the body. Steps last `step` seconds.
    fn apply(self, body: &mut RigidBody, step: f32) {
        body.set_additional_mass(self.mass, false);
        body.set_gravity_scale(self.gravity_scale, false);
        body.set_linear_damping(self.linear_damping);
        body.set_angular_damping(self.angular_damping);
        body.enable_ccd(self.ccd);
        // Otherwise Rapier caps a spin at an eighth of a turn per step.
        body.set_allow_fast_rotation(true);
        *body.activation_mut() = match self.can_sleep {
            true => RigidBodyActivation::active(),
            false => RigidBodyActivation::cannot_sleep(),
        };
        body.activation_mut().time_until_sleep = time_until_sleep(step);
    }
}

impl Solver {
    /// Watches and reads a body node; `None` if it is dead, disabled or nowhere.
    pub(super) fn read_body(&mut self, nodes: &mut Nodes, id: NodeID) -> Option<WantedBody> {
        let placed: Transform3D = nodes.watch_world(Self::READER, id)?;
        let (at, warnings) = ((&*nodes, id), &mut self.warnings);
        let rigid = nodes.with(id, |node: &RigidBody3D| {
            node.enabled.then(|| rigid_fields(node, at, warnings))
        });
        let (surface, motion, velocity) = rigid.or_else(|| {
            nodes.with(id, |node: &StaticBody3D| {
                node.enabled.then(|| static_fields(node, at, warnings))
            })
        })??;

        let scale = vector(placed.scale);
        let has_size = within(scale, SIGNED) && scale.abs().min_element() > 0.0;
        let Some(pose) = pose(&placed).filter(|_| has_size) else {
            let fault = format_args!(
                "is left out: its world transform needs numbers within {SIGNED:?}, a rotation and \
                 a scale with no zero, but is {placed:?}"
            );
            warnings.about_node(nodes, id, fault);
            return None;
        };
        let copy = BodyCopy {
            placed,
            surface,
            motion,
            mass_is_stale: true,
        };
        Some(WantedBody {
            copy,
            pose,
            velocity,
        })
    }

    pub(super) fn insert_body(&mut self, wanted: WantedBody) -> Mirrored<RigidBodyHandle> {
        let builder = match wanted.copy.motion {
            Some(_) => RigidBodyBuilder::dynamic(),
            None => RigidBodyBuilder::fixed(),
        };
        let mut body = builder.pose(wanted.pose).build();
        if let Some(motion) = wanted.copy.motion {
            motion.apply(&mut body, self.world.integration_parameters.dt);
            body.set_vels(wanted.velocity, true);
        }
        let body = self.world.insert_body(body);
        self.body_copies.insert(body.0, Some(wanted.copy));
        self.edited = true;
        Mirrored {
            body,
            reshape: true,
        }
    }

    pub(super) fn update_body(
        &mut self,
        handle: RigidBodyHandle,
        wanted: WantedBody,
    ) -> Mirrored<RigidBodyHandle> {
        let (old, mut new) = (*self.body_copy(handle), wanted.copy);
        // Rapier revisits every body that was borrowed mutably, so each edit borrows for itself.
        let bodies = &mut self.world.bodies;
        let retuned = new.motion.filter(|_| new.motion != old.motion);
        if let Some(motion) = retuned {
            motion.apply(&mut bodies[handle], self.world.integration_parameters.dt);
            self.edited = true;
        }
        let velocity = (wanted.velocity.linvel, wanted.velocity.angvel);
        if velocity != (bodies[handle].linvel(), bodies[handle].angvel()) {
            bodies[handle].set_vels(wanted.velocity, true);
            self.edited = true;
        }
        if new.placed.position != old.placed.position || new.placed.rotation != old.placed.rotation
        {
            self.teleport(handle, wanted.pose);
        }
        new.mass_is_stale = old.mass_is_stale || retuned.is_some();
        *self.body_copy(handle) = new;
        Mirrored {
            body: handle,
            reshape: new.surface != old.surface || new.placed.scale != old.placed.scale,
        }
    }

    fn teleport(&mut self, handle: RigidBodyHandle, pose: Pose) {
        let body = &mut self.world.bodies[handle];
        body.set_position(pose, true);
        // Rapier would move the colliders in its next step, which is too late for a ray.
        for &handle in body.colliders() {
            let collider = &mut self.world.colliders[handle];
            if let Some(&offset) = collider.position_wrt_parent() {
                collider.set_position(pose * offset);
            }
            self.displaced.note(handle);
        }
        self.edited = true;
    }

    /// Removes a body with its colliders.
    pub(super) fn remove_body(&mut self, handle: RigidBodyHandle) {
        self.world.remove_body(handle);
        self.body_copies.remove(handle.0, None);
        self.edited = true;
    }

    /// The copy of a body that is in the world.
    #[inline]
    pub(super) fn body_copy(&mut self, handle: RigidBodyHandle) -> &mut BodyCopy {
        let copy = self.body_copies.get_mut(handle.0).and_then(Option::as_mut);
        copy.expect("a body and its copy are inserted together")
    }
}
