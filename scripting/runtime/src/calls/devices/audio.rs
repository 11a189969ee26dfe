//! Sound. Files load and have a length, but nothing plays.

use super::state;
use crate::ResourceWindow;
use crate::calls::assets::path_with_hash;
use crate::lanes::{Access, AssetAccess};
use perro_assets::{Assets, Kind};
use perro_devices::{
    Audio, Audio2D, Audio3D, AudioPan, MicClip, MidiNoteHandle, MidiNoteOptions, MidiSong, Note,
    Playable, RuntimeAudio, SoundPosition, SpatialAudioOptions,
};
use perro_ids::{AudioBusID, NodeID, SoundFontID};
use perro_media::Sound;
use perro_modules::log::not_available;

fn no_sound() {
    not_available("playing sound");
}

/// Sounds, by path.
pub struct AudioModule<'a>(&'a Assets);

impl<RS: AssetAccess> ResourceWindow<'_, RS> {
    /// Sounds, by path.
    #[allow(non_snake_case)]
    pub fn Audio(&self) -> AudioModule<'_> {
        AudioModule(self.0.assets("using sound"))
    }
}

impl<'a> AudioModule<'a> {
    /// Reads a sound now. False, after a warning, if there is none at `path`.
    pub fn load_source(&self, path: impl AsRef<str>) -> bool {
        let is_there = self.0.get_path::<Sound>(path.as_ref()).is_some();
        if is_there {
            state().sounds.insert(path.as_ref().into());
        }
        is_there
    }

    /// [`Self::load_source`], by the hash of the path.
    pub fn load_source_hashed(&self, hash: u64) -> bool {
        self.load_source(path_with_hash(self.0, hash))
    }

    /// [`Self::load_source`]: a sound stays until it is dropped, reserved or not.
    pub fn reserve_source(&self, path: impl AsRef<str>) -> bool {
        self.load_source(path)
    }

    /// [`Self::reserve_source`], by the hash of the path.
    pub fn reserve_source_hashed(&self, hash: u64) -> bool {
        self.load_source_hashed(hash)
    }

    /// Frees a sound. False if it was not loaded.
    pub fn drop_source(&self, path: impl AsRef<str>) -> bool {
        let was_loaded = state().sounds.remove(path.as_ref());
        was_loaded
            && self
                .0
                .release::<Sound>(self.0.request::<Sound>(path.as_ref()))
    }

    /// Whether a sound was loaded, and not dropped since.
    pub fn is_loaded(&self, path: impl AsRef<str>) -> bool {
        state().sounds.contains(path.as_ref())
    }

    /// Loads the content of a sound file, and gives a path that stands for it.
    pub fn create_source_from_bytes(&self, bytes: &[u8]) -> Option<String> {
        let path = format!(
            "memory://sound/{:016x}",
            perro_math::random::hash64_bytes(bytes)
        );
        match self.0.import(Kind::Sound, &path, bytes) {
            Ok(imported) => self.0.add(&path, &imported),
            Err(cause) => {
                let cause = cause.trim_start_matches("error: ");
                self.0
                    .warn(&format!("warning: cannot make a sound: {cause}"));
                return None;
            }
        }
        self.load_source(&path).then_some(path)
    }

    /// How long a sound lasts.
    pub fn source_length_seconds(&self, path: impl AsRef<str>) -> Option<f32> {
        let (frames, rate) = self.length(path.as_ref())?;
        Some((frames as f64 / rate as f64) as f32)
    }

    /// The same, rounded down to milliseconds.
    pub fn source_length_millis(&self, path: impl AsRef<str>) -> Option<u64> {
        let (frames, rate) = self.length(path.as_ref())?;
        Some(frames * 1000 / rate)
    }

    fn length(&self, path: &str) -> Option<(u64, u64)> {
        let sound = self.0.get_path::<Sound>(path)?;
        Some((
            sound.frames.to_native().into(),
            sound.rate.to_native().into(),
        ))
    }

