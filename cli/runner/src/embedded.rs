//! A shipped game: everything is inside the executable.

use crate::content::{Content, Files};
use crate::run::{Launch, finish, run};
use perro_archive::{Embedded, Entry, Kind};
use perro_baked::Settings;
use perro_scripting::Library;
use std::borrow::Cow;
use std::process::ExitCode;
use std::sync::Arc;

/// The `main` of a shipped game.
pub fn run_embedded(settings: &Settings, pack: &'static Embedded, library: &Library) -> ExitCode {
    finish(run(Launch {
        settings,
        content: Content(Arc::new(Pack(pack))),
        library,
        report_misses: false,
    }))
}

struct Pack(&'static Embedded);

impl Pack {
    fn entry(&self, path: &str) -> Result<Entry<'static>, String> {
        self.0.get(path).ok_or_else(|| {
            match self
                .0
                .paths()
                .find(|other| other.eq_ignore_ascii_case(path))
            {
                Some(real) => format!("`{path}` does not exist; did you mean `{real}`?"),
                None => format!("`{path}` does not exist"),
            }
        })
    }
}

impl Files for Pack {
    fn scene(&self, path: &str) -> Result<&'static [u8], String> {
        let entry = self.entry(path)?;
        match (entry.kind() == Kind::Scene).then(|| entry.bytes()) {
            Some(Ok(Cow::Borrowed(bytes))) => Ok(bytes),
            _ => Err(format!("`{path}` is not a scene")),
        }
    }

    fn find(&self, path: &str) -> Result<(), String> {
        self.entry(path).map(drop)
    }
}
