//! The types that physics calls take and give.

pub use perro_world::{PhysicsQueryFilter, PhysicsRayHit3D};
