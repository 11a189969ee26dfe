//! The steps of a check and of a bake.

use std::collections::BTreeMap;
use std::path::Path;

use perro_archive::{Kind, Layout, Payload};
use perro_baked::Settings;
use perro_project::{DormantKey, Manifest};
use perro_source::{Diagnostic, Location, ResFolder};
use perro_tables::TranslationsFile;

use crate::pack::{self, Purpose};
use crate::references::References;
use crate::report::Report;
use crate::{output, statics};

/// How strict a check or a bake is.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Makes a missing asset a warning. A missing script or start scene stays an error.
    pub allow_missing: bool,
}

/// A project in which no error was found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// What `project.toml` says.
    pub settings: Settings,
    /// The keys of `project.toml` that nothing acts on.
    pub dormant_keys: Vec<DormantKey>,
    /// Each script that a scene attaches, and where.
    pub scripts: Vec<(String, Location)>,
    /// The number of files that ship, scenes included.
    pub files: usize,
}

/// Finds every fault that [`bake`] would find in the settings and scenes, and writes nothing.
///
/// Errors and warnings each come sorted by file and line.
pub fn check(
    project: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    import(project, options, Purpose::Check, warnings).map(|(checked, _)| checked)
}

/// Checks the project, then replaces `assets.perro` and `assets.rs` in the folder `out`.
///
/// A file whose bytes are already right is left alone, and after an error both are as they were.
pub fn bake(
    project: &Path,
    out: &Path,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Checked, Vec<Diagnostic>> {
    output::check_folder(project, out).map_err(|error| vec![error])?;
    let (checked, payloads) = import(project, options, Purpose::Bake, warnings)?;
    let layout =
        Layout::new(payloads).map_err(|error| vec![Diagnostic::error(error.to_string())])?;
    let rust = statics::generate(&checked.settings, &layout);
    let files = [
        (statics::ARCHIVE_FILE, layout.parts().collect()),
        (statics::RUST_FILE, vec![rust.as_bytes()]),
    ];
    output::replace(out, &files).map_err(|error| vec![error])?;
    Ok(checked)
}

fn import(
    project: &Path,
    options: &Options,
    purpose: Purpose,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Checked, BTreeMap<String, Payload>), Vec<Diagnostic>> {
    let manifest = Manifest::read(project, warnings).map_err(|error| vec![error])?;
    let files = ResFolder::scan(project).map_err(|error| vec![error])?;
    manifest.check_exclusions(&files, warnings);

    let mut report = Report::default();
    let mut references = References::new(&files, options);
    report.add("", references.check_start_scene(&manifest));
    report.add("", references.check_assets(&manifest.assets()));

    let (mut payloads, mut scripts, mut shipped) = (BTreeMap::new(), Vec::new(), 0);
    for file in pack::all(&files, purpose) {
        report.add(file.path, file.notes);
        report.add(file.path, references.check_assets(&file.assets));
        report.add(file.path, references.check_scripts(&file.scripts));
        payloads.extend(file.payloads);
        scripts.extend(file.scripts);
        shipped += usize::from(file.ships);
    }
    let mut notes = Vec::new();
    match pack::tables::translations(project, &files, &manifest.settings, &mut notes) {
        Ok(Some(bytes)) if purpose == Purpose::Bake => {
            let payload = Payload::new(Kind::Table, bytes);
            payloads.insert(TranslationsFile::ENTRY.to_owned(), payload);
        }
        Ok(_) => {}
        Err(error) => notes.push(error),
    }
    report.add("", notes);
    report.finish(warnings)?;
    let checked = Checked {
        dormant_keys: manifest.dormant_keys(),
        settings: manifest.settings,
        scripts,
        files: shipped,
    };
    Ok((checked, payloads))
}
