//! Forces, rays and the physics settings.

use super::PhysicsModule;
use crate::commands::Command;
use crate::lanes::{Access, Reach};
use perro_ids::NodeID;
use perro_math::Vector3;
use perro_nodes::NodeType;
use perro_world::{PhysicsControls, PhysicsQueryFilter, PhysicsRayHit3D, Push};
use std::borrow::Borrow;

impl<RT: Access> PhysicsModule<'_, RT> {
    /// Pushes a rigid body during the next step. Another node, or a value that is not finite, gives `false`.
    pub fn apply_force(&mut self, body: NodeID, force: Vector3) -> bool {
        self.push(body, force, Push::Force)
    }

    /// The same as [`apply_force`](Self::apply_force).
    pub fn apply_force_3d(&mut self, body: NodeID, force: Vector3) -> bool {
        self.apply_force(body, force)
    }

    /// Kicks a rigid body at the next step. Another node, or a value that is not finite, gives `false`.
    pub fn apply_impulse(&mut self, body: NodeID, impulse: Vector3) -> bool {
        self.push(body, impulse, Push::Impulse)
    }

    /// The same as [`apply_impulse`](Self::apply_impulse).
    pub fn apply_impulse_3d(&mut self, body: NodeID, impulse: Vector3) -> bool {
        self.apply_impulse(body, impulse)
    }

    fn push(&mut self, body: NodeID, vector: Vector3, push: fn(Vector3) -> Push) -> bool {
        let kind = self.0.view("pushing a body").nodes.kind(body);
        let valid =
            kind == Some(NodeType::RigidBody3D) && vector.to_array().iter().all(|n| n.is_finite());
        if valid {
            self.0
                .reach("pushing a body")
                .submit(Command::Push(body, push(vector)));
        }
        valid
    }

    /// The nearest collider along a ray, within `max_distance`.
    pub fn raycast_3d(
        &mut self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
    ) -> Option<PhysicsRayHit3D> {
        self.raycast_3d_filtered(
            origin,
            direction,
            max_distance,
            PhysicsQueryFilter::default(),
        )
    }

    /// The nearest collider along a ray that passes `filter`.
    pub fn raycast_3d_filtered(
        &mut self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
        filter: impl Borrow<PhysicsQueryFilter>,
    ) -> Option<PhysicsRayHit3D> {
        // The shared lane has settled the colliders before its batch.
        if let Reach::Now(game) = self.0.reach("physics_raycast_3d!") {
            game.physics.settle(game.nodes);
        }
        let physics = self.0.view("physics_raycast_3d!").physics;
        physics.raycast_3d(origin, direction, max_distance, filter.borrow())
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
}
