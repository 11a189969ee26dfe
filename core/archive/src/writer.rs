//! Lays out an archive. The same entries always give the same bytes.

use std::collections::BTreeMap;

use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::format::{ALIGN, Codec, HEADER_LEN, Header, LARGEST_COMPRESSED, Record};
use crate::{ArchiveError, Kind, Row, VERSION, is_entry_path};

/// Higher levels cost many times the time for a few percent.
const LEVEL: i32 = 9;
/// Compression costs a copy at every read, so it must save this many bytes, and an eighth.
const LEAST_SAVING: usize = 512;

/// An entry's bytes as they will be stored. Making one is the costly step, fit to run in parallel.
pub struct Payload {
    kind: Kind,
    stored: Vec<u8>,
    size: usize,
    checksum: u64,
}

impl Payload {
    /// Compresses `bytes` if `kind` allows it and it pays.
    pub fn new(kind: Kind, bytes: Vec<u8>) -> Self {
        let size = bytes.len();
        let stored = match kind {
            Kind::File => compress(&bytes).unwrap_or(bytes),
            _ => bytes,
        };
        let checksum = xxh3_64(&stored);
        Self {
            kind,
            stored,
            size,
            checksum,
        }
    }
}

fn compress(bytes: &[u8]) -> Option<Vec<u8>> {
    if !(LEAST_SAVING..=LARGEST_COMPRESSED).contains(&bytes.len()) {
        return None;
    }
    let mut packed = zstd::bulk::compress(bytes, LEVEL).ok()?;
    if packed.len() + LEAST_SAVING.max(bytes.len() / 8) > bytes.len() {
        return None;
    }
    packed.shrink_to_fit();
    Some(packed)
}

/// A finished archive, held as its parts so that large entries are never copied.
pub struct Layout {
    header: Vec<u8>,
    payloads: Vec<Vec<u8>>,
    records: Vec<Record>,
    index: AlignedVec,
    stamp: u64,
}

impl Layout {
    /// Places each payload under its `res://` path.
    pub fn new(entries: BTreeMap<String, Payload>) -> Result<Self, ArchiveError> {
        let (mut records, mut payloads) = (Vec::new(), Vec::new());
        let mut offset = HEADER_LEN as u64;
        for (
            path,
            Payload {
                kind,
                stored,
                size,
                checksum,
            },
        ) in entries
        {
            if !is_entry_path(&path) {
                return Err(ArchiveError::InvalidPath(path));
            }
            records.push(Record {
                offset,
                stored: stored.len() as u64,
                size: size as u64,
                checksum,
                path,
                kind,
                codec: if stored.len() < size {
                    Codec::Zstd
                } else {
                    Codec::None
                },
            });
            offset += stored.len().next_multiple_of(ALIGN) as u64;
            payloads.push(stored);
        }
        let index =
            rkyv::to_bytes::<Failure>(&records).map_err(|_| ArchiveError::TooManyEntries)?;
        let stamp = xxh3_64(&index);
        let header = Header {
            version: VERSION,
            index_len: index
                .len()
                .try_into()
                .map_err(|_| ArchiveError::TooManyEntries)?,
            index_offset: offset,
            stamp,
        };
        Ok(Self {
            header: header.to_bytes(),
            payloads,
            records,
            index,
            stamp,
        })
    }

    /// The archive's bytes, in order.
    pub fn parts(&self) -> impl Iterator<Item = &[u8]> {
        let padded = self.payloads.iter().flat_map(|bytes| {
            [
                bytes,
                &[0; ALIGN][..bytes.len().next_multiple_of(ALIGN) - bytes.len()],
            ]
        });
        [&self.header[..]]
            .into_iter()
            .chain(padded)
            .chain([&self.index[..]])
    }

    /// The path table for [`Embedded::new`](crate::Embedded::new).
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.records.iter().map(|record| {
            let [offset, stored, size] =
                [record.offset, record.stored, record.size].map(|number| number as usize);
            Row(&record.path, record.kind, offset, stored, size)
        })
    }

    /// The hash that tells this archive from any other.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }
}
