//! The cache's folder. A file appears in it whole, by a rename, so that readers need no lock and
//! a kill leaves nothing but a temporary file for the next trim.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Read, Write};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};
use std::{env, iter};

use perro_source::Diagnostic;

/// Beyond this many bytes, the entries that have gone unused for longest are removed.
const LIMIT: u64 = 4 << 30;
/// An entry's time of modification is that of its last use, to within this.
const HOUR: Duration = Duration::from_secs(3600);
const MONTH: Duration = Duration::from_secs(30 * 24 * 3600);
const LAST_TRIM: &str = "last-trim";

/// The folder that all projects share: `PERRO_CACHE_DIR`, or `perro` in the user's cache folder.
pub fn machine_cache() -> Option<PathBuf> {
    let variable = |name| {
        Some(PathBuf::from(
            env::var_os(name).filter(|it| !it.is_empty())?,
        ))
    };
    let users = || match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Caches")),
        _ => variable("XDG_CACHE_HOME")
            .filter(|folder| folder.is_absolute())
            .or_else(|| Some(env::home_dir()?.join(".cache"))),
    };
    let folder = variable("PERRO_CACHE_DIR").or_else(|| Some(users()?.join("perro")))?;
    path::absolute(folder).ok()
}

#[derive(Default)]
pub(super) struct Disk {
    folder: Option<PathBuf>,
    /// Bytes written since the last trim.
    written: AtomicU64,
    failure: OnceLock<io::Error>,
    has_warned: AtomicBool,
}

impl Disk {
    pub(super) fn new(root: Option<&Path>) -> Self {
        Self {
            folder: root.map(|root| root.join("imports")),
            ..Self::default()
        }
    }

    pub(super) fn is_there(&self) -> bool {
        self.folder.is_some()
    }

    /// An entry and its size.
    pub(super) fn open(&self, key: u128) -> Option<(File, u64)> {
        let path = self.path(key)?;
        let file = File::open(&path).ok()?;
        let facts = file.metadata().ok()?;
        if age(&facts) > HOUR {
            // An entry that cannot be marked is merely removed sooner.
            let marked = File::options().write(true).open(path);
            let _ = marked.and_then(|it| it.set_modified(SystemTime::now()));
        }
        Some((file, facts.len()))
    }

    pub(super) fn read(&self, key: u128) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(key)?.0.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    /// Whether the entry now holds `pieces`.
    pub(super) fn write(&self, key: u128, pieces: &[&[u8]]) -> bool {
        let Some(path) = self.path(key) else {
            return false;
        };
        // Machines that share the folder may run processes of the same number.
        let temporary = path.with_extension(format!("{:x}", RandomState::new().hash_one(key)));
        let write = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = BufWriter::new(File::create_new(&temporary)?);
            pieces.iter().try_for_each(|piece| file.write_all(piece))?;
            drop(file.into_inner()?);
            fs::rename(&temporary, &path)
        };
        if let Err(cause) = write() {
            let _ = (fs::remove_file(&temporary), self.failure.set(cause));
            return false;
        }
        let size = pieces.iter().map(|piece| piece.len() as u64).sum();
        self.written.fetch_add(size, Relaxed);
        true
    }

    pub(super) fn take_warning(&self) -> Option<Diagnostic> {
        let (cause, folder) = (self.failure.get()?, self.folder.as_ref()?.display());
        (!self.has_warned.swap(true, Relaxed)).then(|| {
            Diagnostic::warning(format!("cannot write to the cache in `{folder}`: {cause}")).help(
                "files will be imported again each time; set PERRO_CACHE_DIR to another folder",
            )
        })
    }

    pub(super) fn trim_if_due(&self) {
        let written = self.written.load(Relaxed);
        let Some(folder) = self.folder.as_ref().filter(|_| written > 0) else {
            return;
        };
        let marker = folder.join(LAST_TRIM);
        if written > LIMIT / 16 || !marker.metadata().is_ok_and(|it| age(&it) < HOUR) {
            self.written.store(0, Relaxed);
            let _ = fs::write(marker, "\n");
            trim(folder, LIMIT);
        }
    }

    fn path(&self, key: u128) -> Option<PathBuf> {
        let name = format!("{key:032x}");
        Some(self.folder.as_ref()?.join(&name[..2]).join(name))
    }
}

fn age(file: &fs::Metadata) -> Duration {
    let age = file.modified().ok().and_then(|time| time.elapsed().ok());
    age.unwrap_or_default()
}

/// Spares what a running build may be using, so that one project may exceed the limit.
pub(super) fn trim(folder: &Path, limit: u64) {
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let is_hex =
        |name: &str, digits| name.len() == digits && u128::from_str_radix(name, 16).is_ok();
    let shelves = list(folder).filter(|it| it.file_name().to_str().is_some_and(|it| is_hex(it, 2)));
    let entries = shelves.flat_map(|it| list(&it.path())).filter_map(|entry| {
        let (path, file) = (entry.path(), entry.metadata().ok()?);
        let is_ours = is_hex(path.file_stem()?.to_str()?, 32);
        is_ours.then(|| (age(&file), file.len().next_multiple_of(4096), path))
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort();
    let totals = entries.iter().scan(0, |total, entry| {
        *total += entry.1;
        Some(*total)
    });
    for ((age, _, path), total) in iter::zip(&entries, totals) {
        let is_temporary = path.extension().is_some();
        if *age > MONTH || (*age > 2 * HOUR && (is_temporary || total > limit)) {
            let _ = fs::remove_file(path);
        }
    }
}
