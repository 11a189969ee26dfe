//! What stands for the disk in a browser: the site's local storage.
//!
//! The file `/NAME/data/PATH` is the item `perro:user:NAME:data:PATH`, in Base64. A folder exists while a file is in it.

use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeSet;
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};
use web_sys::Storage;

/// Where the games of this site keep their data.
pub fn data_folder() -> PathBuf {
    "/".into()
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/')
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|it| it.local_storage().ok()?);
    storage.ok_or_else(|| {
        io::Error::new(
            ErrorKind::PermissionDenied,
            "the browser allows this site no storage",
        )
    })
}

/// The item of a file, or what those in a folder start with.
fn key(path: &Path, folder: bool) -> io::Result<String> {
    let names = Vec::from_iter(path.iter().map(|it| it.to_string_lossy()));
    match &names[..] {
        [_, game, data, inside @ ..] if data == "data" => {
            let end = if folder && !inside.is_empty() {
                "/"
            } else {
                ""
            };
            Ok(format!("perro:user:{game}:data:{}{end}", inside.join("/")))
        }
        _ => Err(io::Error::new(
            ErrorKind::Unsupported,
            "a game in a browser has only `res://` and `user://`",
        )),
    }
}

pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let item = storage()?
        .get_item(&key(path.as_ref(), false)?)
        .ok()
        .flatten();
    let decoded = BASE64_STANDARD.decode(item.ok_or(ErrorKind::NotFound)?);
    decoded.map_err(|cause| io::Error::new(ErrorKind::InvalidData, cause.to_string()))
}

pub(crate) fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    read(path).map(Cursor::new)
}

pub(crate) fn has(path: &Path, folder: bool) -> bool {
    if folder {
        list(path, 1).is_ok()
    } else {
        read(path).is_ok()
    }
}

pub(crate) fn list(folder: &Path, depth: usize) -> io::Result<BTreeSet<String>> {
    let (storage, start) = (storage()?, key(folder, true)?);
    let mut found = BTreeSet::new();
    for key in (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?) {
        let mut path = folder.to_owned();
        for name in key
            .strip_prefix(&start)
            .into_iter()
            .flat_map(|it| it.split('/').take(depth))
        {
            path.push(name);
            found.insert(path.to_string_lossy().into_owned());
        }
    }
    Some(found)
        .filter(|it| !it.is_empty())
        .ok_or(ErrorKind::NotFound.into())
}

pub(crate) fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn replace(
    path: &Path,
    _: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if has(path, true) || path.ancestors().skip(1).any(|it| has(it, false)) {
        return Err(io::Error::new(
            ErrorKind::InvalidInput,
            "it is a folder, or lies in a file",
        ));
    }
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    let stored = storage()?.set_item(&key(path, false)?, &BASE64_STANDARD.encode(bytes));
    stored.map_err(|_| {
        io::Error::new(
            ErrorKind::StorageFull,
            "the browser's storage for this site is full",
        )
    })
}
