//! The 2D world.

mod dim;
mod geometry;
mod seams;
#[path = "space/mod.rs"]
#[expect(clippy::duplicate_mod, reason = "one source serves both dimensions")]
mod space;
mod tiles;

pub use dim::READER;
pub use space::{BODY_TYPES, Solver};
