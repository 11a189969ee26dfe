//! Where paths lead. A path with a scheme never leaves its root, and a `res://` path is looked up
//! by its exact spelling, with the same errors in dev as in a shipped game.
//!
//! All that is learnt of the disk goes through the journal, and a replay writes nothing.

use super::disk;
use perro_journal::{Key, ask_io, ask_io_or, ask_or};
use perro_source::{FileError, split_root};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

const RES: &str = "res://";
const USER: &str = "user://";

/// The files of `res://` and `dlc://`. No method may unwind, since the caller can be in another library.
pub trait ResFiles: Send + Sync {
    /// Whether a file has exactly this path.
    fn contains(&self, path: &str) -> bool;

    /// The content of a file that is there.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The paths of the files at any depth in `folder`, which ends with `/`.
    fn files_in(&self, folder: &str) -> Vec<String>;

    /// `path`, with its DLC spelt as [`files_in`](Self::files_in) has it.
    fn respell(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Why this variant of the game lacks a file that the project has.
    fn excuse(&self, _path: &str) -> Option<String> {
        None
    }

    /// Succeeds if a file has exactly this path; otherwise says what is wrong.
    fn find(&self, path: &str) -> io::Result<()> {
        if self.contains(path) {
            return Ok(());
        }
        let Some((root, wanted)) = split_root(path) else {
            let message = format!("`{path}` is not a resource path: it must start with `{RES}`");
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        };
        check_inside(path, wanted)?;
        if let Some(excuse) = self.excuse(path) {
            return Err(io::Error::new(ErrorKind::NotFound, excuse));
        }
        let all = self.files_in(&self.respell(root));
        if let Some(name) = perro_source::dlc_of(path).filter(|_| all.is_empty()) {
            return Err(io::Error::new(
                ErrorKind::NotFound,
                match name {
                    "self" => format!(
                        "`{path}` does not exist: `dlc://self/` is resolved only where a DLC's script, scene or other asset spells it out"
                    ),
                    _ => format!("`{path}` does not exist: the DLC `{name}` is not installed"),
                },
            ));
        }
        let missing = FileError::missing(&self.respell(path), all.iter().map(String::as_str));
        Err(io::Error::new(ErrorKind::NotFound, missing))
    }
}

/// The places that a game's paths start from.
#[derive(Default)]
pub struct Roots {
    res: Option<Arc<dyn ResFiles>>,
    user: Option<PathBuf>,
    project: Option<PathBuf>,
    revision: AtomicU64,
}

pub(crate) enum Place<'a> {
    Res(&'a dyn ResFiles),
    Disk(PathBuf),
}

/// The folder of `user://` for a game whose saves go by `name`.
pub fn user_folder(name: &str) -> PathBuf {
    disk::data_folder().join(name).join("data")
}

impl Roots {
    /// `project` is the folder of `project.toml`, which only a game in dev has.
    pub fn new(res: Arc<dyn ResFiles>, user: PathBuf, project: Option<&Path>) -> Self {
        Self {
            res: Some(res),
            user: Some(user),
            project: project.and_then(|folder| std::path::absolute(folder).ok()),
            revision: AtomicU64::new(0),
        }
    }

    /// A number that changes with each write, after which a cached file may be out of date.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Acquire)
    }

    /// Saves a file as [`save_bytes`](super::save_bytes) does, but in dev below `res://` too.
    pub fn save_asset(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        match (self.place(path)?, &self.project) {
            (Place::Res(..), Some(_)) => {
                self.write(path, &|| self.save(&self.resolve(path), bytes))
            }
            _ => self.save(path, bytes),
        }
    }

    pub(crate) fn place<'a>(&'a self, path: &'a str) -> io::Result<Place<'a>> {
        if let (Some((_, inside)), Some(files)) = (split_root(path), &self.res) {
            check_inside(path, inside)?;
            return Ok(Place::Res(&**files));
        }
        let (root, inside) = match path.strip_prefix(USER) {
            Some(inside) => (&self.user, inside),
            None if disk::is_absolute(path) => return Ok(Place::Disk(path.into())),
            None if path.contains("://") => (&None, path),
            None => (&self.project, path),
        };
        let Some(root) = root else {
            let message = format!("`{path}` is in none of this game's `{RES}` and `{USER}`");
            return Err(io::Error::new(ErrorKind::NotFound, message));
        };
        check_inside(path, inside)?;
        Ok(Place::Disk(join(root, inside)))
    }

    pub(crate) fn resolve(&self, path: &str) -> String {
        let here = || self.resolve_here(path);
        ask_or(Key::Named("resolve", path), here, here)
    }

    fn resolve_here(&self, path: &str) -> String {
        let on_disk = match (self.place(path), &self.project) {
            (Ok(Place::Disk(path)), _) => path,
            (Ok(Place::Res(files)), Some(project)) => {
                join(project, &perro_source::shown(&files.respell(path)))
            }
            _ => return path.to_owned(),
        };
        on_disk.to_string_lossy().into_owned()
    }

