//! Gathers the diagnostics of many files: in order of file and line, and each only once, although
//! every scene that instances a faulty one meets the same fault.

use std::collections::BTreeMap;

use perro_source::{Diagnostic, shown};

#[derive(Default)]
pub(crate) struct Report {
    /// By file, offset and message.
    notes: BTreeMap<(String, usize, String), Diagnostic>,
}

impl Report {
    /// Adds what was found while the file at the `res://` path `path` was handled.
    pub(crate) fn add(&mut self, path: &str, notes: impl IntoIterator<Item = Diagnostic>) {
        for note in notes {
            let file = note.file().map_or_else(|| shown(path), str::to_owned);
            let offset = note.location().map_or(0, |at| at.bytes().start);
            let key = (file, offset, note.message().to_owned());
            // What one scene may lack, another may need.
            let is_graver = |known: &Diagnostic| note.is_error() && !known.is_error();
            if self.notes.get(&key).is_none_or(is_graver) {
                self.notes.insert(key, note);
            }
        }
    }

    /// Hands over the warnings, and fails if there are errors.
    pub(crate) fn finish(self, warnings: &mut Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
        let (errors, rest): (Vec<_>, Vec<_>) =
            self.notes.into_values().partition(Diagnostic::is_error);
        warnings.extend(rest);
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors)
        }
    }
}
