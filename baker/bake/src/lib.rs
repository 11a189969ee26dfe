//! Bakes a project into `assets.perro` and `assets.rs`, the pair that a shipped game embeds.
//!
//! The output depends on the project's files alone: not on its folder, the time, the cache or the
//! number of threads. Nothing is written unless the whole project is sound.

mod clips;
mod constant;
mod inspect;
mod loose;
mod output;
mod pack;
mod parts;
mod progress;
mod project;
mod references;
mod report;
mod scripts;
mod statics;
mod summary;

pub use clips::{Conversion, convert_clip};
pub use inspect::inspect;
pub use parts::Parts;
pub use perro_import::{is_scene, machine_cache};
pub use progress::Progress;
pub use project::{Checked, Dlc, Options, bake, bake_dlc, check, start_threads, survey};
pub use summary::{Sizes, Work, counted};
