//! `perro dev`: files from the project's folder, and scripts from a dynamic library.

use crate::content::{Content, Files, cause};
use crate::error::RunError;
use crate::run::{Launch, finish, run, say};
use perro_assets::{AssetPath, Bytes, ImportOptions, Kind};
use perro_baked::Settings;
use perro_import::{Cache, Cached};
use perro_modules::ResFiles;
use perro_scripting::Library;
use perro_source::{Diagnostic, ResFolder};
use perro_tables::{Tables, TranslationsFile};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// The `main` of the dev runner, which is started as `runner PROJECT LIBRARY`. The options of a
/// capture may follow.
pub fn run_dev() -> ExitCode {
    finish(start())
}

fn start() -> Result<bool, RunError> {
    let args = Vec::from_iter(std::env::args_os().skip(1));
    let (paths, capture) = args.split_first_chunk().ok_or(RunError::Usage)?;
    let [project, library] = paths.clone().map(PathBuf::from);
    let settings = with_warnings(|warnings| perro_project::load(&project, warnings))?;
    let cache = perro_import::machine_cache();
    let content = content_of(&project, &settings, cache.as_deref())?;
    let locale = &settings.localization.default_locale;
    let translations = TranslationsFile::find(&project)?.and_then(|file| {
        with_warnings(|notes| file.bake(locale, notes).map_err(|it| notes.push(it)).ok())
    });
    // Other tables are parsed, because a script may save them anew.
    let baked =
        move |path: &str| (translations.clone()).filter(|_| path == TranslationsFile::ENTRY);
    let tables = Tables::new(baked, locale, say);
    run(Launch {
        settings: &settings,
        content,
        project: Some(&project),
        tables: Box::leak(Box::new(tables)),
        library: load_library(&library)?,
        physics: perro_physics::Solvers::BOTH,
        report_misses: true,
        capture,
    })
}

/// The files of `project`, with imports kept in the folder `cache`.
pub(crate) fn content_of(
    project: &Path,
    settings: &Settings,
    cache: Option<&Path>,
) -> Result<Content, Diagnostic> {
    let block_compression = settings.build.block_compression;
    Ok(Content(Arc::new(Folder {
        project: project.to_owned(),
        listing: Mutex::new(Arc::new(ResFolder::scan(project)?)),
        cache: Cache::new(cache, ImportOptions { block_compression }),
        imports: Mutex::default(),
    })))
}

fn with_warnings<T>(read: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> T {
    let mut warnings = Vec::new();
    let result = read(&mut warnings);
    warnings
        .iter()
        .for_each(|warning| say(&warning.to_string()));
    result
}

fn load_library(path: &Path) -> Result<&'static Library, RunError> {
    // SAFETY: loading runs the library's initialisers, which are the project's own code. It is
    // never unloaded, so what it holds lives as long as the process.
    let file = Box::leak(Box::new(unsafe { libloading::Library::new(path) }?));
    // SAFETY: `perro_api` defines this symbol with this signature, in every version.
    let fingerprint = unsafe { file.get::<extern "C" fn() -> u64>("perro_fingerprint") }?;
    if fingerprint() != perro_scripting::fingerprint() {
        return Err(RunError::Fingerprint);
    }
    // SAFETY: the symbol is a `static` `Library`, and by the fingerprint one of our layout.
    Ok(unsafe { &**file.get::<*const Library>("PERRO_LIBRARY")? })
}

/// A project's files, each imported when the game first needs it.
struct Folder {
    project: PathBuf,
    listing: Mutex<Arc<ResFolder>>,
    cache: Cache,
    /// So that a file is imported, and its warnings shown, once for all its parts.
    imports: Mutex<HashMap<String, (Version, Outcome)>>,
}

/// A file's size and time of modification, since a script may save it anew.
type Version = Option<(u64, SystemTime)>;
type Outcome = Result<Arc<Cached>, String>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    /// The listing, made anew if it lacks `path`: the file may be newer than the game.
    fn listing(&self, path: &str) -> Arc<ResFolder> {
        let mut listing = lock(&self.listing);
        if !listing.contains(path)
            && self.project.join(path.replacen("://", "/", 1)).exists()
            && let Ok(newer) = ResFolder::scan(&self.project)
        {
            *listing = Arc::new(newer);
        }
        listing.clone()
    }

    /// No lock is held during an import, so a slow file keeps no other waiting.
    fn import(&self, files: &ResFolder, path: &str) -> Outcome {
        let file = files.locate(AssetPath::split(path).file).ok();
        let file = file.and_then(|file| file.metadata().ok());
        let version = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
        let known = lock(&self.imports).get(path).cloned();
        if let Some((_, outcome)) = known.filter(|known| known.0 == version) {
            return outcome;
        }
        let (outcome, warnings) = match self.cache.import(files, path) {
            Ok(mut import) => {
                let warnings = std::mem::take(&mut import.notes).warnings;
                (Ok(Arc::new(import)), warnings)
            }
            Err(failed) => (Err(cause(&failed)), failed.notes.warnings),
        };
        let older = lock(&self.imports).insert(path.to_owned(), (version, outcome.clone()));
        if older.is_none_or(|older| older.0 != version) {
            let warnings = warnings.into_iter().chain(self.cache.tidy());
            warnings.for_each(|warning| say(&warning.to_string()));
        }
        outcome
    }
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
