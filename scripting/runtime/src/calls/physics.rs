//! Forces, queries, sweeps and the physics settings. Each call is written once, for the vector
//! type of either dimension, and then named for both.

mod flight;

use super::PhysicsModule;
use crate::Game;
use crate::commands::Command;
use crate::lanes::{Access, Reach};
use perro_ids::{NodeID, SignalID, hash_more, string_to_u64};
use perro_math::{Vector2, Vector3};
use perro_nodes::{RigidBody2D, RigidBody3D};
use perro_world::{
    Fit, Mover, PhysicsBodyPrediction, PhysicsCharacterResult, PhysicsCharacterSettings,
    PhysicsContact, PhysicsControls, PhysicsHit, PhysicsLaunchSolution, PhysicsMoveResult,
    PhysicsQueryFilter, PhysicsSlideResult, PhysicsSpace, PhysicsVector, Push,
};
use std::borrow::Borrow;

impl Game<'_> {
    /// Emits the signals of the last physics step. A node with no name emits none.
    pub fn emit_physics_signals(&mut self) {
        while let Some(signal) = self.physics.next_signal() {
            if let Some(name) = self.nodes.name(signal.node).filter(|name| !name.is_empty()) {
                let id = SignalID(hash_more(string_to_u64(name), signal.suffix));
                self.emit(id, &[signal.node.into(), signal.other.into()]);
            }
        }
    }
}

