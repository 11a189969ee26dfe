//! A project's `res/` folder.
//!
//! Paths are looked up in a listing and never handed to the file system, so spelling counts on
//! every OS and no path leads out of the folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Diagnostic, Source, nearest};

const SCHEME: &str = "res://";

/// A `res://` path as messages show it: relative to the project.
pub fn shown(path: &str) -> String {
    path.replacen(SCHEME, "res/", 1)
}

/// Why a `res://` path gave no bytes.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The path could not name any file under `res/`.
    #[error("`{path}` is not a resource path: {reason}")]
    Invalid {
        /// The path as written.
        path: String,
        /// The rule that it breaks.
        reason: &'static str,
    },
    /// No file has this exact path.
    #[error("`{path}` does not exist{}", suggestion(.nearest))]
    Missing {
        /// The path as written.
        path: String,
        /// The file that was probably meant.
        nearest: Option<String>,
    },
    /// The file is listed but cannot be read.
    #[error("cannot read `{path}`: {cause}")]
    Unreadable {
        /// The path as written.
        path: String,
        /// What the OS reported.
        cause: io::Error,
    },
}

fn suggestion(nearest: &Option<String>) -> String {
    nearest
        .iter()
        .map(|path| format!("; did you mean `{path}`?"))
        .collect()
}

impl From<FileError> for Diagnostic {
    fn from(error: FileError) -> Self {
        Self::error(error.to_string())
    }
}

/// The files under a project's `res/`, listed once.
#[derive(Clone, Debug)]
pub struct ResFolder {
    files: BTreeMap<String, PathBuf>,
}

impl ResFolder {
    /// Lists `project/res`. Symbolic links are followed, except those that loop or dangle. The
    /// `._` files that macOS puts beside others are left out.
    pub fn scan(project: &Path) -> Result<Self, Diagnostic> {
        let root = project.join("res");
        let failure = |path: &Path, cause: &dyn std::fmt::Display| {
            Diagnostic::error(format!("cannot list `{}`: {cause}", path.display()))
        };
        fs::read_dir(&root).map_err(|cause| failure(&root, &cause))?;
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&root).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_file() && !is_apple_double(entry.path()) => {
                    let inside = entry.path().iter().skip(root.iter().count());
                    let segments: Vec<_> = inside.map(|name| name.to_string_lossy()).collect();
                    files.insert(format!("{SCHEME}{}", segments.join("/")), entry.into_path());
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&root);
                    let dangles = path.is_symlink() && !path.exists();
                    if let Some(cause) = error.io_error().filter(|_| !dangles) {
                        return Err(failure(path, cause));
                    }
                }
            }
        }
        Ok(Self { files })
    }

    /// Every file's `res://` path, sorted.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.files.keys().map(String::as_str)
    }

    /// Whether a file has exactly this path.
    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Where the file is on disk.
    pub fn locate(&self, path: &str) -> Result<&Path, FileError> {
        self.files
            .get(path)
            .map(PathBuf::as_path)
            .ok_or_else(|| self.explain_miss(path))
    }

    /// The file's bytes.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        fs::read(self.locate(path)?).map_err(|cause| FileError::Unreadable {
            path: path.to_owned(),
            cause,
        })
    }

    /// The file's text, named `res/...`. Only an error about the text itself has a location.
    pub fn source(&self, path: &str) -> Result<Source, Diagnostic> {
        Source::decode(shown(path), &self.read(path)?)
    }

    fn explain_miss(&self, path: &str) -> FileError {
        let invalid = |reason| FileError::Invalid {
            path: path.to_owned(),
            reason,
        };
        let Some(wanted) = path.strip_prefix(SCHEME) else {
            return invalid("it must start with `res://`");
        };
        if wanted.contains('\\') {
            return invalid("folders are separated by `/`, not `\\`");
        }
        if wanted
            .split('/')
            .any(|segment| matches!(segment, "" | "." | ".."))
        {
            return invalid("no segment may be empty, `.` or `..`");
        }
        let mut names = self.paths().map(|path| &path[SCHEME.len()..]);
        let found = nearest(wanted, names.clone())
            .or_else(|| names.find(|name| name.rsplit('/').next() == wanted.rsplit('/').next()));
        FileError::Missing {
            path: path.to_owned(),
            nearest: found.map(|name| format!("{SCHEME}{name}")),
        }
    }
}

/// On a foreign disk or in a zip file, macOS keeps the attributes of `a.png` in `._a.png`.
fn is_apple_double(file: &Path) -> bool {
    let (name, mut magic) = (file.file_name().unwrap_or_default(), [0; 4]);
    name.as_encoded_bytes().starts_with(b"._")
        && (File::open(file).and_then(|mut it| it.read_exact(&mut magic))).is_ok()
        && magic == [0, 5, 0x16, 7]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write_if_changed;

    fn project() -> tempfile::TempDir {
        let project = tempfile::tempdir().unwrap();
        for path in ["res/z.txt", "res/attacks/ball.scn", "outside.txt"] {
            write_if_changed(&project.path().join(path), b"text").unwrap();
        }
        project
    }

    #[test]
    fn a_miss_suggests_the_real_name() {
        let project = project();
        let files = ResFolder::scan(project.path()).unwrap();
        assert_eq!(
            files.source("res://attacks/ball.scn").unwrap().name(),
            "res/attacks/ball.scn"
        );
        for path in ["res://Attacks/ball.scn", "res://ball.scn"] {
            let error = files.read(path).unwrap_err().to_string();
            assert!(
                error.ends_with("did you mean `res://attacks/ball.scn`?"),
                "{error}"
            );
        }
    }

    #[test]
    fn no_path_leaves_the_folder() {
        let project = project();
        let files = ResFolder::scan(project.path()).unwrap();
        for path in [
            "res://../outside.txt",
            "res://..\\outside.txt",
            "res:///z.txt",
            "z.txt",
        ] {
            assert!(
                matches!(files.read(path), Err(FileError::Invalid { .. })),
                "{path}"
            );
        }
    }

    #[test]
    fn the_attribute_files_of_macos_are_left_out() {
        let project = project();
        write_if_changed(&project.path().join("res/._z.txt"), b"\0\x05\x16\x07\0\x02").unwrap();
        write_if_changed(&project.path().join("res/._own.txt"), b"text").unwrap();
        let files = ResFolder::scan(project.path()).unwrap();
        assert!(!files.contains("res://._z.txt") && files.contains("res://._own.txt"));
    }

    #[test]
    fn a_project_without_the_folder_is_an_error() {
        let project = tempfile::tempdir().unwrap();
        assert!(
            ResFolder::scan(project.path())
                .unwrap_err()
                .message()
                .contains("res`")
        );
    }

    #[cfg(unix)]
    #[test]
    fn links_that_loop_or_dangle_are_left_out() {
        let project = project();
        for (target, link) in [
            ("..", "res/attacks/up"),
            ("me", "res/me"),
            ("gone", "res/lock"),
        ] {
            std::os::unix::fs::symlink(target, project.path().join(link)).unwrap();
        }
        let files = ResFolder::scan(project.path()).unwrap();
        assert_eq!(
            files.paths().collect::<Vec<_>>(),
            ["res://attacks/ball.scn", "res://z.txt"]
        );
    }
}
