//! Questions whose answer may be an I/O error.

use crate::{Key, journal};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, ErrorKind, ErrorKind::*};

/// Recordings hold places in this list.
const KINDS: [ErrorKind; 16] = [
    Other,
    NotFound,
    PermissionDenied,
    AlreadyExists,
    InvalidInput,
    InvalidData,
    Unsupported,
    UnexpectedEof,
    IsADirectory,
    NotADirectory,
    StorageFull,
    ReadOnlyFilesystem,
    QuotaExceeded,
    FileTooLarge,
    InvalidFilename,
    OutOfMemory,
];

type Stored<T> = Result<T, (usize, String)>;

fn stored<T>(result: io::Result<T>) -> Stored<T> {
    let place = |kind| KINDS.iter().position(|&it| it == kind).unwrap_or(0);
    result.map_err(|error| (place(error.kind()), error.to_string()))
}

fn restored<T>(result: Stored<T>) -> io::Result<T> {
    result.map_err(|(kind, text)| io::Error::new(*KINDS.get(kind).unwrap_or(&Other), text))
}

/// [`ask`](crate::ask). No answer is an error.
pub fn ask_io<T: Serialize + DeserializeOwned>(
    key: Key<'_>,
    live: &mut dyn FnMut() -> io::Result<T>,
) -> io::Result<T> {
    if journal().is_none() {
        return live();
    }
    let missing = || Err((1, format!("the recorded game did not {}", key.describe())));
    restored(crate::ask(key, || stored(live())).unwrap_or_else(missing))
}

/// [`ask_or`](crate::ask_or).
pub fn ask_io_or<T: Serialize + DeserializeOwned>(
    key: Key<'_>,
    live: &dyn Fn() -> io::Result<T>,
    otherwise: &dyn Fn() -> io::Result<T>,
) -> io::Result<T> {
    if journal().is_none() {
        return live();
    }
    restored(crate::ask_or(
        key,
        || stored(live()),
        || stored(otherwise()),
    ))
}
