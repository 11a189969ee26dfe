//! A project's `res/` folder, and each under `dlcs/`.
//!
//! Paths are looked up in a listing and never handed to the file system, so spelling counts on
//! every OS and no path leads out of the folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{
    Diagnostic, Selection, Source, covers, dlc_name_fault, is_same_dlc, nearest, split_root,
};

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
    /// The file is no part of this variant of the game.
    #[error("`{path}` is left out by `exclude` under `[{edition}]`")]
    Excluded {
        /// The path as written.
        path: String,
        /// The variant's name.
        edition: &'static str,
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

impl FileError {
    /// That of a `path` which is not among `all`, with the one that was probably meant.
    pub fn missing<'a>(path: &str, all: impl Iterator<Item = &'a str> + Clone) -> Self {
        let (root, wanted) = split_root(path).unwrap_or(("", path));
        let mut names = all.filter_map(|path| path.strip_prefix(root));
        let found = nearest(wanted, names.clone())
            .or_else(|| names.find(|name| name.rsplit('/').next() == wanted.rsplit('/').next()));
        Self::Missing {
            path: path.to_owned(),
            nearest: found.map(|name| format!("{root}{name}")),
        }
    }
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

/// The files under a project's `res/` and `dlcs/`, listed once.
#[derive(Clone, Debug, Default)]
pub struct ResFolder {
    project: PathBuf,
    files: BTreeMap<String, PathBuf>,
    dlcs: Vec<String>,
    selection: Selection,
    excluded: BTreeSet<String>,
}

fn failure(path: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot list `{}`: {cause}", path.display()))
}

impl ResFolder {
    /// Lists `project/res` and each DLC. Symbolic links are followed, except those that loop or
    /// dangle. The `._` files that macOS puts beside others are left out.
    pub fn scan(project: &Path) -> Result<Self, Diagnostic> {
        let mut all = Self {
            project: project.to_owned(),
            ..Self::default()
        };
        all.add(&project.join("res"), "res://")?;
        let entries = fs::read_dir(project.join("dlcs"))
            .into_iter()
            .flatten()
            .flatten();
        for folder in BTreeSet::from_iter(entries.map(|it| it.path()).filter(|it| it.is_dir())) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let is_taken = all.dlcs.iter().any(|it| is_same_dlc(it, &name));
            match dlc_name_fault(&name)
                .or(is_taken.then_some("another differs from it only in letter case"))
            {
                Some(_) if name.starts_with('.') => {}
                Some(fault) => {
                    return Err(Diagnostic::error(format!(
                        "`dlcs/{name}` cannot name a DLC: {fault}"
                    )));
                }
                None => {
                    all.add(&folder, &format!("dlc://{name}/"))?;
                    all.dlcs.push(name.into_owned());
                }
            }
        }
        Ok(all)
    }

    fn add(&mut self, folder: &Path, root: &str) -> Result<(), Diagnostic> {
        fs::read_dir(folder).map_err(|cause| failure(folder, &cause))?;
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_file() && !is_apple_double(entry.path()) => {
                    let inside = entry.path().iter().skip(folder.iter().count());
                    let segments: Vec<_> = inside.map(|name| name.to_string_lossy()).collect();
                    self.files
                        .insert(format!("{root}{}", segments.join("/")), entry.into_path());
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let dangles = path.is_symlink() && !path.exists();
                    if let Some(cause) = error.io_error().filter(|_| !dangles) {
                        return Err(failure(path, cause));
                    }
                }
            }
        }
        Ok(())
    }

    /// Leaves out what `selection` does.
    #[must_use]
    pub fn select(mut self, selection: Selection) -> Self {
        let is_excluded =
            |path: &String, _: &mut _| selection.exclusions.iter().any(|it| covers(it, path));
        self.excluded
            .extend(self.files.extract_if(.., is_excluded).map(|it| it.0));
        Self { selection, ..self }
    }

    /// The game alone, as it ships.
    #[must_use]
    pub fn without_dlcs(mut self) -> Self {
        self.files.retain(|path, _| path.starts_with("res://"));
        Self {
            dlcs: Vec::new(),
            ..self
        }
    }

    /// The same selection of what is on disk now.
    pub fn rescan(&self) -> Result<Self, Diagnostic> {
        Ok(Self::scan(&self.project)?.select(self.selection.clone()))
    }

    /// What was selected.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Whether the file is there, but not selected.
    pub fn excludes(&self, path: &str) -> bool {
        self.excluded.contains(path)
    }

    /// The names of the DLCs, sorted.
    pub fn dlcs(&self) -> impl Iterator<Item = &str> + Clone {
        self.dlcs.iter().map(String::as_str)
    }

    /// Whether the project has a `dlcs/` folder, even an empty one.
    pub fn expects_dlcs(&self) -> bool {
        self.project.join("dlcs").is_dir()
    }

    /// Whether `path` lies on the player's machine, or in a DLC that is not listed.
    pub fn is_beyond(&self, path: &str) -> bool {
        let is_absent = |name| !self.dlcs().any(|it| is_same_dlc(it, name));
        path.starts_with("user://") || crate::dlc_of(path).is_some_and(is_absent)
    }

    /// `path`, with its DLC spelt as its folder is.
    pub fn respell<'a>(&self, path: &'a str) -> Cow<'a, str> {
        crate::respell(path, self.dlcs())
    }

    /// The paths of the `.rs` files that are compiled, sorted.
    pub fn scripts(&self) -> impl Iterator<Item = &str> {
        let is_compiled = |path: &&str| {
            path.ends_with(".rs") && (self.selection.has_tools || !path.ends_with(".tool.rs"))
        };
        self.paths().filter(is_compiled)
    }

    /// Every file's path, sorted.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.files.keys().map(String::as_str)
    }

    /// Whether a file has exactly this path.
    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(&*self.respell(path))
    }

    /// Where the file is on disk.
    pub fn locate(&self, path: &str) -> Result<&Path, FileError> {
        self.files
            .get(&*self.respell(path))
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
        crate::text_of(&self.respell(path), &self.read(path)?)
    }

    fn explain_miss(&self, path: &str) -> FileError {
        let invalid = |reason| FileError::Invalid {
            path: path.to_owned(),
            reason,
        };
        if let Some(edition) = self
            .selection
            .edition
            .name()
            .filter(|_| self.excludes(path))
        {
            return FileError::Excluded {
                path: path.to_owned(),
                edition,
            };
        }
        let Some((_, wanted)) = split_root(path) else {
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
        FileError::missing(&self.respell(path), self.paths())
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
    fn a_dlc_is_found_in_any_case_knows_itself_and_needs_a_name_of_its_own() {
        let project = project();
        write_if_changed(&project.path().join("dlcs/Maps/a.scn"), b"dlc://self/b.png").unwrap();
        let files = ResFolder::scan(project.path()).unwrap();
        let source = files.source("dlc://MAPS/a.scn").unwrap();
        assert_eq!(
            [source.name(), source.text()],
            ["dlcs/Maps/a.scn", "dlc://Maps/b.png"]
        );
        assert!(
            files
                .read("dlc://maps/A.scn")
                .unwrap_err()
                .to_string()
                .ends_with("mean `dlc://Maps/a.scn`?")
        );
        assert!(
            files.is_beyond("dlc://other/a.scn")
                && !files.without_dlcs().contains("dlc://Maps/a.scn")
        );
        fs::create_dir(project.path().join("dlcs/Self")).unwrap();
        assert!(
            ResFolder::scan(project.path())
                .unwrap_err()
                .message()
                .contains("reserved")
        );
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
