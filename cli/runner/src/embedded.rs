//! A shipped game: everything is inside the executable.

use crate::content::{Content, Files};
use crate::run::{Launch, finish, run, say};
use perro_archive::{Embedded, Kind};
use perro_assets::{AssetPath, Bytes};
use perro_baked::Settings;
use perro_modules::ResFiles;
use perro_scripting::Library;
use perro_tables::{Tables, TranslationsFile};
use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::Arc;

/// The `main` of a shipped game.
pub fn run_embedded(settings: &Settings, pack: &'static Embedded, library: &Library) -> ExitCode {
    let baked = move |path: &str| {
        let entry = Pack(pack).entry(AssetPath::split(path)).ok()??;
        let (Kind::Table, table) = entry else { return None };
        perro_assets::Baked::read(table).ok()
    };
    let tables = Tables::new(baked, &settings.localization.default_locale, say);
    finish(run(Launch {
        settings,
        content: Content(Arc::new(Pack(pack))),
        project: None,
        tables: Box::leak(Box::new(tables)),
        library,
        report_misses: false,
    }))
}

struct Pack(&'static Embedded);

impl ResFiles for Pack {
    fn contains(&self, path: &str) -> bool {
        path != TranslationsFile::ENTRY && self.0.get(path).is_some()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let entry = self.0.get(path).ok_or(ErrorKind::NotFound)?;
        if entry.kind() != Kind::File {
            let message = "a shipped game holds it in baked form only";
            return Err(io::Error::new(ErrorKind::Unsupported, message));
        }
        entry.bytes().map(Cow::into_owned).map_err(io::Error::other)
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let is_inside = |path: &&str| path.starts_with(folder) && *path != TranslationsFile::ENTRY;
        self.0
            .paths()
            .filter(is_inside)
            .map(str::to_owned)
            .collect()
    }
}

impl Files for Pack {
    fn entry(&self, path: AssetPath<'_>) -> Result<Option<(Kind, Bytes)>, String> {
        let plain = || self.0.get(path.file).filter(|_| path.suffix == AssetPath::LINEAR);
        let Some(entry) = self.0.get(&path.to_string()).or_else(plain) else {
            return Ok(None);
        };
        match entry.bytes().map_err(|error| error.to_string())? {
            Cow::Borrowed(bytes) => Ok(Some((entry.kind(), Bytes::Embedded(bytes)))),
            Cow::Owned(_) => Ok(Some((Kind::File, Bytes::Embedded(&[])))),
        }
    }
}
