//! A sound: samples that play in place, or a compressed file to stream.

use perro_assets::{Asset, FileId, Kind};

/// A sound's content. Samples are interleaved, in the channel order of WAV.
#[derive(Clone, Debug, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub enum Samples {
    /// Full scale is 32,768.
    Int16(Vec<i16>),
    /// Full scale is 1.
    Float(Vec<f32>),
    /// A file for `perro_sounds::Stream`.
    Compressed {
        /// The file as its author saved it.
        file: Vec<u8>,
        /// How many decoded frames come before the sound's first.
        skip: u32,
    },
}

/// A sound.
#[derive(Clone, Debug, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub struct Sound {
    /// How many samples a frame has.
    pub channels: u16,
    /// Frames a second.
    pub rate: u32,
    /// The exact length, without what an encoder added at either end.
    pub frames: u64,
    /// The content.
    pub samples: Samples,
}

impl Asset for Sound {
    const KIND: Kind = Kind::Sound;
    type Id = FileId;

    fn check(sound: &ArchivedSound) -> Result<(), &'static str> {
        if sound.channels == 0 || sound.rate == 0 {
            return Err("a sound needs a channel and a rate");
        }
        let stored = match &sound.samples {
            ArchivedSamples::Int16(samples) => samples.len(),
            ArchivedSamples::Float(samples) => samples.len(),
            ArchivedSamples::Compressed { .. } => return Ok(()),
        };
        let wanted = (sound.frames.to_native()).checked_mul(sound.channels.to_native().into());
        (wanted == Some(stored as u64))
            .then_some(())
            .ok_or("the samples do not match the length")
    }
}
