//! Examines a project without compiling it. The baker and the glue generator give the faults that would stop
//! the game; the modules here add what is merely likely to be a mistake.

mod members;
mod paths;
#[cfg(test)]
mod tests;

use crate::project;
use crate::workspace::Variant;
use perro_assets::has_extension;
use perro_glue::{ScriptInfo, survey::Facts};
use perro_source::{Diagnostic, Edition, ResFolder};
use std::collections::HashSet;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

pub struct Finding {
    /// The check's name, which tools may rely on.
    pub check: &'static str,
    pub severity: Severity,
    /// It has at least one line of advice.
    pub diagnostic: Diagnostic,
}

impl Finding {
    fn new(check: &'static str, diagnostic: Diagnostic) -> Self {
        let severity = if diagnostic.is_error() {
            Severity::Error
        } else {
            Severity::Warning
        };
        Self {
            check,
            severity,
            diagnostic,
        }
    }
}

#[derive(Default)]
pub struct Examination {
    /// By file and place.
    pub findings: Vec<Finding>,
    pub scripts: Vec<ScriptInfo>,
}

pub fn examine(root: &Path) -> Examination {
    let (mut found, mut notes) = (Examination::default(), Vec::new());
    let opened = project::open(root, Variant::of(Edition::Full, true));
    let surveyed = perro_bake::survey(root, &project::options(false, Edition::Full), &mut notes);
    let checked = surveyed.map_err(|errors| notes.extend(errors)).ok();
    for &edition in opened.iter().flat_map(|it| &it.0.editions) {
        found.findings.extend(only_in(edition, root, &notes));
    }
    let dependencies = perro_project::dependencies(root, &mut notes);
    notes.extend(dependencies.err());
    // The survey has said why there are none.
    let files = opened.as_ref().map(|it| it.1.clone()).unwrap_or_default();

    match perro_glue::generate(&files, &mut notes) {
        Ok(it) => found.scripts.extend(
            it.scripts
                .into_iter()
                .chain(it.dlcs.into_iter().flat_map(|it| it.1.scripts)),
        ),
        Err(errors) => notes.extend(errors),
    }
    // So has the generator. Without all scripts, nothing can be called unknown or unused.
    if let (Ok(facts), Some(checked), Ok((manifest, _))) =
        (perro_glue::survey::survey(&files), &checked, &opened)
    {
        let is_script = |path: &str| {
            facts
                .iter()
                .any(|it| it.path == path && it.members.is_some())
        };
        notes.extend(project::unattachable(checked, &files, is_script));
        let texts = paths::in_data_files(&files);
        notes.extend(paths::missing(&files, &facts, &texts));
        found
            .findings
            .extend(paths::unused(&files, &facts, &texts, checked, manifest));
        found.findings.extend(members::check(&files, &facts));
        found.findings.extend(hazards(&facts));
    }
    found
        .findings
        .extend(notes.iter().map(|it| classify(it, &files)));
    tidy(&mut found.findings);
    found
}

/// The errors of an edition that are not among those `known` of the whole game.
fn only_in(edition: Edition, root: &Path, known: &[Diagnostic]) -> Vec<Finding> {
    let mut notes = Vec::new();
    let errors = perro_bake::survey(root, &project::options(false, edition), &mut notes).err();
    notes.extend(errors.into_iter().flatten());
    notes.retain(|it| it.is_error() && !known.iter().any(|old| old.to_string() == it.to_string()));
    let flag = edition.name().unwrap_or_default();
    let advice = format!("mend this, or `perro build --{flag}` fails");
    let finding = |it: Diagnostic| Finding {
        check: "edition",
        ..classify(&it.help(&advice), &ResFolder::default())
    };
    notes.into_iter().map(finding).collect()
}

/// What could make a replay differ from its recording.
fn hazards(facts: &[Facts]) -> impl Iterator<Item = Finding> {
    let shipped = facts.iter().filter(|it| !it.path.ends_with(".tool.rs"));
    shipped.flat_map(|it| &it.hazards).map(|hazard| Finding {
        check: "determinism",
        severity: match hazard.is_platforms {
            true => Severity::Note,
            false => Severity::Warning,
        },
        diagnostic: Diagnostic::warning(&hazard.message)
            .at(hazard.at.clone())
            .help(hazard.remedy),
    })
}

/// Sorts by place, and keeps one finding of a fault that several readers have met.
fn tidy(findings: &mut Vec<Finding>) {
    let place = |it: &Finding| {
        (
            it.diagnostic.file().map(str::to_owned),
            it.diagnostic.location().map(|at| at.bytes().start),
        )
    };
    findings.sort_by_key(|it| (place(it), it.severity));
    let mut seen = HashSet::new();
    findings.retain(|it| {
        let message = (!it.check.contains("path")).then(|| it.diagnostic.message().to_owned());
        seen.insert((place(it), it.check, message))
    });
}

/// Names the check that a reader's message belongs to, and sees that it has a remedy.
fn classify(note: &Diagnostic, files: &ResFolder) -> Finding {
    let (file, message) = (note.file().unwrap_or("project.toml"), note.message());
    let missing = message
        .split_once("` does not exist")
        .and_then(|it| it.0.rsplit('`').next());
    let is_miscased = missing.is_some_and(|path| {
        files
            .paths()
            .any(|it| it.to_lowercase() == path.to_lowercase())
    });
    let (check, remedy) = match () {
        _ if is_miscased => (
            "path_case",
            "spell it as the file is; letter case counts on every system",
        ),
        _ if missing.is_some() && file.ends_with(".rs") => {
            ("script_path", "correct the path, or add the file")
        }
        _ if missing.is_some() && file != "project.toml" => {
            ("reference", "correct the path, or add the file")
        }
        _ if file.ends_with(".rs") => ("script", "mend the script at this place"),
        _ if !file.contains('/') => ("settings", "correct or remove it"),
        _ if has_extension(file, "wgsl") => (
            "shader",
            "mend the shader; docs/shaders.md lists what it may use",
        ),
        _ if perro_bake::is_scene(file) => (
            "scene",
            "correct or remove it; docs/nodes.md lists each type's keys",
        ),
        _ => ("asset", "correct the file, or export it again"),
    };
    // A script may well try a path that is not there.
    let is_error = note.is_error()
        && !(file.ends_with(".rs")
            && message.starts_with('`')
            && message.contains("://")
            && !message.contains("are both"));
    let mut anew = if is_error {
        Diagnostic::error(message)
    } else {
        Diagnostic::warning(message)
    };
    anew = note
        .location()
        .cloned()
        .into_iter()
        .fold(anew.in_file(file), Diagnostic::at);
    let advice = Vec::from_iter(
        note.advice()
            .iter()
            .map(|it| &**it)
            .filter(|it| !it.contains("--allow-missing")),
    );
    Finding::new(
        check,
        advice
            .iter()
            .copied()
            .chain(advice.is_empty().then_some(remedy))
            .fold(anew, Diagnostic::help),
    )
}
