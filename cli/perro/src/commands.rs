//! The commands, each as its steps. What can fail quickly does so before anything compiles.

mod bench;
mod build;
mod capture;
mod check;
mod clean;
mod dev;
mod dlc;
mod doctor;
mod format;
mod import_anim;
mod install;
mod new;
mod replay;
mod steampipe;
mod targets;
mod templates;
mod test;

pub use bench::{Bench, bench};
pub use build::build;
pub use capture::{Capture, capture};
pub use check::check;
pub use clean::clean;
pub use dev::{dev, mem_profile, rebuild};
pub use dlc::{Dlc, dlc};
pub use doctor::{Doctor, doctor};
pub use format::{Format, format};
pub use import_anim::{ImportAnim, import_anim};
pub use install::install;
pub use new::new;
pub use replay::{Replay, replay};
pub use steampipe::{Steampipe, steampipe};
pub use targets::{Targets, targets};
pub use templates::{
    Named, NewFile, NewScene, new_animation, new_dlc, new_panimtree, new_scene, new_script,
};
pub use test::{Test, clippy, test};
