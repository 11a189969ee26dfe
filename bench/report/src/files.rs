//! Reading and writing the files of a run.

use perro_source::{Source, write_if_changed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

/// Why a run cannot be read, or its reports written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder holds no run.
    #[error("{} is not a run of `perro bench`: it has no run.json", .0.display())]
    NoRun(PathBuf),
    /// The run is of a later format.
    #[error("{} is of format version {}, and this perro reads up to {}", .0.display(), .1, crate::VERSION)]
    Newer(PathBuf, u64),
    /// A file does not hold what it should.
    #[error("{}:{line}: {cause}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The system refused.
    #[error("cannot {} {}: {}", .0, .1.display(), .2)]
    File(&'static str, PathBuf, #[source] io::Error),
}

pub fn damaged(path: &Path, line: usize, cause: impl Display) -> Error {
    let (path, cause) = (path.to_owned(), cause.to_string());
    Error::Damaged { path, line, cause }
}

/// `None` for a file that is not there.
fn unless_absent<T>(path: &Path, opened: io::Result<T>) -> Result<Option<T>, Error> {
    match opened {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => opened
            .map(Some)
            .map_err(|error| Error::File("read", path.to_owned(), error)),
    }
}

fn read_text(path: &Path) -> Result<Option<Source>, Error> {
    let decode =
        |bytes: Vec<u8>| Source::decode("", &bytes).map_err(|it| damaged(path, 1, it.message()));
    unless_absent(path, fs::read(path))?.map(decode).transpose()
}

/// The cause without serde's own position, which would count from the start of a line.
fn json_fault(path: &Path, line: usize, error: &serde_json::Error) -> Error {
    let text = error.to_string();
    damaged(
        path,
        line,
        text.rsplit_once(" at line ").map_or(&*text, |it| it.0),
    )
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    let parse = |it: Source| {
        serde_json::from_str(it.text()).map_err(|error| json_fault(path, error.line(), &error))
    };
    read_text(path)?.map(parse).transpose()
}

/// Gives `take` each line of a JSON Lines file, one at a time. Returns whether the last was cut
/// short, as by a kill.
pub fn read_lines(
    path: &Path,
    mut take: impl FnMut(&[u8]) -> serde_json::Result<()>,
) -> Result<bool, Error> {
    let Some(file) = unless_absent(path, File::open(path))? else {
        return Ok(false);
    };
    let (mut file, mut line) = (BufReader::with_capacity(1 << 16, file), Vec::new());
    for number in 1.. {
        line.clear();
        if unless_absent(path, file.read_until(b'\n', &mut line))? == Some(0) {
            break;
        }
        let text = line
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&line)
            .trim_ascii();
        match if text.is_empty() { Ok(()) } else { take(text) } {
            Err(_) if !line.ends_with(b"\n") => return Ok(true),
            taken => taken.map_err(|error| json_fault(path, number, &error))?,
        }
    }
    Ok(false)
}

/// The rows of a CSV file. A last row with no line end that does not parse was cut short.
pub fn read_csv<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let Some(source) = read_text(path)? else {
        return Ok(Vec::new());
    };
    let (text, mut rows) = (source.text(), Vec::new());
    let mut reader = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    for row in reader.deserialize() {
        let line = |error: &csv::Error| error.position().map_or(1, |it| it.line() as usize);
        match row {
            Ok(row) => rows.push(row),
            Err(error) if !text.ends_with('\n') && line(&error) >= text.lines().count() => break,
            Err(error) => return Err(damaged(path, line(&error), &error)),
        }
    }
    Ok(rows)
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    write_if_changed(path, bytes.as_ref()).map_err(failed_write(path))
}

/// Whether XML cannot hold `letter`, or would not keep it within a line.
pub fn breaks_xml(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

pub fn failed_write<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Error {
    |error| Error::File("write", path.to_owned(), error.into())
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write(
        path,
        serde_json::to_string_pretty(value).map_err(failed_write(path))? + "\n",
    )
}

pub fn write_lines(
    path: &Path,
    values: impl IntoIterator<Item = impl Serialize>,
) -> Result<(), Error> {
    let mut bytes = Vec::new();
    for value in values {
        serde_json::to_writer(&mut bytes, &value).map_err(failed_write(path))?;
        bytes.push(b'\n');
    }
    write(path, bytes)
}
