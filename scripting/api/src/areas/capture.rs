//! Recording the game.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_screen::capture::{
        CaptureConfig, CaptureMode, CaptureProgress, CaptureSource, CaptureSourceRoute,
        CaptureState, FinalizedCapture, FrameRate, Framing, OutputFormat, OutputSize, OutputSpec,
    };
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use super::prelude::*;
    pub use perro_scripting::calls::capture::CaptureModule;
}
