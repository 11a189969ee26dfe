//! Reads a recording, a frame at a time.

use crate::{BLOCK_BYTES, Error, Fault, Header, MAGIC, Record, Tick, VERSION};
use perro_input::InputEvent;
use perro_journal::Answer;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

/// More fixed steps than a frame of any capture takes.
const MOST_STEPS: u32 = 1 << 20;

/// One frame of a recording.
#[derive(Debug, PartialEq)]
pub struct Frame {
    /// Its time.
    pub tick: Tick,
    /// What the player did before it.
    pub events: Vec<InputEvent>,
    /// Its digests, by the header's parts. `None` if the game crashed in it.
    pub digests: Option<Vec<u32>>,
}

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The game ended in order.
    Whole,
    /// It crashed, was killed, or still runs.
    Sudden,
}

/// A recording that is being read.
pub struct Reader {
    /// What was known before the first frame.
    pub header: Header,
    records: Records,
    digests: Vec<u32>,
    ending: Ending,
}

struct Records {
    path: PathBuf,
    file: BufReader<File>,
    block: Vec<u8>,
    read: usize,
    frames: u64,
}

impl Records {
    fn take(&mut self, length: u32) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        let mut part = self.file.by_ref().take(length.into());
        part.read_to_end(&mut bytes).map_err(Fault::Read)?;
        Ok(bytes)
    }

    /// `None` at the end of the file.
    fn number(&mut self) -> Result<Option<u32>, Fault> {
        match self.take(4)?[..] {
            [] => Ok(None),
            [a, b, c, d] => Ok(Some(u32::from_le_bytes([a, b, c, d]))),
            _ => Err(Fault::Cut(self.frames)),
        }
    }

    fn next(&mut self) -> Result<Option<Record<'static>>, Fault> {
        while self.read == self.block.len() {
            let Some(length) = self.number()? else {
                return Ok(None);
            };
            let packed = self.take(length)?;
            if packed.len() < length as usize {
                return Err(Fault::Cut(self.frames));
            }
            let block =
                miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, BLOCK_BYTES);
            (self.block, self.read) = (block.map_err(|_| Fault::Damaged(self.frames))?, 0);
        }
        let taken = postcard::take_from_bytes(&self.block[self.read..]);
        let (record, rest) = taken.map_err(|_| Fault::Damaged(self.frames))?;
        self.read = self.block.len() - rest.len();
        Ok(Some(record))
    }

    fn header(&mut self) -> Result<Header, Fault> {
        if self.take(MAGIC.len() as u32)? != MAGIC {
            return Err(Fault::Foreign);
        }
        match self.number()?.ok_or(Fault::Cut(0))? {
            VERSION => {}
            other => return Err(Fault::Version(other)),
        }
        match self.next()?.ok_or(Fault::Cut(0))? {
            Record::Start(header) => Ok(header.into_owned()),
            _ => Err(Fault::Damaged(0)),
        }
    }
}

impl Reader {
    /// Reads the header.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut records = Records {
            path: path.to_owned(),
            file: BufReader::new(File::open(path).map_err(|cause| Fault::Read(cause).at(path))?),
            block: Vec::new(),
            read: 0,
            frames: 0,
        };
        let header = records.header().map_err(|fault| fault.at(path))?;
        Ok(Self {
            digests: vec![0; header.parts.len()],
            header,
            records,
            ending: Ending::Sudden,
        })
    }

    /// The next frame, if there is one. The answers up to its end, or to the recording's, are added to `answers`.
    pub fn next_frame(&mut self, answers: &mut Vec<Answer>) -> Result<Option<Frame>, Error> {
        self.read_frame(answers)
            .map_err(|fault| fault.at(&self.records.path))
    }

    /// How it ends, once there is no next frame.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    fn read_frame(&mut self, answers: &mut Vec<Answer>) -> Result<Option<Frame>, Fault> {
        let (mut frame, damaged) = (None, Fault::Damaged(self.records.frames));
        while let Some(record) = self.records.next()? {
            match (record, &mut frame) {
                (Record::Answers(mut more), _) => answers.append(&mut more),
                (Record::Begin(tick, events), None) if tick.steps <= MOST_STEPS => {
                    let (events, digests) = (events.into_owned(), None);
                    frame = Some(Frame {
                        tick,
                        events,
                        digests,
                    });
                }
                (Record::End(changed), Some(frame)) => {
                    for &(place, value) in &*changed {
                        let Some(digest) = self.digests.get_mut(place as usize) else {
                            return Err(damaged);
                        };
                        *digest = value;
                    }
                    frame.digests = Some(self.digests.clone());
                    self.records.frames += 1;
                    break;
                }
                (Record::Finish, None) => {
                    self.ending = Ending::Whole;
                    break;
                }
                _ => return Err(damaged),
            }
        }
        Ok(frame)
    }
}
