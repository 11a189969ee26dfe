//! The 3D world.

mod dim;
mod dispatcher;
mod geometry;
mod mesh;
#[path = "space/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both dimensions")]
mod space;

pub use dim::READER;
pub use space::{BODY_TYPES, Solver};