    /// Sounds at points in the 2D world.
    pub fn two_d(&self) -> Audio2DModule<'a> {
        Audio2DModule(self.0)
    }

    /// Sounds at points in the 3D world.
    pub fn three_d(&self) -> Audio3DModule<'a> {
        Audio3DModule(self.0)
    }

    /// Notes and songs.
    pub fn midi(&self) -> MidiModule<'a> {
        MidiModule(self.0)
    }

    unavailable! { no_sound, &Self;
        /// Plays a sound on the master bus.
        play_master(sound: impl Playable) -> bool;
        /// Plays a sound on a bus.
        play_bus(bus: AudioBusID, sound: impl Playable) -> bool;
        /// The same as [`Self::play_bus`].
        play(bus: AudioBusID, sound: impl Playable) -> bool;
        /// Plays a sound on a bus, with a pan.
        play_panned(bus: AudioBusID, audio: Audio<'_>, pan: AudioPan) -> bool;
        /// The same on the master bus.
        play_master_panned(audio: Audio<'_>, pan: AudioPan) -> bool;
        /// Plays a recording on the master bus.
        play_clip(clip: &MicClip) -> bool;
        /// Plays a recording on a bus.
        play_clip_bus(bus: AudioBusID, clip: &MicClip) -> bool;
        /// The same, at a volume.
        play_clip_bus_volume(bus: AudioBusID, clip: &MicClip, volume: f32) -> bool;
        /// The same, straight after the earlier clips of `stream`.
        play_stream_clip_bus_volume(bus: AudioBusID, stream: &str, clip: &MicClip, volume: f32) -> bool;
        /// Stops a sound on the master bus.
        stop_master_audio(audio: Audio<'_>) -> bool;
        /// Stops a sound on a bus.
        stop_audio(bus: AudioBusID, audio: Audio<'_>) -> bool;
        /// Stops a file wherever it plays.
        stop_source(path: impl AsRef<str>) -> bool;
        /// Stops every sound.
        stop_all();
        /// Multiplies the level of everything.
        set_master_volume(volume: f32) -> bool;
        /// Multiplies the level of a bus.
        set_bus_volume(bus: AudioBusID, volume: f32) -> bool;
        /// Multiplies the speed of a bus.
        set_bus_speed(bus: AudioBusID, speed: f32) -> bool;
        /// Holds the sounds of a bus.
        pause_bus(bus: AudioBusID) -> bool;
        /// Lets them go on.
        resume_bus(bus: AudioBusID) -> bool;
        /// Stops them.
        stop_bus(bus: AudioBusID) -> bool;
    }
}

macro_rules! placed {
    ($($Module:ident $Audio:ident),*) => {$(
        /// Sounds at points in the world.
        pub struct $Module<'a>(#[expect(dead_code, reason = "nothing plays")] &'a Assets);

        impl $Module<'_> {
            unavailable! { no_sound, &Self;
                /// Plays a sound on a bus.
                play(bus: AudioBusID, audio: $Audio<'_>) -> bool;
                /// Plays a sound on the master bus.
                play_master(audio: $Audio<'_>) -> bool;
            }
        }
    )*};
}

placed!(Audio2DModule Audio2D, Audio3DModule Audio3D);

/// Notes and songs.
pub struct MidiModule<'a>(&'a Assets);

impl MidiModule<'_> {
    /// The ID of the sound font at `path`, which is the one that a scene gets for it.
    pub fn load_soundfont(&self, path: impl AsRef<str>) -> SoundFontID {
        use perro_ids::{AssetKind, LoadAsset};
        no_sound();
        SoundFontID(self.0.load(AssetKind::SoundFont, path.as_ref()))
    }

    /// [`Self::load_soundfont`], by the hash of the path.
    pub fn load_soundfont_hashed(&self, hash: u64) -> SoundFontID {
        self.load_soundfont(path_with_hash(self.0, hash))
    }

    unavailable! { no_sound, &Self;
        /// Loads the content of a sound font file.
        load_soundfont_from_bytes(bytes: &[u8]) -> SoundFontID;
        /// Whether a sound font can be played from.
        is_soundfont_loaded(id: SoundFontID) -> bool;
        /// Plays a note for its `sustain`.
        play_note(note: Note, options: MidiNoteOptions) -> bool;
        /// The same on a bus.
        play_note_bus(bus: AudioBusID, note: Note, options: MidiNoteOptions) -> bool;
        /// The same at a point in the world.
        play_note_at(note: Note, position: impl SoundPosition, range: f32, options: MidiNoteOptions) -> bool;
        /// Holds a note until it is released.
        start_note(note: Note, options: MidiNoteOptions) -> Option<MidiNoteHandle>;
        /// The same on a bus.
        start_note_bus(bus: AudioBusID, note: Note, options: MidiNoteOptions) -> Option<MidiNoteHandle>;
        /// The same at a point in the world.
        start_note_at(note: Note, position: impl SoundPosition, range: f32, options: MidiNoteOptions) -> Option<MidiNoteHandle>;
        /// Ends a held note.
        release_note(note: MidiNoteHandle) -> bool;
        /// Plays a song.
        play_file(song: MidiSong<'_>) -> bool;
        /// The same at a point in the world.
        play_file_at(song: MidiSong<'_>, position: impl SoundPosition, range: f32) -> bool;
    }
}

crate::calls::modules! {
    /// Sounds that follow nodes.
    Audio -> RuntimeAudioModule;
}

impl<RT: Access> RuntimeAudioModule<'_, RT> {
    fn no_sound(&mut self) {
        self.0.game("using sound");
        no_sound();
    }

    /// Notes and songs that follow nodes.
    pub fn midi(&mut self) -> RuntimeMidiModule<'_, RT> {
        RuntimeMidiModule(RuntimeAudioModule(self.0))
    }

    /// Asks for the rays along which sound spreads to be drawn.
    pub fn set_debug_rays(&mut self, enabled: bool) {
        self.no_sound();
        state().debug_rays = enabled;
    }

    /// Whether that was asked for.
    pub fn debug_rays_enabled(&mut self) -> bool {
        self.0.game("using sound");
        state().debug_rays
    }

    unavailable! { |this| this.no_sound(), &mut Self;
        /// Plays a sound at a node, on the master bus.
        play_attached(audio: RuntimeAudio<'_>, id: NodeID, options: SpatialAudioOptions) -> bool;
        /// The same on a bus.
        play_attached_bus(bus: AudioBusID, audio: RuntimeAudio<'_>, id: NodeID, options: SpatialAudioOptions) -> bool;
        /// Stops a file at a node.
        stop_attached(id: NodeID, source: &str) -> bool;
    }
}

/// Notes and songs that follow nodes.
pub struct RuntimeMidiModule<'a, RT>(RuntimeAudioModule<'a, RT>);

impl<RT: Access> RuntimeMidiModule<'_, RT> {
    unavailable! { |this| this.0.no_sound(), &mut Self;
        /// Plays a note at a node, for its `sustain`.
        play_note_attached(note: Note, id: NodeID, options: MidiNoteOptions, spatial: SpatialAudioOptions) -> bool;
        /// Holds a note at a node until it is released.
        start_note_attached(note: Note, id: NodeID, options: MidiNoteOptions, spatial: SpatialAudioOptions) -> Option<MidiNoteHandle>;
        /// Plays a song at a node.
        play_file_attached(song: MidiSong<'_>, id: NodeID, spatial: SpatialAudioOptions) -> bool;
        /// Ends a held note.
        release_note(note: MidiNoteHandle) -> bool;
        /// Stops a held note, or the song with a path, at a node.
        stop_attached(id: NodeID, target: impl MidiTarget) -> bool;
    }
}

/// A held note, or the path of a song.
pub trait MidiTarget {}

impl MidiTarget for MidiNoteHandle {}
impl<T: AsRef<str> + ?Sized> MidiTarget for &T {}
