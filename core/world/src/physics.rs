//! How scripts reach the physics worlds without linking a solver.
//! Whatever exists in both dimensions is generic over its vector type.

use crate::Nodes;
use perro_ids::NodeID;
use perro_math::{BitMask, Quaternion, Vector2, Vector3};
use perro_nodes::{NodeType, PhysicsForceEmitter2D, PhysicsForceEmitter3D, Shape2D, Shape3D};
use std::fmt::Debug;

/// The two solvers that are kept in step with the nodes.
pub trait Physics: Sync {
    /// The settings that scripts may read.
    fn controls(&self) -> PhysicsControls;

    /// Changes the settings from the next step on.
    fn set_controls(&mut self, controls: PhysicsControls);

    /// Queues a push for the next step. The caller has checked that `body` is a live rigid body
    /// and that the vector is finite.
    fn push(&mut self, body: NodeID, push: Push);

    /// Brings the colliders up to date with the nodes, so that queries find each where it is now.
    /// It costs next to nothing when no body changed.
    fn settle(&mut self, nodes: &mut Nodes);

    /// Takes the next of the last step's signals.
    fn next_signal(&mut self) -> Option<PhysicsSignal>;

    /// The 2D and the 3D world.
    fn spaces(&self) -> (&dyn PhysicsSpace<Vector2>, &dyn PhysicsSpace<Vector3>);

    /// The 2D world, to change.
    fn space_2d(&mut self) -> &mut dyn PhysicsSpace<Vector2>;

    /// The 3D world, to change.
    fn space_3d(&mut self) -> &mut dyn PhysicsSpace<Vector3>;
}

/// The world of one dimension, as of the last [`Physics::settle`]. Positions are global, and a
/// number that cannot be used gives `None`.
pub trait PhysicsSpace<V: PhysicsVector> {
    /// The nearest collider in the way of `shape`, or of a ray if there is no shape.
    /// `direction` need not have unit length.
    fn cast(
        &self,
        shape: Option<&V::Shape>,
        origin: V,
        direction: V,
        max_distance: f32,
        filter: &PhysicsQueryFilter,
    ) -> Option<PhysicsHit<V>>;

    /// Where `body` touches other bodies.
    fn contacts(&self, body: NodeID) -> Vec<PhysicsContact<V>>;

    /// Where a rigid body will be after `time` in free flight.
    fn predict(&self, body: NodeID, time: f32, drift: V) -> Option<PhysicsBodyPrediction<V>>;

    /// Queues a force field that lasts one step.
    fn emit_force(&mut self, emitter: &V::Emitter) -> bool;

    /// Moves a body in a straight line until a solid stops it.
    fn move_body(
        &mut self,
        mover: Mover<'_>,
        target: V,
        margin: f32,
    ) -> Option<PhysicsMoveResult<V>>;

    /// Moves a body along whatever it meets.
    fn slide(&mut self, mover: Mover<'_>, motion: V) -> Option<PhysicsSlideResult<V>>;

    /// Lets a character body fall for `seconds`.
    fn fall(
        &mut self,
        mover: Mover<'_>,
        seconds: f32,
        max_speed: f32,
    ) -> Option<PhysicsMoveResult<V>>;

    /// Walks a character body for `seconds`.
    fn walk(
        &mut self,
        mover: Mover<'_>,
        velocity: V,
        seconds: f32,
        settings: &PhysicsCharacterSettings,
    ) -> Option<PhysicsCharacterResult<V>>;

    /// Whether the last [`walk`](Self::walk) of `body` ended on a floor.
    fn is_on_floor(&self, body: NodeID) -> bool;
}

/// A body that a script is moving.
pub struct Mover<'a> {
    /// Receives the new position.
    pub nodes: &'a mut Nodes,
    /// The body's node.
    pub body: NodeID,
    /// What can stop it. An area never does.
    pub filter: &'a PhysicsQueryFilter,
}

