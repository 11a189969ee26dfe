//! Notes, songs and the instruments that play them.

use crate::AudioPan;
use perro_ids::{AudioBusID, SoundFontID};
use std::time::Duration;

/// Gives each name the next number, as a constant.
macro_rules! numbered {
    ($Type:ident from $number:expr =>) => {};
    ($Type:ident from $number:expr => $name:ident $($rest:ident)*) => {
        #[doc = concat!("`", stringify!($name), "`.")]
        #[allow(non_upper_case_globals)]
        pub const $name: $Type = $Type($number);
        numbered!($Type from $number + 1 => $($rest)*);
    };
}

/// A key of the MIDI keyboard. In the constants, `s` means sharp, and `C4` is middle C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note(u8);

impl Note {
    numbered!(Note from 12 => C0 Cs0 D0 Ds0 E0 F0 Fs0 G0 Gs0 A0 As0 B0);
    numbered!(Note from 24 => C1 Cs1 D1 Ds1 E1 F1 Fs1 G1 Gs1 A1 As1 B1);
    numbered!(Note from 36 => C2 Cs2 D2 Ds2 E2 F2 Fs2 G2 Gs2 A2 As2 B2);
    numbered!(Note from 48 => C3 Cs3 D3 Ds3 E3 F3 Fs3 G3 Gs3 A3 As3 B3);
    numbered!(Note from 60 => C4 Cs4 D4 Ds4 E4 F4 Fs4 G4 Gs4 A4 As4 B4);
    numbered!(Note from 72 => C5 Cs5 D5 Ds5 E5 F5 Fs5 G5 Gs5 A5 As5 B5);
    numbered!(Note from 84 => C6 Cs6 D6 Ds6 E6 F6 Fs6 G6 Gs6 A6 As6 B6);
    numbered!(Note from 96 => C7 Cs7 D7 Ds7 E7 F7 Fs7 G7 Gs7 A7 As7 B7);
    numbered!(Note from 108 => C8 Cs8 D8 Ds8 E8 F8 Fs8 G8 Gs8 A8 As8 B8);
    numbered!(Note from 120 => C9 Cs9 D9 Ds9 E9 F9 Fs9 G9);

    /// The note with this number. Numbers above 127 count as 127.
    pub const fn from_midi(key: u8) -> Self {
        Self(at_most(key, 127))
    }

    /// Its number.
    pub const fn midi_key(self) -> u8 {
        self.0
    }
}

/// One of the 16 channels, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MidiChannel(pub(crate) u8);

impl MidiChannel {
    /// The channel on which each note is a drum.
    pub const DRUMS: Self = Self(9);

    /// The channel with this number. Numbers above 15 count as 15.
    pub const fn new(channel: u8) -> Self {
        Self(at_most(channel, 15))
    }
}

/// An instrument. [`program`] lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MidiProgram(pub(crate) u8);

impl MidiProgram {
    /// The program with this number, from 0. Numbers above 127 count as 127.
    pub const fn new(program: u8) -> Self {
        Self(at_most(program, 127))
    }
}

const fn at_most(number: u8, most: u8) -> u8 {
    if number < most { number } else { most }
}

/// The General MIDI programs, by family.
pub mod program {
    use super::MidiProgram;

    macro_rules! families {
        ($($Family:ident $first:literal: $($name:ident)*;)*) => {$(
            #[doc = concat!("The programs from ", $first, " on.")]
            pub struct $Family;

            impl $Family {
                numbered!(MidiProgram from $first => $($name)*);
            }
        )*};
    }

