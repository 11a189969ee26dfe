//! Chooses the imported files that also ship as their authors saved them: those that a script
//! could read, and those that the project asks for.

use std::collections::HashSet;

use glob::{MatchOptions, Pattern};
use perro_assets::{Kind, has_extension};
use perro_project::Manifest;
use perro_source::{Diagnostic, split_root};

use super::{Pack, kind_of};
use crate::parts::kinds_outside;
use crate::report::Report;
use crate::scripts::Scripts;

/// A text file of up to this size ships without being named.
const SMALL: u64 = 1 << 20;

/// Of all files, those whose bytes the game must be able to read.
pub(super) fn choose<'a>(
    pack: &Pack<'a>,
    scripts: &Scripts,
    manifest: &Manifest,
    report: &mut Report,
) -> HashSet<&'a str> {
    let mut kept = HashSet::new();
    for pattern in manifest.settings.build.keep_sources.iter() {
        let found = matching(pack, pattern).map(|files| kept.extend(files));
        let at = manifest.location("build.keep_sources").cloned();
        let place = |note: Diagnostic| at.into_iter().fold(note, Diagnostic::at);
        report.add("", found.err().map(place));
    }
    // A scene on the player's disk is expanded from the text of the templates that it names.
    if scripts.reads_files() || kinds_outside(pack, scripts).contains(&Kind::Scene) {
        let is_named = named_by_text(pack, scripts);
        let may_be_read = |path: &&str| is_named(path) || is_small_text(pack, path);
        kept.extend(pack.files.paths().filter(may_be_read));
    }
    // A model that is imported while the game runs needs its buffers again.
    let models = kept
        .iter()
        .filter(|path| kind_of(path) == Some(Kind::Model));
    let imports = models.filter_map(|path| pack.imports.get(*path));
    let buffers: HashSet<_> = imports.flat_map(|it| it.files_read()).collect();
    kept.extend(pack.files.paths().filter(|path| buffers.contains(path)));
    kept
}

/// Tells whether a string in a script or in `script_vars` is a path, or could be completed to it.
pub(super) fn named_by_text(pack: &Pack<'_>, scripts: &Scripts) -> impl Fn(&str) -> bool + use<> {
    let mut named: HashSet<_> = scripts.literals.iter().cloned().collect();
    let vars = pack.script_var_texts.iter();
    named.extend(vars.filter(|text| split_root(text).is_some()).cloned());
    named = named
        .iter()
        .map(|it| pack.files.respell(it).into_owned())
        .collect();
    let starts = named.iter().flat_map(|it| it.split(['{', '*', '%']).next());
    let starts: Vec<_> = starts.map(str::to_owned).collect();
    named.extend(starts);
    move |path| {
        let mut heads = (0..=path.len()).filter_map(|end| path.get(..end));
        heads.any(|head| named.contains(head))
    }
}

fn matching<'a>(pack: &Pack<'a>, pattern: &str) -> Result<Vec<&'a str>, Diagnostic> {
    let rules = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let glob = Pattern::new(&if split_root(pattern).is_some() {
        pack.files.respell(pattern)
    } else {
        format!("res://{pattern}").into()
    })
    .map_err(|cause| Diagnostic::error(format!("`{pattern}` is no pattern: {}", cause.msg)))?;
    let is_match = |path: &&str| glob.matches_with(path, rules);
    let files: Vec<_> = pack.files.paths().filter(is_match).collect();
    if files.is_empty() && !pack.files.is_beyond(pattern) {
        return Err(Diagnostic::warning(format!("`{pattern}` matches no file")));
    }
    Ok(files)
}

fn is_small_text(pack: &Pack<'_>, path: &str) -> bool {
    let is_binary = |kind| matches!(kind, Kind::Image | Kind::Sound | Kind::Model);
    let is_text = kind_of(path).is_some_and(|kind| !is_binary(kind) || has_extension(path, "svg"));
    is_text && pack.size(path) <= SMALL
}
