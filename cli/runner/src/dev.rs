//! `perro dev`: files from the project's folder, and scripts from a dynamic library.

mod folder;
mod rebuild;
mod reload;
mod watch;

pub(crate) use folder::Folder;
#[cfg(test)]
pub(crate) use {reload::Reloader, watch::Saved};

use crate::content::Content;
use crate::engine::Engine;
use crate::error::RunError;
use crate::run::{Launch, finish, run, say};
use perro_assets::Baked;
use perro_baked::Settings;
use perro_scripting::{Host, Library};
use perro_source::Diagnostic;
use perro_tables::{Grid, Tables, TranslationsFile};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The `main` of the dev runner, which is started as `runner PROJECT LIBRARY`. The options of a
/// capture may follow.
pub fn run_dev() -> ExitCode {
    crate::run::prepare();
    finish(start())
}

fn start() -> Result<bool, RunError> {
    let args = Vec::from_iter(std::env::args_os().skip(1));
    let (paths, capture) = args.split_first_chunk().ok_or(RunError::Usage)?;
    let [project, library] = paths.clone().map(PathBuf::from);
    let claim = rebuild::Claim::take();
    let settings = with_warnings(|warnings| perro_project::load(&project, warnings))?;
    let cache = perro_import::machine_cache();
    let folder = Folder::open(&project, &settings, cache.as_deref())?;
    let (locale, translations) = (
        &settings.localization.default_locale,
        translations(&project, &settings)?,
    );
    // Other tables are parsed, because a script may save them anew.
    let baked =
        move |path: &str| (translations.clone()).filter(|_| path == TranslationsFile::ENTRY);
    let tables = Tables::new(baked, locale, say);
    let mut live = claim
        .as_ref()
        .and_then(|it| watch::Live::start(it, folder.clone(), &settings));
    let mut take_in = live
        .as_mut()
        .map(|live| |engine: &mut Engine, host: &Host| live.take_in(engine, host));
    run(Launch {
        settings: &settings,
        content: Content(folder),
        between_frames: take_in.as_mut().map(|it| it as _),
        project: Some(&project),
        tables: Box::leak(Box::new(tables)),
        library: load_library(&library)?,
        parts: crate::Parts::ALL,
        report_misses: true,
        capture,
    })
}

/// `None` if the project has none, or they are broken, which is reported.
fn translations(project: &Path, settings: &Settings) -> Result<Option<Baked<Grid>>, Diagnostic> {
    let locale = &settings.localization.default_locale;
    let bake = |file: TranslationsFile| {
        with_warnings(|notes| file.bake(locale, notes).map_err(|it| notes.push(it)).ok())
    };
    Ok(TranslationsFile::find(project)?.and_then(bake))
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
