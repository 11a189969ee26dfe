//! Work on files, with errors that name the file.

use crate::Error;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Whether some file system refuses `letter` in a name.
pub fn is_refused(letter: char) -> bool {
    letter.is_control() || r#"/\:*?"<>|"#.contains(letter)
}

pub fn absolute(path: &Path) -> Result<PathBuf, Error> {
    std::path::absolute(path).map_err(Error::file("find", path))
}

pub fn create_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(Error::file("create", path))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(Error::file("read", path))
}

/// Makes the folder too. A file that holds `bytes` already keeps its modification time.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    perro_source::write_if_changed(path, bytes.as_ref()).map_err(Error::file("write", path))
}

pub fn copy(from: &Path, to: &Path) -> Result<(), Error> {
    write(to, read(from)?)
}

/// Each file keeps its name.
pub fn copy_into<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    let mut files = files.into_iter();
    files.try_for_each(|it| copy(it, &folder.join(it.file_name().unwrap_or_default())))
}

/// Writes a file of the user's own. A link stays a link, and the file keeps its permissions.
pub fn edit(path: &Path, text: &[u8]) -> Result<(), Error> {
    swap_in(path, text).map_err(Error::file("write", path))
}

fn swap_in(path: &Path, text: &[u8]) -> io::Result<()> {
    let linked = || fs::read_link(path).map(|to| path.with_file_name("").join(to));
    let path = dunce::canonicalize(path)
        .or_else(|_| linked())
        .unwrap_or(path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let new = tempfile::NamedTempFile::new_in(folder)?;
    fs::write(&new, text)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        fs::set_permissions(&new, old.permissions())?;
    }
    new.persist(&path).map(drop).map_err(|it| it.error)
}
