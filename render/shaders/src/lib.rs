//! Composes and checks shaders.
//!
//! An author's `.wgsl` file is only part of a module. [`compose`] adds the prelude and the stages of
//! its kind, from `src/wgsl`, where the layout of each binding is also set down.

mod check;
mod compose;
mod outline;
mod shader;
#[cfg(test)]
mod tests;
mod tokens;

pub use compose::{
    BAKE_STAGE, Composed, FRAGMENT_STAGE, MESH_STAGE, Program, SCREEN, SCREEN_STAGE, compose,
};
pub use compose::{INSTANCE, LIGHTING};
pub use outline::{MAX_BYTES, MAX_DECLARATIONS};
pub use perro_assets::ShaderKind;
pub use shader::{ArchivedShader, Shader, import};
pub use tokens::{MAX_CHAIN, MAX_NESTING};
