//! Keeps the results of imports on disk, for every project and command on a machine.
//!
//! An entry is named by the importers' code, the path, the options and the file's content, and
//! lists the other files that the importer asked for. Nothing in it is believed unchecked: an
//! entry that is stale, damaged or gone, even in the middle of a bake, is imported again.

mod disk;
mod hashes;
mod record;
#[cfg(test)]
mod tests;
mod watch;

use std::fs::File;
use std::hash::Hash;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use perro_archive::{Codec, Payload};
use perro_assets::{AssetPath, Bytes, ImportOptions, Imported, Kind};
use perro_source::{Diagnostic, FileError, ResFolder};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use self::disk::Disk;
pub use self::disk::machine_cache;
use self::hashes::Hashes;
use self::watch::{Asked, Watch};
use crate::Failed;
use crate::run::lfs_pointer;

/// A plain file of up to this size is packed sooner than its entry is found.
const SMALL: u64 = 4096;
/// A plain file above this size is never held in memory, and so never compressed.
const HUGE: u64 = 128 << 20;

type Stored = Box<dyn Deref<Target = [u8]> + Send + Sync>;

/// Imports files, or finds that it has been done.
pub struct Cache {
    disk: Disk,
    hashes: Hashes,
    options: ImportOptions,
}

/// What an import gave. The bytes of its parts are fetched through the [`Cache`].
pub struct Cached {
    /// As it was asked for.
    pub path: String,
    /// The suffix of each part, and how it is stored.
    pub parts: Vec<(String, Payload)>,
    /// The mentions, scripts and warnings; no parts.
    pub notes: Imported,
    /// Whether the work was done just now.
    pub is_fresh: bool,
    asked: Vec<Asked>,
    place: Place,
}

/// Where the stored bytes of the parts are.
enum Place {
    Memory(Vec<Stored>),
    /// In the entry with this key, one after the other from an offset.
    Entry(u128, u64),
    /// They are the project's file itself.
    Original,
}

impl Cached {
    /// The other files whose content the importer read.
    pub fn files_read(&self) -> impl Iterator<Item = &str> {
        let read = self.asked.iter().filter(|it| it.content.is_some());
        read.map(|it| it.path.as_str())
    }

    /// The other files that the importer read or looked for.
    pub fn files_asked(&self) -> impl Iterator<Item = &str> {
        self.asked.iter().map(|it| it.path.as_str())
    }

    /// The position in [`Self::parts`] of the part with this suffix.
    pub fn position(&self, suffix: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.0 == suffix)
    }
}

impl Cache {
    /// A cache in the machine's cache folder `root`. With none, nothing is kept.
    pub fn new(root: Option<&Path>, options: ImportOptions) -> Self {
        Self {
            disk: Disk::new(root),
            hashes: Hashes::default(),
            options,
        }
    }

    /// The import of `path`, which may end in [`AssetPath::LINEAR`]. With [`AssetPath::SOURCE`],
    /// it is one part that holds the file as it is.
    pub fn import(&self, files: &ResFolder, path: &str) -> Result<Cached, Box<Failed>> {
        let found = self.find(files, path);
        found.map_or_else(|| self.import_anew(files, path), Ok)
    }

    /// The first half of [`Self::import`]: the entry, if there is one that still holds.
    pub fn find(&self, files: &ResFolder, path: &str) -> Option<Cached> {
        let file = files.locate(AssetPath::split(path).file).ok()?;
        let file = Some(file).filter(|file| self.keeps(path, file))?;
        let key = self.key(path, self.hashes.of(file).ok()?);
        let mut found = record::read(self.disk.open(key)?, path, key)?;
        if is_plain(path) && found.parts.first()?.1.codec == Codec::None {
            found.place = Place::Original;
        }
        let holds = |it: &Asked| it.holds(files, |file| self.hashes.of(file).ok());
        found.asked.iter().all(holds).then_some(found)
    }

