//! The commands, each as its steps. What can fail quickly does so before anything compiles.

mod build;
mod capture;
mod check;
mod dev;
mod new;

pub use build::build;
pub use capture::{Capture, capture};
pub use check::check;
pub use dev::dev;
pub use new::new;
