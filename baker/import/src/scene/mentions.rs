//! The places where a scene names other files. A template's places count once, not per instance.

use std::collections::HashSet;

use perro_scn::{Kind, Value};
use perro_source::Location;

#[derive(Default)]
pub(super) struct Mentions {
    pub(super) list: Vec<(String, Location)>,
    seen: HashSet<(String, usize)>,
}

impl Mentions {
    pub(super) fn add(&mut self, path: &str, at: &Location) {
        if self.seen.insert((at.file().to_owned(), at.bytes().start)) {
            self.list.push((path.to_owned(), at.clone()));
        }
    }

    /// Adds the strings inside `value` that `is_path` accepts.
    pub(super) fn add_strings(&mut self, value: &Value, is_path: &dyn Fn(&str) -> bool) {
        match &value.kind {
            Kind::Text(text) if is_path(text) => self.add(text, &value.at),
            Kind::Array(items) => items
                .iter()
                .for_each(|item| self.add_strings(item, is_path)),
            Kind::Object(entries) => {
                entries
                    .iter()
                    .for_each(|entry| self.add_strings(&entry.value, is_path));
            }
            _ => {}
        }
    }
}

/// Whether `text` names one file, rather than a folder, a prefix or a pattern that a script completes.
pub(super) fn is_res_file(text: &str) -> bool {
    let name = text
        .strip_prefix("res://")
        .and_then(|path| path.rsplit('/').next());
    let extension = name
        .and_then(|name| name.rsplit_once('.'))
        .map(|(_, extension)| extension);
    extension.is_some_and(|extension| !extension.is_empty()) && !text.contains(['{', '*', '%'])
}
