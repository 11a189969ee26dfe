//! Turns long values that repeat into variables.

use std::collections::{BTreeMap, HashMap};

use perro_source::Source;

use super::printer::Field;

const LEAST_USES: usize = 3;
const LEAST_BYTES: usize = 24;

/// The text with those values replaced, in no particular layout.
pub(super) fn rewrite(source: &Source, fields: &[Field<'_>]) -> String {
    let (mut uses, mut defined) = (
        BTreeMap::<String, Vec<&Field<'_>>>::new(),
        HashMap::<&str, Vec<_>>::new(),
    );
    for field in fields {
        match identity(field) {
            value if field.is_variable => defined.entry(field.name).or_default().push(value),
            // `tags` must be written in place.
            Some(value) if field.name != "tags" => uses.entry(value).or_default().push(field),
            _ => {}
        }
    }
    let mut known = HashMap::new();
    for field in fields.iter().rev().filter(|it| it.is_variable) {
        if let [Some(value)] = &defined[field.name][..] {
            known.insert(value, field.name);
        }
    }
    let mut free = (1..)
        .map(|it| format!("var{it}"))
        .filter(|it| !defined.contains_key(&**it));

    // New variables go below those that open the file, so a comment at its head stays there.
    let opening = fields
        .iter()
        .take_while(|it| it.is_variable)
        .last()
        .map_or_else(|| head_comment(source.text()), |it| it.bytes.end);
    let line = &source.text()[opening..];
    let line = &line[..line.find(['\n', '\r']).unwrap_or(line.len())];
    let place = opening
        + if opening > 0 && line.trim_start().starts_with(['#', '/']) {
            line.len()
        } else {
            0
        };
    let (mut edits, mut definitions) = (Vec::new(), String::new());
    for (value, fields) in uses.iter().filter(|it| it.1.len() >= LEAST_USES) {
        let name = known
            .get(value)
            .map(|it| it.to_string())
            .unwrap_or_else(|| {
                let name = free.next().unwrap_or_default();
                definitions += &format!("\n${name} = {}", &source.text()[fields[0].bytes.clone()]);
                name
            });
        edits.extend(
            fields
                .iter()
                .map(|it| (it.bytes.clone(), format!("${name} "))),
        );
    }
    edits.extend((!definitions.is_empty()).then(|| {
        (
            place..place,
            definitions + if place == 0 { "\n\n" } else { " " },
        )
    }));
    edits.sort_by_key(|it| it.0.start);
    let (mut text, mut copied) = (String::new(), 0);
    for (bytes, new) in edits {
        text.extend([&source.text()[copied..bytes.start], &new]);
        copied = bytes.end;
    }
    text + &source.text()[copied..]
}

/// The end of the comment that opens the file, if a blank line parts it from the rest.
fn head_comment(text: &str) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take_while(|it| it.trim_start().starts_with(['#', '/']));
    let (head, rest) = text.split_at(lines.map(str::len).sum());
    if rest.starts_with(['\n', '\r']) {
        head.trim_end().len()
    } else {
        0
    }
}

/// A long string, array or object, on one line. No string in it may have more.
fn identity(field: &Field<'_>) -> Option<String> {
    let printed = field
        .plain
        .as_ref()
        .filter(|it| it.starts_with(['"', '[', '{']))?;
    let has_long_string = printed
        .replace("\\\"", "")
        .split('"')
        .skip(1)
        .step_by(2)
        .any(|it| it.contains('\n'));
    let line = Vec::from_iter(printed.lines().map(str::trim)).join(" ");
    (line.len() >= LEAST_BYTES && !has_long_string).then_some(line)
}
