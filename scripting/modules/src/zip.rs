//! Zip files. No more is unpacked than the limits allow, and no entry leaves its folder.

use crate::file::disk;
use crate::file::roots::{Place, check_inside, failed, join};
use crate::{file, services};
use ::zip::write::SimpleFileOptions;
use ::zip::{ZipArchive, ZipWriter};
use perro_journal::{Key, ask_io};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Cursor, ErrorKind, Read, Seek, Write};

/// How much a zip file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZipLimits {
    /// Files and folders; 65,536 by default.
    pub max_entries: usize,
    /// Unpacked bytes of one file; 1 GiB by default.
    pub max_entry_bytes: u64,
    /// Unpacked bytes of all that one call unpacks; 4 GiB by default.
    pub max_total_bytes: u64,
}

impl Default for ZipLimits {
    fn default() -> Self {
        Self {
            max_entries: 1 << 16,
            max_entry_bytes: 1 << 30,
            max_total_bytes: 4 << 30,
        }
    }
}

trait Bytes: Read + Seek {}
impl<T: Read + Seek> Bytes for T {}
type Archive = ZipArchive<Box<dyn Bytes>>;

/// The names of the entries, in the order of the file. That of a folder ends with `/`.
pub fn list(path: impl AsRef<str>) -> io::Result<Vec<String>> {
    list_with_limits(path, ZipLimits::default())
}

/// [`list`] with other limits.
pub fn list_with_limits(path: impl AsRef<str>, limits: ZipLimits) -> io::Result<Vec<String>> {
    unpack(path.as_ref(), limits, |archive| names(archive))
}

/// The content of the entry `name`.
pub fn read_entry(path: impl AsRef<str>, name: &str) -> io::Result<Vec<u8>> {
    read_entry_with_limits(path, name, ZipLimits::default())
}

/// [`read_entry`] with other limits.
pub fn read_entry_with_limits(
    path: impl AsRef<str>,
    name: &str,
    limits: ZipLimits,
) -> io::Result<Vec<u8>> {
    unpack(path.as_ref(), limits, |archive| {
        let missing = || io::Error::new(ErrorKind::NotFound, format!("it has no entry `{name}`"));
        let index = archive.index_for_name(name).ok_or_else(missing)?;
        check_sizes(archive, index..index + 1, limits)?;
        let mut bytes = Vec::new();
        copy(archive, index, &mut bytes).map(|()| bytes)
    })
}

/// Unpacks every entry into `folder`, a `user://` or absolute path, and returns the files' places
/// on disk. Nothing is written if an entry is a link, leaves the folder or passes a limit.
pub fn extract_all(path: impl AsRef<str>, folder: impl AsRef<str>) -> io::Result<Vec<String>> {
    extract_all_with_limits(path, folder, ZipLimits::default())
}

/// [`extract_all`] with other limits.
pub fn extract_all_with_limits(
    path: impl AsRef<str>,
    folder: impl AsRef<str>,
    limits: ZipLimits,
) -> io::Result<Vec<String>> {
    let roots = &services().roots;
    let folder = roots.writable(folder.as_ref())?;
    roots.changing(unpack(path.as_ref(), limits, |archive| {
        let mut names = names(archive)?;
        check_sizes(archive, 0..names.len(), limits)?;
        for (index, name) in names.iter_mut().enumerate() {
            // Some programs write the separator of Windows, or start each name with `./`.
            *name = name.replace('\\', "/").trim_start_matches("./").to_owned();
            check_inside(name, name)?;
            if archive.by_index_raw(index)?.is_symlink() {
                return Err(invalid(format!("the entry `{name}` is a link")));
            }
        }
        let mut written = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let (target, failed) = (join(&folder, name), failed("write", name));
            if name.is_empty() || name.ends_with('/') {
                disk::create_dir_all(target).map_err(failed)?;
            } else {
                disk::replace(&target, false, |mut file| copy(archive, index, &mut file))
                    .map_err(failed)?;
                written.push(target.to_string_lossy().into_owned());
            }
        }
        Ok(written)
    }))
}

/// Writes a zip file. A pair is the path of a file and its name in the zip, as in
/// `("user://a.json", "a.json")`, or else a name and its text, as in `("a.json", "{}")`.
pub fn write_files(path: impl AsRef<str>, files: &[(&str, &str)]) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(first, second) in files {
        let (name, bytes) = if first.contains("://") || disk::is_absolute(first) {
            (second, file::load_bytes(first)?)
        } else {
            (first, second.into())
        };
        check_inside(name, name)?;
        let started = zip.start_file(name, SimpleFileOptions::default());
        started.map_err(|cause| failed("pack", name)(cause.into()))?;
        zip.write_all(&bytes)?;
    }
    file::save_bytes(path, zip.finish()?.get_ref())
}

/// Opens the file for `work`, and names it in any error. A replay gives the outcome without any work.
fn unpack<T: Serialize + DeserializeOwned>(
    path: &str,
    limits: ZipLimits,
    work: impl Fn(&mut Archive) -> io::Result<T>,
) -> io::Result<T> {
    let failed = failed("unpack", path);
    ask_io(Key::Named("unpack", path), &mut || {
        let bytes: Box<dyn Bytes> = match services().roots.place(path)? {
            Place::Res(..) => Box::new(Cursor::new(file::load_bytes(path)?)),
            Place::Disk(file) => Box::new(disk::open(&file).map_err(&failed)?),
        };
        let run = || {
            let mut archive = ZipArchive::new(bytes)?;
            within(
                archive.len() as u64,
                limits.max_entries as u64,
                "max_entries",
            )?;
            work(&mut archive)
        };
        run().map_err(&failed)
    })
}

fn names(archive: &Archive) -> io::Result<Vec<String>> {
    let names = archive.file_names().map(|name| Ok(name?.into_owned()));
    names.collect()
}

fn check_sizes(
    archive: &mut Archive,
    entries: std::ops::Range<usize>,
    limits: ZipLimits,
) -> io::Result<()> {
    let mut total = 0_u64;
    for index in entries {
        let size = archive.by_index_raw(index)?.size();
        within(size, limits.max_entry_bytes, "max_entry_bytes")?;
        total = total.saturating_add(size);
    }
    within(total, limits.max_total_bytes, "max_total_bytes")
}

/// Unpacks an entry, and holds it to the size that it claims.
fn copy(archive: &mut Archive, index: usize, out: &mut impl Write) -> io::Result<()> {
    let entry = archive.by_index(index)?;
    let size = entry.size();
    if io::copy(&mut entry.take(size.saturating_add(1)), out)? != size {
        return Err(invalid("an entry is not of the size it claims".to_owned()));
    }
    Ok(())
}

fn within(amount: u64, limit: u64, name: &str) -> io::Result<()> {
    if amount > limit {
        return Err(invalid(format!(
            "it needs a `{name}` of {amount}, and the limit is {limit}"
        )));
    }
    Ok(())
}

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}
