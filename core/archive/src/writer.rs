//! Lays out an archive. The same entries always give the same bytes.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::format::{ALIGN, HEADER_LEN, Header, Record};
use crate::{ArchiveError, Payload, VERSION, is_entry_path};

/// An archive without its entries' bytes, which are asked for one by one as it is written.
pub struct Layout {
    header: Header,
    records: Vec<Record>,
    index: AlignedVec,
}

impl Layout {
    /// Places each payload under its `res://` path. Equal payloads share their bytes.
    pub fn new(entries: BTreeMap<String, Payload>) -> Result<Self, ArchiveError> {
        let (mut records, mut placed) = (Vec::new(), HashMap::new());
        let mut end = HEADER_LEN as u64;
        for (path, payload) in entries {
            if !is_entry_path(&path) {
                return Err(ArchiveError::InvalidPath(path));
            }
            let offset = *placed.entry(payload).or_insert_with(|| {
                let next = end + payload.stored.next_multiple_of(ALIGN as u64);
                std::mem::replace(&mut end, next)
            });
            records.push(Record {
                offset,
                stored: payload.stored,
                size: payload.size,
                checksum: payload.checksum,
                path,
                kind: payload.kind,
                codec: payload.codec,
            });
        }
        // Where an offset does not fit, rkyv panics in place of failing.
        let room = |it: &Record| (size_of::<Record>() + it.path.len()) as u64;
        if records.iter().map(room).sum::<u64>() > i32::MAX as u64 {
            return Err(ArchiveError::TooManyEntries);
        }
        let index =
            rkyv::to_bytes::<Failure>(&records).map_err(|_| ArchiveError::TooManyEntries)?;
        let header = Header {
            version: VERSION,
            index_len: u32::try_from(index.len()).map_err(|_| ArchiveError::TooManyEntries)?,
            index_offset: end,
            stamp: xxh3_64(&index),
        };
        Ok(Self {
            header,
            records,
            index,
        })
    }

    /// Writes the archive. `fill` writes exactly the stored bytes of the entry with a path.
    pub fn write(
        &self,
        out: &mut dyn Write,
        mut fill: impl FnMut(&str, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        out.write_all(&self.header.to_bytes())?;
        for record in self.owners() {
            fill(&record.path, out)?;
            let padding = record.stored.next_multiple_of(ALIGN as u64) - record.stored;
            out.write_all(&[0; ALIGN][..padding as usize])?;
        }
        out.write_all(&self.index)
    }

    /// The index, sorted by path.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The records that take room: of those that share bytes, the first.
    pub fn owners(&self) -> impl Iterator<Item = &Record> {
        let mut end = 0;
        self.records.iter().filter(move |record| {
            let is_new = record.stored > 0 && record.offset >= end;
            end = end.max(record.offset + record.stored);
            is_new
        })
    }

    /// The length of the whole archive.
    pub fn size(&self) -> u64 {
        self.header.end()
    }

    /// The hash that tells this archive from any other.
    pub fn stamp(&self) -> u64 {
        self.header.stamp
    }
}
