//! What to play, and where.

use perro_math::{BitMask, Vector2, Vector3};

/// The gain of three bands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AudioEq {
    /// Multiplies the bass.
    pub low_gain: f32,
    /// Multiplies the middle.
    pub mid_gain: f32,
    /// Multiplies the treble.
    pub high_gain: f32,
}

/// How loud passages are evened out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AudioCompression {
    /// The level at which it sets in.
    pub threshold: f32,
    /// Divides what lies above that level.
    pub ratio: f32,
    /// The seconds that it takes to set in.
    pub attack: f32,
    /// The seconds that it takes to let go.
    pub release: f32,
}

/// What is done to one sound. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AudioEffects {
    /// Multiplies speed and pitch.
    pub speed: f32,
    /// How much the high frequencies are cut.
    pub low_pass: f32,
    /// The share that goes to the reverb.
    pub reverb_send: f32,
    /// The strength of the echo.
    pub echo: f32,
    /// The strength of early reflections.
    pub reflection: f32,
    /// How much it is muffled, as by a wall.
    pub occlusion: f32,
    /// The equaliser.
    pub eq: AudioEq,
    /// The compressor.
    pub compression: AudioCompression,
}

macro_rules! neutral {
    ($($Type:ident $fields:tt)*) => {$(
        impl $Type {
            /// The setting that changes nothing.
            pub const fn new() -> Self {
                Self $fields
            }
        }

        impl Default for $Type {
            fn default() -> Self {
                Self::new()
            }
        }
    )*};
}

neutral! {
    AudioEq { low_gain: 1.0, mid_gain: 1.0, high_gain: 1.0 }
    AudioCompression { threshold: 1.0, ratio: 1.0, attack: 0.01, release: 0.1 }
    AudioEffects {
        speed: 1.0, low_pass: 0.0, reverb_send: 0.0, echo: 0.0, reflection: 0.0, occlusion: 0.0,
        eq: AudioEq::new(), compression: AudioCompression::new(),
    }
}

/// A sound file, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Audio<'a> {
    /// The path.
    pub source: &'a str,
    /// Whether it starts again at its end.
    pub looped: bool,
    /// Multiplies its level.
    pub volume: f32,
    /// What is done to it.
    pub effects: AudioEffects,
    /// The seconds to leave out at the start.
    pub from_start: f32,
    /// The seconds to leave out at the end.
    pub from_end: f32,
}

/// A sound that follows a node.
pub type RuntimeAudio<'a> = Audio<'a>;

impl<'a> Audio<'a> {
    /// All of `source`, once, as it is.
    pub const fn new(source: &'a str) -> Self {
        Self {
            source,
            looped: false,
            volume: 1.0,
            effects: AudioEffects::new(),
            from_start: 0.0,
            from_end: 0.0,
        }
    }

    /// The same sound at another speed.
    pub const fn with_speed(mut self, speed: f32) -> Self {
        self.effects.speed = speed;
        self
    }

    /// The same sound with other effects, its speed among them.
    pub const fn with_effects(mut self, effects: AudioEffects) -> Self {
        self.effects = effects;
        self
    }
}

/// Where a sound seems to come from, as the listener faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AudioPan {
    /// From -1 on the left to 1 on the right.
    pub x: f32,
    /// From below to above.
    pub y: f32,
    /// The depth.
    pub z: f32,
}

impl AudioPan {
    /// Alike in both ears.
    pub const CENTER: Self = Self::new(0.0, 0.0, 0.0);

    /// A pan from its parts.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }
}

/// A sound with a fixed pan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PannedAudio<'a> {
    /// The sound.
    pub audio: Audio<'a>,
    /// Where it seems to come from.
    pub pan: AudioPan,
}

impl<'a> PannedAudio<'a> {
    /// `audio`, heard from `pan`.
    pub const fn new(audio: Audio<'a>, pan: AudioPan) -> Self {
        Self { audio, pan }
    }
}

/// Which way a sound spreads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AudioDirection<V> {
    /// Every way alike.
    #[default]
    Omni,
    /// Along the vector.
    Directional(V),
    /// Against the vector.
    InverseDirectional(V),
    /// Along it and against it.
    Bidirectional(V),
}

/// How a sound that follows a node spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpatialAudioOptions {
    /// How far it is heard.
    pub range: f32,
    /// The layers that it is on.
    pub audio_layer: BitMask,
    /// Whether walls, zones and portals affect it.
    pub enable_propagation: bool,
    /// Its direction, on a 2D node.
    pub direction_2d: AudioDirection<Vector2>,
    /// Its direction, on a 3D node.
    pub direction_3d: AudioDirection<Vector3>,
}

impl SpatialAudioOptions {
    /// Heard within `range`, every way alike and on all layers.
    pub const fn new(range: f32) -> Self {
        Self {
            range,
            audio_layer: BitMask::ALL,
            enable_propagation: true,
            direction_2d: AudioDirection::Omni,
            direction_3d: AudioDirection::Omni,
        }
    }
}

macro_rules! placed {
    ($($Name:ident $Vector:ty),*) => {$(
        /// A sound at a point in the world.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $Name<'a> {
            /// The sound.
            pub audio: Audio<'a>,
            /// The point.
            pub position: $Vector,
            /// How far it is heard.
            pub range: f32,
            /// The layers that it is on.
            pub audio_layer: BitMask,
            /// Whether walls, zones and portals affect it.
            pub enable_propagation: bool,
            /// Which way it spreads; with none, every way.
            pub direction: Option<AudioDirection<$Vector>>,
        }

        impl<'a> $Name<'a> {
            /// The file `source`, at `position`.
            pub const fn new(source: &'a str, position: $Vector, range: f32) -> Self {
                Self::from_audio(Audio::new(source), position, range)
            }

            /// `audio`, at `position`.
            pub const fn from_audio(audio: Audio<'a>, position: $Vector, range: f32) -> Self {
                Self {
                    audio,
                    position,
                    range,
                    audio_layer: BitMask::ALL,
                    enable_propagation: true,
                    direction: None,
                }
            }
        }
    )*};
}

placed!(Audio2D Vector2, Audio3D Vector3);
