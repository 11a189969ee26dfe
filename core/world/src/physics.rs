//! How scripts reach the physics worlds without linking a solver.

use crate::Nodes;
use perro_ids::NodeID;
use perro_math::{BitMask, Vector3};

/// A solver that is kept in step with the nodes.
pub trait Physics: Sync {
    /// The settings that scripts may read.
    fn controls(&self) -> PhysicsControls;

    /// Changes the settings from the next step on.
    fn set_controls(&mut self, controls: PhysicsControls);

    /// Queues a push for the next step. The caller has checked that `body` is a live
    /// `RigidBody3D` and that the vector is finite.
    fn push_3d(&mut self, body: NodeID, push: Push);

    /// Brings the colliders up to date with the nodes, so that queries find each where it is now.
    /// It costs next to nothing when no body changed.
    fn settle(&mut self, nodes: &mut Nodes);

    /// The nearest collider along a ray, as of the last [`settle`](Self::settle).
    /// `direction` need not have unit length.
    fn raycast_3d(
        &self,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsRayHit3D>;
}

/// The settings of the physics worlds that scripts may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsControls {
    /// Acceleration along Y.
    pub gravity: f32,
    /// Scales gravity, forces and impulses.
    pub coefficient: f32,
    /// While set, no step is taken.
    pub paused: bool,
}

/// Something that a script does to a rigid body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Push {
    /// A force that lasts one step.
    Force(Vector3),
    /// An instant change of momentum.
    Impulse(Vector3),
}

/// Which colliders a physics query sees.
#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsQueryFilter {
    /// A collider must be on one of these layers.
    pub layers: BitMask,
    /// A collider must be on none of these layers.
    pub mask: BitMask,
    /// Whether areas count as well as bodies.
    pub include_areas: bool,
    /// Bodies to pass through.
    pub exclude_nodes: Vec<NodeID>,
}

impl Default for PhysicsQueryFilter {
    fn default() -> Self {
        Self {
            layers: BitMask::ALL,
            mask: BitMask::NONE,
            include_areas: true,
            exclude_nodes: Vec::new(),
        }
    }
}

/// Where a ray met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsRayHit3D {
    /// The body that was hit.
    pub node: NodeID,
    /// The point of the hit, in world space.
    pub point: Vector3,
    /// The surface normal there.
    pub normal: Vector3,
    /// How far the point is from the ray's origin.
    pub distance: f32,
}
