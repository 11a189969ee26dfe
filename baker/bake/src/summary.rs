//! What a bake tells at its end: the work that it did, and what takes the room.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use indicatif::DecimalBytes;
use perro_archive::{Kind, Layout};
use perro_assets::AssetPath;

/// How many files a list names.
const NAMED: usize = 5;

/// The files that have an importer, by where their entries came from.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// Those that were imported, sorted.
    pub imported: Vec<String>,
    /// How many came from the cache.
    pub cached: usize,
}

impl Display for Work {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", counted(self.imported.len(), "file"))?;
        if (1..=NAMED).contains(&self.imported.len()) {
            write!(out, " ({})", self.imported.join(", "))?;
        }
        write!(out, "; {} came from the cache", self.cached)
    }
}

/// The size of an archive by kind of entry, and its largest entries. Displays as a table.
#[derive(Clone, Debug, Default)]
pub struct Sizes {
    kinds: Vec<(String, usize, u64)>,
    largest: Vec<(String, u64)>,
    total: u64,
}

impl Sizes {
    pub(crate) fn of(layout: &Layout) -> Self {
        let mut kinds = BTreeMap::<_, (usize, u64)>::new();
        let mut entries: Vec<_> = layout.owners().collect();
        for entry in &entries {
            let name = match entry.kind {
                Kind::File if entry.path.ends_with(AssetPath::SOURCE) => "Original".to_owned(),
                kind => format!("{kind:?}"),
            };
            let (count, size) = kinds.entry(name).or_default();
            (*count, *size) = (*count + 1, *size + entry.stored);
        }
        let mut kinds = Vec::from_iter(kinds.into_iter().map(|(name, it)| (name, it.0, it.1)));
        kinds.sort_by_key(|kind| Reverse(kind.2));
        entries.sort_by_key(|entry| Reverse(entry.stored));
        let largest = entries.iter().take(NAMED);
        Self {
            kinds,
            largest: largest.map(|it| (it.path.clone(), it.stored)).collect(),
            total: layout.size(),
        }
    }
}

impl Display for Sizes {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let size = |bytes| format!("{:>12}", DecimalBytes(bytes).to_string());
        writeln!(out, "{}  assets in all, by kind:", size(self.total))?;
        for (name, count, bytes) in &self.kinds {
            writeln!(out, "{}    {name} ({count})", size(*bytes))?;
        }
        writeln!(out, "{:12}  the largest:", "")?;
        let mut largest = self.largest.iter();
        largest.try_for_each(|(path, bytes)| writeln!(out, "{}    {path}", size(*bytes)))
    }
}

/// Such as `1 file` or `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
