//! Body nodes into Rapier. Only what differs from the last copy is set, so an edit that changes
//! nothing wakes nothing.

use perro_ids::NodeID;
use perro_world::Nodes;

use super::Solver;
use super::dim::*;
use crate::label::Label;
use crate::limits::{AMOUNT, RESTITUTION, SIGNED, SPEED, within};
use crate::warnings::Warnings;

/// That of a tile map, and of a body whose own is unusable.
const FRICTION: f32 = 0.7;

/// What every collider of a body takes from it.
#[derive(Clone, Copy, PartialEq)]
pub struct Surface {
    pub label: Label,
    /// The sub-view that the body is in, or nil.
    pub world: NodeID,
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
    pub is_area: bool,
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
    lock_rotation: bool,
}

/// A body's node, as it was last read or written.
#[derive(Clone, Copy)]
pub struct BodyCopy {
    /// The node's world transform. Under a parent it differs from Rapier's pose by rounding, so
    /// only this can tell whether a script moved the node.
    pub placed: Placement,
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
struct WantedBody {
    kind: RigidBodyType,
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

macro_rules! label {
    ($id:expr, $node:ident) => {
        Label {
            body: $id,
            layers: $node.collision_layers.bits(),
            mask: $node.collision_mask.bits(),
        }
    };
}

/// Reads the fields that the solid body types have in common.
macro_rules! surface {
    ($warnings:expr, $at:expr, $node:ident) => {
        Surface {
            label: label!($at.1, $node),
            world: $at.0.host($at.1),
            friction: checked!($warnings, $at, $node.friction, AMOUNT, FRICTION),
            restitution: checked!($warnings, $at, $node.restitution, RESTITUTION, 0.0),
            density: checked!($warnings, $at, $node.density, AMOUNT, 1.0),
            is_area: false,
        }
    };
}

type Fields = (
    RigidBodyType,
    Surface,
    Option<Motion>,
    RigidBodyVelocity<f32>,
);

/// `None` if the node is disabled, or is no body.
fn fields(at @ (nodes, id): (&Nodes, NodeID), warnings: &mut Warnings) -> Option<Fields> {
    let still = |kind, surface| {
        let weightless = Surface {
            density: 0.0,
            ..surface
        };
        (kind, weightless, None, RigidBodyVelocity::zero())
    };
    macro_rules! read {
        ($node:ident: $Node:ty => $fields:expr) => {
            nodes.with(id, |$node: &$Node| $node.enabled.then(|| $fields))?
        };
    }
    match nodes.kind(id)? {
        RigidNode::TYPE => read!(node: RigidNode => rigid_fields(node, at, warnings)),
        StaticNode::TYPE => {
            read!(node: StaticNode => still(RigidBodyType::Fixed, surface!(warnings, at, node)))
        }
        CharacterNode::TYPE => {
            let kind = RigidBodyType::KinematicPositionBased;
            read!(node: CharacterNode => still(kind, surface!(warnings, at, node)))
        }
        AreaNode::TYPE => read!(node: AreaNode => still(RigidBodyType::Fixed, Surface {
            label: label!(id, node),
            world: nodes.host(id),
            friction: 0.0,
            restitution: 0.0,
            density: 0.0,
            is_area: true,
        })),
        _ => Some(still(
            RigidBodyType::Fixed,
            Surface {
                label: tile_map_label(nodes, id)?,
                world: nodes.host(id),
                friction: FRICTION,
                restitution: 0.0,
                density: 0.0,
                is_area: false,
            },
        )),
    }
}

fn rigid_fields(node: &RigidNode, at: (&Nodes, NodeID), warnings: &mut Warnings) -> Fields {
    let motion = Motion {
        mass: checked!(warnings, at, node.mass, AMOUNT, 1.0),
        gravity_scale: checked!(warnings, at, node.gravity_scale, SIGNED, 1.0),
        linear_damping: checked!(warnings, at, node.linear_damping, AMOUNT, 0.0),
        angular_damping: checked!(warnings, at, node.angular_damping, AMOUNT, 0.0),
        ccd: node.continuous_collision_detection,
        can_sleep: node.can_sleep,
        lock_rotation: locks_rotation(node),
    };
    let mut speed = |field, part| warnings.checked(at, (field, part), SPEED, 0.0);
    let linear = node.linear_velocity.to_array();
    let velocity = RigidBodyVelocity {
        linvel: Vector::from_array(linear.map(|part| speed("linear_velocity", part))),
        angvel: spin(node, |part| speed("angular_velocity", part)),
    };
    let surface = surface!(warnings, at, node);
    (RigidBodyType::Dynamic, surface, Some(motion), velocity)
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
        body.lock_rotations(self.lock_rotation, false);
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
    /// Makes, updates or removes the body of the node `id`, which may be dead, and watches it.
    /// Says whether its shapes must be read again.
    pub(super) fn mirror_body(&mut self, nodes: &mut Nodes, id: NodeID) -> bool {
        match (self.read_body(nodes, id), self.body(id)) {
            (Some(wanted), Some(handle)) => return self.update_body(handle, wanted),
            (Some(wanted), None) => {
                self.insert_body(wanted);
                return true;
            }
            (None, Some(handle)) => self.remove_body(handle),
            (None, None) => {}
        }
        false
    }

    /// Watches and reads a body node; `None` if it is dead, disabled, suspended or nowhere.
    fn read_body(&mut self, nodes: &mut Nodes, id: NodeID) -> Option<WantedBody> {
        let placed: Placement = nodes.watch_world(READER, id)?;
        let warnings = &mut self.warnings;
        let (kind, surface, motion, velocity) = fields((nodes, id), warnings)?;
        if self.roster.is_suspended(nodes, surface.world) {
            return None;
        }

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
            kind,
            copy,
            pose,
            velocity,
        })
    }

