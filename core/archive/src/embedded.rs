//! The archive inside a shipped game. Its own index is the path table: that holds no pointers, so
//! the loader has nothing to patch, and a page is touched only when a look-up needs it.

use std::sync::OnceLock;

use perro_ids::string_to_u64;
use rkyv::vec::ArchivedVec;

use crate::format::{ArchivedRecord, Header};
use crate::{Entry, VERSION};

/// Aligns its content to 16, which `include_bytes!` alone does not.
#[repr(C, align(16))]
pub struct Aligned<T: ?Sized>(pub T);

/// The assets that were compiled into a game.
pub struct Embedded {
    bytes: &'static [u8],
    stamp: u64,
    guess: fn(u64) -> u32,
    records: OnceLock<&'static [ArchivedRecord]>,
}

impl Embedded {
    /// Joins an archive to its generated code. `guess` maps the hash of a path to its position in
    /// the index; where it is wrong, the index is searched.
    ///
    /// # Safety
    /// If the header of `archive` holds `stamp`, the rest must be what the writer gave with that
    /// header, because the index is not validated. With another stamp, the first use panics.
    pub const unsafe fn new(
        archive: &'static Aligned<[u8]>,
        stamp: u64,
        guess: fn(u64) -> u32,
    ) -> Self {
        Self {
            bytes: &archive.0,
            stamp,
            guess,
            records: OnceLock::new(),
        }
    }

    /// Panics unless `archive` has this `stamp`. In a constant, that is a compile error.
    pub const fn assert_stamp(archive: &[u8], stamp: u64) {
        assert!(
            matches!(Header::read(archive), Some(header)
                if header.version == VERSION && header.stamp == stamp && header.end() == archive.len() as u64),
            "assets.perro and assets.rs do not come from the same bake; bake the project again"
        );
    }

    /// The entry with exactly this `res://` path.
    #[inline]
    pub fn get(&self, path: &str) -> Option<Entry<'static>> {
        let records = self.records();
        let guessed = records.get((self.guess)(string_to_u64(path)) as usize);
        let record = guessed.filter(|it| it.path == path).or_else(|| {
            let found = records.binary_search_by_key(&path, |it| &it.path);
            records.get(found.ok()?)
        })?;
        Some(Entry::new(self.bytes, record, true))
    }

    /// The path of every entry that starts with `prefix`, sorted.
    pub fn paths_in(&self, prefix: &str) -> impl Iterator<Item = &'static str> {
        let records = self.records();
        let first = records.partition_point(|it| it.path.as_str() < prefix);
        let paths = records[first..].iter().map(|it| it.path.as_str());
        paths.take_while(move |path| path.starts_with(prefix))
    }

    #[inline]
    fn records(&self) -> &'static [ArchivedRecord] {
        self.records.get_or_init(|| {
            Self::assert_stamp(self.bytes, self.stamp);
            // SAFETY: with this stamp, the caller of `new` vouches that the bytes end in the index.
            unsafe { rkyv::access_unchecked::<ArchivedVec<ArchivedRecord>>(self.bytes) }
        })
    }
}

/// Defines `static ARCHIVE`, for [`Embedded::new`], as the file `$name` beside the calling one.
///
/// The compiler holds four or more copies of a file that it includes, even through inline assembly.
/// So with `linked` and its length, on Linux, the file is expected from the linker instead: as the
/// read-only symbol `PERRO_ARCHIVE`, aligned to 16.
#[macro_export]
macro_rules! include_archive {
    ($name:literal, $stamp:literal) => {
        static ARCHIVE: &$crate::Aligned<[u8]> = &$crate::Aligned(*include_bytes!($name));
        const _: () = $crate::Embedded::assert_stamp(&ARCHIVE.0, $stamp);
    };
    ($name:literal, $stamp:literal, linked $length:literal) => {
        #[cfg(not(target_os = "linux"))]
        $crate::include_archive!($name, $stamp);
        #[cfg(target_os = "linux")]
        static ARCHIVE: &$crate::Aligned<[u8]> = {
            // SAFETY: only the header is read until its stamp has shown that this is the length.
            unsafe extern "C" {
                safe static PERRO_ARCHIVE: $crate::Aligned<[u8; $length]>;
            }
            &PERRO_ARCHIVE
        };
    };
}
