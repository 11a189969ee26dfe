//! The archive inside a shipped game, with the tables that the baker generated for it.
//! The compiler checks that the two belong together, so nothing is left to do at start-up.

use perro_ids::string_to_u64;

use crate::format::Header;
use crate::{Entry, Kind, VERSION};

/// Aligns its content to 16, which `include_bytes!` alone does not.
#[repr(C, align(16))]
pub struct Aligned<T: ?Sized>(pub T);

/// A line of the generated path table: path, kind, offset, stored size and size.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a>(pub &'a str, pub Kind, pub usize, pub usize, pub usize);

/// The assets that were compiled into a game.
pub struct Embedded {
    bytes: &'static [u8],
    rows: &'static [Row<'static>],
    find: fn(u64) -> u32,
}

impl Embedded {
    /// Joins an archive to its generated tables. `rows` are sorted by path, and `find` maps the
    /// hash of a path to one of the rows with that hash, or else to a number past the last row.
    ///
    /// # Panics
    /// If `archive` is not the one with this `stamp`. In a `static`, that is a compile error.
    pub const fn new(
        archive: &'static Aligned<[u8]>,
        stamp: u64,
        rows: &'static [Row<'static>],
        find: fn(u64) -> u32,
    ) -> Self {
        let bytes = &archive.0;
        assert!(
            matches!(Header::read(bytes), Some(header)
                if header.version == VERSION && header.stamp == stamp && header.end() == bytes.len() as u64),
            "assets.perro and assets.rs do not come from the same bake; bake the project again"
        );
        Self { bytes, rows, find }
    }

    /// The entry with exactly this `res://` path.
    #[inline]
    pub fn get(&self, path: &str) -> Option<Entry<'static>> {
        let mut row = self.rows.get((self.find)(string_to_u64(path)) as usize)?;
        if row.0 != path {
            // Two paths share a hash.
            row = &self.rows[self.rows.binary_search_by_key(&path, |row| row.0).ok()?];
        }
        let &Row(path, kind, offset, stored, size) = row;
        Some(Entry {
            path,
            kind,
            stored: &self.bytes[offset..][..stored],
            size,
            checksum: None,
        })
    }

    /// Every entry's path, sorted.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone + use<> {
        self.rows.iter().map(|row| row.0)
    }
}
