//! What can be wrong with an archive.

use crate::VERSION;

/// Why an archive, or one of its entries, cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    /// The bytes do not begin like an archive.
    #[error("this is not a Perro archive")]
    NotAnArchive,
    /// It has no [`Label`](crate::Label).
    #[error("this archive is not a DLC")]
    NotADlc,
    /// A later release of the engine wrote it.
    #[error("the archive has format version {0}, and this engine reads up to {VERSION}")]
    Newer(u32),
    /// The file is shorter or longer than its header says.
    #[error("the archive should be {expected} bytes long, but has {found}")]
    WrongLength {
        /// The length that the header gives.
        expected: u64,
        /// The length of the bytes.
        found: u64,
    },
    /// The caller's buffer does not start at a multiple of 16.
    #[error("the archive's bytes are not aligned to 16 in memory")]
    Misaligned,
    /// The header or the index is not what was written.
    #[error("the archive's index is damaged")]
    DamagedIndex,
    /// The entry with this path is not what was written.
    #[error("`{0}` is damaged in the archive")]
    DamagedEntry(String),
    /// An entry's path is not a `res://` path, or leads out of that root.
    #[error("an archive cannot hold the path `{0}`")]
    InvalidPath(String),
    /// The paths and records do not fit the index.
    #[error("the archive's index would exceed 2 GiB")]
    TooManyEntries,
}
