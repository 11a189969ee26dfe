//! A shipped game: everything but its DLCs is inside the executable.

use crate::content::{Content, Files};
use crate::dlc::{self, Dlc};
use crate::run::{Launch, run, say};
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
    settings: &'static Settings,
    pack: &'static Embedded,
    library: &Library,
    parts: crate::Parts,
) -> ExitCode {
    crate::run::prepare();
    let dlcs = &*dlc::mount_all(settings, &parts).leak();
    let library = library.with(Vec::from_iter(dlcs.iter().filter_map(|it| it.library)).leak());
    let pack = Pack { own: pack, dlcs };
    let baked = move |path: &str| {
        let entry = pack.entry(path).ok()??;
        let (Kind::Table, table) = entry else {
            return None;
        };
        perro_assets::Baked::read(table).ok()
    };
    let tables = Tables::new(baked, &settings.localization.default_locale, say);
    crate::system::drive(run(Launch {
        settings,
        content: Content(Arc::new(pack)),
        project: None,
        tables: Box::leak(Box::new(tables)),
        library: Box::leak(Box::new(library)),
        parts,
        report_misses: false,
        capture: &[],
        args: Vec::from_iter(std::env::args_os().skip(1)).leak(),
        between_frames: None,
    }))
}

#[derive(Clone, Copy)]
struct Pack {
    own: &'static Embedded,
    dlcs: &'static [Dlc],
}

impl Pack {
    /// A scene of the game's that instances one of a DLC's is in that DLC, with its parts.
    fn get(&self, path: &str) -> Option<Entry<'static>> {
        let own = self.own.get(path);
        let is_in_dlc = || {
            path.starts_with("dlc://")
                || self
                    .own
                    .get(AssetPath::split(path).file)
                    .is_some_and(|it| it.kind() == Kind::File)
        };
        if self.dlcs.is_empty() || !is_in_dlc() {
            return own;
        }
        let path = self.respell(path);
        self.dlcs
            .iter()
            .find_map(|it| it.archive.get(&path))
            .or(own)
    }
}

/// Every file has an entry at its own path, so the other entries are parts or the engine's own.
fn is_file(path: &str) -> bool {
    path != TranslationsFile::ENTRY && AssetPath::split(path).suffix.is_empty()
}

impl ResFiles for Pack {
    fn contains(&self, path: &str) -> bool {
        is_file(path) && self.get(path).is_some()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let own = self.get(path).ok_or(ErrorKind::NotFound)?;
        let is_plain = |it: &Entry| it.kind() == Kind::File && it.payload().codec != Codec::LeftOut;
        let original = || self.get(&format!("{path}{}", AssetPath::SOURCE));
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
        let added = self
            .dlcs
            .iter()
            .flat_map(|it| it.archive.entries())
            .map(|it| it.path());
        let added = added.filter(|it| it.starts_with("dlc://") && it.starts_with(folder));
        let files = self
            .own
            .paths_in(folder)
            .chain(added)
            .filter(|path| is_file(path));
        files.map(str::to_owned).collect()
    }

    fn respell(&self, path: &str) -> String {
        perro_source::respell(path, self.dlcs.iter().map(|it| &*it.name)).into_owned()
    }
}

impl Files for Pack {
    fn entry(&self, path: &str) -> Result<Option<(Kind, Bytes)>, String> {
        let as_colours = || self.get(path.strip_suffix(AssetPath::LINEAR)?);
        let Some(entry) = self.get(path).or_else(as_colours) else {
            return Ok(None);
        };
        if entry.payload().codec == Codec::LeftOut
            && ["scn", "fur"].iter().any(|it| has_extension(path, it))
        {
            return Err("it lacks a template, or the DLC that has one".to_owned());
        }
        let bytes = entry.load().map_err(|error| error.to_string())?;
        Ok(Some((entry.kind(), bytes)))
    }
}
