//! The asset archive, `assets.perro`.
//!
//! | Bytes | Content (numbers are little-endian) |
//! |---|---|
//! | 0..8 | `PERROPAK` |
//! | 8..12 | The format's version |
//! | 12..16 | The length of the index |
//! | 16..24 | The offset of the index |
//! | 24..32 | The stamp: the XXH3 hash of the index |
//! | 32.. | The entries in path order, each at a multiple of 16; equal ones share their bytes |
//! | last | The index, as rkyv: a [`Record`] for each entry |
//!
//! A shipped game reads its own archive through [`Embedded`], and any other through [`Archive`].

mod embedded;
mod entry;
mod error;
mod format;
mod label;
mod payload;
mod reader;
#[cfg(test)]
mod tests;
mod unpack;
#[cfg(any(feature = "write", test))]
mod writer;

pub use embedded::{Aligned, Embedded};
pub use entry::Entry;
pub use error::ArchiveError;
pub use format::{Codec, Record, VERSION, is_entry_path};
pub use label::Label;
pub use payload::{ArchivedPayload, Payload};
pub use perro_assets::Kind;
pub use reader::Archive;
#[cfg(any(feature = "write", test))]
pub use writer::Layout;
