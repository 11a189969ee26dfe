//! Replaces a file in one step, so that any reader finds the old content or the new.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

const PREFIX: &str = ".perro-";
const SUFFIX: &str = ".tmp";

/// Whether a file with this name is being written, or was when its game was killed.
pub(crate) fn is_temporary(name: &str) -> bool {
    name.starts_with(PREFIX) && name.ends_with(SUFFIX)
}

/// Lets `fill` write a new file beside `path`, and then renames that to `path`.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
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
    let filled = fill(&mut file);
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
