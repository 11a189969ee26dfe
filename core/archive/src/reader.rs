//! Reads an archive that came from outside the program.
//! Opening checks the index, and reading an entry checks that entry, so neither costs more than
//! the bytes that it is about.

use rkyv::rancor::Failure;
use rkyv::vec::ArchivedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::format::{ALIGN, ArchivedRecord, HEADER_LEN, Header, MAGIC};
use crate::{ArchiveError, Entry, Payload, VERSION, is_entry_path};

/// An archive whose index has been validated.
pub struct Archive<'a> {
    bytes: &'a [u8],
    records: &'a [ArchivedRecord],
}

impl<'a> Archive<'a> {
    /// Opens `bytes`, which must be aligned to 16, as a memory map or an `AlignedVec` is.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ArchiveError> {
        let header = read_header(bytes)?;
        let (entries, index) = bytes.split_at(header.index_offset as usize);
        if xxh3_64(index) != header.stamp {
            return Err(ArchiveError::DamagedIndex);
        }
        let records = rkyv::access::<ArchivedVec<ArchivedRecord>, Failure>(index)
            .map_err(|_| ArchiveError::DamagedIndex)?;
        if !records.is_sorted_by(|a, b| a.path < b.path) {
            return Err(ArchiveError::DamagedIndex);
        }
        records
            .iter()
            .try_for_each(|record| check(record, entries.len()))?;
        Ok(Self { bytes, records })
    }

    /// The entry with exactly this `res://` path.
    pub fn get(&self, path: &str) -> Option<Entry<'a>> {
        let found = self
            .records
            .binary_search_by_key(&path, |record| &record.path);
        Some(self.entry(&self.records[found.ok()?]))
    }

    /// Every entry, sorted by path.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'a>> {
        self.records.iter().map(|record| self.entry(record))
    }

    fn entry(&self, record: &'a ArchivedRecord) -> Entry<'a> {
        Entry::new(self.bytes, record, false)
    }
}

fn read_header(bytes: &[u8]) -> Result<Header, ArchiveError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(ArchiveError::NotAnArchive);
    }
    let found = bytes.len() as u64;
    let wrong_length = |expected| ArchiveError::WrongLength { expected, found };
    let header = Header::read(bytes).ok_or(wrong_length(HEADER_LEN as u64))?;
    match header.version {
        0 => Err(ArchiveError::DamagedIndex),
        version if version > VERSION => Err(ArchiveError::Newer(version)),
        _ if header.end() != found => Err(wrong_length(header.end())),
        _ if !bytes.as_ptr().addr().is_multiple_of(ALIGN) => Err(ArchiveError::Misaligned),
        _ => Ok(header),
    }
}

/// `end` is where the index begins.
fn check(record: &ArchivedRecord, end: usize) -> Result<(), ArchiveError> {
    if !is_entry_path(&record.path) {
        return Err(ArchiveError::InvalidPath(record.path.to_string()));
    }
    let [offset, stored] = [record.offset, record.stored].map(u64::from);
    let is_placed = offset >= HEADER_LEN as u64
        && offset.is_multiple_of(ALIGN as u64)
        && offset.saturating_add(stored) <= end as u64;
    if is_placed && Payload::from(record).is_sound() {
        Ok(())
    } else {
        Err(ArchiveError::DamagedEntry(record.path.to_string()))
    }
}
