//! Particle profiles: what a `.ppart` file says, with its expressions compiled; and the emitters that run them.

mod compile;
mod deep;
mod emitters;
mod flat;
mod kernel;
mod keys;
mod profile;
mod program;
mod read;
#[cfg(test)]
mod tests;

pub use deep::{Recipe, Spark, Spray};
pub use emitters::{Emitter, Emitters};
pub use flat::{Cloud, Disc};
pub use profile::{ArchivedPreset, ArchivedProfile, Preset, Profile};
pub use program::{ArchivedProgram, Program};
pub use read::{from_value, import};
