//! Replaces the files of an output folder together.
//! All new bytes are written before the first rename, and bakes into one folder take turns.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use perro_archive::Layout;
use perro_import::Cache;
use perro_source::Diagnostic;

use crate::statics::{ARCHIVE_FILE, RUST_FILE};

const LOCK_FILE: &str = ".bake.lock";

/// Refuses a file, and a folder under `res/`, where each bake would pack the output of the one before.
pub(crate) fn check_folder(project: &Path, out: &Path) -> Result<(), Diagnostic> {
    if out.is_file() {
        let message = format!(
            "cannot bake into `{}`, which is not a folder",
            out.display()
        );
        return Err(Diagnostic::error(message));
    }
    let absolute = path::absolute(out).unwrap_or_default();
    let existing = absolute
        .ancestors()
        .find_map(|folder| folder.canonicalize().ok());
    match (existing, project.join("res").canonicalize()) {
        (Some(existing), Ok(res)) if existing.starts_with(&res) => {
            let message = format!("cannot bake into `{}`, which lies in `res/`", out.display());
            Err(Diagnostic::error(message).help("everything there is packed into the game"))
        }
        _ => Ok(()),
    }
}

/// `fill` writes the stored bytes of an entry. An archive that is known to be right is not opened.
pub(crate) fn replace(
    folder: &Path,
    cache: &Cache,
    layout: &Layout,
    rust: &str,
    fill: impl FnMut(&str, &mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let _turn = lock(folder).map_err(|cause| failure(folder, cause))?;
    let [archive, code] = [ARCHIVE_FILE, RUST_FILE].map(|name| folder.join(name));
    let stage_and_rename = || {
        let mut staged = Vec::new();
        if !cache.is_sealed(&archive, layout.stamp()) {
            staged.push(stage(&archive, |out| layout.write(out, fill))?);
        }
        if !fs::read(&code).is_ok_and(|old| old == rust.as_bytes()) {
            staged.push(stage(&code, |out| out.write_all(rust.as_bytes()))?);
        }
        for path in &staged {
            fs::rename(staging(path), path).map_err(|cause| failure(path, cause))?;
        }
        if staged.contains(&&*archive) {
            cache.seal(&archive, layout.stamp());
        }
        Ok(())
    };
    let result = stage_and_rename();
    for path in [&archive, &code] {
        // Only this bake's error, or an earlier bake's death, leaves one to remove.
        let _ = fs::remove_file(staging(path));
    }
    result
}

/// Replaces one file.
pub(crate) fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|cause| failure(path, cause))?;
    let result = stage(path, fill)
        .and_then(|_| fs::rename(staging(path), path).map_err(|cause| failure(path, cause)));
    let _ = fs::remove_file(staging(path));
    result
}

/// Writes the file that is to take the place of `path`.
fn stage(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<&Path, Diagnostic> {
    let write = || {
        // No rename could replace a folder.
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut file = BufWriter::with_capacity(1 << 16, File::create(staging(path))?);
        fill(&mut file).and_then(|()| file.flush())
    };
    write().map(|()| path).map_err(|cause| failure(path, cause))
}

/// The system releases the lock when the file is closed, or the process dies.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options()
        .append(true)
        .read(true)
        .create(true)
        .open(folder.join(LOCK_FILE))?;
    match file.lock() {
        Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
        _ => Ok(file),
    }
}

fn staging(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(format!(".{}.new", name.display()))
}

fn failure(path: &Path, cause: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write `{}`: {cause}", path.display()))
}
