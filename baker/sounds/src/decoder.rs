//! One packet at a time, in the same way at import and at play.

use perro_media::{Codec, MAX_CHANNELS, MAX_PACKET_FRAMES};
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use crate::SoundError;

const CODECS: [(Codec, AudioCodecId); 9] = [
    (Codec::Flac, CODEC_ID_FLAC),
    (Codec::Alac, CODEC_ID_ALAC),
    (Codec::Vorbis, CODEC_ID_VORBIS),
    (Codec::Mp1, CODEC_ID_MP1),
    (Codec::Mp2, CODEC_ID_MP2),
    (Codec::Mp3, CODEC_ID_MP3),
    (Codec::Aac, CODEC_ID_AAC),
    (Codec::ImaAdpcm, CODEC_ID_ADPCM_IMA_WAV),
    (Codec::MsAdpcm, CODEC_ID_ADPCM_MS),
];

/// The stored name of a codec, if sounds can stay compressed in it.
pub(crate) fn stored_codec(id: AudioCodecId) -> Option<Codec> {
    CODECS.iter().find(|it| it.1 == id).map(|it| it.0)
}

pub(crate) fn codec_id(codec: Codec) -> AudioCodecId {
    CODECS
        .iter()
        .find(|it| it.0 == codec)
        .map_or_else(AudioCodecId::default, |it| it.1)
}

/// All that a decoder has to know.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub codec: AudioCodecId,
    pub channels: usize,
    pub rate: u32,
    /// The frames of a packet, for the codecs whose packets do not tell.
    pub block: u32,
    pub headers: &'a [u8],
}

pub(crate) struct Decoder {
    inner: Box<dyn AudioDecoder>,
    block: Duration,
    pub channels: usize,
    pub rate: u32,
    /// The last packet's samples, interleaved.
    pub samples: Vec<f32>,
}

impl Decoder {
    pub(crate) fn new(setup: Setup<'_>) -> Result<Self, SoundError> {
        let Setup {
            codec,
            channels,
            rate,
            block,
            headers,
        } = setup;
        if channels > MAX_CHANNELS.into() {
            return Err(SoundError::Channels(channels));
        }
        if block > MAX_PACKET_FRAMES {
            return Err(SoundError::Damaged("its block size is impossible"));
        }
        let layout = Position::from_count(channels as u32).map(Channels::Positioned);
        let mut parameters = AudioCodecParameters::new();
        parameters
            .for_codec(codec)
            .with_sample_rate(rate)
            .with_channels(layout.unwrap_or(Channels::Discrete(channels as u16)))
            .with_max_frames_per_packet(block.into())
            .with_frames_per_block(block.into());
        parameters.extra_data = (!headers.is_empty()).then(|| headers.into());
        let make = || {
            symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default())
        };
        let inner =
            perro_jobs::catch(make).map_err(|_| SoundError::Damaged("its header is wrong"))??;
        // The codec's own headers know better than a container, which may have no room for the rate.
        let own = inner.last_decoded().spec().clone();
        let (channels, rate) = match (own.channels().count(), own.rate()) {
            (0, _) | (_, 0) => (channels, rate),
            own => own,
        };
        if !(1..=MAX_CHANNELS.into()).contains(&channels) {
            return Err(SoundError::Channels(channels));
        }
        if rate == 0 {
            return Err(SoundError::Damaged("its rate is 0"));
        }
        Ok(Self {
            inner,
            block: block.into(),
            channels,
            rate,
            samples: Vec::new(),
        })
    }

    /// Fills [`Self::samples`], with nothing after an error. Nothing is trimmed, but the first
    /// Vorbis packet after a reset gives no samples.
    pub(crate) fn decode(&mut self, packet: &[u8]) -> Result<(), SoundError> {
        let packet = PacketRef::new(0, Timestamp::ZERO, self.block, packet);
        let decoded = perro_jobs::catch(|| {
            let decoded = self.inner.decode_ref(&packet)?;
            let is_as_promised = decoded.spec().channels().count() == self.channels;
            if !is_as_promised || decoded.frames() > MAX_PACKET_FRAMES as usize {
                return Err(SoundError::Damaged("a packet does not match the header"));
            }
            decoded.copy_to_vec_interleaved(&mut self.samples);
            Ok(())
        });
        let decoded = decoded.unwrap_or(Err(SoundError::Damaged("the decoder gave up")));
        decoded.inspect_err(|_| self.samples.clear())
    }

    /// Forgets the packets so far.
    pub(crate) fn reset(&mut self) {
        self.inner.reset();
    }
}
