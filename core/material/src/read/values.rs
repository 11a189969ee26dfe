//! The forms that a key's value can take.

use perro_math::Color;
use perro_scn::{Entry, Kind, Value};

use super::keys::{Notes, first, is_one_of};

/// How to read a `T`, and what to ask for when that fails.
pub(super) struct Form<T> {
    pub(super) wanted: &'static str,
    pub(super) read: fn(&Value) -> Option<T>,
}

pub(super) const NUMBER: Form<f32> = Form {
    wanted: "a number",
    read: |value| match value.kind {
        Kind::Number(number) => Some(number),
        _ => None,
    },
};

pub(super) const INDEX: Form<u32> = Form {
    wanted: "a number from 0 up",
    read: |value| {
        (NUMBER.read)(value)
            .filter(|it| *it >= 0.0)
            .map(|it| it as u32)
    },
};

pub(super) const COUNT: Form<u32> = Form {
    wanted: "a number from 1 up",
    read: |value| (INDEX.read)(value).filter(|count| *count > 0),
};

pub(super) const FLAG: Form<bool> = Form {
    wanted: "`true` or `false`",
    read: |value| match value.kind {
        Kind::Bool(flag) => Some(flag),
        _ => None,
    },
};

pub(super) const VECTOR: Form<[f32; 3]> = Form {
    wanted: "3 numbers in parentheses",
    read: tuple,
};

pub(super) const COLOR: Form<[f32; 4]> = Form {
    wanted: "3 or 4 numbers in parentheses, or a colour such as `\"#ff8000\"`",
    read: |value| {
        let opaque = || tuple(value).map(|[red, green, blue]| [red, green, blue, 1.0]);
        let hex = || Some(Color::from_hex(value.text()?)?.to_rgba());
        tuple(value).or_else(opaque).or_else(hex)
    },
};

pub(super) fn tuple<const N: usize>(value: &Value) -> Option<[f32; N]> {
    match &value.kind {
        Kind::Tuple(items) => items[..].try_into().ok(),
        _ => None,
    }
}

/// The option whose names include the entry's word, quoted or not.
pub(super) fn choice<T: Clone>(
    entry: &Entry,
    options: &[(&str, T)],
    notes: &mut Notes<'_>,
) -> Option<T> {
    let value = &entry.value;
    let word = value.text().map_or(value.at.text(), |text| text.trim());
    let word = (FLAG.read)(value).map_or(word, |flag| if flag { "true" } else { "false" });
    let chosen = options.iter().find(|(names, _)| is_one_of(word, names));
    if chosen.is_none() {
        let usual: Vec<&str> = options.iter().map(|(names, _)| first(names)).collect();
        let message = format!("`{}` must be one of `{}`", entry.name, usual.join("`, `"));
        notes.advise(&value.at, message, |warning| warning.suggest(word, usual));
    }
    chosen.map(|(_, option)| option.clone())
}
