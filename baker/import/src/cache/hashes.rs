//! The hashes of files' content. A file is read again unless the system's record of it shows that
//! it cannot have changed.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use perro_archive::Payload;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

#[derive(Default)]
pub(super) struct Hashes(Mutex<Tables>);

/// From a file's identity to the hash of its content.
#[derive(Default)]
struct Tables {
    recalled: HashMap<u128, u128>,
    used: BTreeMap<u128, u128>,
    has_news: bool,
}

impl Hashes {
    pub(super) fn of(&self, file: &Path) -> io::Result<u128> {
        let identity = identity(&file.metadata()?);
        let identity = identity.filter(|(_, changed)| has_settled(*changed));
        let Some((identity, _)) = identity else {
            return hash(file);
        };
        let tables = self.tables();
        let known = [tables.used.get(&identity), tables.recalled.get(&identity)];
        let known = known[0].or(known[1]).copied();
        drop(tables);
        let content = known.map_or_else(|| hash(file), Ok)?;
        let mut tables = self.tables();
        tables.used.insert(identity, content);
        tables.has_news |= known.is_none();
        Ok(content)
    }

    pub(super) fn load(&self, saved: &[u8]) {
        if let Some((pairs, checksum)) = saved.split_last_chunk()
            && xxh3_128(pairs) == u128::from_le_bytes(*checksum)
        {
            let pairs = pairs.as_chunks::<16>().0.as_chunks::<2>().0.iter();
            let pairs = pairs.map(|pair| pair.map(u128::from_le_bytes).into());
            self.tables().recalled = pairs.collect();
        }
    }

    /// The hashes that were asked for, unless all of them were recalled.
    pub(super) fn save(&self) -> Option<Vec<u8>> {
        let tables = Some(self.tables()).filter(|tables| tables.has_news)?;
        let numbers = tables.used.iter().flat_map(|pair| [pair.0, pair.1]);
        let mut bytes: Vec<_> = numbers.flat_map(|it| it.to_le_bytes()).collect();
        bytes.extend(xxh3_128(&bytes).to_le_bytes());
        Some(bytes)
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What any write to a file changes, and when it last did. No program can set the time of a
/// change back, as it can the time of modification.
#[cfg(unix)]
fn identity(file: &Metadata) -> Option<(u128, Duration)> {
    use std::os::unix::fs::MetadataExt;
    let times = [
        file.mtime(),
        file.mtime_nsec(),
        file.ctime(),
        file.ctime_nsec(),
    ];
    let facts = [file.dev(), file.ino(), file.len()].into_iter();
    let facts = facts
        .map(u64::to_le_bytes)
        .chain(times.map(i64::to_le_bytes));
    let changed = Duration::new(times[2].try_into().ok()?, times[3].try_into().ok()?);
    Some((xxh3_128(&facts.flatten().collect::<Vec<_>>()), changed))
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> Option<(u128, Duration)> {
    None
}

/// A second write within one tick of the file system's clock would leave the times as they are.
fn has_settled(changed: Duration) -> bool {
    let counts_seconds = changed.subsec_nanos() == 0;
    let tick = Duration::from_millis(if counts_seconds { 3000 } else { 100 });
    (SystemTime::UNIX_EPOCH.elapsed()).is_ok_and(|now| now > changed.saturating_add(tick))
}

/// Stands for `stamp` and the present state of a file that only the baker writes.
pub(super) fn seal(file: &Path, stamp: u64) -> Option<[u8; 16]> {
    let file = file.metadata().ok()?;
    let facts = (stamp, file.len(), file.modified().ok()?, identity(&file));
    Some(xxh3_128(format!("{facts:?}").as_bytes()).to_le_bytes())
}

fn hash(file: &Path) -> io::Result<u128> {
    describe(file).map(|(_, content)| content)
}

/// A file as an entry that is not compressed, and its hash.
pub(super) fn describe(file: &Path) -> io::Result<(Payload, u128)> {
    let mut hashing = Hashing(Xxh3Default::new());
    let payload = Payload::copy(File::open(file)?, &mut hashing)?;
    Ok((payload, hashing.0.digest128()))
}

struct Hashing(Xxh3Default);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
