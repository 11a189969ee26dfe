//! WAV files. Their chunks are walked here, because real files often have wrong lengths, odd
//! format chunks or a short last block, all of which symphonia's reader refuses or drops.

use perro_media::Sound;
use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::codecs::audio::well_known::*;

use crate::decoder::Setup;
use crate::error::Flaw;
use crate::recorder::Recorder;
use crate::{SoundError, container};

const PCM: u32 = 1;
const MS_ADPCM: u32 = 2;
const FLOAT: u32 = 3;
const A_LAW: u32 = 6;
const MU_LAW: u32 = 7;
const IMA_ADPCM: u32 = 0x11;
const MPEG: u32 = 0x50;
const MP3: u32 = 0x55;
const EXTENSIBLE: u32 = 0xfffe;

/// How many frames of PCM are converted at a time.
const PCM_BLOCK: usize = 4096;

pub(crate) fn is_wav(file: &[u8]) -> bool {
    matches!(
        file.first_chunk(),
        Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64")
    ) && file.get(8..12) == Some(b"WAVE")
}

#[derive(Default)]
struct Chunks<'a> {
    is_big_endian: bool,
    format: Option<&'a [u8]>,
    data: Option<&'a [u8]>,
    /// The frames that a compressed file says it has.
    fact: Option<u32>,
}

impl<'a> Chunks<'a> {
    fn find(file: &'a [u8], flaws: &mut Vec<Flaw>) -> Self {
        let mut chunks = Self {
            is_big_endian: file.starts_with(b"RIFX"),
            ..Self::default()
        };
        let (mut rest, mut long_length) = (&file[12..], None);
        while let (Some(name), Some(length)) = (rest.first_chunk(), chunks.number(rest, 4, 4)) {
            let after = &rest[8..];
            let length = match (name, length) {
                // A writer that could not go back to fill in the length left one of these.
                (b"data", u32::MAX | 0x7fff_f000..=0x7fff_ffff)
                    if after.len() < length as usize =>
                {
                    long_length.filter(|&it| it > 0).unwrap_or(after.len())
                }
                (b"data", 0)
                    if chunks.number(file, 4, 4) < Some((file.len() - after.len()) as u32) =>
                {
                    after.len()
                }
                _ => length as usize,
            };
            let (body, next) = after.split_at(length.min(after.len()));
            match name {
                b"fmt " => chunks.format = chunks.format.or(Some(body)),
                b"fact" => chunks.fact = chunks.number(body, 0, 4),
                b"ds64" => long_length = chunks.number(body, 8, 4).map(|it| it as usize),
                b"data" if chunks.data.is_none() => {
                    flaws.extend((body.len() < length).then_some(Flaw::CutShort));
                    chunks.data = Some(body);
                }
                _ => {}
            }
            // An odd chunk should be followed by a byte of padding, but not every writer adds it.
            let is_name = |name: &[u8; 4]| matches!(name, b"data" | b"fmt " | b"fact" | b"LIST");
            let is_padded = length % 2 == 1 && !next.first_chunk().is_some_and(is_name);
            rest = next.get(is_padded.into()..).unwrap_or_default();
        }
        chunks
    }

    fn number(&self, bytes: &[u8], at: usize, width: usize) -> Option<u32> {
        let digits = bytes.get(at..at + width)?.iter();
        let push = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
        Some(if self.is_big_endian {
            digits.fold(0, push)
        } else {
            digits.rfold(0, push)
        })
    }
}

pub(crate) fn read(file: &[u8], flaws: &mut Vec<Flaw>) -> Result<Sound, SoundError> {
    let chunks = Chunks::find(file, flaws);
    let field = |at, width| {
        let number = chunks
            .format
            .and_then(|format| chunks.number(format, at, width));
        number.ok_or(SoundError::Damaged("its `fmt ` chunk is missing or short"))
    };
    let tag = match field(0, 2)? {
        EXTENSIBLE => field(24, 4)?,
        tag => tag,
    };
    let (channels, rate, align) = (field(2, 2)? as usize, field(4, 4)?, field(12, 2)? as usize);
    let data = chunks
        .data
        .ok_or(SoundError::Damaged("it has no `data` chunk"))?;
    if channels == 0 {
        return Err(SoundError::Channels(0));
    }
    let setup = |codec, block: usize| Setup {
        codec,
        channels,
        rate,
        block: block as u32,
        headers: &[],
    };
    match tag {
        MPEG | MP3 => container::read(data, flaws),
        MS_ADPCM | IMA_ADPCM => {
            if field(14, 2)? != 4 || channels > 2 {
                return Err(SoundError::Unsupported(
                    "ADPCM other than 4-bit mono or stereo".into(),
                ));
            }
            // A block starts with a header for each channel, which holds its first frames.
            let (codec, header, first) = match tag {
                MS_ADPCM => (CODEC_ID_ADPCM_MS, 7, 2),
                _ => (CODEC_ID_ADPCM_IMA_WAV, 4, 1),
            };
            let frames_in =
                |bytes: usize| Some(first + bytes.checked_sub(header * channels)? * 2 / channels);
            let block = frames_in(align).ok_or(SoundError::Damaged("its blocks are too small"))?;
            let mut recorder = Recorder::new(setup(codec, block))?;
            let mut frames = 0;
            for bytes in data.chunks(align) {
                let mut whole = bytes.to_vec();
                whole.resize(align, 0);
                recorder.push(&whole, block as u64)?;
                frames += frames_in(bytes.len()).unwrap_or(0) as u64;
            }
            let fact = chunks.fact.map(u64::from);
            let fact = fact.filter(|&fact| fact <= frames && frames - fact < block as u64);
            recorder.finish(0..fact.unwrap_or(frames), flaws)
        }
        _ => {
            // Samples may lie in wider places than their bits need, at the high end.
            let least = field(14, 2)?.div_ceil(8) as usize;
            let is_padded = tag == PCM
                && align.is_multiple_of(channels)
                && (least..=4).contains(&(align / channels));
            let width = if is_padded { align / channels } else { least };
            let codec = pcm_codec(tag, width, chunks.is_big_endian)?;
            let mut recorder = Recorder::new(setup(codec, PCM_BLOCK))?;
            let whole_frames = &data[..data.len() - data.len() % (width * channels)];
            for bytes in whole_frames.chunks(PCM_BLOCK * width * channels) {
                recorder.push(bytes, 0)?;
            }
            recorder.finish(0..u64::MAX, flaws)
        }
    }
}

fn pcm_codec(tag: u32, width: usize, is_big_endian: bool) -> Result<AudioCodecId, SoundError> {
    let codecs = match (tag, width) {
        (PCM, 1) => [CODEC_ID_PCM_U8; 2],
        (PCM, 2) => [CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE],
        (PCM, 3) => [CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE],
        (PCM, 4) => [CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE],
        (FLOAT, 4) => [CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F32BE],
        (FLOAT, 8) => [CODEC_ID_PCM_F64LE, CODEC_ID_PCM_F64BE],
        (A_LAW, 1) => [CODEC_ID_PCM_ALAW; 2],
        (MU_LAW, 1) => [CODEC_ID_PCM_MULAW; 2],
        _ => {
            return Err(SoundError::Unsupported(match tag {
                PCM | FLOAT | A_LAW | MU_LAW => format!("a sample of {width} bytes"),
                0x31 => "GSM".into(),
                0x160..=0x163 => "WMA".into(),
                0x2000 => "AC-3".into(),
                _ => format!("the WAV codec {tag:#06x}"),
            }));
        }
    };
    Ok(codecs[usize::from(is_big_endian)])
}