/// [`Vector2`] or [`Vector3`], standing for its dimension.
pub trait PhysicsVector: Copy + 'static {
    /// A collision shape.
    type Shape;
    /// A force emitter node.
    type Emitter;
    /// An orientation.
    type Rotation: Copy + Debug + PartialEq;
    /// An angular velocity.
    type Spin: Copy + Debug + PartialEq;
    /// The node type of a rigid body.
    const RIGID_BODY: NodeType;

    /// The vector in 3D, where the 2D world is the plane Z = 0.
    fn widen(self) -> Vector3;

    /// Undoes [`widen`](Self::widen).
    fn narrow(wide: Vector3) -> Self;

    /// This dimension's world.
    fn space(physics: &dyn Physics) -> &dyn PhysicsSpace<Self>;

    /// This dimension's world, to change.
    fn space_mut(physics: &mut dyn Physics) -> &mut dyn PhysicsSpace<Self>;
}

impl PhysicsVector for Vector2 {
    type Shape = Shape2D;
    type Emitter = PhysicsForceEmitter2D;
    type Rotation = f32;
    type Spin = f32;
    const RIGID_BODY: NodeType = NodeType::RigidBody2D;

    #[inline]
    fn widen(self) -> Vector3 {
        Vector3::new(self.x, self.y, 0.0)
    }

    #[inline]
    fn narrow(wide: Vector3) -> Self {
        Self::new(wide.x, wide.y)
    }

    #[inline]
    fn space(physics: &dyn Physics) -> &dyn PhysicsSpace<Self> {
        physics.spaces().0
    }

    #[inline]
    fn space_mut(physics: &mut dyn Physics) -> &mut dyn PhysicsSpace<Self> {
        physics.space_2d()
    }
}

impl PhysicsVector for Vector3 {
    type Shape = Shape3D;
    type Emitter = PhysicsForceEmitter3D;
    type Rotation = Quaternion;
    type Spin = Self;
    const RIGID_BODY: NodeType = NodeType::RigidBody3D;

    #[inline]
    fn widen(self) -> Self {
        self
    }

    #[inline]
    fn narrow(wide: Self) -> Self {
        wide
    }

    #[inline]
    fn space(physics: &dyn Physics) -> &dyn PhysicsSpace<Self> {
        physics.spaces().1
    }

    #[inline]
    fn space_mut(physics: &mut dyn Physics) -> &mut dyn PhysicsSpace<Self> {
        physics.space_3d()
    }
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

/// Something that a script does to a rigid body. In 2D, Z is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Push {
    /// A force that lasts one step.
    Force(Vector3),
    /// An instant change of momentum.
    Impulse(Vector3),
}

/// A signal that is named after a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhysicsSignal {
    /// The body or area whose name begins the signal's. It may be gone.
    pub node: NodeID,
    /// The rest of the signal's name, such as `_Entered`.
    pub suffix: &'static str,
    /// The body that it met.
    pub other: NodeID,
}

/// Which colliders a physics query sees.
#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsQueryFilter {
    /// A collider must be on one of these layers.
    pub layers: BitMask,
    /// A collider must be on none of these layers.
    pub mask: BitMask,
    /// Whether rays and shape casts find areas as well as bodies.
    pub include_areas: bool,
    /// Bodies to pass through.
    pub exclude_nodes: Vec<NodeID>,
}

impl Default for PhysicsQueryFilter {
    #[inline]
    fn default() -> Self {
        Self {
            layers: BitMask::ALL,
            mask: BitMask::NONE,
            include_areas: true,
            exclude_nodes: Vec::new(),
        }
    }
}

/// How a character walks. Up is +Y. What is `None` follows the box around the character's shapes,
/// so the defaults suit a game in metres and one in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsCharacterSettings {
    /// The steepest floor, in radians. Anything steeper is a wall.
    pub max_slope: f32,
    /// The tallest ledge that it walks onto. By default 15% of its height.
    pub step_height: Option<f32>,
    /// The deepest drop that it follows without leaving the floor. By default 15% of its height.
    pub snap_distance: Option<f32>,
    /// The gap that it keeps from solids.
    pub margin: f32,
    /// The mass with which it pushes rigid bodies; zero for no pushing. By default 5 times its
    /// volume.
    pub push_mass: Option<f32>,
    /// Whether a moving floor takes it along.
    pub ride_platforms: bool,
    /// Bodies that are on no other layers than these block it only from above.
    pub one_way: BitMask,
}

