//! The header and the index as they lie in the file.
//! A change to either needs a new [`VERSION`].

use perro_assets::Kind;

/// The version of the format that this crate writes, and the newest that it reads.
pub const VERSION: u32 = 1;

pub(crate) const MAGIC: [u8; 8] = *b"PERROPAK";
pub(crate) const HEADER_LEN: usize = 32;
pub(crate) const ALIGN: usize = 16;
/// No larger entry is compressed, which bounds what reading one allocates.
pub(crate) const LARGEST_COMPRESSED: u64 = 512 << 20;

/// How an entry is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, rkyv::Archive, rkyv::Serialize)]
pub enum Codec {
    /// As it is.
    None,
    /// As one zstd frame that is shorter than the entry.
    Zstd,
    /// Not at all: the file is only listed.
    LeftOut,
}

impl From<&ArchivedCodec> for Codec {
    fn from(codec: &ArchivedCodec) -> Self {
        match codec {
            ArchivedCodec::None => Self::None,
            ArchivedCodec::Zstd => Self::Zstd,
            ArchivedCodec::LeftOut => Self::LeftOut,
        }
    }
}

/// One entry's line in the index, which is a `Vec` of these by rising path.
#[derive(rkyv::Archive, rkyv::Serialize)]
pub struct Record {
    /// Where the stored bytes begin, counted from the archive's first byte.
    pub offset: u64,
    /// The number of stored bytes.
    pub stored: u64,
    /// The number of bytes once decoded.
    pub size: u64,
    /// The XXH3 hash of the stored bytes.
    pub checksum: u64,
    /// The `res://` path.
    pub path: String,
    /// What the decoded bytes are.
    pub kind: Kind,
    /// How they are stored.
    pub codec: Codec,
}

/// What follows the magic.
pub(crate) struct Header {
    pub(crate) version: u32,
    pub(crate) index_len: u32,
    pub(crate) index_offset: u64,
    /// Stands for the whole archive, because the index holds the hash of every entry.
    pub(crate) stamp: u64,
}

impl Header {
    pub(crate) const fn read(archive: &[u8]) -> Option<Self> {
        const fn field<const N: usize>(header: &[u8], offset: usize) -> [u8; N] {
            *header
                .split_at(offset)
                .1
                .first_chunk()
                .expect("fields lie inside the header")
        }
        if archive.len() < HEADER_LEN {
            return None;
        }
        Some(Self {
            version: u32::from_le_bytes(field(archive, 8)),
            index_len: u32::from_le_bytes(field(archive, 12)),
            index_offset: u64::from_le_bytes(field(archive, 16)),
            stamp: u64::from_le_bytes(field(archive, 24)),
        })
    }

    /// The length of the whole archive.
    pub(crate) const fn end(&self) -> u64 {
        self.index_offset.saturating_add(self.index_len as u64)
    }

    #[cfg(any(feature = "write", test))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [
            &MAGIC[..],
            &self.version.to_le_bytes(),
            &self.index_len.to_le_bytes(),
            &self.index_offset.to_le_bytes(),
            &self.stamp.to_le_bytes(),
        ]
        .concat()
    }
}

/// Whether an archive may hold `path`: a `res://` or `dlc://` path that stays inside its root on every OS.
pub fn is_entry_path(path: &str) -> bool {
    let is_name = |segment: &str| !matches!(segment, "" | "." | "..") && !segment.contains('\\');
    (path.strip_prefix("res://").or(path.strip_prefix("dlc://")))
        .is_some_and(|inside| inside.split('/').all(is_name))
}
