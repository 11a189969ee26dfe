//! The file of a recorded game: all that reached its simulation, and the digests of what came of it.
//!
//! After [`MAGIC`] and the version (32 bits, little-endian) come blocks: a length of that form, and
//! a zlib stream of that length. Unpacked, each block is whole [`Record`]s in postcard's encoding.
//! Deflate stands in for zstd here because every game links the compressor.

mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use reader::{Ending, Frame, Reader};
pub use writer::{Writer, check_place};

use perro_input::InputEvent;
use perro_journal::Answer;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAGIC: [u8; 8] = *b"PERROREC";
const VERSION: u32 = 1;
/// The most that a block holds, unpacked.
const BLOCK_BYTES: usize = 1 << 30;

/// What is known before the first frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The project's name.
    pub game: String,
    /// The version of the engine.
    pub engine: String,
    /// The scene that it started in.
    pub scene: String,
    /// The size of the window then, in pixels.
    pub viewport: [f32; 2],
    /// What each of a frame's digests is of.
    pub parts: Vec<String>,
}

/// What one frame is to simulate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// The time from the start of the game.
    pub elapsed: Duration,
    /// Seconds since the frame before.
    pub delta: f32,
    /// Seconds that a fixed step lasts.
    pub fixed_delta: f32,
    /// How many of those to take.
    pub steps: u32,
    /// The recent rate of frames.
    pub fps: f32,
    /// How far through the last step bodies are drawn. With `None` they are drawn where they are.
    pub blend: Option<f32>,
}

#[derive(Serialize, Deserialize)]
enum Record<'a> {
    Start(Cow<'a, Header>),
    /// Written before the frame runs, so that one that crashes the game is there.
    Begin(Tick, Cow<'a, [InputEvent]>),
    Answers(Vec<Answer>),
    /// The place and the value of each digest that has changed.
    End(Cow<'a, [(u32, u32)]>),
    /// The game has ended in order.
    Finish,
}

/// The part of a digest that a recording keeps.
pub fn shortened(digest: u64) -> u32 {
    (digest >> 32) as u32 ^ digest as u32
}

/// Whether the file starts as a recording does.
pub fn is_recording(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == MAGIC
}

/// Why a recording cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("the recording `{}` {fault}", path.display())]
pub struct Error {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot be read: {0}")]
    Read(io::Error),
    #[error("cannot be written: {0}")]
    Write(io::Error),
    #[error("would replace something that is not a recording; choose another name")]
    Taken,
    #[error("is not one: `perro dev --record` and PERRO_RECORD make them")]
    Foreign,
    #[error("has format {0}, and this engine reads up to {VERSION}; use a newer one")]
    Version(u32),
    #[error("is cut short: it ends inside a block, after {0} whole frames")]
    Cut(u64),
    #[error("is damaged after {0} whole frames")]
    Damaged(u64),
}

impl Fault {
    fn at(self, path: &Path) -> Error {
        Error {
            path: path.to_owned(),
            fault: self,
        }
    }
}
