//! `perro dev`: files from the project's folder, and scripts from a dynamic library.

use crate::content::{Content, Files, cause};
use crate::error::RunError;
use crate::run::{Launch, finish, run, say};
use perro_assets::{AssetPath, Bytes, Kind};
use perro_modules::ResFiles;
use perro_scripting::Library;
use perro_source::{Diagnostic, ResFolder};
use perro_tables::{Tables, TranslationsFile};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The `main` of the dev runner, which is started as `runner PROJECT LIBRARY`.
pub fn run_dev() -> ExitCode {
    finish(start())
}

fn start() -> Result<bool, RunError> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [project, library] = args.try_into().map_err(|_| RunError::Usage)?;
    let settings = with_warnings(|warnings| perro_project::load(&project, warnings))?;
    let listing = Mutex::new(ResFolder::scan(&project)?);
    let locale = &settings.localization.default_locale;
    let translations = TranslationsFile::find(&project)?.and_then(|file| {
        with_warnings(|notes| file.bake(locale, notes).map_err(|it| notes.push(it)).ok())
    });
    // Other tables are parsed, because a script may save them anew.
    let baked = move |path: &str| (translations.clone()).filter(|_| path == TranslationsFile::ENTRY);
    let tables = Tables::new(baked, locale, say);
    run(Launch {
        settings: &settings,
        content: Content(Arc::new(Folder {
            project: project.clone(),
            listing,
        })),
        project: Some(&project),
        tables: Box::leak(Box::new(tables)),
        library: load_library(&library)?,
        report_misses: true,
    })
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

struct Folder {
    project: PathBuf,
    listing: Mutex<ResFolder>,
}

impl Folder {
    /// The listing, made anew if it lacks `path`: the file may be newer than the game.
    fn listing(&self, path: &str) -> MutexGuard<'_, ResFolder> {
        let mut listing = self.listing.lock().unwrap_or_else(PoisonError::into_inner);
        if !listing.contains(path)
            && self.project.join(path.replacen("://", "/", 1)).exists()
            && let Ok(newer) = ResFolder::scan(&self.project)
        {
            *listing = newer;
        }
        listing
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
    fn entry(&self, path: AssetPath<'_>) -> Result<Option<(Kind, Bytes)>, String> {
        let files = self.listing(path.file).clone();
        let bytes = files.read(path.file).map_err(|error| error.to_string())?;
        let (whole, suffix) = match path.suffix {
            AssetPath::LINEAR => (path.to_string(), ""),
            suffix => (path.file.to_owned(), suffix),
        };
        let imported = perro_import::import(&whole, &bytes, &files, Default::default());
        let imported = imported.map_err(|failed| cause(&failed))?;
        with_warnings(|warnings| *warnings = imported.warnings);
        let part = imported.parts.into_iter().find(|it| it.suffix == suffix);
        Ok(part.map(|part| (part.kind, part.bytes)))
    }
}