    /// The second half of [`Self::import`]: does the work, and keeps the result.
    pub fn import_anew(&self, files: &ResFolder, path: &str) -> Result<Cached, Box<Failed>> {
        let (mut fresh, key) = self.run(files, path)?;
        let file = files.locate(AssetPath::split(path).file);
        let key = key.filter(|_| file.is_ok_and(|file| self.keeps(path, file)));
        let place = key.and_then(|key| self.store(&fresh, key));
        fresh.place = place.unwrap_or(fresh.place);
        Ok(fresh)
    }

    /// The content of one part of an import.
    pub fn load(&self, files: &ResFolder, of: &Cached, part: usize) -> io::Result<Bytes> {
        let mut stored = Vec::new();
        self.copy(files, of, part, &mut stored)?;
        let bytes = of.parts[part].1.decode(&stored);
        bytes.map(Bytes::from).ok_or_else(|| changed(&of.path))
    }

    /// Writes the stored bytes of one part of an import.
    pub fn copy(
        &self,
        files: &ResFolder,
        of: &Cached,
        part: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let payload = of.parts[part].1;
        match &of.place {
            Place::Memory(parts) => out.write_all(&parts[part]),
            Place::Original => {
                let file = files.locate(AssetPath::split(&of.path).file);
                let copied = Payload::copy(File::open(file.map_err(io::Error::other)?)?, out)?;
                let is_same = (copied == payload).then_some(());
                is_same.ok_or_else(|| changed(&of.path))
            }
            &Place::Entry(key, start) => {
                let before: u64 = of.parts[..part].iter().map(|it| it.1.stored).sum();
                match self.read(key, start + before, payload.stored) {
                    Some(stored) if payload.is_of(&stored) => out.write_all(&stored),
                    _ => self.copy(files, &self.mend(files, of)?, part, out),
                }
            }
        }
    }

    /// Spares hashing the files of `project` that have not changed since [`Self::remember`].
    pub fn recall(&self, project: &Path) {
        let saved = self.disk.read(note_key("hashes", project));
        self.hashes.load(&saved.unwrap_or_default());
    }

    /// Saves the hashes of the files that were looked at.
    pub fn remember(&self, project: &Path) {
        if let Some(hashes) = self.hashes.save() {
            self.disk.write(note_key("hashes", project), &[&hashes]);
        }
    }

    /// Notes that `file` as it is now was written for `stamp`.
    pub fn seal(&self, file: &Path, stamp: u64) {
        if let Some(seal) = hashes::seal(file, stamp) {
            self.disk.write(note_key("seal", file), &[&seal]);
        }
    }

    /// Whether `file` has not been touched since [`Self::seal`] with this `stamp`.
    pub fn is_sealed(&self, file: &Path, stamp: u64) -> bool {
        let kept = self.disk.read(note_key("seal", file));
        kept.is_some_and(|kept| hashes::seal(file, stamp).is_some_and(|seal| kept == seal))
    }

    /// Removes old entries if it is time to. Gives, once, the warning that nothing can be written.
    pub fn tidy(&self) -> Option<Diagnostic> {
        self.disk.trim_if_due();
        self.disk.take_warning()
    }

    fn key(&self, path: &str, content: u128) -> u128 {
        let mut hasher = Xxh3Default::new();
        let ImportOptions {
            block_compression, ..
        } = self.options;
        let of_scene = crate::is_scene(path).then_some(self.options);
        let job = (!is_plain(path)).then_some((path, block_compression, of_scene));
        (env!("PERRO_IMPORTERS"), job, content).hash(&mut hasher);
        hasher.digest128()
    }

    fn keeps(&self, path: &str, file: &Path) -> bool {
        let is_small = || file.metadata().is_ok_and(|it| it.len() <= SMALL);
        self.disk.is_there() && !(is_plain(path) && is_small())
    }

