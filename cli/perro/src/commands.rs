//! The commands, each as its steps. What can fail quickly does so before anything compiles.

mod bench;
mod build;
mod capture;
mod check;
mod dev;
mod new;

pub use bench::{Bench, bench};
pub use build::build;
pub use capture::{Capture, capture};
pub use check::check;
pub use dev::{dev, mem_profile};
pub use new::new;
