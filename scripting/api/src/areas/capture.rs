//! Recording the game.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_screen::capture::*;
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use super::prelude::*;
    pub use perro_scripting::calls::capture::CaptureModule;
}
