//! Writes a recording. The game only adds to a buffer, which a thread of its own packs and stores.

use crate::{
    BLOCK_BYTES, Error, Fault, Header, MAGIC, Record, Tick, VERSION, is_recording, shortened,
};
use perro_input::InputEvent;
use perro_journal::Journal;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

/// The most that a crash loses.
const PERIOD: Duration = Duration::from_millis(250);
const LEVEL: u8 = 1;

/// A recording that is being made.
pub struct Writer {
    path: PathBuf,
    pending: Arc<Pending>,
    digests: Vec<u32>,
    changed: Vec<(u32, u32)>,
    /// Dropped to stop the thread.
    stop: mpsc::Sender<()>,
    thread: JoinHandle<io::Result<()>>,
}

struct Pending {
    journal: &'static Journal,
    bytes: Mutex<Vec<u8>>,
}

fn append(bytes: &mut Vec<u8>, record: &Record<'_>) {
    *bytes = postcard::to_extend(record, std::mem::take(bytes)).expect("a `Vec` has room");
}

impl Pending {
    /// The buffer, with all answers so far in it.
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let answers = self.journal.take();
        if !answers.is_empty() {
            append(&mut bytes, &Record::Answers(answers));
        }
        bytes
    }

    fn store(&self, file: &mut File) -> io::Result<()> {
        let bytes = std::mem::take(&mut *self.lock());
        if bytes.len() > BLOCK_BYTES {
            return Err(io::Error::other("the game read more than 1 GiB at once"));
        }
        if bytes.is_empty() {
            return Ok(());
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, LEVEL);
        file.write_all(&[&(packed.len() as u32).to_le_bytes(), &packed[..]].concat())
    }

    /// After a failure the game goes on, and what it adds is dropped.
    fn serve(&self, mut file: File, stop: &mpsc::Receiver<()>) -> io::Result<()> {
        let mut outcome = Ok(());
        loop {
            let is_last = stop.recv_timeout(PERIOD) != Err(RecvTimeoutError::Timeout);
            outcome = outcome
                .and_then(|()| self.store(&mut file))
                .inspect_err(|_| self.lock().clear());
            if is_last {
                return outcome;
            }
        }
    }
}

/// Refuses a path whose folder is missing, or that holds anything but a recording.
pub fn check_place(path: &Path) -> Result<(), Error> {
    let folder = std::path::absolute(path).and_then(|it| fs::metadata(it.parent().unwrap_or(&it)));
    folder.map_err(|cause| Fault::Write(cause).at(path))?;
    let is_free = |old: fs::Metadata| old.is_file() && (old.len() == 0 || is_recording(path));
    fs::metadata(path)
        .map_or(true, is_free)
        .then_some(())
        .ok_or_else(|| Fault::Taken.at(path))
}

impl Writer {
    /// Starts a recording of the answers that `journal` keeps, in place of any earlier one at `path`.
    pub fn create(path: &Path, header: &Header, journal: &'static Journal) -> Result<Self, Error> {
        check_place(path)?;
        let mut bytes = Vec::new();
        append(
            &mut bytes,
            &Record::Start(std::borrow::Cow::Borrowed(header)),
        );
        let pending = Arc::new(Pending {
            journal,
            bytes: Mutex::new(bytes),
        });
        let (own, (stop, stopped)) = (Arc::clone(&pending), mpsc::channel());
        let partial = path.with_added_extension("partial");
        let start = || {
            let mut file = File::create(&partial)?;
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
            own.store(&mut file)?;
            fs::rename(&partial, path)?;
            let thread = std::thread::Builder::new().name("perro-record".into());
            thread.spawn(move || own.serve(file, &stopped))
        };
        let thread = start().inspect_err(|_| drop(fs::remove_file(&partial)));
        Ok(Self {
            thread: thread.map_err(|cause| Fault::Write(cause).at(path))?,
            path: path.to_owned(),
            pending,
            digests: vec![0; header.parts.len()],
            changed: Vec::new(),
            stop,
        })
    }

    /// Adds what the next frame is given.
    pub fn begin_frame(&mut self, tick: Tick, events: &[InputEvent]) {
        append(
            &mut self.pending.lock(),
            &Record::Begin(tick, events.into()),
        );
    }

    /// Adds what came of it: a digest for each of the header's parts.
    pub fn end_frame(&mut self, digests: impl Iterator<Item = u64>) {
        self.changed.clear();
        for ((place, old), new) in (0..).zip(&mut self.digests).zip(digests.map(shortened)) {
            if std::mem::replace(old, new) != new {
                self.changed.push((place, new));
            }
        }
        append(
            &mut self.pending.lock(),
            &Record::End(self.changed[..].into()),
        );
    }

    /// Stores the rest. Unless the game `is_whole`, the recording ends as after a crash.
    pub fn finish(self, is_whole: bool) -> Result<(), Error> {
        if is_whole {
            append(&mut self.pending.lock(), &Record::Finish);
        }
        drop(self.stop);
        let outcome = self
            .thread
            .join()
            .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()));
        outcome.map_err(|cause| Fault::Write(cause).at(&self.path))
    }
}
