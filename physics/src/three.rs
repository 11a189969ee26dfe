//! The 3D world.

mod dim;
mod geometry;
#[path = "space/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both dimensions")]
mod space;

pub use space::Solver;
