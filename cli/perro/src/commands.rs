//! The commands, each as its steps. What can fail quickly does so before anything compiles.

mod bench;
mod build;
mod capture;
mod check;
mod clean;
mod dev;
mod import_anim;
mod install;
mod new;
mod replay;

pub use bench::{Bench, bench};
pub use build::build;
pub use capture::{Capture, capture};
pub use check::check;
pub use clean::clean;
pub use dev::{dev, mem_profile, rebuild};
pub use import_anim::{ImportAnim, import_anim};
pub use install::install;
pub use new::new;
pub use replay::{Replay, replay};
