//! Rapier's world, with what was last read from the nodes kept beside each body and collider.
//! Whatever edits the world sets `edited`, so a step is skipped only when it would change nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use perro_assets::Assets;
use perro_ids::NodeID;
use perro_world::{Nodes, PhysicsSignal, PhysicsVector, Push};

use super::bodies::{BodyCopy, time_until_sleep};
use super::colliders::{ColliderCopy, MeshUsers};
use super::dim::data::Coarena;
use super::dim::*;
use super::emitters::Emitters;
use super::joints::Joints;
use super::queries::Displaced;
use super::results::Results;
use super::roster::Roster;
use super::signals::Touches;
use super::walkers::Walkers;
use super::water::Waters;
use crate::dimension::Dimension;
use crate::label::Label;
use crate::limits::{SPEED, within};
use crate::warnings::Warnings;

/// The physics world of one dimension.
pub struct Solver {
    pub world: PhysicsWorld,
    pub warnings: Warnings,
    pub assets: Arc<Assets>,
    pub tile_maps: TileMaps,
    pub(super) mesh_users: MeshUsers,
    pub(super) roster: Roster,
    pub(super) body_copies: Coarena<Option<BodyCopy>>,
    pub(super) collider_copies: Coarena<Option<ColliderCopy>>,
    pub(super) displaced: Displaced,
    pub(super) joints: Joints,
    pub(super) emitters: Emitters,
    pub(super) waters: Waters,
    pub(super) walkers: Walkers,
    pub(super) touches: Touches,
    pub(super) to_wake: Vec<RigidBodyHandle>,
    /// Rapier has changes to take in.
    pub(super) edited: bool,
    /// A step was taken whose results the nodes do not have yet.
    stepped: bool,
    results: Results,
    /// The bodies whose force ends with the coming step.
    pub(super) forced: Vec<RigidBodyHandle>,
}

