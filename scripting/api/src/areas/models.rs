//! What glTF files hold.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_scripting::calls::models::GltfInfo;
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use perro_scripting::calls::models::{GlbsModule, GltfInfo};
}
