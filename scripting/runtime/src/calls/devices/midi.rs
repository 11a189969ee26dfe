//! Notes and songs.

use super::voices::{SoundPosition, change_desk, has_font, place_on, play, song};
use crate::calls::assets::path_with_hash;
use crate::lanes::Access;
use perro_assets::Assets;
use perro_audio::{
    MidiNoteHandle, MidiNoteOptions, MidiSong, Note, Place, SpatialAudioOptions, Voice,
};
use perro_ids::{AssetKind, AudioBusID, LoadAsset, NodeID, SoundFontID};

/// Notes and songs.
pub struct MidiModule<'a>(pub(super) &'a Assets);

fn release(note: MidiNoteHandle) -> bool {
    change_desk(|desk| {
        let voice = desk.voices.iter_mut().find(|it| it.handle() == note);
        voice.is_some_and(|it| !std::mem::replace(&mut it.is_released, true))
    })
}

impl MidiModule<'_> {
    /// The ID of the sound font at `path`, which is the one that a scene gets for it.
    pub fn load_soundfont(&self, path: impl AsRef<str>) -> SoundFontID {
        SoundFontID(self.0.load(AssetKind::SoundFont, path.as_ref()))
    }

    /// [`Self::load_soundfont`], by the hash of the path.
    pub fn load_soundfont_hashed(&self, hash: u64) -> SoundFontID {
        self.load_soundfont(path_with_hash(self.0, hash))
    }

    /// Loads the content of a sound font file. After a warning, the ID is nil.
    pub fn load_soundfont_from_bytes(&self, bytes: &[u8]) -> SoundFontID {
        let path = format!(
            "memory://font/{:016x}",
            perro_math::random::hash64_bytes(bytes)
        );
        self.0.add_file(&path, bytes);
        Some(self.load_soundfont(path))
            .filter(|&id| has_font(self.0, id))
            .unwrap_or_default()
    }

    /// Whether a sound font can be played from.
    pub fn is_soundfont_loaded(&self, id: SoundFontID) -> bool {
        has_font(self.0, id)
    }

    fn note(
        &self,
        note: Note,
        options: MidiNoteOptions,
        is_held: bool,
        place: Option<Place>,
    ) -> Option<MidiNoteHandle> {
        play(self.0, || {
            Some(Voice {
                place,
                ..Voice::of_note(note, options, is_held)
            })
        })
    }

    fn file(&self, file: MidiSong<'_>, place: Option<Place>) -> bool {
        play(self.0, || {
            Some(Voice {
                place,
                ..song(self.0, &file)?
            })
        })
        .is_some()
    }

    /// Plays a note for its `sustain`.
    pub fn play_note(&self, note: Note, options: MidiNoteOptions) -> bool {
        self.note(note, options, false, None).is_some()
    }

    /// The same on a bus.
    pub fn play_note_bus(&self, bus: AudioBusID, note: Note, options: MidiNoteOptions) -> bool {
        self.play_note(
            note,
            MidiNoteOptions {
                bus_id: Some(bus),
                ..options
            },
        )
    }

    /// The same at a point in the world.
    pub fn play_note_at(
        &self,
        note: Note,
        position: impl SoundPosition,
        range: f32,
        options: MidiNoteOptions,
    ) -> bool {
        self.note(note, options, false, Some(position.place(range)))
            .is_some()
    }

    /// Holds a note until it is released.
    pub fn start_note(&self, note: Note, options: MidiNoteOptions) -> Option<MidiNoteHandle> {
        self.note(note, options, true, None)
    }

    /// The same on a bus.
    pub fn start_note_bus(
        &self,
        bus: AudioBusID,
        note: Note,
        options: MidiNoteOptions,
    ) -> Option<MidiNoteHandle> {
        self.start_note(
            note,
            MidiNoteOptions {
                bus_id: Some(bus),
                ..options
            },
        )
    }

    /// The same at a point in the world.
    pub fn start_note_at(
        &self,
        note: Note,
        position: impl SoundPosition,
        range: f32,
        options: MidiNoteOptions,
    ) -> Option<MidiNoteHandle> {
        self.note(note, options, true, Some(position.place(range)))
    }

    /// Ends a held note.
    pub fn release_note(&self, note: MidiNoteHandle) -> bool {
        release(note)
    }

    /// Plays a song.
    pub fn play_file(&self, song: MidiSong<'_>) -> bool {
        self.file(song, None)
    }

    /// The same at a point in the world.
    pub fn play_file_at(
        &self,
        song: MidiSong<'_>,
        position: impl SoundPosition,
        range: f32,
    ) -> bool {
        self.file(song, Some(position.place(range)))
    }
}

/// Notes and songs that follow nodes.
pub struct RuntimeMidiModule<'a, RT>(pub(super) &'a mut RT);

impl<RT: Access> RuntimeMidiModule<'_, RT> {
    fn on<V>(
        &mut self,
        id: NodeID,
        spatial: SpatialAudioOptions,
        play: impl FnOnce(MidiModule<'_>, Option<Place>) -> V,
    ) -> Option<V> {
        let game = self.0.game("using sound");
        place_on(game.nodes, id, spatial).map(|place| play(MidiModule(game.assets), Some(place)))
    }

    /// Plays a note at a node, for its `sustain`.
    pub fn play_note_attached(
        &mut self,
        note: Note,
        id: NodeID,
        options: MidiNoteOptions,
        spatial: SpatialAudioOptions,
    ) -> bool {
        self.on(id, spatial, |midi, place| {
            midi.note(note, options, false, place)
        })
        .flatten()
        .is_some()
    }

    /// Holds a note at a node until it is released.
    pub fn start_note_attached(
        &mut self,
        note: Note,
        id: NodeID,
        options: MidiNoteOptions,
        spatial: SpatialAudioOptions,
    ) -> Option<MidiNoteHandle> {
        self.on(id, spatial, |midi, place| {
            midi.note(note, options, true, place)
        })?
    }

    /// Plays a song at a node.
    pub fn play_file_attached(
        &mut self,
        song: MidiSong<'_>,
        id: NodeID,
        spatial: SpatialAudioOptions,
    ) -> bool {
        self.on(id, spatial, |midi, place| midi.file(song, place)) == Some(true)
    }

    /// Ends a held note.
    pub fn release_note(&mut self, note: MidiNoteHandle) -> bool {
        self.0.game("using sound");
        release(note)
    }

    /// Stops a held note, or the song with a path, at a node.
    pub fn stop_attached(&mut self, id: NodeID, target: impl MidiTarget) -> bool {
        self.0.game("using sound");
        change_desk(|desk| desk.stop(|it| it.is_on(id) && target.names(it)))
    }
}

/// A held note, or the path of a song.
pub trait MidiTarget {
    #[doc(hidden)]
    fn names(&self, voice: &Voice) -> bool;
}

impl MidiTarget for MidiNoteHandle {
    fn names(&self, voice: &Voice) -> bool {
        voice.handle() == *self
    }
}

impl<T: AsRef<str> + ?Sized> MidiTarget for &T {
    fn names(&self, voice: &Voice) -> bool {
        *voice.source == *self.as_ref()
    }
}
