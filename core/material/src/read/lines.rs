//! The second try at a file without braces: one `key = value` a line, where text needs no quotes.

use std::ops::Range;

use perro_scn::{Entry, Kind, Name, Value, read_object};
use perro_source::{Location, Source, Warnings};

fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

pub(super) fn has_braces(source: &Source) -> bool {
    let first = source.lines().find(|line| !is_blank(line));
    first.is_some_and(|line| line.trim_start().starts_with('{'))
}

/// The file as an object, without the lines that make no sense.
pub(super) fn read(source: &Source, warnings: &mut Warnings<'_>) -> Value {
    let text = source.text();
    let (mut entries, mut start, mut brackets_close) = (Vec::new(), 0, true);
    while let Some(line) = text[start..].split_inclusive('\n').next() {
        let mut end = start + line.len();
        if !is_blank(line) {
            // Once a bracket stays open to the end, looking again from each line would be quadratic.
            let whole = brackets_close
                .then(|| closed_length(&text[start..]))
                .flatten();
            brackets_close = whole.is_some();
            end = whole.map_or(end, |length| start + length);
            match scene_syntax(source, start..end) {
                Some(found) => entries.extend(found),
                None => entries.extend(plain_text(source, start..end, warnings)),
            }
        }
        start = end;
    }
    Value {
        kind: Kind::Object(entries.into()),
        at: source.at(0..0),
        node: None,
    }
}

/// The length of the fewest lines that close every bracket that they open.
fn closed_length(text: &str) -> Option<usize> {
    let (mut length, mut depth) = (0, 0);
    text.split_inclusive('\n').find_map(|line| {
        length += line.len();
        let code = if is_blank(line) {
            ""
        } else {
            without_comment(line)
        };
        for outside_quotes in code.split('"').step_by(2) {
            depth += outside_quotes.matches(['(', '[', '{']).count() as isize;
            depth -= outside_quotes.matches([')', ']', '}']).count() as isize;
        }
        (depth <= 0).then_some(length)
    })
}

/// A comment has space on both sides of its `#`, or before its `//`: colours and paths have not.
fn without_comment(line: &str) -> &str {
    let is_comment = |rest: &str| {
        rest.starts_with("//")
            || rest
                .strip_prefix('#')
                .is_some_and(|it| !it.starts_with(|c: char| c.is_ascii_hexdigit()))
    };
    let mut spaces = line.match_indices([' ', '\t']).map(|(at, _)| at);
    &line[..spaces
        .find(|at| is_comment(&line[at + 1..]))
        .unwrap_or(line.len())]
}

fn scene_syntax(source: &Source, bytes: Range<usize>) -> Option<Vec<Entry>> {
    let piece = Source::new(source.name(), &source.text()[bytes.clone()]);
    let object = read_object(&piece, &mut Warnings::new(&mut Vec::new())).ok()?;
    let place =
        |at: &Location| source.at(bytes.start + at.bytes().start..bytes.start + at.bytes().end);
    match moved(&object, &place).kind {
        Kind::Object(entries) if !has_braces(&piece) => Some(entries.to_vec()),
        _ => None,
    }
}

fn moved(value: &Value, place: &impl Fn(&Location) -> Location) -> Value {
    let entry = |entry: &Entry| Entry {
        name: Name {
            text: entry.name.text.clone(),
            at: place(&entry.name.at),
        },
        value: moved(&entry.value, place),
        nested: false,
    };
    let kind = match &value.kind {
        Kind::Array(items) => Kind::Array(items.iter().map(|item| moved(item, place)).collect()),
        Kind::Object(entries) => Kind::Object(entries.iter().map(entry).collect()),
        other => other.clone(),
    };
    Value {
        kind,
        at: place(&value.at),
        node: None,
    }
}

fn plain_text(source: &Source, bytes: Range<usize>, warnings: &mut Warnings<'_>) -> Option<Entry> {
    let line = &source.text()[bytes.clone()];
    let trimmed = |offset: usize, text: &str| {
        let start = bytes.start + offset + text.len() - text.trim_start().len();
        source.at(start..start + text.trim().len())
    };
    let Some((key, rest)) = line
        .split_once('=')
        .filter(|(key, _)| !key.trim().is_empty())
    else {
        warnings.warn(
            &trimmed(0, line),
            "this line is not `key = value`, and is skipped",
        );
        return None;
    };
    let name = trimmed(0, key);
    let value = trimmed(
        key.len() + 1,
        without_comment(rest)
            .trim_end()
            .trim_end_matches([',', ';']),
    );
    Some(Entry {
        name: Name {
            text: name.text().into(),
            at: name,
        },
        value: Value {
            kind: Kind::Text(value.text().trim_matches('"').into()),
            at: value,
            node: None,
        },
        nested: false,
    })
}
