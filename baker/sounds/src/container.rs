//! The files that symphonia splits into packets: FLAC, Ogg, MP3, AAC and M4A.

use std::io::Cursor;

use perro_media::{Codec, Sound};
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_ISOMP4;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::decoder::{Setup, stored_codec};
use crate::error::Flaw;
use crate::recorder::Recorder;
use crate::{SoundError, mp4};

/// Formats that we do not read: a signature, where it lies, and their name. The reader takes
/// nearly any bytes for MP3 in the end, so they are told apart first.
const FOREIGN: [(&[u8], usize, &str); 8] = [
    (b"OpusHead", 28, "Opus"),
    (b"Speex   ", 28, "Speex"),
    (b"FORM", 0, "AIFF"),
    (b"caff", 0, "CAF"),
    (b"MThd", 0, "MIDI in a sound file"),
    (b"#!AMR", 0, "AMR"),
    (b"\x1a\x45\xdf\xa3", 0, "WebM or Matroska"),
    (b"\x30\x26\xb2\x75", 0, "WMA"),
];

pub(crate) fn read(file: &[u8], flaws: &mut Vec<Flaw>) -> Result<Sound, SoundError> {
    let mut reader = open(file)?;
    let no_track = SoundError::Damaged("it has no sound track");
    let track = reader
        .default_track(TrackType::Audio)
        .ok_or(no_track.clone())?
        .clone();
    let parameters = track
        .codec_params
        .as_ref()
        .and_then(|it| it.audio())
        .ok_or(no_track)?;
    let codec = stored_codec(parameters.codec).ok_or_else(|| unsupported(parameters.codec))?;
    let mut recorder = Recorder::new(setup_of(parameters))?;

    let (mut delay, mut padding, mut is_cut) = (0, 0, false);
    loop {
        match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => {
                let frames = u64::from(recorder.push(&packet.data, packet.block_dur().get())?);
                delay += packet.trim_start.get().min(frames);
                padding += packet.trim_end.get().min(frames);
            }
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(Error::ResetRequired) => break flaws.push(Flaw::Chained),
            Err(_) => break is_cut = true,
        }
    }

    let decoded = u64::from(recorder.frames());
    let (start, promised) = match codec {
        Codec::Aac | Codec::Alac if reader.format_info().format == FORMAT_ID_ISOMP4 => {
            let wanted = mp4::wanted_frames(file, recorder.rate()).unwrap_or(0..decoded);
            flaws.extend(is_cut.then_some(Flaw::CutShort));
            return recorder.finish(wanted, flaws);
        }
        // Without an encoder's tag the reader guesses the length, and trims to its guess.
        Codec::Mp1 | Codec::Mp2 | Codec::Mp3 | Codec::Aac => {
            padding = track.padding.map_or(0, u64::from);
            (
                track.delay.map_or(0, u64::from),
                track.delay.and(track.num_frames),
            )
        }
        _ => (delay, track.num_frames),
    };
    if is_cut || promised.is_some_and(|frames| start.saturating_add(frames) > decoded) {
        flaws.push(Flaw::CutShort);
        padding = 0;
    }
    recorder.finish(start..decoded.saturating_sub(padding), flaws)
}

fn open(file: &[u8]) -> Result<Box<dyn FormatReader + '_>, SoundError> {
    let is_it = |(signature, at, _): &&(&[u8], usize, _)| {
        file.get(*at..at + signature.len()) == Some(signature)
    };
    if let Some(&(.., name)) = FOREIGN.iter().find(is_it) {
        return Err(SoundError::Unsupported(name.into()));
    }
    let bytes = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let probe = symphonia::default::get_probe();
    let reader = probe.probe(
        &Default::default(),
        bytes,
        Default::default(),
        Default::default(),
    );
    reader.map_err(|error| match error {
        Error::Unsupported(what) if what.contains("probe") => SoundError::Unknown,
        error => error.into(),
    })
}

fn setup_of(parameters: &AudioCodecParameters) -> Setup<'_> {
    Setup {
        codec: parameters.codec,
        channels: parameters.channels.as_ref().map_or(0, |it| it.count()),
        rate: parameters.sample_rate.unwrap_or(0),
        block: 0,
        headers: parameters.extra_data.as_deref().unwrap_or_default(),
    }
}

fn unsupported(codec: AudioCodecId) -> SoundError {
    SoundError::Unsupported(match codec {
        CODEC_ID_OPUS => "Opus".into(),
        CODEC_ID_AC3 | CODEC_ID_EAC3 => "AC-3".into(),
        _ => format!("the file's codec ({codec})"),
    })
}
