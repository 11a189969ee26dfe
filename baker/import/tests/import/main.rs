//! The importers, run on projects in memory.

mod faults;
mod resources;
mod scenes;
mod types;

use std::collections::BTreeMap;

use perro_assets::{Files, Import, Imported};
use perro_baked::ArchivedScene;
use perro_source::Diagnostic;

trait Scene {
    fn bytes(&self) -> &[u8];

    fn scene(&self) -> &ArchivedScene {
        ArchivedScene::read(self.bytes()).unwrap()
    }
}

impl Scene for Imported {
    fn bytes(&self) -> &[u8] {
        &self.parts[0].bytes
    }
}

/// Imports `res://main.scn` of a project that has `files` under `res/`.
fn import(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Imported, Diagnostic> {
    let files = files.iter();
    let files = files.map(|(name, bytes)| (format!("res://{name}"), bytes.as_ref().to_vec()));
    let (files, path): (BTreeMap<_, _>, _) = (files.collect(), "res://main.scn");
    let bytes = files.read(path)?;
    let mut import = Import::new(path, &bytes, &files);
    let (_, importer) = perro_import::format_of(path).unwrap();
    importer(&mut import).map(|()| import.out)
}

/// Imports one scene that must give no warning.
#[track_caller]
fn clean(text: &str) -> Imported {
    let imported = import(&[("main.scn", text)]).unwrap();
    assert!(imported.warnings.is_empty(), "{:?}", imported.warnings);
    imported
}

/// Each node's own keys, as `row: key=value ...`.
fn own_keys(imported: &Imported) -> Vec<String> {
    let nodes = imported.scene().fields.iter().map(|fields| {
        let entries = fields
            .entries
            .iter()
            .map(|entry| format!(" {}={:?}", entry.0, entry.1.to_value()));
        format!("{}:{}", fields.node, entries.collect::<String>())
    });
    nodes.collect()
}
