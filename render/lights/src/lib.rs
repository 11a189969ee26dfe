//! The light of the 3D world: lamps, shadows, the sky, occlusion and decals.
//!
//! This crate fills group 0 of every material shader.

mod aims;
mod ambient;
mod backdrop;
mod camera;
mod casters;
mod clusters;
mod daylight;
mod decals;
mod environment;
mod group;
mod lamps;
mod layers;
mod lighting;
mod occlusion;
mod oldest;
mod scene;
mod shadows;
mod sky;

pub use casters::{Casters, ShadowMap};
pub use lighting::{Lighting, LitView};
pub use scene::SceneUniform;
