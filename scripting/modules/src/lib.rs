//! What scripts use without a context: files, JSON, zip, jobs and logging.
//!
//! A dynamic library has its own copy of every static, so all that must be one per game is in the
//! runner's [`Services`].

pub mod file;
pub mod jobs;
pub mod json;
pub mod log;
mod services;
#[cfg(test)]
mod tests;
pub mod zip;

#[cfg(not(target_family = "wasm"))]
pub use file::disk::GIVEN_FOLDER;
pub use file::disk::data_folder;
pub use file::roots::{ResFiles, Roots, user_folder};
pub use jobs::background::Background;
pub use services::{Services, install, services};
