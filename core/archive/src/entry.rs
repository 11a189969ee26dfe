//! One file of an archive.

use std::borrow::Cow;

use perro_assets::Bytes;

use crate::format::ArchivedRecord;
use crate::{ArchiveError, Codec, Kind, Payload};

/// One file of an archive. None of its bytes are touched until its content is asked for.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    path: &'a str,
    payload: Payload,
    stored: &'a [u8],
    /// Embedded bytes are as trustworthy as the code beside them.
    is_embedded: bool,
}

impl<'a> Entry<'a> {
    /// `record` is known to lie inside `archive`.
    #[inline]
    pub(crate) fn new(archive: &'a [u8], record: &'a ArchivedRecord, is_embedded: bool) -> Self {
        let payload = Payload::from(record);
        Self {
            path: &record.path,
            payload,
            stored: &archive[record.offset.to_native() as usize..][..payload.stored as usize],
            is_embedded,
        }
    }

    /// The `res://` path.
    pub fn path(&self) -> &'a str {
        self.path
    }

    /// What the bytes are.
    pub fn kind(&self) -> Kind {
        self.payload.kind
    }

    /// How they are stored.
    pub fn payload(&self) -> Payload {
        self.payload
    }

    /// The content, borrowed and aligned to 16 unless it is compressed.
    pub fn bytes(&self) -> Result<Cow<'a, [u8]>, ArchiveError> {
        self.check()?;
        if self.payload.codec != Codec::Zstd {
            return Ok(Cow::Borrowed(self.stored));
        }
        let mut bytes = vec![
            0;
            self.payload
                .decoded_size(self.stored)
                .ok_or_else(|| self.damaged())?
        ];
        match crate::unpack::fill(self.stored, &mut bytes) {
            true => Ok(Cow::Owned(bytes)),
            false => Err(self.damaged()),
        }
    }

    pub(crate) fn check(&self) -> Result<(), ArchiveError> {
        let is_whole = self.is_embedded || self.payload.is_of(self.stored);
        is_whole.then_some(()).ok_or_else(|| self.damaged())
    }

    fn damaged(&self) -> ArchiveError {
        ArchiveError::DamagedEntry(self.path.to_owned())
    }
}

impl Entry<'static> {
    /// The content as an asset reads it: in place if it is embedded and not compressed.
    pub fn load(&self) -> Result<Bytes, ArchiveError> {
        if self.is_embedded && self.payload.codec != Codec::Zstd {
            return Ok(Bytes::Embedded(self.stored));
        }
        self.check()?;
        let bytes = self.payload.decode(self.stored);
        bytes.map(Bytes::from).ok_or_else(|| self.damaged())
    }
}
