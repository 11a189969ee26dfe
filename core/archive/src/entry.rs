//! One file of an archive.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use crate::{ArchiveError, Kind};

/// One file of an archive. None of its bytes are touched until [`Entry::bytes`] is called.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(crate) path: &'a str,
    pub(crate) kind: Kind,
    pub(crate) stored: &'a [u8],
    pub(crate) size: usize,
    /// Absent for embedded bytes, which are as trustworthy as the code beside them.
    pub(crate) checksum: Option<u64>,
}

impl<'a> Entry<'a> {
    /// The `res://` path.
    pub fn path(&self) -> &'a str {
        self.path
    }

    /// What the bytes are.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The length of [`Self::bytes`].
    pub fn size(&self) -> usize {
        self.size
    }

    /// The room that it takes in the archive: less than its size only if it is compressed.
    pub fn stored_size(&self) -> usize {
        self.stored.len()
    }

    /// The content, borrowed and aligned to 16 unless it is compressed.
    pub fn bytes(&self) -> Result<Cow<'a, [u8]>, ArchiveError> {
        let damaged = || ArchiveError::DamagedEntry(self.path.to_owned());
        if self.checksum.is_some_and(|sum| sum != xxh3_64(self.stored)) {
            return Err(damaged());
        }
        if self.stored.len() == self.size {
            return Ok(Cow::Borrowed(self.stored));
        }
        match zstd::bulk::decompress(self.stored, self.size) {
            Ok(bytes) if bytes.len() == self.size => Ok(Cow::Owned(bytes)),
            _ => Err(damaged()),
        }
    }
}
