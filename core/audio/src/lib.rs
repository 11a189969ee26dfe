//! What scripts want to be heard: the values of their calls, and the [`Desk`] that those act on.

mod desk;
mod midi;
mod sound;

pub use desk::{Bus, Content, Desk, MOST_VOICES, Place, SharedDesk, Spot, Voice};
pub use midi::{
    MidiChannel, MidiNoteHandle, MidiNoteOptions, MidiProgram, MidiSong, MidiSound, Note, program,
};
pub use sound::{
    Audio, Audio2D, Audio3D, AudioCompression, AudioDirection, AudioEffects, AudioEq, AudioPan,
    PannedAudio, RuntimeAudio, SpatialAudioOptions,
};
