//! A physics world in either dimension, and what scripts may ask of it.
//! Between steps, every simulated body's node holds the solver's pose and velocity.

mod bodies;
mod character;
mod colliders;
mod controller;
mod emitters;
mod joints;
mod queries;
mod results;
mod roster;
mod signals;
mod solver;
mod sweeps;
mod walkers;
mod water;

pub(super) use joints::{JointCopy, JointKind, read_joint};
pub use roster::BODY_TYPES;
pub use solver::Solver;

use perro_ids::NodeID;
use perro_world::{
    Mover, PhysicsBodyPrediction, PhysicsCharacterResult, PhysicsCharacterSettings, PhysicsContact,
    PhysicsHit, PhysicsMoveResult, PhysicsQueryFilter, PhysicsSlideResult, PhysicsSpace,
};

use super::{dim, geometry};
use dim::*;

impl PhysicsSpace<NodeVector> for Solver {
    fn cast(
        &self,
        shape: Option<&NodeShape>,
        origin: NodeVector,
        direction: NodeVector,
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsHit<NodeVector>> {
        self.cast_along(
            shape,
            (vector(origin), vector(direction)),
            max_distance,
            filter,
        )
    }

    fn contacts(&self, body: NodeID) -> Vec<PhysicsContact<NodeVector>> {
        self.body(body)
            .map_or_else(Vec::new, |body| self.contacts_of(body))
    }

    fn predict(
        &self,
        body: NodeID,
        time: f32,
        drift: NodeVector,
    ) -> Option<PhysicsBodyPrediction<NodeVector>> {
        let body = &self.world.bodies[self.body(body)?];
        let gain = self.world.gravity * (body.gravity_scale() * time);
        let velocity = body.linvel() + vector(drift);
        let position = body.translation() + (velocity + gain * 0.5) * time;
        let usable = body.is_dynamic() && time >= 0.0 && position.is_finite();
        usable.then(|| PhysicsBodyPrediction {
            position: node_vector(position),
            rotation: node_rotation(rotation_from_angle(body.angvel() * time) * *body.rotation()),
            velocity: node_vector(velocity + gain),
            angular_velocity: node_spin(body.angvel()),
        })
    }

    fn emit_force(&mut self, emitter: &EmitterNode) -> bool {
        self.emitters
            .queue(emitter, vector(emitter.position), NodeID::nil())
    }

    fn move_body(
        &mut self,
        mover: Mover<'_>,
        target: NodeVector,
        margin: f32,
    ) -> Option<PhysicsMoveResult<NodeVector>> {
        let start = self.world.bodies[self.body(mover.body)?].translation();
        self.move_straight(mover, vector(target) - start, margin)
    }

    fn slide(
        &mut self,
        mover: Mover<'_>,
        motion: NodeVector,
    ) -> Option<PhysicsSlideResult<NodeVector>> {
        self.move_and_slide(mover, vector(motion))
    }

    fn fall(
        &mut self,
        mover: Mover<'_>,
        seconds: f32,
        max_speed: f32,
    ) -> Option<PhysicsMoveResult<NodeVector>> {
        self.apply_gravity(mover, seconds, max_speed)
    }

    fn walk(
        &mut self,
        mover: Mover<'_>,
        velocity: NodeVector,
        seconds: f32,
        settings: &PhysicsCharacterSettings,
    ) -> Option<PhysicsCharacterResult<NodeVector>> {
        self.move_character(mover, vector(velocity), seconds, settings)
    }

    fn is_on_floor(&self, body: NodeID) -> bool {
        self.walkers.footing(body).is_some()
    }
}
