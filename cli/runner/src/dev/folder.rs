//! A project's files, each imported when the game first needs it, and again when it is saved.

use crate::content::{Files, cause};
use crate::run::say;
use perro_assets::{AssetPath, Bytes, ImportOptions, Kind};
use perro_import::{Cache, Cached};
use perro_modules::ResFiles;
use perro_project::Manifest;
use perro_source::{Diagnostic, ResFolder};
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

pub(crate) struct Folder {
    pub(super) project: PathBuf,
    listing: Mutex<Arc<ResFolder>>,
    cache: Cache,
    /// So that a file is imported, and its warnings shown, once for all its parts.
    imports: Mutex<HashMap<String, (Version, Outcome)>>,
    /// Why the latest import failed, of each whose did.
    faults: Mutex<HashMap<String, String>>,
}

/// A file's size and time of modification, since a script may save it anew.
type Version = Option<(u64, SystemTime)>;
type Outcome = Result<Arc<Cached>, String>;

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What has become of the files that were saved.
#[derive(Default)]
pub(crate) struct Refreshed {
    /// The files whose assets are others now.
    pub(super) files: BTreeSet<String>,
    /// The models that have one of those for a picture.
    pub(super) pictured: BTreeSet<String>,
}

impl Folder {
    /// Imports are kept in the folder `cache`.
    pub(crate) fn open(
        project: &Path,
        manifest: &Manifest,
        cache: Option<&Path>,
    ) -> Result<Arc<Self>, Diagnostic> {
        let options = ImportOptions {
            block_compression: manifest.settings.build.block_compression,
            edition: manifest.selection.edition,
            is_shipped: false,
        };
        Ok(Arc::new(Self {
            project: project.to_owned(),
            listing: Mutex::new(Arc::new(manifest.files(project, &mut Vec::new())?)),
            cache: Cache::new(cache, options),
            imports: Mutex::default(),
            faults: Mutex::default(),
        }))
    }

    /// Imports again all that the game has used of the files that `is_saved`, and all that was made from
    /// them. One that is broken or empty is reported, and its last good import stays.
    pub(super) fn refresh(&self, is_saved: &dyn Fn(&str) -> bool) -> Result<Refreshed, Diagnostic> {
        let files = Arc::new(self.listing("").rescan()?);
        *lock(&self.listing) = files.clone();
        let mut saved =
            BTreeSet::from_iter(files.paths().filter(|it| is_saved(it)).map(str::to_owned));
        let known = Vec::from_iter(
            lock(&self.imports)
                .iter()
                .map(|(path, it)| (path.clone(), it.1.clone())),
        );
        let (mut pictured, mut broken) = (BTreeSet::new(), Vec::new());
        for (path, old) in known {
            let file = AssetPath::split(&path).file;
            // What a failed import wanted is not known, so any file may be the one that mends it.
            if is_saved(file)
                || self.is_broken(&path)
                || old.as_ref().is_ok_and(|it| it.files_asked().any(is_saved))
            {
                match self.import_anew(&files, &path) {
                    true => drop(saved.insert(file.to_owned())),
                    false => broken.push(file.to_owned()),
                }
            } else if old.is_ok_and(|it| {
                it.notes
                    .mentions
                    .iter()
                    .any(|it| is_saved(AssetPath::split(&it.path).file))
            }) {
                pictured.insert(file.to_owned());
            }
        }
        saved.retain(|file| !broken.contains(file));
        Ok(Refreshed {
            files: saved,
            pictured,
        })
    }

    fn is_broken(&self, path: &str) -> bool {
        lock(&self.faults).contains_key(path)
    }

    /// The listing, made anew if it lacks `path`: the file may be newer than the game.
    fn listing(&self, path: &str) -> Arc<ResFolder> {
        let mut listing = lock(&self.listing);
        if !listing.contains(path)
            && !path.is_empty()
            && self
                .project
                .join(perro_source::shown(&listing.respell(path)))
                .exists()
            && let Ok(newer) = listing.rescan()
        {
            *listing = Arc::new(newer);
        }
        listing.clone()
    }

    fn import(&self, files: &ResFolder, path: &str) -> Outcome {
        let known = lock(&self.imports).get(path).map(|it| it.0);
        if known != Some(version(files, path)) {
            self.import_anew(files, path);
        }
        lock(&self.imports)[path].1.clone()
    }

