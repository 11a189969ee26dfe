//! A sound: samples that play in place, or compressed packets to stream.

use std::ops::Range;

use perro_assets::{Asset, FileId, Kind, require};

/// The most channels that a sound can have.
pub const MAX_CHANNELS: u16 = 64;

/// The most frames that one packet can hold.
pub const MAX_PACKET_FRAMES: u32 = 1 << 17;

/// How packets are compressed. Archives store the position, so new codecs go last.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    rkyv::Archive,
    rkyv::Serialize,
    rkyv::Portable,
    rkyv::bytecheck::CheckBytes,
)]
#[rkyv(as = Self)]
#[bytecheck(crate = rkyv::bytecheck)]
#[repr(u8)]
pub enum Codec {
    /// FLAC.
    Flac,
    /// Apple Lossless.
    Alac,
    /// Vorbis.
    Vorbis,
    /// MPEG audio, layer I.
    Mp1,
    /// MPEG audio, layer II.
    Mp2,
    /// MPEG audio, layer III.
    Mp3,
    /// AAC-LC.
    Aac,
    /// The ADPCM of the IMA, as WAV files hold it.
    ImaAdpcm,
    /// Microsoft's ADPCM.
    MsAdpcm,
}

/// A file's compressed packets, unchanged, with an index in place of their container.
#[derive(Clone, Debug, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub struct Packets {
    /// How they are compressed.
    pub codec: Codec,
    /// The codec's own headers, if it has any.
    pub setup: Vec<u8>,
    /// How many decoded frames come before the sound's first.
    pub skip: u32,
    /// Every packet, in a row.
    pub bytes: Vec<u8>,
    /// Where each ends in `bytes`.
    pub byte_ends: Vec<u32>,
    /// How many frames have been decoded after each.
    pub frame_ends: Vec<u32>,
}

impl ArchivedPackets {
    /// The bytes of a packet, and which of the decoded frames it gives.
    pub fn get(&self, index: usize) -> Option<(&[u8], Range<u32>)> {
        let span = |ends: &[rkyv::Archived<u32>]| {
            let end = ends.get(index)?.to_native();
            Some(ends[..index].last().map_or(0, |start| start.to_native())..end)
        };
        let bytes = span(&self.byte_ends)?;
        let bytes = self.bytes.get(bytes.start as usize..bytes.end as usize)?;
        Some((bytes, span(&self.frame_ends)?))
    }

    fn hold(&self, frames: u32) -> bool {
        let is_sound = |(_, span): (_, Range<u32>)| {
            span.end
                .checked_sub(span.start)
                .is_some_and(|count| count <= MAX_PACKET_FRAMES)
        };
        let decoded = self.frame_ends.last().map_or(0, |end| end.to_native());
        (0..self.frame_ends.len()).all(|index| self.get(index).is_some_and(is_sound))
            && frames
                .checked_add(self.skip.into())
                .is_some_and(|end| end <= decoded)
    }
}

/// A sound's content. Samples are interleaved, in the channel order of WAV.
#[derive(Clone, Debug, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub enum Samples {
    /// Full scale is 32,768.
    Int16(Vec<i16>),
    /// Full scale is 1.
    Float(Vec<f32>),
    /// Still to be decoded, by `perro_sounds::Stream`.
    Compressed(Packets),
}

/// A sound.
#[derive(Clone, Debug, PartialEq, rkyv::Archive, rkyv::Serialize)]
pub struct Sound {
    /// How many samples a frame has.
    pub channels: u16,
    /// Frames a second.
    pub rate: u32,
    /// The exact length, without what an encoder added at either end.
    pub frames: u32,
    /// The content.
    pub samples: Samples,
}

impl Asset for Sound {
    const KIND: Kind = Kind::Sound;
    type Id = FileId;

    fn check(sound: &ArchivedSound) -> Result<(), &'static str> {
        let (channels, frames) = (sound.channels.to_native(), sound.frames.to_native());
        if !(1..=MAX_CHANNELS).contains(&channels) || sound.rate == 0 {
            return Err("no sound can have these channels and this rate");
        }
        let count = u64::from(frames) * u64::from(channels);
        let is_whole = match &sound.samples {
            ArchivedSamples::Int16(samples) => samples.len() as u64 == count,
            ArchivedSamples::Float(samples) => samples.len() as u64 == count,
            ArchivedSamples::Compressed(packets) => packets.hold(frames),
        };
        require(is_whole, "the samples do not match the length")
    }
}
