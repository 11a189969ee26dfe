//! Turns a project's source files into the forms that a game reads.
//!
//! The same files always give the same bytes, for the baker and for a dev run alike.

mod cache;
mod kinds;
mod run;
mod scene;

pub use cache::{Cache, Cached, machine_cache};
pub use kinds::{format_of, is_scene};
pub use run::{Failed, import, import_as};
