//! Textures.

/// Goes into the prelude.
pub mod prelude {}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use perro_scripting::calls::textures::TexturesModule;
}
