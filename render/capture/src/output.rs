//! Where a capture's files go. They are made in a hidden folder beside their place, and replace an
//! earlier capture all together or not at all.

use crate::error::{CaptureError, Result};
use crate::names::Named;
use crate::{metadata, stills};
use perro_screen::capture::{OutputFormat, OutputSpec};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The absolute paths of an output.
pub(crate) struct Destination {
    pub(crate) folder: PathBuf,
    /// `None` for a sequence of pictures.
    pub(crate) file: Option<PathBuf>,
    pub(crate) metadata: PathBuf,
}

fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Destination {
    pub(crate) fn of(output: &OutputSpec) -> Result<Self> {
        let no_path = |_| CaptureError::value("output", output.path.display(), "a path");
        let mut path = std::path::absolute(&output.path).map_err(no_path)?;
        if output.format == OutputFormat::PngSequence {
            return Ok(Self {
                metadata: path.join("capture.json"),
                file: None,
                folder: path,
            });
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            path.push(format!("capture.{}", output.format.name()));
        }
        Ok(Self {
            folder: path.parent().unwrap_or(&path).to_owned(),
            metadata: path.with_added_extension("json"),
            file: Some(path),
        })
    }

    /// The pictures of an earlier capture here. It is an error if anything else would be replaced by
    /// a capture of `frames`.
    pub(crate) fn earlier_frames(&self, frames: u64) -> Result<Vec<PathBuf>> {
        let nearest = self.folder.ancestors().find(|it| is_there(it));
        let blocked = nearest.filter(|it| !it.is_dir());
        // A device or a pipe would be replaced by the rename, not written to.
        let special = self
            .file
            .as_deref()
            .filter(|it| it.exists() && !it.is_file());
        if let Some(path) = blocked.or(special) {
            return Err(CaptureError::Foreign(path.to_owned()));
        }
        let known = match is_there(&self.metadata) {
            true => metadata::pictures(&self.metadata)?,
            false => 0,
        };
        let mut earlier = Vec::new();
        let listing = self.file.is_none().then(|| fs::read_dir(&self.folder).ok());
        for entry in listing.flatten().into_iter().flatten().flatten() {
            match entry.file_name().to_str().and_then(stills::number) {
                Some(frame) if frame < known && entry.path().is_file() => {
                    earlier.push(entry.path())
                }
                Some(frame) if frame < frames => return Err(CaptureError::Foreign(entry.path())),
                _ => {}
            }
        }
        Ok(earlier)
    }
}

/// A hidden folder, which goes with all that is left in it.
pub(crate) struct Staging {
    pub(crate) folder: PathBuf,
    /// The folders that were made to hold it, from the innermost. They go too, if they are empty.
    made: Vec<PathBuf>,
    /// Whether it holds an earlier capture that could not be put back.
    is_precious: bool,
}

impl Staging {
    pub(crate) fn inside(parent: &Path) -> Result<Self> {
        let absent = parent.ancestors().take_while(|it| !is_there(it));
        let made = absent.map(Path::to_owned).collect();
        let failed = CaptureError::file("write to", parent);
        fs::create_dir_all(parent).map_err(&failed)?;
        let mut attempt = 0;
        loop {
            let folder = parent.join(format!(".perro-capture-{}-{attempt}", std::process::id()));
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
                outcome => {
                    return outcome.map_err(&failed).map(|()| Self {
                        folder,
                        made,
                        is_precious: false,
                    });
                }
            }
        }
    }

    pub(crate) fn picture(&self, frame: u64) -> PathBuf {
        self.folder.join(stills::name(frame))
    }

    pub(crate) fn clip(&self) -> PathBuf {
        self.folder.join("clip")
    }

    /// Moves the clip, or the pictures of `frames`, to their place, with this metadata.
    pub(crate) fn commit(&mut self, to: &Destination, frames: u64, metadata: &str) -> Result<()> {
        let described = self.folder.join("metadata");
        fs::write(&described, metadata).map_err(CaptureError::file("write", &described))?;
        let mut earlier = to.earlier_frames(frames)?;
        earlier.extend(
            to.file
                .iter()
                .chain([&to.metadata])
                .filter(|it| is_there(it))
                .cloned(),
        );
        let aside = |(number, old)| (old, self.folder.join(format!("earlier-{number}")));
        let mut moves = Vec::from_iter(earlier.into_iter().enumerate().map(aside));
        let picture = |frame| (self.picture(frame), to.folder.join(stills::name(frame)));
        match &to.file {
            Some(file) => moves.push((self.clip(), file.clone())),
            None => moves.extend((0..frames).map(picture)),
        }
        moves.push((described, to.metadata.clone()));
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                let mut back = moves[..done].iter().rev();
                self.is_precious = back.any(|(from, to)| fs::rename(to, from).is_err());
                return Err(CaptureError::file("write", to)(error));
            }
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if !self.is_precious && fs::remove_dir_all(&self.folder).is_ok() {
            let _ = self.made.iter().try_for_each(fs::remove_dir);
        }
    }
}

/// Moves a file, to another disk if need be.
pub(crate) fn carry(from: &Path, to: &Path) -> Result<()> {
    let copy = |_: io::Error| fs::copy(from, to).map(drop);
    let carried = fs::rename(from, to).or_else(copy);
    carried.map_err(CaptureError::file("write", to))
}
