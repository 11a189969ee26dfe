//! Lays a scene out anew. Only white space and optional punctuation change, so comments and meaning stay.

mod dedup;
mod lines;
mod printer;
mod words;

use perro_source::{Diagnostic, Source, Warnings};

pub use lines::format_lines;

/// The text of a scene in the standard layout. With `dedup`, long values that repeat become variables.
pub fn format(source: &Source, dedup: bool) -> Result<String, Diagnostic> {
    crate::check(source, &mut Warnings::new(&mut Vec::new()))?;
    let (text, fields) = printer::print(source)?;
    let text = match dedup {
        true => printer::print(&Source::new(source.name(), dedup::rewrite(source, &fields)))?.0,
        false => text,
    };
    Ok(with_line_ends_of(source, text))
}

/// `text`, with CRLF if the first line of `source` ends so.
pub fn with_line_ends_of(source: &Source, text: String) -> String {
    let text = text.replace("\r\n", "\n");
    match source
        .text()
        .split_once('\n')
        .is_some_and(|it| it.0.ends_with('\r'))
    {
        true => text.replace('\n', "\r\n"),
        false => text,
    }
}
