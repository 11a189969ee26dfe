//! The two ways to write a profile: a `.ppart` file, and an object in a scene.

use perro_assets::Import;
use perro_scn::{Kind, Value};
use perro_source::{Diagnostic, Source, Warnings};

use crate::Profile;
use crate::keys::{Setting, apply};

/// The [`Importer`](perro_assets::Importer) of `.ppart` files.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let lines = source
        .lines()
        .map(without_comment)
        .filter(|line| !line.is_empty());
    let settings: Vec<_> = lines
        .map(|line| setting(&source, line))
        .collect::<Result<_, _>>()?;
    let mut warnings = Warnings::new(&mut import.out.warnings);
    if settings.is_empty() {
        warnings.warn(&source.at(0..0), "the profile has no key");
    }
    let profile = apply(&settings, &mut warnings)?;
    import.emit("", &profile)
}

/// Reads an inline `profile = { .. }`. An expression is a string there, unless it is one number or name.
pub fn from_value(value: &Value, import: &mut Import<'_>) -> Result<Profile, Diagnostic> {
    let Kind::Object(entries) = &value.kind else {
        return Err(value
            .at
            .error("expected a particle profile, as in `{ size = 2 }`"));
    };
    let settings = entries.iter().map(|entry| Setting {
        key: entry.name.to_string(),
        key_at: entry.name.at.clone(),
        value: spelled(&entry.value),
        value_at: entry.value.at.clone(),
        source: None,
    });
    apply(
        &settings.collect::<Vec<_>>(),
        &mut Warnings::new(&mut import.out.warnings),
    )
}

fn without_comment(line: &str) -> &str {
    let start = ["#", "//"]
        .into_iter()
        .filter_map(|mark| line.find(mark))
        .min();
    line[..start.unwrap_or(line.len())].trim()
}

/// `line` is a slice of `source`.
fn setting(source: &Source, line: &str) -> Result<Setting, Diagnostic> {
    let (key, value) = line
        .split_once('=')
        .ok_or_else(|| source.locate(line).error("expected `key = value`"))?;
    let key = key.trim_end();
    let value = value
        .trim_end_matches([',', ';'])
        .trim()
        .trim_matches('"')
        .trim();
    Ok(Setting {
        key: key.to_owned(),
        key_at: source.locate(key),
        value: value.to_owned(),
        value_at: source.locate(value),
        source: Some(source.clone()),
    })
}

/// A scene's value as a file would have it.
fn spelled(value: &Value) -> String {
    let list = |items: Vec<String>| format!("({})", items.join(", "));
    match &value.kind {
        Kind::Number(number) => number.to_string(),
        Kind::Text(text) | Kind::Word(text) => text.trim().to_owned(),
        Kind::Tuple(numbers) => list(numbers.iter().map(f32::to_string).collect()),
        Kind::Array(items) => list(items.iter().map(spelled).collect()),
        _ => value.at.text().to_owned(),
    }
}
