//! Replaces the files of an output folder together.
//! All new bytes are on disk before the first rename, and bakes into one folder take turns.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{self, Path, PathBuf};

use perro_source::Diagnostic;

/// A file's name, and its bytes in pieces.
pub(crate) type Content<'a> = (&'a str, Vec<&'a [u8]>);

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

pub(crate) fn replace(folder: &Path, files: &[Content]) -> Result<(), Diagnostic> {
    let _turn = lock(folder).map_err(|cause| failure(folder, cause))?;
    let result = stage_and_rename(folder, files);
    for (name, _) in files {
        // Only this bake's error, or an earlier bake's death, leaves one to remove.
        let _ = fs::remove_file(staging(folder, name));
    }
    result
}

fn stage_and_rename(folder: &Path, files: &[Content]) -> Result<(), Diagnostic> {
    let mut renames = Vec::new();
    for (name, parts) in files {
        let (staged, path) = (staging(folder, name), folder.join(name));
        if !holds(&path, parts).map_err(|cause| failure(&path, cause))? {
            write(&staged, parts).map_err(|cause| failure(&path, cause))?;
            renames.push((staged, path));
        }
    }
    renames.iter().try_for_each(|(staged, path)| {
        fs::rename(staged, path).map_err(|cause| failure(path, cause))
    })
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

fn staging(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(".{name}.new"))
}

/// Whether `path` has these bytes already. It fails for a folder, which no rename could replace.
fn holds(path: &Path, parts: &[&[u8]]) -> io::Result<bool> {
    let mut file = match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(false),
        file => BufReader::new(file?),
    };
    let mut old = Vec::new();
    for piece in parts.iter().flat_map(|part| part.chunks(1 << 16)) {
        old.clear();
        file.by_ref()
            .take(piece.len() as u64)
            .read_to_end(&mut old)?;
        if old != piece {
            return Ok(false);
        }
    }
    Ok(file.read(&mut [0])? == 0)
}

fn write(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.into_inner()?.sync_data()
}

fn failure(path: &Path, cause: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot write `{}`: {cause}", path.display()))
}
