//! Turns each file under `res/` into what the archive stores.
//! Files are handled in parallel, and their results stay in path order.

use perro_archive::{Kind, Payload, is_entry_path};
use perro_import::has_extension;
pub(crate) use perro_import::is_scene;
use perro_source::{Diagnostic, Location, ResFolder};

use self::tables::check_table;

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
    pub(crate) payload: Option<Payload>,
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
        } else if is_scene(self.path) {
            let scene = perro_import::import_scene(files, self.path, &mut self.notes)?;
            (self.assets, self.scripts) = (scene.assets, scene.scripts);
            if purpose == Purpose::Bake {
                self.payload = Some(Payload::new(Kind::Scene, scene.bytes.into_vec()));
            }
        } else if has_extension(self.path, "csv") {
            let bytes = files.read(self.path)?;
            check_table(self.path, &bytes, &mut self.notes);
            self.payload = (purpose == Purpose::Bake).then(|| Payload::new(Kind::File, bytes));
        } else if purpose == Purpose::Bake {
            self.payload = Some(Payload::new(Kind::File, files.read(self.path)?));
        }
        Ok(())
    }
}
