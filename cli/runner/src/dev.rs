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
use perro_scripting::Host;
use perro_source::{Diagnostic, Edition};
use perro_tables::{Grid, Tables, TranslationsFile};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The `main` of the dev runner, which is started as `runner PROJECT LIBRARY`. The options of a
/// capture may follow, or `--` and the game's own arguments.
pub fn run_dev(steam: Option<crate::StartSteam>) -> ExitCode {
    crate::run::prepare();
    finish(start(steam))
}

fn start(steam: Option<crate::StartSteam>) -> Result<u8, RunError> {
    let args = Vec::from_iter(std::env::args_os().skip(1));
    let (paths, more) = args.split_first_chunk().ok_or(RunError::Usage)?;
    let (capture, args) = match more {
        [dashes, args @ ..] if dashes == "--" => (&[][..], args),
        _ => (more, &[][..]),
    };
    let [project, library] = paths.clone().map(PathBuf::from);
    let claim = rebuild::Claim::take();
    let (settings, folder, tables) = open(&project)?;
    let mut live = claim
        .as_ref()
        .and_then(|it| watch::Live::start(it, folder.clone(), &settings));
    let mut take_in = live
        .as_mut()
        .map(|live| |engine: &mut Engine, host: &Host| live.take_in(engine, host));
    pollster::block_on(run(Launch {
        settings: &settings,
        content: Content(folder),
        between_frames: take_in.as_mut().map(|it| it as _),
        project: Some(&project),
        tables: Box::leak(Box::new(tables)),
        library: crate::system::load_library(&library)?,
        parts: crate::Parts {
            steam,
            ..crate::Parts::ALL
        },
        report_misses: true,
        capture,
        args,
    }))
}

/// Reads a project, in the edition that the environment asks for.
pub(crate) fn open(
    project: &Path,
) -> Result<(Settings, std::sync::Arc<Folder>, Tables), Diagnostic> {
    let manifest = with_warnings(|warnings| {
        perro_project::load_edition(project, Edition::from_env(), warnings)
    })?;
    let folder = Folder::open(project, &manifest, perro_import::machine_cache().as_deref())?;
    let translations = translations(project, &manifest.settings)?;
    // Other tables are parsed, because a script may save them anew.
    let baked =
        move |path: &str| (translations.clone()).filter(|_| path == TranslationsFile::ENTRY);
    let tables = Tables::new(baked, &manifest.settings.localization.default_locale, say);
    Ok((manifest.settings, folder, tables))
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
