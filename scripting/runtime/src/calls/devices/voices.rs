//! From what scripts ask for to voices on the desk.

use super::{AudioClip, MicClip};
use perro_assets::{Assets, Baked};
use perro_audio::{
    Audio, Audio2D, Audio3D, AudioDirection, Content, Desk, MOST_VOICES, MidiNoteHandle, MidiSong,
    MidiSound, PannedAudio, Place, SharedDesk, SpatialAudioOptions, Spot, Voice,
};
use perro_ids::{NodeID, SoundFontID};
use perro_journal::observe;
use perro_math::{BitMask, Vector2, Vector3};
use perro_media::{Samples, Sound};
use perro_modules::log::not_available;
use perro_nodes::NodeType;
use perro_world::{Nodes, PhysicsVector};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{MutexGuard, OnceLock};

static INSTALLED: OnceLock<&'static SharedDesk> = OnceLock::new();

pub(crate) fn install(desk: &'static SharedDesk) {
    INSTALLED.get_or_init(|| desk);
}

pub(super) fn desk() -> MutexGuard<'static, Desk> {
    INSTALLED.get_or_init(|| Box::leak(Box::default())).lock()
}

/// The desk, if a mixer follows it. Otherwise that is said, once.
pub(super) fn live_desk() -> Option<MutexGuard<'static, Desk>> {
    let desk = Some(desk()).filter(|desk| desk.is_live);
    desk.or_else(|| {
        not_available("in a headless game, or one built without `sound`, playing sound");
        None
    })
}

/// The voice is made only if it can be played, since that reads its file.
pub(super) fn play(
    assets: &Assets,
    voice: impl FnOnce() -> Option<Voice>,
) -> Option<MidiNoteHandle> {
    observe("play a sound", start(assets, voice))
}

/// What `change` says of the desk; false without a mixer. That follows the device's clock, so it is recorded.
pub(super) fn change_desk(change: impl FnOnce(&mut Desk) -> bool) -> bool {
    observe(
        "change a sound",
        live_desk().is_some_and(|mut desk| change(&mut desk)),
    )
}

fn start(assets: &Assets, voice: impl FnOnce() -> Option<Voice>) -> Option<MidiNoteHandle> {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    drop(live_desk()?);
    let voice = voice()?;
    let font = match voice.content {
        Content::Note { font, .. } | Content::Song(font) => font,
        Content::Sound { .. } => MidiSound::BuiltIn,
    };
    if matches!(font, MidiSound::SoundFont(id) if !has_font(assets, id)) {
        return None;
    }
    let handle = desk().play(voice);
    if handle.is_none() && !HAS_WARNED.swap(true, Relaxed) {
        assets.warn(&format!(
            "warning: {MOST_VOICES} sounds are playing, and no more can start"
        ));
    }
    handle
}

/// Whether a file is there and has its format's `mark` at byte `at`. If not, that is said, once.
fn is_marked(assets: &Assets, path: &str, at: usize, mark: &[u8], what: &str) -> bool {
    let is_marked = |bytes: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
    let checked = assets.file(path).and_then(|it| {
        is_marked(&it)
            .then_some(())
            .ok_or_else(|| format!("`{path}` is not one"))
    });
    if let Err(cause) = &checked
        && desk().refused.insert(path.into())
    {
        assets.warn(&format!("warning: cannot load {what}: {cause}"));
    }
    checked.is_ok()
}

pub(super) fn has_font(assets: &Assets, id: SoundFontID) -> bool {
    assets
        .file_path(id)
        .is_some_and(|path| is_marked(assets, &path, 8, b"sfbk", "a sound font"))
}

pub(super) fn song(assets: &Assets, song: &MidiSong<'_>) -> Option<Voice> {
    is_marked(assets, song.source, 0, b"MThd", "a MIDI file").then(|| Voice::of_song(song))
}

/// What `audio_play!` takes. Games cannot name the trait.
pub trait Playable {
    #[doc(hidden)]
    fn voice(&self, assets: &Assets) -> Option<Voice>;
}

impl Playable for Audio<'_> {
    fn voice(&self, assets: &Assets) -> Option<Voice> {
        let sound = assets.get_path::<Sound>(self.source)?;
        let loaded = &mut desk().loaded;
        loaded.extend((!loaded.contains(self.source)).then(|| self.source.into()));
        Some(Voice::of_audio(self, sound))
    }
}

impl Playable for PannedAudio<'_> {
    fn voice(&self, assets: &Assets) -> Option<Voice> {
        Some(Voice {
            pan: self.pan,
            ..self.audio.voice(assets)?
        })
    }
}

impl Playable for AudioClip<'_> {
    fn voice(&self, _: &Assets) -> Option<Voice> {
        let (channels, samples) = (self.clip.channels(), self.clip.samples());
        let frames = samples.len() / usize::from(channels);
        let sound = Baked::new(&Sound {
            channels,
            rate: self.clip.sample_rate(),
            frames: frames.try_into().ok()?,
            samples: Samples::Int16(samples[..frames * usize::from(channels)].to_vec()),
        });
        Some(Voice::new(
            Content::Sound {
                sound: sound.ok()?,
                trim: [0.0; 2],
            },
            "",
            self.volume,
        ))
    }
}

impl Playable for &MicClip {
    fn voice(&self, assets: &Assets) -> Option<Voice> {
        AudioClip::new(self).voice(assets)
    }
}

/// A point in the 2D or the 3D world. Games cannot name the trait.
pub trait SoundPosition {
    #[doc(hidden)]
    fn place(self, range: f32) -> Place;
}

fn widened<V: PhysicsVector>(direction: AudioDirection<V>) -> AudioDirection<Vector3> {
    match direction {
        AudioDirection::Omni => AudioDirection::Omni,
        AudioDirection::Directional(aim) => AudioDirection::Directional(aim.widen()),
        AudioDirection::InverseDirectional(aim) => AudioDirection::InverseDirectional(aim.widen()),
        AudioDirection::Bidirectional(aim) => AudioDirection::Bidirectional(aim.widen()),
    }
}

macro_rules! placed {
    ($($Audio:ident $Vector:ident $is_flat:literal),*) => {$(
        impl SoundPosition for $Vector {
            fn place(self, range: f32) -> Place {
                let (spot, direction) = (Spot::At(self.widen()), AudioDirection::Omni);
                Place { is_flat: $is_flat, spot, range, layers: BitMask::ALL, propagates: true, direction }
            }
        }

        impl Playable for $Audio<'_> {
            fn voice(&self, assets: &Assets) -> Option<Voice> {
                let place = Place {
                    layers: self.audio_layer,
                    propagates: self.enable_propagation,
                    direction: self.direction.map(widened).unwrap_or_default(),
                    ..self.position.place(self.range)
                };
                Some(Voice { place: Some(place), ..self.audio.voice(assets)? })
            }
        }
    )*};
}

placed!(Audio2D Vector2 true, Audio3D Vector3 false);

/// `None` unless the node is of the 2D or the 3D world.
pub(super) fn place_on(nodes: &Nodes, id: NodeID, options: SpatialAudioOptions) -> Option<Place> {
    let kind = nodes
        .kind(id)
        .filter(|it| it.is_a(NodeType::Node2D) || it.is_a(NodeType::Node3D))?;
    let is_flat = kind.is_a(NodeType::Node2D);
    Some(Place {
        is_flat,
        spot: Spot::On(id),
        range: options.range,
        layers: options.audio_layer,
        propagates: options.enable_propagation,
        direction: if is_flat {
            widened(options.direction_2d)
        } else {
            options.direction_3d
        },
    })
}
