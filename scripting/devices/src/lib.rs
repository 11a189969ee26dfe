//! The values that calls for sound, display, cameras and microphones take.

mod capture;
mod midi;
mod sound;
#[cfg(test)]
mod tests;

pub use capture::{MicClip, MicDevice, MicSettings, VideoUpdate, WebcamDevice, WebcamFrame};
pub use midi::{
    MidiChannel, MidiNoteHandle, MidiNoteOptions, MidiProgram, MidiSong, MidiSound, Note, program,
};
pub use perro_screen::{DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus};
pub use sound::{
    Audio, Audio2D, Audio3D, AudioClip, AudioCompression, AudioDirection, AudioEffects, AudioEq,
    AudioPan, PannedAudio, Playable, RuntimeAudio, SoundPosition, SpatialAudioOptions,
};
