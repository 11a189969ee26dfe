//! Textures.

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use perro_scripting::calls::textures::TexturesModule;
}
