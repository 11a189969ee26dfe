//! The `[demo]` and `[playtest]` tables. They are checked, and never applied.
//! A wrong shape is an error. A bad value inside an overriding table is only a warning.

use perro_source::{Diagnostic, Location, Source};
use toml::de::DeTable;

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

/// Whether `pattern` covers `path`: `*` is any run within a segment, `**` any run of segments.
pub(crate) fn covers(pattern: &str, path: &str) -> bool {
    wildcard(
        pattern.split('/'),
        path.split('/'),
        "**",
        |pattern, name| wildcard(pattern.chars(), name.chars(), '*', |a, b| a == b),
    )
}

/// Only the latest star is ever retried, so no pattern takes exponential time.
fn wildcard<T: PartialEq + Copy, I: Iterator<Item = T> + Clone>(
    mut pattern: I,
    mut text: I,
    star: T,
    matches: impl Fn(T, T) -> bool,
) -> bool {
    let mut retry = None;
    loop {
        let wanted = pattern.next();
        if wanted == Some(star) {
            retry = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if matches(wanted, found) => continue,
            _ => {}
        }
        let Some((after_star, rest)) = &mut retry else {
            return false;
        };
        if rest.next().is_none() {
            return false;
        }
        (pattern, text) = (after_star.clone(), rest.clone());
    }
}
