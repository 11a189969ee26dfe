//! Particle profiles: what a `.ppart` file says, with its expressions compiled; and the emitters of the 2D world.

mod compile;
mod flat;
mod keys;
mod profile;
mod program;
mod read;
#[cfg(test)]
mod tests;

pub use compile::MAX_NESTING;
pub use flat::{Cloud, Disc, Emitter, Emitters};
pub use profile::{ArchivedPreset, ArchivedProfile, Preset, Profile};
pub use program::{ArchivedProgram, Input, Program};
pub use read::{from_value, import};
