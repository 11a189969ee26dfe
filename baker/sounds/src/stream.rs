//! Reads any baked sound from any frame, a piece at a time.

use perro_assets::Baked;
use perro_media::{ArchivedPackets, ArchivedSamples, Codec, Sound};

use crate::SoundError;
use crate::decoder::{Decoder, Setup, codec_id};

/// A place in a sound. It holds one decoded packet at most.
pub struct Stream {
    sound: Baked<Sound>,
    position: u32,
    /// For a compressed sound.
    cursor: Option<Cursor>,
}

struct Cursor {
    decoder: Decoder,
    /// The packet after the one whose samples the decoder holds.
    next: usize,
}

impl Stream {
    /// A stream at the start of `sound`.
    pub fn new(sound: Baked<Sound>) -> Result<Self, SoundError> {
        let cursor = match &sound.samples {
            ArchivedSamples::Compressed(packets) => {
                let decoder = Decoder::new(Setup {
                    codec: codec_id(packets.codec),
                    channels: sound.channels.to_native().into(),
                    rate: sound.rate.into(),
                    block: packets.get(0).map_or(0, |(_, frames)| frames.end),
                    headers: &packets.setup,
                })?;
                if decoder.channels != usize::from(sound.channels.to_native()) {
                    return Err(SoundError::Damaged("its headers disagree"));
                }
                Some(Cursor { decoder, next: 0 })
            }
            _ => None,
        };
        Ok(Self {
            sound,
            position: 0,
            cursor,
        })
    }

    /// Moves to exactly this frame, or to the end.
    pub fn seek(&mut self, frame: u32) {
        self.position = frame.min(self.sound.frames.into());
    }

    /// Fills `out` with interleaved frames, and returns how many. They are fewer only at the end.
    pub fn read(&mut self, out: &mut [f32]) -> usize {
        let channels = usize::from(self.sound.channels.to_native());
        let frames = (out.len() / channels).min((self.sound.frames - self.position) as usize);
        let (out, first) = (
            &mut out[..frames * channels],
            self.position as usize * channels,
        );
        match (&self.sound.samples, &mut self.cursor) {
            (ArchivedSamples::Int16(samples), _) => {
                for (out, sample) in out.iter_mut().zip(&samples[first..]) {
                    *out = f32::from(sample.to_native()) / 32_768.0;
                }
            }
            (ArchivedSamples::Float(samples), _) => {
                for (out, sample) in out.iter_mut().zip(&samples[first..]) {
                    *out = sample.to_native();
                }
            }
            (ArchivedSamples::Compressed(packets), Some(cursor)) => {
                cursor.read(packets, packets.skip + self.position, out);
            }
            (ArchivedSamples::Compressed(_), None) => unreachable!("`new` made a cursor"),
        }
        self.position += frames as u32;
        frames
    }
}

impl Cursor {
    /// Fills `out` from a decoded frame on.
    fn read(&mut self, packets: &ArchivedPackets, mut frame: u32, mut out: &mut [f32]) {
        let channels = self.decoder.channels;
        while !out.is_empty() {
            let index = packets.frame_ends.partition_point(|&end| end <= frame);
            let Some((_, frames)) = packets.get(index) else {
                return out.fill(0.0);
            };
            self.decode_through(packets, index);
            let samples = &self.decoder.samples[(frame - frames.start) as usize * channels..];
            let (piece, rest) = out.split_at_mut(samples.len().min(out.len()));
            piece.copy_from_slice(&samples[..piece.len()]);
            (frame, out) = (frames.end, rest);
        }
    }

    /// Leaves the decoder with the samples of this packet, as a read from the start would give them.
    fn decode_through(&mut self, packets: &ArchivedPackets, index: usize) {
        let history = match packets.codec {
            Codec::Flac | Codec::Alac | Codec::ImaAdpcm | Codec::MsAdpcm => 0,
            // Neighbouring packets overlap.
            Codec::Vorbis | Codec::Aac | Codec::Mp1 | Codec::Mp2 => 2,
            // A packet's bits may start 511 bytes before it: many packets, at a low bit rate.
            Codec::Mp3 => 32,
        };
        let first = index.saturating_sub(history);
        if !(first..=index + 1).contains(&self.next) {
            self.decoder.reset();
            self.next = first;
        }
        for (bytes, frames) in (self.next..=index).filter_map(|index| packets.get(index)) {
            // A damaged packet was reported at import, and is silence of the recorded length.
            _ = self.decoder.decode(bytes);
            self.decoder
                .samples
                .resize(frames.len() * self.decoder.channels, 0.0);
        }
        self.next = index + 1;
    }
}