/// Declares a method under a name for each dimension. In it, `$V` is that dimension's vector.
macro_rules! in_both {
    ($V:ident: $($(#[$doc:meta])* fn $flat:ident | $deep:ident $params:tt -> $Result:ty $body:block)*) => {
        const _: () = {
            type $V = Vector2;
            impl<RT: Access> PhysicsModule<'_, RT> {
                $($(#[$doc])* pub fn $flat $params -> $Result $body)*
            }
        };
        const _: () = {
            type $V = Vector3;
            impl<RT: Access> PhysicsModule<'_, RT> {
                $($(#[$doc])* pub fn $deep $params -> $Result $body)*
            }
        };
    };
}

in_both! { V:
    /// The same as [`apply_force`](Self::apply_force).
    fn apply_force_2d | apply_force_3d(&mut self, body: NodeID, force: V) -> bool {
        self.apply_force(body, force)
    }

    /// The same as [`apply_impulse`](Self::apply_impulse).
    fn apply_impulse_2d | apply_impulse_3d(&mut self, body: NodeID, impulse: V) -> bool {
        self.apply_impulse(body, impulse)
    }

    /// Lets a force emitter act for one step, at its `position` taken as global.
    fn emit_force_2d | emit_force_3d(&mut self, emitter: <V as PhysicsVector>::Emitter) -> bool {
        V::space_mut(self.0.game("emitting a force").physics).emit_force(&emitter)
    }

    /// The nearest body or area along a ray, within `max_distance`.
    fn raycast_2d | raycast_3d(
        &mut self, origin: V, direction: V, max_distance: f32,
    ) -> Option<PhysicsHit<V>> {
        self.ray(origin, direction, max_distance, true)
    }

    /// The nearest body or area along a ray, within `max_distance`.
    fn raycast_2d_with_areas | raycast_3d_with_areas(
        &mut self, origin: V, direction: V, max_distance: f32,
    ) -> Option<PhysicsHit<V>> {
        self.ray(origin, direction, max_distance, true)
    }

    /// The nearest body along a ray, within `max_distance`.
    fn raycast_2d_without_areas | raycast_3d_without_areas(
        &mut self, origin: V, direction: V, max_distance: f32,
    ) -> Option<PhysicsHit<V>> {
        self.ray(origin, direction, max_distance, false)
    }

    /// The nearest collider along a ray that passes `filter`.
    fn raycast_2d_filtered | raycast_3d_filtered(
        &mut self, origin: V, direction: V, max_distance: f32,
        filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsHit<V>> {
        self.space("casting a ray").cast(None, origin, direction, max_distance, filter.borrow())
    }

    /// The first collider that an unturned shape would meet on its way.
    fn shape_cast_2d | shape_cast_3d(
        &mut self, shape: <V as PhysicsVector>::Shape, origin: V, direction: V, max_distance: f32,
        filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsHit<V>> {
        let space = self.space::<V>("casting a shape");
        space.cast(Some(&shape), origin, direction, max_distance, filter.borrow())
    }

    /// The points where a body touches others.
    fn contacts_2d | contacts_3d(&mut self, body: NodeID) -> Vec<PhysicsContact<V>> {
        self.space("reading contacts").contacts(body)
    }

    /// Moves a body towards `target` now, and stops it `margin` short of the first solid.
    fn move_body_2d | move_body_3d(
        &mut self, body: NodeID, target: V, margin: f32, filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsMoveResult<V>> {
        let (space, mover) = self.mover(body, filter.borrow());
        space.move_body(mover, target, margin)
    }

    /// Moves a body by `motion` now, along up to four solids that are in its way.
    fn move_and_slide_2d | move_and_slide_3d(
        &mut self, body: NodeID, motion: V, filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsSlideResult<V>> {
        let (space, mover) = self.mover(body, filter.borrow());
        space.slide(mover, motion)
    }

    /// Lets a character body fall for `seconds`. It keeps its speed until something stops it.
    fn apply_gravity_2d | apply_gravity_3d(
        &mut self, body: NodeID, seconds: f32, max_fall_speed: f32,
        filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsMoveResult<V>> {
        let (space, mover) = self.mover(body, filter.borrow());
        space.fall(mover, seconds, max_fall_speed)
    }

    /// Walks a character body at `velocity` for `seconds`: up slopes and steps, along with a
    /// moving floor, and pushing rigid bodies. The caller adds gravity to `velocity`.
    fn move_character_2d | move_character_3d(
        &mut self, body: NodeID, velocity: V, seconds: f32, settings: PhysicsCharacterSettings,
        filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsCharacterResult<V>> {
        let (space, mover) = self.mover(body, filter.borrow());
        space.walk(mover, velocity, seconds, &settings)
    }

    /// The launch velocity that arrives at `target` after `time`. `drift` is a steady velocity,
    /// such as a wind's, on top of the flight's own.
    fn solve_velocity_to_target_2d | solve_velocity_to_target_3d(
        &mut self, origin: V, target: V, time: f32, drift: V,
    ) -> Option<V> {
        self.flight(origin, target, drift).launch_for(time).map(V::narrow)
    }

    /// The launch velocities of length `speed` that arrive at `target` within `max_time`.
    fn solve_launch_velocity_2d | solve_launch_velocity_3d(
        &mut self, origin: V, target: V, speed: f32, max_time: f32, drift: V,
    ) -> Option<PhysicsLaunchSolution<V>> {
        let arcs = self.flight(origin, target, drift).launches_at(speed, max_time)?;
        let [low, high] = arcs.map(V::narrow);
        Some(PhysicsLaunchSolution { low, high })
    }

    /// Where a rigid body will be after `time`, if only gravity and `drift` act on it.
    fn predict_body_2d | predict_body_3d(
        &mut self, body: NodeID, time: f32, drift: V,
    ) -> Option<PhysicsBodyPrediction<V>> {
        self.space("predicting a body").predict(body, time, drift)
    }
}

impl<RT: Access> PhysicsModule<'_, RT> {
    /// Pushes a rigid body during the next step. Another node, or a value that is not finite, gives `false`.
    pub fn apply_force<V: PhysicsVector>(&mut self, body: NodeID, force: V) -> bool {
        self.push(body, force, Push::Force)
    }

    /// Kicks a rigid body at the next step. Another node, or a value that is not finite, gives `false`.
    pub fn apply_impulse<V: PhysicsVector>(&mut self, body: NodeID, impulse: V) -> bool {
        self.push(body, impulse, Push::Impulse)
    }

    /// Whether a character's last [`move_character_3d`](Self::move_character_3d), or its last in
    /// 2D, ended on a floor.
    pub fn is_on_floor(&mut self, body: NodeID) -> bool {
        let (flat, deep) = self.0.view("physics_is_on_floor!").physics.spaces();
        flat.is_on_floor(body) || deep.is_on_floor(body)
    }

    /// A rigid body's factor on gravity.
    pub fn get_body_gravity_scale(&mut self, body: NodeID) -> Option<f32> {
        let flat = self
            .0
            .read_node(body, Fit::Exact, |it: &RigidBody2D| it.gravity_scale);
        flat.or_else(|| {
            self.0
                .read_node(body, Fit::Exact, |it: &RigidBody3D| it.gravity_scale)
        })
    }

    /// Sets a rigid body's factor on gravity. Another node, or a value that is not finite, gives `false`.
    pub fn set_body_gravity_scale(&mut self, body: NodeID, scale: f32) -> bool {
        let nodes = self.0.game("physics_set_body_gravity_scale!").nodes;
        scale.is_finite()
            && nodes
                .with_mut(body, |it: &mut RigidBody2D| it.gravity_scale = scale)
                .or_else(|| nodes.with_mut(body, |it: &mut RigidBody3D| it.gravity_scale = scale))
                .is_some()
    }

    /// The acceleration along Y.
    pub fn get_gravity(&mut self) -> f32 {
        self.controls().gravity
    }

    /// Sets the acceleration along Y. A value that is not finite is passed over.
    pub fn set_gravity(&mut self, gravity: f32) {
        if gravity.is_finite() {
            self.control(|controls| controls.gravity = gravity);
        }
    }

    /// The factor on gravity, forces and impulses.
    pub fn get_coefficient(&mut self) -> f32 {
        self.controls().coefficient
    }

    /// Sets the factor on gravity, forces and impulses. A value that is not finite is passed over.
    pub fn set_coefficient(&mut self, coefficient: f32) {
        if coefficient.is_finite() {
            self.control(|controls| controls.coefficient = coefficient);
        }
    }

    /// Whether stepping is paused.
    pub fn is_paused(&mut self) -> bool {
        self.controls().paused
    }

    /// Pauses or resumes stepping. Scripts run on.
    pub fn pause(&mut self, paused: bool) {
        self.control(|controls| controls.paused = paused);
    }

    fn controls(&self) -> PhysicsControls {
        self.0
            .view("reading the physics settings")
            .physics
            .controls()
    }

    fn control(&mut self, change: impl FnOnce(&mut PhysicsControls)) {
        let mut controls = self.controls();
        change(&mut controls);
        self.0
            .game("changing the physics settings")
            .physics
            .set_controls(controls);
    }

    fn push<V: PhysicsVector>(
        &mut self,
        body: NodeID,
        vector: V,
        push: fn(Vector3) -> Push,
    ) -> bool {
        let (kind, vector) = (
            self.0.view("pushing a body").nodes.kind(body),
            vector.widen(),
        );
        let valid = kind == Some(V::RIGID_BODY) && vector.to_array().iter().all(|n| n.is_finite());
        if valid {
            self.0
                .reach("pushing a body")
                .submit(Command::Push(body, push(vector)));
        }
        valid
    }

    /// A world in which every collider is where its node is now.
    fn space<V: PhysicsVector>(&mut self, call: &'static str) -> &dyn PhysicsSpace<V> {
        // The shared lane has settled the colliders before its batch.
        if let Reach::Now(game) = self.0.reach(call) {
            game.physics.settle(game.nodes);
        }
        V::space(self.0.view(call).physics)
    }

    fn ray<V: PhysicsVector>(
        &mut self,
        origin: V,
        direction: V,
        max_distance: f32,
        include_areas: bool,
    ) -> Option<PhysicsHit<V>> {
        let filter = PhysicsQueryFilter {
            include_areas,
            ..PhysicsQueryFilter::default()
        };
        self.space("casting a ray")
            .cast(None, origin, direction, max_distance, &filter)
    }

    fn mover<'a, V: PhysicsVector>(
        &'a mut self,
        body: NodeID,
        filter: &'a PhysicsQueryFilter,
    ) -> (&'a mut dyn PhysicsSpace<V>, Mover<'a>) {
        let Game { physics, nodes, .. } = self.0.game("moving a body");
        physics.settle(nodes);
        (
            V::space_mut(physics),
            Mover {
                nodes,
                body,
                filter,
            },
        )
    }

    fn flight<V: PhysicsVector>(&self, origin: V, target: V, drift: V) -> flight::Flight {
        let controls = self.controls();
        flight::Flight {
            offset: target.widen() - origin.widen(),
            drift: drift.widen(),
            gravity: controls.gravity * controls.coefficient,
        }
    }
}
