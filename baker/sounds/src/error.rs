//! What can be wrong with a sound file.

use perro_media::MAX_CHANNELS;
use symphonia::core::errors::Error;

/// Why a sound cannot be decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    /// The content is of no known format.
    #[error("the content is not a sound in WAV, FLAC, Ogg, MP3, AAC or M4A format")]
    Unknown,
    /// It uses this codec or feature.
    #[error("{0} is not supported; save the sound as Ogg Vorbis, FLAC, MP3 or PCM WAV")]
    Unsupported(String),
    /// It breaks the rules of its format.
    #[error("the sound is damaged: {0}")]
    Damaged(&'static str),
    /// It has this many channels.
    #[error("the sound has {0} channels, and must have from 1 to {MAX_CHANNELS}")]
    Channels(usize),
    /// Its frames cannot be counted in 32 bits, or it does not fit an asset.
    #[error(
        "the sound is too long; the limits are {} frames, and 2 GiB once stored",
        u32::MAX
    )]
    TooLong,
}

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported("aac: aac too complex") => {
                Self::Unsupported("AAC other than mono or stereo AAC-LC, such as HE-AAC,".into())
            }
            Error::Unsupported(what) if what.contains("missing") => Self::Damaged(what),
            Error::Unsupported(what) => {
                Self::Unsupported(format!("a feature of the file ({what})"))
            }
            Error::DecodeError(cause) | Error::LimitError(cause) => Self::Damaged(cause),
            _ => Self::Damaged("it stops early"),
        }
    }
}

/// A fault that still leaves a sound.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("the file is cut short or damaged, so the end of the sound is missing")]
    CutShort,
    #[error("{0} of the sound's packets cannot be decoded, and are silent")]
    Silenced(usize),
    #[error("the file holds several streams in a row, and only the first is used")]
    Chained,
    #[error("the sound has no samples")]
    Empty,
}
