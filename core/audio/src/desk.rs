//! The sounds that should be playing. Scripts add and remove them, and once a frame the mixer follows.

use crate::{
    Audio, AudioDirection, AudioEffects, AudioPan, MidiNoteHandle, MidiNoteOptions, MidiSong,
    MidiSound, Note,
};
use perro_assets::Baked;
use perro_ids::{AudioBusID, NodeID};
use perro_math::{BitMask, Vector3};
use perro_media::Sound;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many sounds, notes and songs can play at once.
pub const MOST_VOICES: usize = 1024;

/// What a voice plays.
#[derive(Clone)]
#[expect(missing_docs, reason = "each case describes its fields")]
pub enum Content {
    /// A sound, less some seconds at its start and its end.
    Sound { sound: Baked<Sound>, trim: [f32; 2] },
    /// A key that is struck on a channel and an instrument, and held for some seconds.
    Note {
        key: u8,
        velocity: u8,
        channel: u8,
        program: u8,
        seconds: f32,
        font: MidiSound,
    },
    /// The MIDI file at the voice's source.
    Song(MidiSound),
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// A point. In 2D its Z is 0.
    At(Vector3),
    /// A node, with which its direction turns. The sound ends when the node does.
    On(NodeID),
}

/// How a sound lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Whether that is the 2D world.
    pub is_flat: bool,
    /// Where it comes from.
    pub spot: Spot,
    /// How far it is heard.
    pub range: f32,
    /// The layers that it is on.
    pub layers: BitMask,
    /// Whether walls, zones and portals affect it.
    pub propagates: bool,
    /// Which way it spreads.
    pub direction: AudioDirection<Vector3>,
}

/// One sound, note or song.
#[derive(Clone)]
pub struct Voice {
    /// It counts up from voice to voice.
    pub number: u64,
    /// What it plays.
    pub content: Content,
    /// The path of that, or else the name of its stream of clips, if it has one.
    pub source: Arc<str>,
    /// Whether it waits for the voice before it that has the same source.
    pub queues: bool,
    /// `None` for the master.
    pub bus: Option<AudioBusID>,
    /// Multiplies its level.
    pub volume: f32,
    /// Whether it starts again at its end.
    pub looped: bool,
    /// What is done to it.
    pub effects: AudioEffects,
    /// Where it seems to come from, if it has no place.
    pub pan: AudioPan,
    /// Where it is.
    pub place: Option<Place>,
    /// Whether its key is let go.
    pub is_released: bool,
}

impl Voice {
    /// `content` as it is, once, on the master bus.
    pub fn new(content: Content, source: &str, volume: f32) -> Self {
        Self {
            number: 0,
            content,
            source: source.into(),
            queues: false,
            bus: None,
            volume,
            looped: false,
            effects: AudioEffects::new(),
            pan: AudioPan::CENTER,
            place: None,
            is_released: false,
        }
    }

    /// That of `audio`, whose file holds `sound`.
    pub fn of_audio(audio: &Audio<'_>, sound: Baked<Sound>) -> Self {
        let trim = [audio.from_start, audio.from_end];
        Self {
            looped: audio.looped,
            effects: audio.effects,
            ..Self::new(Content::Sound { sound, trim }, audio.source, audio.volume)
        }
    }

    /// That of a note. One that `is_held` lasts until it is released.
    pub fn of_note(note: Note, options: MidiNoteOptions, is_held: bool) -> Self {
        let content = Content::Note {
            key: note.midi_key(),
            velocity: options.velocity.min(127),
            channel: options.channel.0,
            program: options.program.0,
            seconds: if is_held {
                f32::INFINITY
            } else {
                options.sustain.as_secs_f32()
            },
            font: options.sound,
        };
        Self {
            bus: options.bus_id,
            pan: options.pan,
            ..Self::new(content, "", options.volume)
        }
    }

    /// That of a song.
    pub fn of_song(song: &MidiSong<'_>) -> Self {
        Self {
            bus: song.bus_id,
            looped: song.looped,
            ..Self::new(Content::Song(song.sound), song.source, song.volume)
        }
    }

    /// What names it to scripts.
    pub fn handle(&self) -> MidiNoteHandle {
        MidiNoteHandle(self.number)
    }

    /// Whether it follows this node.
    pub fn is_on(&self, node: NodeID) -> bool {
        self.place.is_some_and(|place| place.spot == Spot::On(node))
    }
}

/// The settings of a bus, or of the master.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bus {
    /// Multiplies the level of its sounds.
    pub volume: f32,
    /// Multiplies their speed.
    pub speed: f32,
    /// Whether they are held.
    pub is_paused: bool,
}

impl Default for Bus {
    fn default() -> Self {
        Self {
            volume: 1.0,
            speed: 1.0,
            is_paused: false,
        }
    }
}

/// What should be heard.
#[derive(Default)]
pub struct Desk {
    /// False in a game that has no mixer.
    pub is_live: bool,
    /// By their numbers. The mixer removes those that have ended.
    pub voices: Vec<Voice>,
    /// Whether the paths of sound are drawn.
    pub debug_rays: bool,
    /// The paths of the sounds that scripts have loaded.
    pub loaded: BTreeSet<String>,
    /// Those of the songs and sound fonts that they were told are none.
    pub refused: BTreeSet<String>,
    buses: Vec<(Option<AudioBusID>, Bus)>,
    count: u64,
}

impl Desk {
    /// Adds a voice. Among too many, the oldest that waits on a paused bus gives way, or else none is added.
    pub fn play(&mut self, mut voice: Voice) -> Option<MidiNoteHandle> {
        if self.voices.len() >= MOST_VOICES {
            let waits = |it: &Voice| !it.looped && self.bus(it.bus).is_paused;
            self.voices.remove(self.voices.iter().position(waits)?);
        }
        self.count += 1;
        voice.number = self.count;
        let handle = voice.handle();
        self.voices.push(voice);
        Some(handle)
    }

    /// Removes the voices that are meant, and tells whether there were any.
    pub fn stop(&mut self, is_meant: impl Fn(&Voice) -> bool) -> bool {
        self.voices.extract_if(.., |voice| is_meant(voice)).count() > 0
    }

    /// The settings of a bus; with `None`, of the master.
    pub fn bus(&self, id: Option<AudioBusID>) -> Bus {
        self.buses
            .iter()
            .find(|it| it.0 == id)
            .map(|it| it.1)
            .unwrap_or_default()
    }

    /// The same, to change.
    pub fn bus_mut(&mut self, id: Option<AudioBusID>) -> &mut Bus {
        let at = self
            .buses
            .iter()
            .position(|it| it.0 == id)
            .unwrap_or_else(|| {
                self.buses.push((id, Bus::default()));
                self.buses.len() - 1
            });
        &mut self.buses[at].1
    }
}

/// The one [`Desk`] of a game.
#[derive(Default)]
pub struct SharedDesk(Mutex<Desk>);

impl SharedDesk {
    /// No script may run while this is held.
    pub fn lock(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
