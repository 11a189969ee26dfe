//! Why a capture is refused, or fails.

use std::io;
use std::path::{Path, PathBuf};

/// Why a capture is refused, or fails.
#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    /// An option has a value that cannot be used.
    #[error("`{option}` is `{value}`, but must be {expected}")]
    Value {
        /// Which.
        option: &'static str,
        /// What it was given.
        value: String,
        /// What it takes.
        expected: &'static str,
    },
    /// Options contradict one another.
    #[error("{0}")]
    Conflict(String),
    /// A picture cannot be drawn that large.
    #[error(
        "the capture needs pictures of {}x{} pixels, and the limit is {limit} a side; \
         lower `supersample`, `width` or `height`", size[0], size[1]
    )]
    TooLarge {
        /// The picture.
        size: [u64; 2],
        /// The longest side.
        limit: u32,
    },
    /// The encoder is not there.
    #[error(
        "cannot start `{}`: {source}; mp4, webm and webp need FFmpeg on PATH, png and gif do not",
        program.display()
    )]
    NoFfmpeg {
        /// What was tried.
        program: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// It was built without a codec.
    #[error("this `ffmpeg` has no `{0}` encoder; install a full build, or choose another format")]
    NoCodec(&'static str),
    /// It failed, with this status and message.
    #[error("`ffmpeg` failed ({0}): {1}")]
    Ffmpeg(std::process::ExitStatus, String),
    /// A file is in the way.
    #[error("{} is in the way, and no capture wrote it; move it or choose another output", .0.display())]
    Foreign(PathBuf),
    /// A file holds no actions to replay.
    #[error("{} is not the metadata of a capture that this version can read: {cause}", .0.display(), cause = .1)]
    NotMetadata(PathBuf, String),
    /// A file cannot be used.
    #[error("cannot {action} {}: {source}", path.display())]
    File {
        /// What was tried.
        action: &'static str,
        /// With which file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The frame with this number was never drawn.
    #[error(
        "frame {0} has no picture: its source was removed, hidden or disabled, or the GPU was lost"
    )]
    NoPicture(u64),
    /// It was ended before it had a frame.
    #[error("the capture ended before its first frame")]
    Empty,
    /// It was given up.
    #[error("the capture was interrupted")]
    Abandoned,
    /// The system has no thread to spare.
    #[error("cannot start a thread for the capture: {0}")]
    Thread(#[source] io::Error),
    /// One of its threads is gone.
    #[error("the capture panicked, which is a bug in Perro")]
    Panicked,
}

impl CaptureError {
    /// For `map_err`: what could not be done, and to which file.
    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File {
            action,
            path: path.to_owned(),
            source,
        }
    }

    pub(crate) fn value(
        option: &'static str,
        value: impl ToString,
        expected: &'static str,
    ) -> Self {
        Self::Value {
            option,
            value: value.to_string(),
            expected,
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, CaptureError>;
