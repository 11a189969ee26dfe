//! Notes which other files an importer asks for, because its result depends on them too.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use perro_assets::Files;
use perro_source::{Diagnostic, FileError, ResFolder};
use xxhash_rust::xxh3::xxh3_128;

use crate::run::lfs_pointer;

/// What an importer learned about one path.
#[derive(Clone, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(super) struct Asked {
    pub(super) path: String,
    exists: bool,
    /// The hash of the bytes, if they were read.
    pub(super) content: Option<u128>,
}

impl Asked {
    /// Whether it would learn the same now.
    pub(super) fn holds(&self, files: &ResFolder, hash: impl Fn(&Path) -> Option<u128>) -> bool {
        let content = || hash(files.locate(&self.path).ok()?);
        files.contains(&self.path) == self.exists
            && (self.content.is_none() || content() == self.content)
    }
}

pub(super) struct Watch<'a> {
    files: &'a ResFolder,
    asked: Mutex<BTreeMap<String, Option<u128>>>,
    /// An answer came that says nothing about the next time.
    is_spoilt: AtomicBool,
}

impl<'a> Watch<'a> {
    pub(super) fn new(files: &'a ResFolder) -> Self {
        Self {
            files,
            asked: Mutex::default(),
            is_spoilt: false.into(),
        }
    }

    /// What was asked, and whether the result follows from that alone.
    pub(super) fn finish(self) -> (Vec<Asked>, bool) {
        let asked = self.asked.into_inner();
        let asked = asked.unwrap_or_else(PoisonError::into_inner).into_iter();
        let asked = asked.map(|(path, content)| Asked {
            exists: self.files.contains(&path),
            path,
            content,
        });
        (asked.collect(), !self.is_spoilt.into_inner())
    }

    fn note(&self, path: &str, content: Option<u128>) {
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        let known = asked.entry(path.to_owned()).or_default();
        if known.zip(content).is_some_and(|(old, new)| old != new) {
            self.is_spoilt.store(true, Relaxed);
        }
        *known = known.or(content);
    }
}

impl Files for Watch<'_> {
    fn contains(&self, path: &str) -> bool {
        self.note(path, None);
        self.files.contains(path)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.files.read(path);
        self.note(path, bytes.as_deref().ok().map(xxh3_128));
        let is_unreadable = matches!(bytes, Err(FileError::Unreadable { .. }));
        self.is_spoilt.fetch_or(is_unreadable, Relaxed);
        let bytes = bytes?;
        match lfs_pointer(path, &bytes) {
            Some(error) => Err(Diagnostic::error(error.message())),
            None => Ok(bytes),
        }
    }
}
