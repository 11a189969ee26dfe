//! Plugs the parts of the engine together, and runs a game: shipped, or from its files in dev.

mod clock;
mod content;
#[cfg(feature = "dev")]
mod dev;
mod digests;
mod dlc;
mod embedded;
mod engine;
mod environment;
mod error;
#[cfg(feature = "dev")]
mod harness;
mod meters;
mod parts;
mod replay;
mod run;
#[cfg_attr(not(feature = "window"), path = "headless.rs")]
mod screen;
mod steam;
#[cfg_attr(target_family = "wasm", path = "system/browser.rs")]
mod system;
mod tape;
#[cfg(test)]
mod tests;

#[cfg(feature = "dev")]
pub use dev::run_dev;
pub use embedded::run_embedded;
#[cfg(feature = "dev")]
pub use harness::Harness;
pub use parts::{GAMEPADS, GamepadsPart, Parts, SOUND, SoundPart, UI, UiPart};
pub use perro_physics::{SOLVER_2D, SOLVER_3D, Solvers};
pub use steam::StartSteam;
#[cfg(all(target_os = "android", feature = "window"))]
pub use system::{AndroidApp, run_on_android};
