//! The importers, run on projects in temporary folders.

mod faults;
mod scenes;
mod types;

use perro_baked::ArchivedScene;
use perro_import::{ImportedScene, import_scene};
use perro_source::{Diagnostic, ResFolder, write_if_changed};

struct Imported {
    result: ImportedScene,
    warnings: Vec<Diagnostic>,
}

impl Imported {
    fn scene(&self) -> &ArchivedScene {
        ArchivedScene::read(&self.result.bytes).unwrap()
    }
}

/// Imports `res://main.scn` of a project that has `files` under `res/`.
fn import(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Imported, Diagnostic> {
    let project = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        write_if_changed(&project.path().join("res").join(name), bytes.as_ref()).unwrap();
    }
    let mut warnings = Vec::new();
    let result = import_scene(
        &ResFolder::scan(project.path())?,
        "res://main.scn",
        &mut warnings,
    )?;
    Ok(Imported { result, warnings })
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
