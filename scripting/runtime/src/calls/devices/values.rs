//! What the calls on microphones, webcams and video take and give.

#[cfg(test)]
mod tests;

use perro_ids::TextureID;
use std::time::Duration;

/// A microphone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MicDevice {
    /// What [`MicSettings::device`] takes.
    pub name: String,
    /// Whether the system prefers it.
    pub is_default: bool,
}

impl AsRef<str> for MicDevice {
    fn as_ref(&self) -> &str {
        &self.name
    }
}

/// How to record.
#[derive(Clone, Debug, PartialEq)]
pub struct MicSettings {
    /// The most seconds that are kept.
    pub max_seconds: f32,
    /// Multiplies the level.
    pub gain: f32,
    /// The microphone's name; with none, the system's choice.
    pub device: Option<String>,
}

impl Default for MicSettings {
    fn default() -> Self {
        Self {
            max_seconds: 30.0,
            gain: 1.0,
            device: None,
        }
    }
}

/// A recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MicClip {
    samples: Vec<i16>,
    sample_rate: u32,
    channels: u16,
}

/// Starts a packed clip, and is its version. The rate, the channels and the samples follow.
const PACKED: &[u8; 4] = b"PCM1";

impl MicClip {
    /// A clip of interleaved samples. A rate or a channel count of 0 counts as 1.
    pub fn new(samples: Vec<i16>, sample_rate: u32, channels: u16) -> Self {
        Self {
            samples,
            sample_rate: sample_rate.max(1),
            channels: channels.max(1),
        }
    }

    /// The samples, with the channels interleaved.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// How many samples a frame has.
    pub fn channels(&self) -> u16 {
        self.channels
    }

    /// How long it lasts.
    pub fn duration(&self) -> Duration {
        let frames = self.samples.len() / usize::from(self.channels);
        Duration::from_secs(frames as u64) / self.sample_rate
    }

    /// Bytes to store or send, which [`Self::unpack`] reads.
    pub fn pack(&self) -> Vec<u8> {
        self.after(&[
            PACKED,
            &self.sample_rate.to_le_bytes(),
            &self.channels.to_le_bytes(),
        ])
    }

    /// Reads what [`Self::pack`] wrote.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let read = || {
            let (rate, rest) = bytes.strip_prefix(PACKED)?.split_first_chunk()?;
            let (channels, rest) = rest.split_first_chunk()?;
            let (samples, []) = rest.as_chunks() else {
                return None;
            };
            let samples = samples.iter().copied().map(i16::from_le_bytes).collect();
            Some(Self::new(
                samples,
                u32::from_le_bytes(*rate),
                u16::from_le_bytes(*channels),
            ))
        };
        read().ok_or_else(|| "the bytes are not a packed clip".into())
    }

    /// The clip as a WAV file, unless it is beyond that format's limits.
    pub(super) fn to_wav(&self) -> Option<Vec<u8>> {
        let size = u32::try_from(2 * self.samples.len()).ok()?;
        let frame = self.channels.checked_mul(2)?;
        Some(self.after(&[
            b"RIFF",
            &size.checked_add(36)?.to_le_bytes(),
            // The format chunk is 16 bytes long, and format 1 is plain samples.
            b"WAVEfmt \x10\0\0\0\x01\0",
            &self.channels.to_le_bytes(),
            &self.sample_rate.to_le_bytes(),
            &self.sample_rate.checked_mul(frame.into())?.to_le_bytes(),
            &frame.to_le_bytes(),
            b"\x10\0data",
            &size.to_le_bytes(),
        ]))
    }

    fn after(&self, header: &[&[u8]]) -> Vec<u8> {
        let mut bytes = header.concat();
        bytes.extend(self.samples.iter().flat_map(|sample| sample.to_le_bytes()));
        bytes
    }
}

/// A camera of the player's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WebcamDevice {
    /// What a `WebcamConfig` takes as its `device`.
    pub slot: String,
    /// Its number, where the system has those.
    pub index: Option<u32>,
    /// Its name.
    pub name: String,
    /// What the driver says of it.
    pub description: String,
    /// Anything else that the system knows.
    pub extra: String,
}

/// One picture from a webcam.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WebcamFrame {
    /// The pixels across.
    pub width: u32,
    /// The pixels down.
    pub height: u32,
    /// Four bytes for each pixel.
    pub rgba: Vec<u8>,
}

/// What advancing a video gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VideoUpdate {
    /// The current frame.
    pub texture: TextureID,
    /// Whether that is a new one.
    pub frame_changed: bool,
}

/// A recording, and how loud to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioClip<'a> {
    /// The recording.
    pub clip: &'a MicClip,
    /// Multiplies its level.
    pub volume: f32,
}

impl<'a> AudioClip<'a> {
    /// `clip`, as it is.
    pub const fn new(clip: &'a MicClip) -> Self {
        Self { clip, volume: 1.0 }
    }

    /// The same recording at another level.
    pub const fn with_volume(mut self, volume: f32) -> Self {
        self.volume = volume;
        self
    }
}
