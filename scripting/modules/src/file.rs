//! Files by `res://`, `user://` or absolute path. A write replaces a file whole or not at all.

#[cfg_attr(target_family = "wasm", path = "file/browser.rs")]
pub(crate) mod disk;
pub(crate) mod roots;

use crate::log::not_available;
use crate::services;
use std::io::{self, ErrorKind};

/// The content of a file.
pub fn load_bytes(path: impl AsRef<str>) -> io::Result<Vec<u8>> {
    services().roots.read(path.as_ref())
}

/// The text of a file: UTF-8, or UTF-16 if a byte-order mark says so. The mark is dropped.
pub fn load_string(path: impl AsRef<str>) -> io::Result<String> {
    let bytes = load_bytes(&path)?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let message = format!("`{}` is not valid {}", path.as_ref(), encoding.name());
        return Err(io::Error::new(ErrorKind::InvalidData, message));
    }
    Ok(text.into_owned())
}

/// Replaces or creates the file at a `user://` or absolute path, and any folders above it.
pub fn save_bytes(path: impl AsRef<str>, bytes: &[u8]) -> io::Result<()> {
    services().roots.save(path.as_ref(), bytes)
}

/// [`save_bytes`] for text.
pub fn save_string(path: impl AsRef<str>, text: &str) -> io::Result<()> {
    save_bytes(path, text.as_bytes())
}

/// Whether there is a file or a folder at `path`.
pub fn exists(path: impl AsRef<str>) -> bool {
    is_file(&path) || is_dir(&path)
}

/// Whether there is a file at `path`.
pub fn is_file(path: impl AsRef<str>) -> bool {
    services().roots.has(path.as_ref(), false)
}

/// Whether there is a folder at `path`. Below `res://`, only one that holds a file counts.
pub fn is_dir(path: impl AsRef<str>) -> bool {
    services().roots.has(path.as_ref(), true)
}

/// The files and folders in a folder, sorted, as [`resolve_path_string`] spells them.
pub fn read_dir(path: impl AsRef<str>) -> io::Result<Vec<String>> {
    services().roots.list(path.as_ref(), 1)
}

/// Like [`read_dir`], at every depth.
pub fn walk_dir(path: impl AsRef<str>) -> io::Result<Vec<String>> {
    services().roots.list(path.as_ref(), usize::MAX)
}

/// Where `path` is on disk. One that has no such place, as `res://` in a shipped game, is unchanged.
pub fn resolve_path_string(path: impl AsRef<str>) -> String {
    services().roots.resolve(path.as_ref())
}

/// There are no dialogs: says so once, and returns `None`.
pub fn pick_folder(_title: &str) -> Option<String> {
    not_available("the dialog of `pick_folder`");
    None
}

/// There are no dialogs: says so once, and returns `None`.
pub fn pick_file(_title: &str, _filters: &[(&str, &[&str])]) -> Option<String> {
    not_available("the dialog of `pick_file`");
    None
}
