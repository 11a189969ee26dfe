//! Decodes a file's packets in order, and keeps either them or their samples.

use std::ops::Range;

use perro_media::{Codec, MAX_PACKET_FRAMES, Packets, Samples, Sound};

use crate::SoundError;
use crate::decoder::{Decoder, Setup, stored_codec};
use crate::error::Flaw;

/// The most samples of a sound that is stored decoded although its file is compressed.
pub(crate) const SHORT: usize = 1 << 19;

/// Room for what encoders add at the ends, which is known only after the last packet.
const MARGIN_FRAMES: usize = 1 << 14;

/// What fits an asset of 2 GiB, beside the codec's headers.
const MOST_BYTES: usize = (1 << 31) - (1 << 20);

const FULL_SCALE: f32 = 32_768.0;

pub(crate) struct Recorder {
    decoder: Decoder,
    /// `None` for an uncompressed file.
    packets: Option<Packets>,
    /// Emptied once the sound has proved long.
    pcm: Pcm,
    is_long: bool,
    frames: u32,
    failures: Vec<SoundError>,
    has_sound: bool,
}

impl Recorder {
    pub(crate) fn new(setup: Setup<'_>) -> Result<Self, SoundError> {
        let packets = stored_codec(setup.codec).map(|codec| Packets {
            codec,
            setup: setup.headers.to_vec(),
            skip: 0,
            bytes: Vec::new(),
            byte_ends: Vec::new(),
            frame_ends: Vec::new(),
        });
        let codec = packets.as_ref().map(|packets| packets.codec);
        let is_lossy = !matches!(codec, None | Some(Codec::Flac | Codec::Alac));
        Ok(Self {
            decoder: Decoder::new(setup)?,
            packets,
            pcm: Pcm {
                is_lossy,
                ..Pcm::default()
            },
            is_long: false,
            frames: 0,
            failures: Vec::new(),
            has_sound: false,
        })
    }

    /// Frames a second.
    pub(crate) fn rate(&self) -> u32 {
        self.decoder.rate
    }

    /// How many frames the packets so far gave.
    pub(crate) fn frames(&self) -> u32 {
        self.frames
    }

    /// Adds a packet, and returns its frames. A damaged one is `claimed` frames of silence.
    pub(crate) fn push(&mut self, packet: &[u8], claimed: u64) -> Result<u32, SoundError> {
        let channels = self.decoder.channels;
        if let Err(error) = self.decoder.decode(packet) {
            self.failures.push(error);
            let frames = claimed.min(MAX_PACKET_FRAMES.into()) as usize;
            self.decoder.samples.resize(frames * channels, 0.0);
        } else {
            self.has_sound = true;
        }
        let frames = (self.decoder.samples.len() / channels) as u32;
        self.frames = self.frames.checked_add(frames).ok_or(SoundError::TooLong)?;
        if let Some(packets) = &mut self.packets {
            packets.bytes.extend_from_slice(packet);
            if packets.bytes.len() + 2 * size_of_val(&*packets.byte_ends) > MOST_BYTES {
                return Err(SoundError::TooLong);
            }
            packets.byte_ends.push(packets.bytes.len() as u32);
            packets.frame_ends.push(self.frames);
            self.is_long = self.frames as usize > SHORT / channels + MARGIN_FRAMES;
        }
        if self.is_long {
            self.pcm = Pcm::default();
        } else {
            self.pcm.extend(&self.decoder.samples);
        }
        if size_of_val(&*self.pcm.narrow) + size_of_val(&*self.pcm.wide) > MOST_BYTES {
            return Err(SoundError::TooLong);
        }
        Ok(frames)
    }

    /// The sound that consists of those `wanted` frames that there are.
    pub(crate) fn finish(
        mut self,
        wanted: Range<u64>,
        flaws: &mut Vec<Flaw>,
    ) -> Result<Sound, SoundError> {
        match self.failures.len() {
            0 => {}
            count if self.has_sound => flaws.push(Flaw::Silenced(count)),
            _ => return Err(self.failures.swap_remove(0)),
        }
        let end = wanted.end.min(self.frames.into()) as u32;
        let skip = wanted.start.min(end.into()) as u32;
        let (channels, frames) = (self.decoder.channels, end - skip);
        if frames == 0 {
            if !flaws.is_empty() {
                return Err(SoundError::Damaged("it stops before its first sample"));
            }
            flaws.push(Flaw::Empty);
        }
        let samples = match self.packets {
            Some(packets) if self.is_long || frames as usize * channels > SHORT => {
                Samples::Compressed(Packets { skip, ..packets })
            }
            _ => self
                .pcm
                .cut(skip as usize * channels..end as usize * channels),
        };
        Ok(Sound {
            channels: channels as u16,
            rate: self.decoder.rate,
            frames,
            samples,
        })
    }
}

/// Samples, which have 16 bits until one needs more. One of the two lists is empty.
#[derive(Default)]
struct Pcm {
    is_lossy: bool,
    narrow: Vec<i16>,
    wide: Vec<f32>,
}

impl Pcm {
    fn extend(&mut self, samples: &[f32]) {
        let narrow = |sample: f32| (sample * FULL_SCALE + 0.5_f32.copysign(sample)) as i16;
        let fits = |&sample: &f32| f32::from(narrow(sample)) == sample * FULL_SCALE;
        if self.wide.is_empty() && (self.is_lossy || samples.iter().all(fits)) {
            self.narrow
                .extend(samples.iter().map(|&sample| narrow(sample)));
        } else {
            let earlier = std::mem::take(&mut self.narrow).into_iter();
            self.wide
                .extend(earlier.map(|sample| f32::from(sample) / FULL_SCALE));
            // One NaN would silence a whole mix.
            self.wide.extend(
                samples
                    .iter()
                    .map(|&it| if it.is_finite() { it } else { 0.0 }),
            );
        }
    }

    fn cut(self, range: Range<usize>) -> Samples {
        fn cut<T>(mut samples: Vec<T>, range: Range<usize>) -> Vec<T> {
            samples.truncate(range.end);
            samples.drain(..range.start);
            samples
        }
        if self.wide.is_empty() {
            Samples::Int16(cut(self.narrow, range))
        } else {
            Samples::Float(cut(self.wide, range))
        }
    }
}
