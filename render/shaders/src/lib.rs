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
    Composed, FRAGMENT_STAGE, INSTANCE, LIGHTING, MESH_STAGE, Program, SCREEN, SCREEN_STAGE,
    compose,
};
pub use perro_assets::ShaderKind;
pub use shader::{ArchivedShader, Shader, import};
