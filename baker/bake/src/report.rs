//! Gathers the diagnostics of many files: in order of file and line, and each only once, although
//! every scene that instances a faulty one meets the same fault.

use std::collections::BTreeMap;

use perro_source::Diagnostic;

#[derive(Default)]
pub(crate) struct Report {
    /// By file, offset and message.
    notes: BTreeMap<(String, usize, String), Diagnostic>,
}

impl Report {
    /// Adds what was found while the file at the `res://` path `path` was handled.
    pub(crate) fn add(&mut self, path: &str, notes: impl IntoIterator<Item = Diagnostic>) {
        for note in notes {
            let (file, offset) = match note.location() {
                Some(at) => (at.file().to_owned(), at.bytes().start),
                None => (path.replacen("res://", "res/", 1), 0),
            };
            self.notes
                .entry((file, offset, note.message().to_owned()))
                .or_insert(note);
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