    fn read(&self, key: u128, start: u64, length: u64) -> Option<Vec<u8>> {
        let (mut file, size) = self.disk.open(key)?;
        file.seek(SeekFrom::Start(start)).ok()?;
        let mut stored = Vec::with_capacity(length.min(size) as usize);
        file.take(length).read_to_end(&mut stored).ok()?;
        Some(stored)
    }

    /// Where the parts now are, if that changed.
    fn store(&self, fresh: &Cached, key: u128) -> Option<Place> {
        let record = record::write(fresh, key)?;
        let mut pieces = vec![&record[..]];
        if let Place::Memory(parts) = &fresh.place {
            pieces.extend(parts.iter().map(|part| &part[..]));
        }
        let is_moved = self.disk.write(key, &pieces) && pieces.len() > 1;
        is_moved.then_some(Place::Entry(key, record.len() as u64))
    }

    /// The same import done again, with its parts in memory.
    fn mend(&self, files: &ResFolder, old: &Cached) -> io::Result<Cached> {
        let again = self.run(files, &old.path).ok();
        let again = again.filter(|(again, _)| again.parts == old.parts);
        let (again, key) = again.ok_or_else(|| changed(&old.path))?;
        key.and_then(|key| self.store(&again, key));
        Ok(again)
    }

    /// Does the work. The key is that of the very bytes that were used; none if it may not be kept.
    fn run(&self, files: &ResFolder, path: &str) -> Result<(Cached, Option<u128>), Box<Failed>> {
        let name = AssetPath::split(path).file;
        let file = files.locate(name).map_err(Diagnostic::from)?;
        let mut fresh = Cached {
            path: path.to_owned(),
            parts: Vec::new(),
            notes: Imported::default(),
            is_fresh: true,
            asked: Vec::new(),
            place: Place::Original,
        };
        if is_plain(path) && file.metadata().map_err(unreadable(path))?.len() > HUGE {
            let (payload, content) = hashes::describe(file).map_err(unreadable(path))?;
            fresh.parts.push((String::new(), payload));
            return Ok((fresh, Some(self.key(path, content))));
        }
        let bytes = files.read(name).map_err(Diagnostic::from)?;
        let key = self.key(path, xxh3_128(&bytes));
        if is_plain(path) {
            lfs_pointer(name, &bytes).map_or(Ok(()), Err)?;
            let (payload, packed) = Payload::pack(Kind::File, &bytes);
            fresh.parts.push((String::new(), payload));
            fresh.place = packed.map_or(Place::Original, |it| Place::Memory(vec![Box::new(it)]));
            return Ok((fresh, Some(key)));
        }
        let watch = Watch::new(files);
        fresh.notes = crate::import(path, &bytes, &watch, self.options)?;
        drop(bytes);
        let mut stored = Vec::<Stored>::new();
        for part in std::mem::take(&mut fresh.notes.parts) {
            let (payload, packed) = Payload::pack(part.kind, &part.bytes);
            fresh.parts.push((part.suffix, payload));
            stored.push(match packed {
                Some(packed) => Box::new(packed),
                None => Box::new(part.bytes),
            });
        }
        let may_keep;
        (fresh.asked, may_keep) = watch.finish();
        fresh.place = Place::Memory(stored);
        Ok((fresh, may_keep.then_some(key)))
    }
}

fn is_plain(path: &str) -> bool {
    AssetPath::split(path).suffix == AssetPath::SOURCE
}

/// The key of a note about a place on this machine.
fn note_key(subject: &str, place: &Path) -> u128 {
    let place: PathBuf = std::path::absolute(place).unwrap_or_default();
    xxh3_128(&[subject.as_bytes(), place.as_os_str().as_encoded_bytes()].concat())
}

fn unreadable(path: &str) -> impl FnOnce(io::Error) -> Diagnostic {
    move |cause| {
        let path = AssetPath::split(path).file.to_owned();
        FileError::Unreadable { path, cause }.into()
    }
}

fn changed(path: &str) -> io::Error {
    let file = AssetPath::split(path).file;
    io::Error::other(format!("`{file}` changed while it was in use; try again"))
}
