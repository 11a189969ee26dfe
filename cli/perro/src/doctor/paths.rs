//! Paths that scripts and data files name and that lead nowhere, and files that nothing names.

use super::Finding;
use perro_assets::{AssetPath, has_extension};
use perro_bake::Checked;
use perro_glue::survey::Facts;
use perro_project::Manifest;
use perro_source::{Diagnostic, Location, ResFolder, shown, split_root};
use std::collections::HashSet;

/// Text files whose content no importer understands.
const DATA: [&str; 10] = [
    "json", "toml", "ron", "yaml", "yml", "csv", "txt", "cfg", "ini", "xml",
];
/// A suggestion takes a pass over every path, so only this many missing paths get one.
const MOST_SUGGESTIONS: usize = 100;

type Text = (String, Location);

/// Each path that stands in quotes in such a file, outside a line of comment.
pub(super) fn in_data_files(files: &ResFolder) -> Vec<Text> {
    let mut found = Vec::new();
    for source in files
        .paths()
        .filter(|path| DATA.iter().any(|it| has_extension(path, it)))
        .flat_map(|it| files.source(it))
    {
        let mut offset = 0;
        for line in source.text().split_inclusive('\n') {
            let is_comment = ["#", "//", ";"]
                .iter()
                .any(|it| line.trim_start().starts_with(it));
            for (at, quote) in line.match_indices(['"', '\'']).filter(|_| !is_comment) {
                let rest = Some(&line[at + 1..])
                    .filter(|it| it.starts_with("res://") || it.starts_with("dlc://"));
                let path = rest.and_then(|it| it.split_once(quote)).map(|it| it.0);
                found.extend(path.map(|path| {
                    (
                        path.to_owned(),
                        source.at(offset + at..offset + at + path.len() + 2),
                    )
                }));
            }
            offset += line.len();
        }
    }
    found
}

/// The file that `text` names, unless it is a folder, or a pattern that a script completes.
fn whole_file(text: &str) -> Option<&str> {
    let name = split_root(AssetPath::split(text).file)?
        .1
        .rsplit('/')
        .next()?;
    (name.rsplit_once('.').is_some_and(|it| !it.1.is_empty()) && !text.contains(['{', '*', '%']))
        .then(|| AssetPath::split(text).file)
}

pub(super) fn missing(files: &ResFolder, facts: &[Facts], data: &[Text]) -> Vec<Diagnostic> {
    let texts = facts.iter().flat_map(|it| &it.texts).chain(data);
    let absent = texts
        .filter_map(|(text, at)| Some((whole_file(text).filter(|it| !files.contains(it))?, at)));
    let explain = |(count, (path, at)): (usize, (&str, &Location))| match (count < MOST_SUGGESTIONS)
        .then(|| files.locate(path))
    {
        Some(Err(miss)) => at.error(miss.to_string()),
        _ => at.error(format!("`{path}` does not exist")),
    };
    absent.enumerate().map(explain).collect()
}

pub(super) fn unused(
    files: &ResFolder,
    facts: &[Facts],
    data: &[Text],
    checked: &Checked,
    manifest: &Manifest,
) -> Vec<Finding> {
    let settings = &manifest.settings;
    let own = [
        &settings.main_scene,
        &settings.icon,
        &settings.startup_splash,
    ]
    .map(|it| it.to_string());
    let texts = facts
        .iter()
        .flat_map(|it| &it.texts)
        .chain(data)
        .map(|it| it.0.clone());
    let named = texts
        .chain(own)
        .chain(manifest.assets().into_iter().map(|it| it.0))
        .chain(checked.named.iter().cloned());
    // What a script can complete to a path counts as naming it.
    let start = |text: String| {
        let start = AssetPath::split(&text).file.split(['{', '*', '%']).next()?;
        split_root(start).map(|_| files.respell(start).into_owned())
    };
    let starts = HashSet::<String>::from_iter(named.filter_map(start));
    let is_named = |path: &str| {
        (0..=path.len())
            .filter_map(|end| path.get(..end))
            .any(|it| starts.contains(it))
    };
    let is_asset = |path: &str| {
        perro_import::format_of(path).is_some()
            || ["ttf", "otf", "sf2", "mid"]
                .iter()
                .any(|it| has_extension(path, it))
    };
    // The game that will load a DLC's scenes need not know them yet.
    let is_entrance = |path: &str| path.starts_with("dlc://") && perro_bake::is_scene(path);
    let unused = files
        .paths()
        .filter(|it| is_asset(it) && !is_entrance(it) && !is_named(it));
    let finding = |path| {
        let warning = Diagnostic::warning(format!("nothing names `{path}`, but it ships"))
            .in_file(shown(path));
        Finding::new(
            "unused_asset",
            warning
                .help("remove it, unless a script builds its path or it is started with `--scene`"),
        )
    };
    unused.map(finding).collect()
}
