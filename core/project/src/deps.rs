//! `deps.toml`: the crates that a project's scripts use, in Cargo's syntax.

use std::path::Path;

use perro_source::{Diagnostic, Source};
use toml::de::DeTable;
use toml::{Table, Value};

use crate::document;
use crate::reader::not_a_table;

const TABLE: &str = "dependencies";
/// The engine's own crates, which a project cannot replace.
const RESERVED: [&str; 3] = ["perro_api", "perro_runtime", "perro_steamworks"];

/// The entries of `[dependencies]` as written, apart from the engine's own crates.
/// A project without the file has none.
pub fn dependencies(project: &Path, warnings: &mut Vec<Diagnostic>) -> Result<Table, Diagnostic> {
    let Some(source) = document::open(project, "deps.toml")? else {
        return Ok(Table::new());
    };
    document::report(check(&document::parse(&source)?, &source), warnings)?;
    let parsed = source.text().parse::<Table>();
    let mut file = parsed.map_err(|error| document::syntax_error(&source, &error))?;
    let Some(Value::Table(mut crates)) = file.remove(TABLE) else {
        return Ok(Table::new());
    };
    crates.retain(|name, _| !RESERVED.contains(&name));
    Ok(crates)
}

fn check(document: &DeTable, source: &Source) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for (key, value) in document {
        let (name, at) = (key.get_ref().as_ref(), source.at(key.span()));
        if name != TABLE {
            let message = format!("`{name}` is ignored, because only `[{TABLE}]` is read");
            notes.push(Diagnostic::warning(message).at(at).suggest(name, [TABLE]));
        } else if let Some(crates) = value.get_ref().as_table() {
            notes.extend(check_crates(crates, source));
        } else {
            notes.push(not_a_table(TABLE).at(at));
        }
    }
    notes
}

fn check_crates(crates: &DeTable, source: &Source) -> impl Iterator<Item = Diagnostic> {
    crates.iter().filter_map(|(key, value)| {
        let name = key.get_ref().as_ref();
        if RESERVED.contains(&name) {
            let message = format!("`{name}` is ignored, because the name belongs to the engine");
            Some(Diagnostic::warning(message).at(source.at(key.span())))
        } else if value.get_ref().is_str() || value.get_ref().is_table() {
            None
        } else {
            let message = format!("`{name}` must be a version in quotes, or a table");
            Some(Diagnostic::error(message).at(source.at(value.span())))
        }
    })
}
