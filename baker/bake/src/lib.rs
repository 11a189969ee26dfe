//! Bakes a project into `assets.perro` and `assets.rs`, the pair that a shipped game embeds.
//!
//! The output depends on the project's files alone: not on its folder, the time or the number of
//! threads. Nothing is written unless the whole project is sound.

mod constant;
mod output;
mod pack;
mod project;
mod references;
mod report;
mod statics;

pub use project::{Checked, Options, bake, check};
