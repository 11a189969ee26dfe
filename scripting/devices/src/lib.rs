//! The values that calls for sound, display, cameras and microphones take.

mod capture;
#[cfg(test)]
mod tests;

pub use capture::{
    AudioClip, MicClip, MicDevice, MicSettings, VideoUpdate, WebcamDevice, WebcamFrame,
};
pub use perro_audio::*;
pub use perro_screen::{DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus};
