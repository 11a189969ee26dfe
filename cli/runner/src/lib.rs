//! Plugs the parts of the engine together, and runs a game: shipped, or from its files in dev.

mod clock;
mod content;
#[cfg(feature = "dev")]
mod dev;
mod digests;
mod embedded;
mod engine;
mod environment;
mod error;
mod meters;
mod parts;
mod quit;
mod replay;
mod run;
#[cfg_attr(not(feature = "window"), path = "headless.rs")]
mod screen;
mod tape;
#[cfg(test)]
mod tests;

#[cfg(feature = "dev")]
pub use dev::run_dev;
pub use embedded::run_embedded;
pub use parts::{GAMEPADS, GamepadsPart, Parts, SOUND, SoundPart, UI, UiPart};
pub use perro_physics::{SOLVER_2D, SOLVER_3D, Solvers};
