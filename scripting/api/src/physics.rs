//! The types that physics calls take and give.

// Scripts for reference Perro, whose prelude lacks these macros, import them from `runtime_api`.
pub use crate::macros::all::{
    physics_contacts_2d, physics_contacts_3d, physics_raycast_2d, physics_shape_cast_2d,
    physics_shape_cast_3d,
};
pub use perro_world::{
    PhysicsBodyPrediction2D, PhysicsBodyPrediction3D, PhysicsCharacterResult2D,
    PhysicsCharacterResult3D, PhysicsCharacterSettings, PhysicsContact2D, PhysicsContact3D,
    PhysicsLaunchSolution2D, PhysicsLaunchSolution3D, PhysicsMoveResult2D, PhysicsMoveResult3D,
    PhysicsQueryFilter, PhysicsRayHit2D, PhysicsRayHit3D, PhysicsShapeHit2D, PhysicsShapeHit3D,
    PhysicsSlideResult2D, PhysicsSlideResult3D,
};
