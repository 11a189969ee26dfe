//! From a file's bytes to a TOML tree that remembers where each key and value stands.

use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use perro_source::{Diagnostic, Source};
use toml::de::DeTable;

const MERGE_MARK: &str = "<<<<<<<";

/// The text of `project/name`, or `None` if there is no such file.
pub(crate) fn open(project: &Path, name: &str) -> Result<Option<Source>, Diagnostic> {
    let path = project.join(name);
    match fs::read(&path) {
        Ok(bytes) => {
            // TOML keeps the line breaks of a multi-line string as they were saved.
            let text = Source::decode(name, &bytes)?.text().replace("\r\n", "\n");
            Ok(Some(Source::new(name, text)))
        }
        Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
        Err(cause) => Err(Diagnostic::error(format!(
            "cannot read `{}`: {cause}",
            path.display()
        ))),
    }
}

pub(crate) fn parse(source: &Source) -> Result<DeTable<'_>, Diagnostic> {
    match DeTable::parse(source.text()) {
        Ok(table) => Ok(table.into_inner()),
        Err(error) => Err(syntax_error(source, &error)),
    }
}

pub(crate) fn syntax_error(source: &Source, error: &toml::de::Error) -> Diagnostic {
    let diagnostic = Diagnostic::error(format!("invalid TOML: {}", error.message()));
    let Some(span) = error.span() else {
        return diagnostic.in_file(source.name());
    };
    let at = source.at(span);
    let before = &source.text()[..at.bytes().start];
    let line = before.rfind('\n').map_or(0, |end| end + 1);
    if source.text()[line..].starts_with(MERGE_MARK) {
        let at = source.at(line..line + MERGE_MARK.len());
        return Diagnostic::error("a merge conflict is still open").at(at);
    }
    let mut typed = source.text()[line..].chars().take_while(|&c| c != '\n');
    match typed.find_map(look_alike) {
        Some(advice) => diagnostic.at(at).help(advice),
        None => diagnostic.at(at),
    }
}

/// Advice on a character that text pasted from a page has in place of one that TOML takes.
fn look_alike(c: char) -> Option<String> {
    let plain = match c {
        '‘' | '’' | '“' | '”' | '„' => "a straight quote",
        _ if c.is_whitespace() && !c.is_ascii() => "a plain space",
        _ => return None,
    };
    let code = u32::from(c);
    Some(format!("this line has U+{code:04X}, which is not {plain}"))
}

/// Adds the warnings among `notes` to `warnings` in the file's order, and fails with the first error.
pub(crate) fn report(
    mut notes: Vec<Diagnostic>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    notes.sort_by_key(|note| note.location().map_or(usize::MAX, |at| at.bytes().start));
    // A key that feeds two fields is read twice.
    notes.dedup_by(|a, b| a.message() == b.message() && a.to_string() == b.to_string());
    let (errors, rest): (Vec<_>, Vec<_>) = notes.into_iter().partition(Diagnostic::is_error);
    warnings.extend(rest);
    errors.into_iter().next().map_or(Ok(()), Err)
}