    fn insert_body(&mut self, wanted: WantedBody) {
        let mut body = RigidBodyBuilder::new(wanted.kind).pose(wanted.pose).build();
        if let Some(motion) = wanted.copy.motion {
            motion.apply(&mut body, self.world.integration_parameters.dt);
            body.set_vels(wanted.velocity, true);
        }
        let body = self.world.insert_body(body);
        self.body_copies.insert(body.0, Some(wanted.copy));
        self.roster.bodies.insert(wanted.copy.node(), body);
        self.joints.may_be_loose = true;
        self.edited = true;
    }

    /// Says whether something that the body's colliders take from it has changed.
    fn update_body(&mut self, handle: RigidBodyHandle, wanted: WantedBody) -> bool {
        let (old, mut new) = (*self.body_copy(handle), wanted.copy);
        // Rapier revisits every body that was borrowed mutably, so each edit borrows for itself.
        let bodies = &mut self.world.bodies;
        let retuned = new.motion.filter(|_| new.motion != old.motion);
        if let Some(motion) = retuned {
            motion.apply(&mut bodies[handle], self.world.integration_parameters.dt);
            self.edited = true;
        }
        let velocity = (wanted.velocity.linvel, wanted.velocity.angvel);
        if new.motion.is_some() && velocity != (bodies[handle].linvel(), bodies[handle].angvel()) {
            bodies[handle].set_vels(wanted.velocity, true);
            self.edited = true;
        }
        if new.placed.position != old.placed.position || new.placed.rotation != old.placed.rotation
        {
            self.teleport(handle, wanted.pose);
        }
        new.mass_is_stale = old.mass_is_stale || retuned.is_some();
        *self.body_copy(handle) = new;
        new.surface != old.surface || new.placed.scale != old.placed.scale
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
        // A static body is in no island, so nothing else wakes what hangs from it.
        let joints = self.world.impulse_joints.attached_joints(handle);
        self.to_wake.extend(joints.flat_map(|(a, b, ..)| [a, b]));
        self.edited = true;
    }

    /// Removes a body with its colliders.
    pub(super) fn remove_body(&mut self, handle: RigidBodyHandle) {
        let id = self.body_copy(handle).node();
        self.roster.bodies.remove(&id);
        self.walkers.forget(id);
        self.world.remove_body(handle);
        self.body_copies.remove(handle.0, None);
        self.edited = true;
    }

    /// The copy of a body that is in the world.
    #[inline]
    pub fn body_copy(&mut self, handle: RigidBodyHandle) -> &mut BodyCopy {
        let copy = self.body_copies.get_mut(handle.0).and_then(Option::as_mut);
        copy.expect("a body and its copy are inserted together")
    }
}