    /// Returns whether it went well. No lock is held meanwhile, so a slow file keeps no other waiting.
    fn import_anew(&self, files: &ResFolder, path: &str) -> bool {
        let version = version(files, path);
        let (mut outcome, mut warnings) = match self.cache.import(files, path) {
            Ok(mut import) => {
                let warnings = std::mem::take(&mut import.notes.warnings);
                (Ok(Arc::new(import)), warnings)
            }
            Err(failed) => (Err(cause(&failed)), failed.notes.warnings),
        };
        let mut imports = lock(&self.imports);
        let older = imports.remove(path);
        let good = older.as_ref().and_then(|it| it.1.clone().ok());
        let is_plain = AssetPath::split(path).suffix == AssetPath::SOURCE;
        if good.is_some() && !is_plain && version.is_some_and(|(length, _)| length == 0) {
            outcome = Err("the file is empty".to_owned());
        }
        // Most text formats only warn of a value that they cannot read.
        if good.is_some() && outcome.is_ok() && warnings.iter().any(is_on_an_unfinished_line) {
            outcome =
                Err("its last line has a fault and no line end, so it may be cut short".into());
        }
        let is_news = match &outcome {
            Ok(_) => lock(&self.faults).remove(path).is_some(),
            Err(cause) => {
                lock(&self.faults)
                    .insert(path.to_owned(), cause.clone())
                    .as_ref()
                    != Some(cause)
            }
        };
        if let (Err(cause), Some(_), true) = (&outcome, &good, is_news) {
            warnings.push(Diagnostic::error(format!(
                "`{}` stays as it was: {cause}",
                AssetPath::split(path).file
            )));
        }
        let is_good = outcome.is_ok();
        imports.insert(
            path.to_owned(),
            (version, outcome.or_else(|cause| good.ok_or(cause))),
        );
        drop(imports);
        if is_news || older.is_none_or(|older| older.0 != version) {
            let warnings = warnings.into_iter().chain(self.cache.tidy());
            warnings.for_each(|warning| say(&warning.to_string()));
        }
        is_good
    }
}

fn is_on_an_unfinished_line(warning: &Diagnostic) -> bool {
    (warning.location()).is_some_and(|at| !at.source().text()[at.bytes().start..].contains('\n'))
}

fn version(files: &ResFolder, path: &str) -> Version {
    let file = files
        .locate(AssetPath::split(path).file)
        .ok()?
        .metadata()
        .ok()?;
    Some((file.len(), file.modified().ok()?))
}

impl ResFiles for Folder {
    fn contains(&self, path: &str) -> bool {
        let listing = self.listing(path);
        listing.contains(path) && listing.locate(path).is_ok_and(Path::is_file)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.listing(path).locate(path).map(Path::to_owned);
        std::fs::read(file.map_err(io::Error::other)?)
    }

    fn respell(&self, path: &str) -> String {
        lock(&self.listing).respell(path).into_owned()
    }

    fn excuse(&self, path: &str) -> Option<String> {
        let listing = lock(&self.listing);
        Some(
            listing
                .excludes(path)
                .then(|| listing.locate(path))?
                .err()?
                .to_string(),
        )
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let listing = self.listing(folder);
        let inside = listing.paths().filter(|path| path.starts_with(folder));
        inside.map(str::to_owned).collect()
    }
}

impl Files for Folder {
    fn entry(&self, path: &str) -> Result<Option<(Kind, Bytes)>, String> {
        let AssetPath { file, suffix } = AssetPath::split(path);
        let files = self.listing(file);
        let (whole, suffix) = match (perro_import::format_of(file), suffix) {
            (Some((Kind::Image, _)), AssetPath::LINEAR) => (path.to_owned(), ""),
            (Some(_), AssetPath::LINEAR) => (file.to_owned(), ""),
            (Some((kind, _)), _) if kind != Kind::File => (file.to_owned(), suffix),
            (_, "" | AssetPath::LINEAR) => (format!("{file}{}", AssetPath::SOURCE), ""),
            _ => return Ok(None),
        };
        let import = self.import(&files, &whole)?;
        let Some(part) = import.position(suffix) else {
            return Ok(None);
        };
        let bytes = self.cache.load(&files, &import, part);
        let bytes = bytes.map_err(|error| error.to_string())?;
        Ok(Some((import.parts[part].1.kind, bytes)))
    }
}
