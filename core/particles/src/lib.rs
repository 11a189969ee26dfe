//! Particle profiles: what a `.ppart` file says, with its expressions compiled.

mod compile;
mod keys;
mod profile;
mod program;
mod read;
#[cfg(test)]
mod tests;

pub use compile::MAX_NESTING;
pub use profile::{ArchivedPreset, ArchivedProfile, Preset, Profile};
pub use program::{ArchivedProgram, Input, Program};
pub use read::{from_value, import};
