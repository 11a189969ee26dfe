//! The `[demo]` and `[playtest]` tables.
//! A wrong shape is an error. A bad value inside an overriding table is only a warning, until that edition is asked for.

use perro_source::{Diagnostic, Location, Source};
use toml::de::{DeTable, DeValue};

use crate::field::Field;
use crate::reader::{Reader, names_in, not_a_table};

pub(crate) const EDITIONS: [&str; 2] = ["demo", "playtest"];
const EXCLUDE: &str = "exclude";

/// Checks the edition `name`, and returns its `exclude` patterns.
pub(crate) fn check(
    name: &str,
    document: &DeTable,
    source: &Source,
    notes: &mut Vec<Diagnostic>,
) -> Vec<(String, Location)> {
    let Some((key, value)) = document.get_key_value(name) else {
        return Vec::new();
    };
    let Some(table) = value.get_ref().as_table() else {
        notes.push(not_a_table(name).at(source.at(key.span())));
        return Vec::new();
    };
    let allowed = || names_in("").chain([EXCLUDE]);
    let mut overrides = DeTable::new();
    for (key, value) in table {
        let text = key.get_ref().as_ref();
        if allowed().any(|known| known == text) {
            overrides.insert(key.clone(), value.clone());
        } else {
            let error = Diagnostic::error(format!("`[{name}]` cannot hold `{text}`"));
            notes.push(error.at(source.at(key.span())).suggest(text, allowed()).help(format!(
                "it takes `exclude`, and tables such as `[{name}.project]` that override the game's own"
            )));
        }
    }
    let scope = format!("{name}.");
    let mut reader = Reader::new(source, &scope, Diagnostic::warning, notes);
    reader.scan("", &overrides, &[EXCLUDE]);
    reader.finish();

    let patterns = table.get(EXCLUDE).and_then(|value| {
        exclusions(&mut Field {
            key: &format!("{scope}{EXCLUDE}"),
            value,
            source,
            refusal: Diagnostic::error,
            notes,
        })
    });
    patterns.unwrap_or_default()
}

/// `document`, with the tables of the edition `name` laid over its own.
pub(crate) fn apply<'a>(name: &str, document: &DeTable<'a>) -> DeTable<'a> {
    let mut whole = document.clone();
    if let Some(mut overrides) = document
        .get(name)
        .and_then(|it| it.get_ref().as_table())
        .cloned()
    {
        overrides.remove(EXCLUDE);
        lay_over(&mut whole, overrides);
    }
    whole
}

/// The parser has bounded the depth.
fn lay_over<'a>(base: &mut DeTable<'a>, overrides: DeTable<'a>) {
    for (key, value) in overrides {
        match (base.get_mut(&key).map(|it| it.get_mut()), value.get_ref()) {
            (Some(DeValue::Table(inner)), DeValue::Table(more)) => lay_over(inner, more.clone()),
            _ => drop(base.insert(key, value)),
        }
    }
}

fn exclusions(field: &mut Field) -> Option<Vec<(String, Location)>> {
    let Some(values) = field.value.get_ref().as_array() else {
        return field.wrong_type("an array of patterns");
    };
    let patterns = values.iter().filter_map(|value| {
        let mut field = field.part(value);
        let pattern = value.get_ref().as_str().unwrap_or_default();
        let is_plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains('\\');
        match pattern.strip_prefix("res://") {
            Some(inside) if inside.split('/').all(is_plain) => {
                Some((pattern.to_owned(), field.at()))
            }
            _ => field.refuse(
                "patterns that start with `res://`, with no `\\` and no empty, `.` or `..` segment",
            ),
        }
    });
    Some(patterns.collect())
}
