//! Decoded text and places in it.
//!
//! A place is a byte range. Its line and column come from an index that is built on first use,
//! so neither a long file nor a long line makes a lookup slow.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Diagnostic;

/// Bytes between two entries of [`Index::chars_before`].
const STRIDE: usize = 256;

/// The text of one file and the name that users know it by. Cheap to clone.
#[derive(Clone)]
pub struct Source(Arc<File>);

struct File {
    name: String,
    text: String,
    index: OnceLock<Index>,
}

struct Index {
    line_starts: Vec<usize>,
    chars_before: Vec<usize>,
}

impl Source {
    /// Wraps text that is already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self(Arc::new(File {
            name: name.into(),
            text: text.into(),
            index: OnceLock::new(),
        }))
    }

    /// Decodes UTF-8, or UTF-16 if a byte-order mark says so. The mark is not part of the text.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        let (cause, offset) = if source.text().chars().take(2).any(|c| c == '\0') {
            (
                "the file is binary, UTF-32, or UTF-16 with no byte-order mark".to_owned(),
                0,
            )
        } else if malformed {
            let offset = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            (format!("the text is not valid {}", encoding.name()), offset)
        } else {
            return Ok(source);
        };
        Err(Diagnostic::error(cause)
            .at(source.at(offset..offset))
            .help("save the file as UTF-8"))
    }

    /// The name shown to users, such as `res/main.scn`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The place of `bytes`, clamped to the text and widened to whole characters.
    pub fn at(&self, bytes: Range<usize>) -> Location {
        let start = self.text().floor_char_boundary(bytes.start);
        let end = self.text().ceil_char_boundary(bytes.end).max(start);
        Location {
            source: self.clone(),
            bytes: start..end,
        }
    }

    /// The place of `part`, which must be a slice of [`Self::text`].
    pub fn locate(&self, part: &str) -> Location {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        self.at(start..start + part.len())
    }

    /// The lines that are not empty, whichever way they end.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text().split(['\n', '\r']).filter(|it| !it.is_empty())
    }

    fn index(&self) -> &Index {
        self.0.index.get_or_init(|| {
            let after_breaks = self
                .text()
                .match_indices('\n')
                .map(|(offset, _)| offset + 1);
            let totals = self
                .text()
                .as_bytes()
                .chunks(STRIDE)
                .scan(0, |total, chunk| {
                    *total += count_chars(chunk);
                    Some(*total)
                });
            Index {
                line_starts: [0].into_iter().chain(after_breaks).collect(),
                chars_before: [0].into_iter().chain(totals).collect(),
            }
        })
    }

    fn chars_before(&self, offset: usize) -> usize {
        let rest = &self.text().as_bytes()[offset - offset % STRIDE..offset];
        self.index().chars_before[offset / STRIDE] + count_chars(rest)
    }
}

/// Counts the bytes that begin a character; `utf8` may be cut anywhere.
fn count_chars(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

/// A stretch of a [`Source`]. Displays as `res/main.scn:3:5`.
#[derive(Clone)]
pub struct Location {
    source: Source,
    bytes: Range<usize>,
}

impl Location {
    /// The file's name as shown to users.
    pub fn file(&self) -> &str {
        self.source.name()
    }

    /// The whole file.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The byte range in the decoded text.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// The text of this stretch.
    pub fn text(&self) -> &str {
        &self.source.text()[self.bytes()]
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.source
            .index()
            .line_starts
            .partition_point(|&start| start <= self.bytes.start)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        let line_start = self.source.index().line_starts[self.line() - 1];
        self.source.chars_before(self.bytes.start) - self.source.chars_before(line_start) + 1
    }

    /// An error about this place.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.clone())
    }

    /// The line, split where this place begins and without its line break.
    pub(crate) fn split_line(&self) -> (&str, &str) {
        let (text, line) = (self.source.text(), self.line());
        let starts = &self.source.index().line_starts;
        let end = starts.get(line).map_or(text.len(), |next| next - 1);
        let whole = &text[starts[line - 1]..end];
        let whole = whole.strip_suffix('\r').unwrap_or(whole);
        whole.split_at(whole.len().min(self.bytes.start - starts[line - 1]))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_picks_the_encoding_and_is_dropped() {
        let units = || "\u{feff}é = 1".encode_utf16();
        let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            "é = 1".as_bytes(),
            "\u{feff}é = 1".as_bytes(),
            &little,
            &big,
        ] {
            assert_eq!(Source::decode("a", bytes).unwrap().text(), "é = 1");
        }
    }

    #[test]
    fn malformed_text_is_refused_with_its_cause_and_line() {
        let error = |bytes: &[u8]| Source::decode("a", bytes).unwrap_err().to_string();
        assert!(error(b"ok\ncaf\xE9\n").contains("not valid UTF-8\n --> a:2:4"));
        assert!(error(b"\xFF\xFEa\0\x00\xD8").contains("not valid UTF-16LE"));
        assert!(error(b"a\0b\0").contains("no byte-order mark"));
    }

    #[test]
    fn lines_and_columns_agree_with_counting() {
        let text = format!("aé\r\n\n{}\nz", "x→é".repeat(200));
        let source = Source::new("a", &text);
        let (mut line, mut column) = (1, 1);
        for (offset, c) in text.char_indices().chain([(text.len(), ' ')]) {
            assert_eq!(
                source.at(offset..offset).to_string(),
                format!("a:{line}:{column}")
            );
            (line, column) = if c == '\n' {
                (line + 1, 1)
            } else {
                (line, column + 1)
            };
        }
    }

    #[test]
    fn every_line_ending_gives_the_same_lines() {
        let source = Source::new("", "a\r\nb\rc\n\nd");
        assert_eq!(Vec::from_iter(source.lines()), ["a", "b", "c", "d"]);
    }

    #[test]
    fn a_range_is_fitted_to_the_text() {
        assert_eq!(Source::new("a", "é").at(1..99).bytes(), 0..2);
        assert_eq!(Source::new("a", "").at(5..9).to_string(), "a:1:1");
    }
}
