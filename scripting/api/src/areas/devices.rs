//! Sound, drawing, the display, cameras and microphones.

/// Goes into the prelude.
pub mod prelude {
    pub use perro_devices::{
        Audio, Audio2D, Audio3D, AudioClip, AudioCompression, AudioDirection, AudioEffects,
        AudioEq, AudioPan, DrawShape2D, HdrColorSpace, HdrFallback, HdrMode, HdrStatus, MicClip,
        MicDevice, MicSettings, MidiChannel, MidiNoteHandle, MidiNoteOptions, MidiProgram,
        MidiSong, MidiSound, Note, PannedAudio, RuntimeAudio, SpatialAudioOptions, VideoUpdate,
        WebcamDevice, WebcamFrame, program,
    };
}

/// Goes into `runtime_api` and its `sub_apis`.
pub mod run {
    pub use perro_devices::{
        AudioCompression, AudioDirection, AudioEffects, AudioEq, MidiChannel, MidiNoteHandle,
        MidiNoteOptions, MidiProgram, MidiSong, MidiSound, Note, RuntimeAudio, SpatialAudioOptions,
        program,
    };
    pub use perro_scripting::calls::devices::{RuntimeAudioModule, RuntimeMidiModule};
}

/// Goes into `resource_api` and its `sub_apis`.
pub mod res {
    pub use super::prelude::*;
    pub use perro_scripting::calls::devices::{
        Audio2DModule, Audio3DModule, AudioModule, DisplayModule, Draw2DModule, MicModule,
        MidiModule, VideosModule, WebcamsModule,
    };
}
