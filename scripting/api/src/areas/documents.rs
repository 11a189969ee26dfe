//! Scenes as data.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_scripting::calls::documents::{Scene, SceneDoc};
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use super::prelude::*;
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use super::prelude::*;
    pub use perro_scripting::calls::documents::SceneDocsModule;
}
