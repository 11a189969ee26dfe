//! Reads `project.toml`, `input_map.toml`, `deps.toml` and `routes.toml`.
//!
//! The keys themselves are declared in `perro_baked`. A value that cannot be used is an error, a
//! line that has no effect is a warning, and both point at their place in the file.

mod deps;
mod document;
mod dormant;
mod editions;
mod field;
mod input_map;
mod manifest;
mod reader;
mod routes;
mod rules;
#[cfg(test)]
mod tests;

pub use deps::dependencies;
pub use dormant::{DormantKey, Feature};
pub use manifest::{Manifest, load, load_edition};
pub use routes::{Route, routes};
