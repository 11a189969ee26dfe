//! Turns each file under `res/` into what the archive stores.
//! Files are handled in parallel, and their results stay in path order.

use perro_archive::{Kind, Payload, is_entry_path};
pub(crate) use perro_import::is_scene;
use perro_source::{Diagnostic, Location, ResFolder};

pub(crate) mod tables;

/// Whether the bytes are wanted, or only the faults.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Check,
    Bake,
}

/// What became of one file.
#[derive(Default)]
pub(crate) struct Packed<'a> {
    pub(crate) path: &'a str,
    pub(crate) ships: bool,
    pub(crate) payloads: Vec<(String, Payload)>,
    pub(crate) assets: Vec<(String, Location)>,
    pub(crate) scripts: Vec<(String, Location)>,
    pub(crate) notes: Vec<Diagnostic>,
}

pub(crate) fn is_script(path: &str) -> bool {
    path.ends_with(".rs")
}

/// Every file but the scripts, which ship as code.
pub(crate) fn all(files: &ResFolder, purpose: Purpose) -> Vec<Packed<'_>> {
    let paths = files.paths().filter(|path| !is_script(path));
    let mut all: Vec<_> = paths
        .map(|path| Packed {
            path,
            ..Packed::default()
        })
        .collect();
    perro_jobs::for_each_mut(&mut all, |_, file| {
        if let Err(error) = file.import(files, purpose) {
            file.notes.push(error);
        }
    });
    all
}

impl Packed<'_> {
    fn import(&mut self, files: &ResFolder, purpose: Purpose) -> Result<(), Diagnostic> {
        self.ships = is_entry_path(self.path);
        if ["/.env", "/.git/HEAD"]
            .iter()
            .any(|private| self.path.ends_with(private))
        {
            let place = self.path.trim_end_matches("/HEAD");
            let message = format!("`{place}` ships with the game, where any player can read it");
            self.notes
                .push(Diagnostic::warning(message).help("move it out of res/"));
        }
        if !self.ships {
            let message = format!(
                "`{}` is left out, because no path may hold a `\\`",
                self.path
            );
            self.notes.push(Diagnostic::warning(message));
            return Ok(());
        }
        let bytes = files.read(self.path)?;
        let imported = perro_import::import(self.path, &bytes, files, Default::default());
        let imported = imported.map_err(|failed| {
            self.notes.extend(failed.warnings);
            failed.error
        })?;
        self.notes.extend(imported.warnings);
        self.scripts = imported.scripts;
        let mentions = imported.mentions.into_iter();
        self.assets = mentions.filter_map(|it| Some((it.path, it.at?))).collect();
        if purpose == Purpose::Bake {
            if imported.parts.is_empty() {
                let payload = Payload::new(Kind::File, bytes);
                self.payloads.push((self.path.to_owned(), payload));
            }
            for part in imported.parts {
                let payload = Payload::new(part.kind, part.bytes.to_vec());
                self.payloads
                    .push((format!("{}{}", self.path, part.suffix), payload));
            }
        }
        Ok(())
    }
}
