//! Plays what is on the [`Desk`](perro_audio::Desk).
//!
//! Once a frame the [`Speaker`] starts and stops voices, and tunes each by where it is and what lies
//! in its way. The mixer runs on the device's thread, where it neither allocates nor decodes. With no
//! device, and for an offline capture, the game's own time drives it.

mod acoustics;
mod device;
mod instruments;
mod mixer;
mod output;
mod speaker;
#[cfg(test)]
mod tests;
mod voices;

pub use output::Recording;
pub use speaker::{Options, Speaker};

use perro_assets::Baked;
use perro_media::Sound;

/// Reads a sound from any frame. For one that is not compressed, it must not allocate.
pub trait Reader: Send {
    /// Fills `out` with the interleaved frames from `frame` on. The sound has that many.
    fn read(&mut self, frame: u32, out: &mut [f32]);
}

/// Makes the reader of a sound, or says why it cannot.
pub type Open = fn(Baked<Sound>) -> Result<Box<dyn Reader>, String>;

/// Frames a second of the synthesiser, and of the mixer unless a device wants others.
const RATE: u32 = 48_000;
