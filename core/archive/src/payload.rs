//! How one entry's bytes are stored, apart from the bytes themselves, so that an archive can be
//! laid out while they stay on disk.

use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::format::{ArchivedRecord, LARGEST_COMPRESSED};
use crate::{Codec, Kind};

/// What an entry's stored bytes are. Equal payloads stand for equal bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, rkyv::Archive, rkyv::Serialize)]
pub struct Payload {
    /// What the decoded bytes are.
    pub kind: Kind,
    /// How they are stored.
    pub codec: Codec,
    /// The number of stored bytes.
    pub stored: u64,
    /// The number of bytes once decoded.
    pub size: u64,
    /// The XXH3 hash of the stored bytes.
    pub checksum: u64,
}

macro_rules! payload_from {
    ($($Archived:ty),*) => {$(
        impl From<&$Archived> for Payload {
            #[inline]
            fn from(archived: &$Archived) -> Self {
                Self {
                    kind: Kind::from(&archived.kind),
                    codec: Codec::from(&archived.codec),
                    stored: archived.stored.into(),
                    size: archived.size.into(),
                    checksum: archived.checksum.into(),
                }
            }
        }
    )*};
}

payload_from!(ArchivedPayload, ArchivedRecord);

impl Payload {
    /// Whether the sizes fit the codec, which bounds what decoding allocates.
    pub fn is_sound(&self) -> bool {
        match self.codec {
            Codec::None => self.stored == self.size,
            Codec::Zstd => {
                may_compress(self.kind)
                    && self.stored < self.size
                    && self.size <= LARGEST_COMPRESSED
            }
            Codec::LeftOut => self.stored == 0 && self.size == 0,
        }
    }

    /// Whether `stored` are the bytes that this describes.
    pub fn is_of(&self, stored: &[u8]) -> bool {
        stored.len() as u64 == self.stored && xxh3_64(stored) == self.checksum
    }

    /// The content of `stored` as an aligned copy, unless it is damaged.
    pub fn decode(&self, stored: &[u8]) -> Option<AlignedVec> {
        let mut bytes = AlignedVec::new();
        if self.codec != Codec::Zstd {
            bytes.extend_from_slice(stored);
            return Some(bytes);
        }
        let size = self.decoded_size(stored)?;
        bytes.reserve_exact(size);
        bytes.resize(size, 0);
        crate::unpack::fill(stored, &mut bytes).then_some(bytes)
    }

    /// The size of compressed content, if the frame agrees and could be that dense.
    pub(crate) fn decoded_size(&self, stored: &[u8]) -> Option<usize> {
        // A block of zstd takes at least 4 bytes, and gives at most 128 KiB.
        let most = (stored.len() as u64).saturating_mul(1 << 15);
        let claimed = crate::unpack::size(stored)?;
        (self.is_sound() && claimed == self.size && claimed <= most).then_some(claimed as usize)
    }
}

/// All other kinds are read in place.
fn may_compress(kind: Kind) -> bool {
    matches!(kind, Kind::File | Kind::Image)
}

#[cfg(any(feature = "write", test))]
mod making {
    use std::io::{self, Read, Write};

    use xxhash_rust::xxh3::Xxh3Default;

    use super::*;

    /// Compression costs a copy at every read, so it must save this many bytes, and an eighth.
    const LEAST_SAVING: usize = 512;

    impl Payload {
        /// Describes `bytes`, and gives their compressed form if `kind` allows one and it pays.
        pub fn pack(kind: Kind, bytes: &[u8]) -> (Self, Option<Vec<u8>>) {
            let packed = may_compress(kind).then(|| compress(kind, bytes)).flatten();
            let stored = packed.as_deref().unwrap_or(bytes);
            let payload = Self {
                kind,
                codec: packed.as_ref().map_or(Codec::None, |_| Codec::Zstd),
                stored: stored.len() as u64,
                size: bytes.len() as u64,
                checksum: xxh3_64(stored),
            };
            (payload, packed)
        }

        /// Copies a plain file piece by piece, and describes what went through.
        pub fn copy(mut from: impl Read, mut to: impl Write) -> io::Result<Self> {
            let (mut hash, mut size) = (Xxh3Default::new(), 0);
            let mut piece = Vec::with_capacity(1 << 16);
            while from.by_ref().take(1 << 16).read_to_end(&mut piece)? > 0 {
                hash.update(&piece);
                to.write_all(&piece)?;
                size += piece.len() as u64;
                piece.clear();
            }
            Ok(Self {
                kind: Kind::File,
                codec: Codec::None,
                stored: size,
                size,
                checksum: hash.digest(),
            })
        }

        /// A file that is listed without its content.
        pub fn left_out() -> Self {
            let codec = Codec::LeftOut;
            let (empty, _) = Self::pack(Kind::File, &[]);
            Self { codec, ..empty }
        }
    }

    fn compress(kind: Kind, bytes: &[u8]) -> Option<Vec<u8>> {
        if !(LEAST_SAVING..=LARGEST_COMPRESSED as usize).contains(&bytes.len()) {
            return None;
        }
        // The higher level is several times slower, which only small files can afford.
        let is_small_file = kind == Kind::File && bytes.len() <= 1 << 20;
        let level = if is_small_file { 9 } else { 3 };
        // zstd gives up when this is full.
        let mut packed = Vec::with_capacity(bytes.len() - LEAST_SAVING.max(bytes.len() / 8));
        let mut compressor = zstd::bulk::Compressor::new(level).ok()?;
        compressor.compress_to_buffer(bytes, &mut packed).ok()?;
        packed.shrink_to_fit();
        Some(packed)
    }
}