    families! {
        Piano 0: AcousticGrand BrightAcoustic ElectricGrand HonkyTonk Electric1 Electric2 Harpsichord Clavinet;
        Chromatic 8: Celesta Glockenspiel MusicBox Vibraphone Marimba Xylophone TubularBells Dulcimer;
        Organ 16: Drawbar Percussive Rock Church Reed Accordion Harmonica TangoAccordion;
        Guitar 24: Nylon Steel Jazz Clean Muted Overdriven Distortion Harmonics;
        Bass 32: Acoustic Finger Pick Fretless Slap1 Slap2 Synth1 Synth2;
        Strings 40: Violin Viola Cello Contrabass Tremolo Pizzicato Harp Timpani;
        Ensemble 48: String1 String2 SynthStrings1 SynthStrings2 ChoirAahs VoiceOohs SynthVoice OrchestraHit;
        Brass 56: Trumpet Trombone Tuba MutedTrumpet FrenchHorn BrassSection SynthBrass1 SynthBrass2;
        Reed 64: SopranoSax AltoSax TenorSax BaritoneSax Oboe EnglishHorn Bassoon Clarinet;
        Pipe 72: Piccolo Flute Recorder PanFlute BlownBottle Shakuhachi Whistle Ocarina;
        SynthLead 80: Square Saw Calliope Chiff Charang Voice Fifths BassLead;
        SynthPad 88: NewAge Warm Polysynth Choir Bowed Metallic Halo Sweep;
        SynthFx 96: Rain Soundtrack Crystal Atmosphere Brightness Goblins Echoes SciFi;
        World 104: Sitar Banjo Shamisen Koto Kalimba Bagpipe Fiddle Shanai;
        Percussive 112: TinkleBell Agogo SteelDrums Woodblock Taiko MelodicTom SynthDrum ReverseCymbal;
        SoundFx 120: GuitarFretNoise BreathNoise Seashore BirdTweet Telephone Helicopter Applause Gunshot;
    }
}

/// Where the instruments come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MidiSound {
    /// The engine's own synthesiser.
    #[default]
    BuiltIn,
    /// A sound font.
    SoundFont(SoundFontID),
}

/// How to play a note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MidiNoteOptions {
    /// How hard the key is struck, up to 127.
    pub velocity: u8,
    /// How long it is held.
    pub sustain: Duration,
    /// The channel.
    pub channel: MidiChannel,
    /// The instrument.
    pub program: MidiProgram,
    /// Where the instrument comes from.
    pub sound: MidiSound,
    /// The bus; with none, the master.
    pub bus_id: Option<AudioBusID>,
    /// Multiplies its level.
    pub volume: f32,
    /// Where it seems to come from.
    pub pan: AudioPan,
}

impl Default for MidiNoteOptions {
    fn default() -> Self {
        Self {
            velocity: 100,
            sustain: Duration::from_millis(250),
            channel: MidiChannel(0),
            program: MidiProgram(0),
            sound: MidiSound::BuiltIn,
            bus_id: None,
            volume: 1.0,
            pan: AudioPan::CENTER,
        }
    }
}

/// Names a note that sounds until it is released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct MidiNoteHandle(pub(crate) u64);

/// A MIDI file, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MidiSong<'a> {
    /// The path.
    pub source: &'a str,
    /// Where the instruments come from.
    pub sound: MidiSound,
    /// The bus; with none, the master.
    pub bus_id: Option<AudioBusID>,
    /// Multiplies its level.
    pub volume: f32,
    /// Whether it starts again at its end.
    pub looped: bool,
}

impl<'a> MidiSong<'a> {
    /// The file `source`, once, on the built-in instruments.
    pub const fn new(source: &'a str) -> Self {
        Self {
            source,
            sound: MidiSound::BuiltIn,
            bus_id: None,
            volume: 1.0,
            looped: false,
        }
    }

    /// The same song, over and over.
    pub const fn looped(mut self) -> Self {
        self.looped = true;
        self
    }

    /// The same song on other instruments.
    pub const fn with_sound(mut self, sound: MidiSound) -> Self {
        self.sound = sound;
        self
    }

    /// The same song on a bus.
    pub const fn with_bus(mut self, bus: AudioBusID) -> Self {
        self.bus_id = Some(bus);
        self
    }
}
