//! Rapier's world, with what was last read from the nodes kept beside each body and collider.
//! Whatever edits the world sets `edited`, so a step is skipped only when it would change nothing.

use perro_ids::NodeID;
use perro_nodes::NodeType;
use perro_world::{Nodes, Push, Reader};
use rapier3d::data::Coarena;
use rapier3d::prelude::*;

use super::bodies::{BodyCopy, time_until_sleep};
use super::colliders::ColliderCopy;
use super::convert::{vector, within};
use super::rays::Displaced;
use crate::label::Label;
use crate::limits::SPEED;
use crate::roster::{Mirror, Mirrored};
use crate::warnings::Warnings;

pub struct Solver {
    pub world: PhysicsWorld,
    pub warnings: Warnings,
    pub(super) body_copies: Coarena<Option<BodyCopy>>,
    pub(super) collider_copies: Coarena<Option<ColliderCopy>>,
    pub(super) displaced: Displaced,
    /// Rapier has changes to take in.
    pub(super) edited: bool,
    /// The bodies whose force ends with the coming step.
    forced: Vec<RigidBodyHandle>,
    to_wake: Vec<RigidBodyHandle>,
}

impl Solver {
    pub fn new(gravity: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, gravity, 0.0);
        // Rapier's own cap, 400 m/s, would slow a bullet.
        world.integration_parameters.normalized_max_linear_velocity = *SPEED.end();
        Self {
            world,
            warnings: Warnings::default(),
            body_copies: Coarena::new(),
            collider_copies: Coarena::new(),
            displaced: Displaced::default(),
            edited: false,
            forced: Vec::new(),
            to_wake: Vec::new(),
        }
    }

    pub fn set_gravity(&mut self, gravity: f32) {
        if self.world.gravity.y != gravity {
            self.world.gravity.y = gravity;
            self.world.wake_up_all(true);
            self.edited = true;
        }
    }

    /// Applies `push`, multiplied by `strength`, to a step of `seconds`.
    pub fn apply_push(
        &mut self,
        nodes: &Nodes,
        handle: RigidBodyHandle,
        push: Push,
        strength: f32,
        seconds: f32,
    ) {
        let (amount, duration) = match push {
            Push::Force(force) => (vector(force) * strength, seconds),
            Push::Impulse(impulse) => (vector(impulse) * strength, 1.0),
        };
        if amount == Vector::ZERO {
            return;
        }
        let (Some(body), Some(Some(copy))) = (
            self.world.bodies.get_mut(handle),
            self.body_copies.get_mut(handle.0),
        ) else {
            return;
        };
        if std::mem::take(&mut copy.mass_is_stale) {
            body.recompute_mass_properties_from_colliders(&self.world.colliders);
        }
        self.edited = true;
        let momentum = body.user_force() * seconds + amount * duration;
        let gain = momentum * body.mass_properties().effective_inv_mass;
        if !within(body.linvel() + gain, SPEED) {
            let fault = format_args!("would be pushed to a speed outside {SPEED:?}, so it is not");
            self.warnings.about_node(nodes, copy.node(), fault);
        } else if let Push::Force(_) = push {
            body.add_force(amount, true);
            self.forced.push(handle);
        } else {
            body.apply_impulse(amount, true);
        }
    }

    /// Simulates `seconds`, and says whether anything may have moved.
    pub fn step(&mut self, seconds: f32) -> bool {
        if !std::mem::take(&mut self.edited) && self.world.islands.num_active_bodies() == 0 {
            return false;
        }
        if self.world.integration_parameters.dt != seconds {
            self.world.integration_parameters.dt = seconds;
            for (_, body) in self.world.bodies.iter_mut() {
                body.activation_mut().time_until_sleep = time_until_sleep(seconds);
            }
        }
        self.wake_sleepers_near_static_arrivals();
        self.world.step_with_events(&Masks, &());
        self.displaced.clear();
        for handle in self.forced.drain(..) {
            self.world.bodies[handle].reset_forces(false);
        }
        true
    }

    /// Rapier wakes a body when a static collider arrives inside it, but then never solves that
    /// contact, because it began with neither side awake. So the body is woken beforehand.
    fn wake_sleepers_near_static_arrivals(&mut self) {
        let world = &self.world;
        let margin = world.integration_parameters.prediction_distance();
        let body_of = |collider: &Collider| collider.parent().map(|it| (it, &world.bodies[it]));
        for index in self.displaced.indices() {
            if let Some((arrival, _)) = world.colliders.get_unknown_gen(index)
                && body_of(arrival).is_some_and(|(_, body)| body.is_fixed())
            {
                let reach = arrival.compute_collision_aabb(margin);
                let near = world.intersect_aabb_conservative(reach, QueryFilter::only_dynamic());
                let bodies = near.filter_map(|(_, collider)| body_of(collider));
                let asleep = bodies.filter(|(_, body)| body.is_sleeping());
                self.to_wake.extend(asleep.map(|(handle, _)| handle));
            }
        }
        // The order of the arrivals depends on whether a ray was cast.
        self.to_wake.sort_unstable_by_key(|it| it.into_raw_parts());
        for body in self.to_wake.drain(..) {
            self.world.wake_up(body, true);
        }
    }
}

impl Mirror for Solver {
    type Body = RigidBodyHandle;
    type Collider = ColliderHandle;
    const READER: Reader = Reader::Physics3D;
    const BODY_TYPES: &[NodeType] = &[NodeType::StaticBody3D, NodeType::RigidBody3D];
    const SHAPE_TYPE: NodeType = NodeType::CollisionShape3D;

    fn mirror_body(
        &mut self,
        nodes: &mut Nodes,
        id: NodeID,
        old: Option<RigidBodyHandle>,
    ) -> Option<Mirrored<RigidBodyHandle>> {
        let old = old.filter(|&handle| self.world.bodies.contains(handle));
        match (self.read_body(nodes, id), old) {
            (Some(wanted), Some(handle)) => Some(self.update_body(handle, wanted)),
            (Some(wanted), None) => Some(self.insert_body(wanted)),
            (None, _) => {
                self.remove_body(old?);
                None
            }
        }
    }

    fn mirror_shape(
        &mut self,
        nodes: &Nodes,
        id: NodeID,
        owner: Option<RigidBodyHandle>,
        old: Option<ColliderHandle>,
    ) -> Option<ColliderHandle> {
        let wanted = owner.and_then(|owner| self.read_shape(nodes, id, owner));
        if let Some(handle) = old.filter(|&handle| self.world.colliders.contains(handle)) {
            if wanted.is_some_and(|wanted| self.update_collider(handle, wanted)) {
                return Some(handle);
            }
            self.remove_collider(handle);
        }
        let inserted = self.insert_collider(wanted?);
        if inserted.is_none() {
            let fault = "is too thin to have a volume, so it is left out";
            self.warnings.about_node(nodes, id, fault);
        }
        inserted
    }

    fn forget(&mut self, id: NodeID) {
        self.warnings.forget(id);
    }
}

/// Rapier asks this only about pairs in which a collider has a mask.
struct Masks;

impl PhysicsHooks for Masks {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let label = |handle: ColliderHandle| Label::unpack(pair.colliders[handle].user_data);
        let collide = label(pair.collider1).collides_with(label(pair.collider2));
        collide.then(SolverFlags::default)
    }
}