impl Default for PhysicsCharacterSettings {
    fn default() -> Self {
        Self {
            max_slope: 46_f32.to_radians(),
            step_height: None,
            snap_distance: None,
            margin: 0.01,
            push_mass: None,
            ride_platforms: true,
            one_way: BitMask::NONE,
        }
    }
}

/// Where a ray or a moving shape met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsHit<V> {
    /// The body that was hit.
    pub node: NodeID,
    /// The point of the hit, in world space.
    pub point: V,
    /// The surface normal there.
    pub normal: V,
    /// How far the ray or the shape had gone.
    pub distance: f32,
}

/// A point where a body touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsContact<V> {
    /// The other body.
    pub node: NodeID,
    /// The point, in world space.
    pub point: V,
    /// Points from the body that was asked about towards the other.
    pub normal: V,
    /// How hard the last step pressed them apart there.
    pub impulse: f32,
}

/// How a straight move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsMoveResult<V> {
    /// Where the body is now.
    pub position: V,
    /// What stopped it.
    pub hit: Option<PhysicsHit<V>>,
    /// Whether it was stopped short.
    pub clipped: bool,
}

/// How a sliding move ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PhysicsSlideResult<V> {
    /// Where the body is now.
    pub position: V,
    /// The motion that was left after the last sweep.
    pub remainder: V,
    /// What it met, in order.
    pub hits: Vec<PhysicsHit<V>>,
}

/// How a character's walk ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsCharacterResult<V> {
    /// Where the body is now.
    pub position: V,
    /// The velocity that was asked for, less what the floor, a wall or the ceiling took.
    pub velocity: V,
    /// What it stands on.
    pub floor: Option<PhysicsHit<V>>,
    /// The last wall that it met.
    pub wall: Option<PhysicsHit<V>>,
    /// What it met on the way up.
    pub ceiling: Option<PhysicsHit<V>>,
}

/// The two launch velocities that reach a target at one speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsLaunchSolution<V> {
    /// The flat arc, which arrives first.
    pub low: V,
    /// The tall arc; the flat one again if the tall one takes too long.
    pub high: V,
}

/// The state of a rigid body after some free flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsBodyPrediction<V: PhysicsVector> {
    /// Its global position.
    pub position: V,
    /// Its global rotation.
    pub rotation: V::Rotation,
    /// Its velocity, with the drift.
    pub velocity: V,
    /// Its angular velocity.
    pub angular_velocity: V::Spin,
}

macro_rules! in_each_dimension {
    ($($Generic:ident: $Flat:ident $Deep:ident,)*) => {$(
        #[doc = concat!("A `", stringify!($Generic), "` in 2D.")]
        pub type $Flat = $Generic<Vector2>;
        #[doc = concat!("A `", stringify!($Generic), "` in 3D.")]
        pub type $Deep = $Generic<Vector3>;
    )*};
}

in_each_dimension! {
    PhysicsHit: PhysicsRayHit2D PhysicsRayHit3D,
    PhysicsHit: PhysicsShapeHit2D PhysicsShapeHit3D,
    PhysicsContact: PhysicsContact2D PhysicsContact3D,
    PhysicsMoveResult: PhysicsMoveResult2D PhysicsMoveResult3D,
    PhysicsSlideResult: PhysicsSlideResult2D PhysicsSlideResult3D,
    PhysicsCharacterResult: PhysicsCharacterResult2D PhysicsCharacterResult3D,
    PhysicsLaunchSolution: PhysicsLaunchSolution2D PhysicsLaunchSolution3D,
    PhysicsBodyPrediction: PhysicsBodyPrediction2D PhysicsBodyPrediction3D,
}
