//! The player's disk. A file is replaced in one step, so that any reader finds the old content or the new.

use std::collections::BTreeSet;
use std::fs::{self, File};
pub(crate) use std::fs::{create_dir_all, read};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use walkdir::WalkDir;

const PREFIX: &str = ".perro-";
const SUFFIX: &str = ".tmp";

/// What [`data_folder`] gives, on a system that tells a game where its data goes.
pub static GIVEN_FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Where the player's system keeps the data of programs.
pub fn data_folder() -> PathBuf {
    let absolute = |folder: &PathBuf| folder.is_absolute();
    let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(absolute);
    let in_home = |below| Some(variable("HOME")?.join(below));
    let data = if cfg!(windows) {
        variable("LOCALAPPDATA")
    } else if cfg!(target_vendor = "apple") {
        in_home("Library/Application Support")
    } else {
        variable("XDG_DATA_HOME").or_else(|| in_home(".local/share"))
    };
    (GIVEN_FOLDER.get().cloned().or(data)).unwrap_or_else(std::env::temp_dir)
}

pub(crate) fn is_absolute(path: &str) -> bool {
    Path::new(path).is_absolute()
}

/// Whether there is a folder at `path`, or else a file.
pub(crate) fn has(path: &Path, folder: bool) -> bool {
    if folder {
        path.is_dir()
    } else {
        path.is_file()
    }
}

pub(crate) fn open(path: &Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}

/// All in `folder` down to `depth`, but for files that are being written, or were when their game was killed.
pub(crate) fn list(folder: &Path, depth: usize) -> io::Result<BTreeSet<String>> {
    fs::read_dir(folder)?;
    let mut found = BTreeSet::new();
    for entry in WalkDir::new(folder).min_depth(1).max_depth(depth) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if !(name.starts_with(PREFIX) && name.ends_with(SUFFIX)) {
            found.insert(entry.path().to_string_lossy().into_owned());
        }
    }
    Ok(found)
}

/// Lets `fill` write a new file beside `path`, and then renames that to `path`. With `is_precious`
/// the bytes reach the disk before the name does, so that no power cut leaves it empty.
pub(crate) fn replace(
    path: &Path,
    is_precious: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let is_file = old.as_ref().is_none_or(fs::Metadata::is_file);
    let Some(folder) = path.parent().filter(|_| is_file) else {
        let message = "it is a folder or a device";
        return Err(io::Error::new(ErrorKind::InvalidInput, message));
    };
    fs::create_dir_all(folder)?;
    let (temporary, mut file) = create_in(folder)?;
    if let Some(old) = old {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    let filled = fill(&mut file).and_then(|()| if is_precious { file.sync_all() } else { Ok(()) });
    drop(file);
    let renamed = filled.and_then(|()| fs::rename(&temporary, path));
    renamed.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// A new file that no other thread or process has.
fn create_in(folder: &Path) -> io::Result<(PathBuf, File)> {
    let (process, mut serial) = (std::process::id(), 0_u64);
    loop {
        let path = folder.join(format!("{PREFIX}{process}-{serial}{SUFFIX}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => serial += 1,
            created => return Ok((path, created?)),
        }
    }
}
