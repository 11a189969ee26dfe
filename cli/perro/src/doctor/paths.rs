//! Paths that scripts and data files name and that lead nowhere, and files that nothing names.

use super::Finding;
use perro_assets::{AssetPath, has_extension};
use perro_bake::Checked;
use perro_glue::survey::Facts;
use perro_project::Manifest;
use perro_source::{Diagnostic, Location, ResFolder, Source, shown, split_root};
use std::collections::HashSet;

/// Text files whose content no importer understands.
const DATA: [&str; 10] = [
    "json", "toml", "ron", "yaml", "yml", "csv", "txt", "cfg", "ini", "xml",
];
/// A suggestion takes a pass over every path, so only this many missing paths get one.
const MOST_SUGGESTIONS: usize = 100;

type Text = (String, Location);

/// Each path that stands in quotes in such a file, outside a line of comment, or is a cell of a table.
pub(super) fn in_data_files(files: &ResFolder) -> Vec<Text> {
    let mut found = Vec::new();
    for path in files
        .paths()
        .filter(|path| DATA.iter().any(|it| has_extension(path, it)))
    {
        let is_table = has_extension(path, "csv");
        // Only a table has `dlc://self/` resolved.
        let as_saved = || Source::decode(shown(path), &files.read(path)?);
        let Ok(source) = (if is_table {
            files.source(path)
        } else {
            as_saved()
        }) else {
            continue;
        };
        let mut offset = 0;
        for line in source.text().split_inclusive('\n') {
            let is_comment = !is_table
                && ["#", "//", ";"]
                    .iter()
                    .any(|it| line.trim_start().starts_with(it));
            for (at, _) in line
                .match_indices("res://")
                .chain(line.match_indices("dlc://"))
                .filter(|_| !is_comment)
            {
                let end = match line[..at].chars().next_back() {
                    Some(quote @ ('"' | '\'')) => line[at..].find(quote),
                    None | Some(',' | ';' | '\t') if is_table => line[at..]
                        .find([',', ';', '\t', '\r', '\n'])
                        .or(Some(line.len() - at)),
                    _ => None,
                };
                found.extend(end.map(|end| {
                    (
                        line[at..at + end].trim_end().to_owned(),
                        source.at(offset + at..offset + at + end),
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
    (name.rsplit_once('.').is_some_and(|it| {
        it.1.starts_with(char::is_alphabetic) && it.1.chars().all(char::is_alphanumeric)
    }) && !text.contains(['{', '*', '%']))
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
            || ["ttf", "otf", "ttc", "sf2", "mid", "midi"]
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
    let has_bare_root = |it: &&Text| it.0.split(['{', '*', '%']).next() == Some("res://");
    let blinding = facts
        .iter()
        .flat_map(|it| &it.texts)
        .find(has_bare_root)
        .map(|(_, at)| {
            let note =
                Diagnostic::warning("this could become any path, so no asset counts as unused")
                    .at(at.clone());
            Finding {
                severity: super::Severity::Note,
                ..Finding::new("unused_asset", note.help("spell out the folder too"))
            }
        });
    unused.map(finding).chain(blinding).collect()
}