    pub(crate) fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let read = &mut || {
            let bytes = match self.place(path)? {
                Place::Res(files) => files.find(path).map(|()| files.read(path))?,
                Place::Disk(file) => disk::read(file),
            };
            bytes.map_err(failed("read", path))
        };
        match split_root(path).is_some() {
            true => read(),
            false => ask_io(Key::Named("read", path), read),
        }
    }

    /// Reads the file of an asset. One that is only drawn is read only by a game that draws, so a replay
    /// looks on the disk if the recording lacks it.
    pub fn read_asset(&self, path: &str) -> io::Result<Vec<u8>> {
        let read = &|| self.read(path);
        ask_io_or(Key::Named("load", path), read, read)
    }

    /// Whether there is a folder at `path`, or else a file.
    pub(crate) fn has(&self, path: &str, folder: bool) -> bool {
        let look = || match (self.place(path), folder) {
            (Ok(Place::Res(files)), false) => files.contains(path),
            (Ok(Place::Res(files)), true) => res_files_in(files, path).is_some(),
            (Ok(Place::Disk(path)), _) => disk::has(&path, folder),
            (Err(_), _) => false,
        };
        match split_root(path).is_some() {
            true => look(),
            false => perro_journal::ask(Key::Named("look for", path), look).unwrap_or(false),
        }
    }

    pub(crate) fn save(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let save = || {
            disk::replace(&self.writable(path)?, true, |file| file.write_all(bytes))
                .map_err(failed("write", path))
        };
        self.write(path, &save)
    }

    fn write(&self, path: &str, write: &dyn Fn() -> io::Result<()>) -> io::Result<()> {
        self.changing(ask_io_or(Key::Named("write", path), write, &|| Ok(())))
    }

    /// Passes on the outcome of a write.
    pub(crate) fn changing<T>(&self, outcome: io::Result<T>) -> io::Result<T> {
        self.revision
            .fetch_add(outcome.is_ok().into(), Ordering::Release);
        outcome
    }

    pub(crate) fn writable(&self, path: &str) -> io::Result<PathBuf> {
        let may_write = path.starts_with(USER) || disk::is_absolute(path);
        match may_write.then(|| self.place(path)).transpose()? {
            Some(Place::Disk(file)) => Ok(file),
            _ => {
                let message = format!("cannot write `{path}`: use a `{USER}` or an absolute path");
                Err(io::Error::new(ErrorKind::PermissionDenied, message))
            }
        }
    }

    pub(crate) fn list(&self, path: &str, depth: usize) -> io::Result<Vec<String>> {
        // That of `res://` is kept too, since dev and a shipped game spell its paths differently.
        ask_io(Key::Named("list", path), &mut || {
            let listed = match self.place(path)? {
                Place::Res(files) => self.list_res(files, path, depth),
                Place::Disk(folder) => disk::list(&folder, depth),
            };
            Ok(Vec::from_iter(listed.map_err(failed("list", path))?))
        })
    }

    fn list_res(
        &self,
        files: &dyn ResFiles,
        folder: &str,
        depth: usize,
    ) -> io::Result<BTreeSet<String>> {
        let (start, paths) = res_files_in(files, folder).ok_or(ErrorKind::NotFound)?;
        let mut found = BTreeSet::new();
        for path in &paths {
            let folders = path[start..].match_indices('/').map(|(end, _)| start + end);
            let ends = folders.chain([path.len()]).take(depth);
            found.extend(ends.map(|end| self.resolve(&path[..end])));
        }
        Ok(found)
    }
}

/// If `path` names a folder of the game's own: the length of its path, and the files in it.
fn res_files_in(files: &dyn ResFiles, path: &str) -> Option<(usize, Vec<String>)> {
    let folder = match path {
        RES | "dlc://" => path.to_owned(),
        _ => format!("{}/", files.respell(path).trim_end_matches('/')),
    };
    let paths = files.files_in(&folder);
    (!paths.is_empty()).then_some((folder.len(), paths))
}

/// Appends what [`check_inside`] has passed.
pub(crate) fn join(root: &Path, inside: &str) -> PathBuf {
    root.components()
        .chain(Path::new(inside).components())
        .collect()
}

/// Refuses `path` if its part `inside` could lead out of the folder that it is counted from.
pub(crate) fn check_inside(path: &str, inside: &str) -> io::Result<()> {
    let is_name = |part| matches!(part, Component::Normal(_));
    let rule = if inside.contains('\\') {
        "folders are separated by `/`, not `\\`"
    } else if !Path::new(inside).components().all(is_name) {
        "it may not hold `..`, or start with `./`, `/` or a drive"
    } else {
        return Ok(());
    };
    let message = format!("the path `{path}` is refused: {rule}");
    Err(io::Error::new(ErrorKind::InvalidInput, message))
}

/// Adds to an error what was tried, and on which path.
pub(crate) fn failed(verb: &str, path: &str) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("cannot {verb} `{path}`: {cause}"))
}
