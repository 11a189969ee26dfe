//! A shipped game: everything is inside the executable.

use crate::content::{Content, Files};
use crate::run::{Launch, finish, run, say};
use perro_archive::{Codec, Embedded, Entry, Kind};
use perro_assets::{AssetPath, Bytes, has_extension};
use perro_baked::Settings;
use perro_modules::ResFiles;
use perro_scripting::Library;
use perro_tables::{Tables, TranslationsFile};
use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::Arc;

/// The `main` of a shipped game.
pub fn run_embedded(
    settings: &Settings,
    pack: &'static Embedded,
    library: &Library,
    parts: crate::Parts,
) -> ExitCode {
    crate::run::prepare();
    let baked = move |path: &str| {
        let entry = Pack(pack).entry(path).ok()??;
        let (Kind::Table, table) = entry else {
            return None;
        };
        perro_assets::Baked::read(table).ok()
    };
    let tables = Tables::new(baked, &settings.localization.default_locale, say);
    finish(run(Launch {
        settings,
        content: Content(Arc::new(Pack(pack))),
        project: None,
        tables: Box::leak(Box::new(tables)),
        library,
        parts,
        report_misses: false,
        capture: &[],
        between_frames: None,
    }))
}

struct Pack(&'static Embedded);

/// Every file has an entry at its own path, so the other entries are parts or the engine's own.
fn is_file(path: &str) -> bool {
    path != TranslationsFile::ENTRY && AssetPath::split(path).suffix.is_empty()
}

impl ResFiles for Pack {
    fn contains(&self, path: &str) -> bool {
        is_file(path) && self.0.get(path).is_some()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let own = self.0.get(path).ok_or(ErrorKind::NotFound)?;
        let is_plain = |it: &Entry| it.kind() == Kind::File && it.payload().codec != Codec::LeftOut;
        let original = || self.0.get(&format!("{path}{}", AssetPath::SOURCE));
        let Some(entry) = Some(own).filter(is_plain).or_else(original) else {
            let message = match path.ends_with(".rs") {
                true => "a script ships as code only",
                false => {
                    "the game was built without the original file; \
                     add its path to `keep_sources` under `[build]` in project.toml"
                }
            };
            return Err(io::Error::new(ErrorKind::Unsupported, message));
        };
        entry.bytes().map(Cow::into_owned).map_err(io::Error::other)
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let files = self.0.paths_in(folder).filter(|path| is_file(path));
        files.map(str::to_owned).collect()
    }
}

impl Files for Pack {
    fn entry(&self, path: &str) -> Result<Option<(Kind, Bytes)>, String> {
        let as_colours = || self.0.get(path.strip_suffix(AssetPath::LINEAR)?);
        let Some(entry) = self.0.get(path).or_else(as_colours) else {
            return Ok(None);
        };
        if entry.payload().codec == Codec::LeftOut
            && ["scn", "fur"].iter().any(|it| has_extension(path, it))
        {
            return Err("the game was built without it, because it lacks a template".to_owned());
        }
        let bytes = entry.load().map_err(|error| error.to_string())?;
        Ok(Some((entry.kind(), bytes)))
    }
}