impl Solver {
    /// An empty world, which takes in the physics nodes that `nodes` gains from now on.
    pub fn new(nodes: &mut Nodes, assets: Arc<Assets>) -> Self {
        let mut world = PhysicsWorld::new();
        world.narrow_phase = NarrowPhase::with_query_dispatcher(Dispatcher);
        // Rapier's own cap, 400 m/s, would slow a bullet.
        world.integration_parameters.normalized_max_linear_velocity = *SPEED.end();
        Self {
            world,
            warnings: Warnings::default(),
            assets,
            tile_maps: TileMaps::default(),
            mesh_users: MeshUsers::default(),
            body_copies: Coarena::new(),
            collider_copies: Coarena::new(),
            displaced: Displaced::default(),
            roster: Roster::new(nodes),
            joints: Joints::default(),
            emitters: Emitters::default(),
            waters: Waters::default(),
            walkers: Walkers::default(),
            touches: Touches::default(),
            edited: false,
            stepped: false,
            results: Results::default(),
            forced: Vec::new(),
            to_wake: Vec::new(),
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
        let vector = |wide| vector(NodeVector::narrow(wide));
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

    /// Rapier wakes a body when a static collider arrives inside it, but then never solves that
    /// contact, because it began with neither side awake. So the body is woken beforehand.
    fn wake_sleepers_near_static_arrivals(&mut self) {
        let world = &self.world;
        let margin = world.integration_parameters.prediction_distance();
        let body_of = |collider: &Collider| collider.parent().map(|it| (it, &world.bodies[it]));
        for index in self.displaced.indices() {
            if let Some((arrival, _)) = world.colliders.get_unknown_gen(index)
                && body_of(arrival).is_some_and(|(_, body)| body.is_fixed())
                && !arrival.is_sensor()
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
            if self
                .world
                .bodies
                .get(body)
                .is_some_and(RigidBody::is_dynamic)
            {
                self.world.wake_up(body, true);
            }
        }
    }
}

impl Dimension<NodeVector> for Solver {
    fn settle(&mut self, nodes: &mut Nodes) {
        self.take_edits(nodes);
        self.displaced.index(&self.world.colliders);
    }

    fn digest(&self) -> u64 {
        let bodies = self
            .world
            .bodies
            .iter()
            .filter(|(_, body)| !body.is_fixed());
        let digests = bodies.filter_map(|(handle, body)| {
            let state = perro_digest::sum! {
                position = &node_vector(body.translation());
                rotation = &node_rotation(*body.rotation());
                velocity = &node_vector(body.linvel());
                spin = &node_spin(body.angvel());
                sleeps = &body.is_sleeping();
            };
            Some(perro_digest::keyed(
                self.body_copies.get(handle.0)?.as_ref()?.node().0,
                state,
            ))
        });
        digests.fold(0, u64::wrapping_add)
    }

    fn waters(&self) -> &[perro_water::Water] {
        &self.waters.all
    }

    fn stand_still(&mut self, nodes: &mut Nodes) {
        // No step will empty the list of displaced colliders, or that of the bodies to wake.
        self.settle(nodes);
        self.to_wake.sort_unstable_by_key(|it| it.into_raw_parts());
        self.to_wake.dedup();
        self.emitters.drop_forces();
    }

    fn pull(&mut self, nodes: &mut Nodes, pushes: &[(NodeID, Push)], strength: f32, seconds: f32) {
        self.take_edits(nodes);
        self.follow_sub_views(nodes);
        self.fasten_joints();
        for &(id, push) in pushes {
            if let Some(body) = self.body(id) {
                self.apply_push(nodes, body, push, strength, seconds);
            }
        }
        self.run_water(nodes, seconds);
        self.run_emitters(nodes, strength, seconds);
    }

    fn set_length_unit(&mut self, unit: f32) {
        let (rules, unit) = (
            &mut self.world.integration_parameters,
            unit.clamp(1e-3, 1e4),
        );
        (rules.length_unit, rules.normalized_max_linear_velocity) = (unit, *SPEED.end() / unit);
    }

    fn set_gravity(&mut self, gravity: f32) {
        if self.world.gravity.y != gravity {
            self.world.gravity.y = gravity;
            self.world.wake_up_all(true);
            self.edited |= !self.world.bodies.is_empty();
        }
    }

    fn is_busy(&self) -> bool {
        self.edited || self.world.islands.num_active_bodies() > 0
    }

    fn step(&mut self, seconds: f32) {
        let was_edited = std::mem::take(&mut self.edited);
        self.stepped = true;
        if self.world.integration_parameters.dt != seconds {
            self.world.integration_parameters.dt = seconds;
            for (_, body) in self.world.bodies.iter_mut() {
                body.activation_mut().time_until_sleep = time_until_sleep(seconds);
            }
        }
        self.wake_sleepers_near_static_arrivals();
        self.joints.aim_struts(&mut self.world);
        self.world
            .step_with_events(&Hooks(&self.walkers, &self.body_copies), &self.touches);
        self.touches.review(&self.world, &self.roster);
        self.survey_water(was_edited);
        self.displaced.clear();
        for handle in self.forced.drain(..) {
            self.world.bodies[handle].reset_forces(false);
        }
    }

    fn write(&mut self, nodes: &mut Nodes) -> bool {
        if std::mem::take(&mut self.stepped) {
            let mut results = std::mem::take(&mut self.results);
            results.write(self, nodes);
            self.results = results;
        }
        self.touches.has_signals() || self.walkers.have_moved()
    }

    fn collision_signals(&mut self, out: &mut VecDeque<PhysicsSignal>) {
        self.touches.collision_signals(&mut self.walkers, out);
    }

    fn area_signals(&mut self, out: &mut VecDeque<PhysicsSignal>) {
        self.touches.area_signals(out);
    }
}

/// Rapier asks this only about pairs in which a collider has a mask, is in a sub-view, is of a tile
/// map, or is of a character that has stood on a rigid body.
struct Hooks<'a>(&'a Walkers, &'a Coarena<Option<BodyCopy>>);

/// Whether two colliders are in one world, and no mask keeps them apart.
pub(super) fn can_meet(copies: &Coarena<Option<BodyCopy>>, pair: [&Collider; 2]) -> bool {
    let world = |it: &Collider| Some(copies.get(it.parent()?.0)?.as_ref()?.surface.world);
    let [a, b] = pair.map(|it| Label::unpack(it.user_data));
    a.collides_with(b) && world(pair[0]) == world(pair[1])
}

impl PhysicsHooks for Hooks<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        hide_seams(context);
    }

    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let colliders = [pair.collider1, pair.collider2].map(|it| &pair.colliders[it]);
        let [a, b] = colliders.map(|it| Label::unpack(it.user_data));
        // To the solver a character is immovable, so it would hold down the lift that it rides.
        let flags = match self.0.rides(a.body, b.body) || self.0.rides(b.body, a.body) {
            true => SolverFlags::empty(),
            false => SolverFlags::default(),
        };
        can_meet(self.1, colliders).then_some(flags)
    }

    fn filter_intersection_pair(&self, pair: &PairFilterContext) -> bool {
        can_meet(
            self.1,
            [pair.collider1, pair.collider2].map(|it| &pair.colliders[it]),
        )
    }
}
