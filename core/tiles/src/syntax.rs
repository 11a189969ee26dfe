//! The grammar of a `.ptileset`: header keys, and an object for each tile.
//!
//! Reference Perro passes over all that it does not look for, so here such text is only a warning.

use std::ops::Range;

use perro_source::{Diagnostic, Location, Source, Warnings};

/// How deep brackets may nest. The point of a polygon is at 5.
const MAX_NESTING: usize = 32;
const MARKS: &str = "{}[]()=:,;";
pub(crate) const HEADER_KEYS: [&str; 5] = ["texture", "tile_size", "columns", "rows", "tiles"];

pub(crate) struct Value<'a> {
    pub(crate) form: Form<'a>,
    pub(crate) at: Location,
}

pub(crate) enum Form<'a> {
    /// A number or a word, as written.
    Bare(&'a str),
    Quoted(&'a str),
    /// In round or square brackets.
    List(Vec<Value<'a>>),
    Object(Vec<Entry<'a>>),
    Missing,
}

pub(crate) struct Entry<'a> {
    pub(crate) key: Location,
    pub(crate) value: Value<'a>,
}

#[derive(Default)]
pub(crate) struct Document<'a> {
    pub(crate) header: Vec<Entry<'a>>,
    pub(crate) tiles: Vec<Value<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// A word and the `=` or `:` after it.
    Key(&'a str),
    Bare(&'a str),
    Quoted(&'a str),
    Mark(char),
    End,
}

struct Parser<'a, 'w, 'l> {
    source: &'a Source,
    warnings: &'w mut Warnings<'l>,
    /// The next token, with its place and whether a line break comes before it.
    token: Token<'a>,
    bytes: Range<usize>,
    starts_line: bool,
    /// Where the token before it ends.
    consumed: usize,
}

pub(crate) fn parse<'a>(
    source: &'a Source,
    warnings: &mut Warnings<'_>,
) -> Result<Document<'a>, Diagnostic> {
    let mut parser = Parser {
        source,
        warnings,
        token: Token::End,
        bytes: 0..0,
        starts_line: true,
        consumed: 0,
    };
    parser.advance();
    parser.document()
}

impl<'a> Parser<'a, '_, '_> {
    fn document(&mut self) -> Result<Document<'a>, Diagnostic> {
        let mut document = Document::default();
        loop {
            match self.token {
                Token::End => return Ok(document),
                Token::Key("tiles") | Token::Mark('[' | ']' | ',' | ';') => self.advance(),
                Token::Mark('{') => document.tiles.push(self.value(0)?),
                Token::Key(key) if HEADER_KEYS.contains(&key) => {
                    document.header.push(self.entry(key, 0)?);
                }
                _ => {
                    self.pass_over(&HEADER_KEYS);
                    while !self.starts_line && !matches!(self.token, Token::Mark('{') | Token::End)
                    {
                        self.advance();
                    }
                }
            }
        }
    }

    fn entry(&mut self, name: &str, depth: usize) -> Result<Entry<'a>, Diagnostic> {
        let key = self
            .source
            .at(self.bytes.start..self.bytes.start + name.len());
        self.advance();
        let mut value = self.value(depth)?;
        // A header's pair may go without its brackets.
        if depth == 0 && matches!(value.form, Form::Bare(_)) && self.token == Token::Mark(',') {
            self.advance();
            if matches!(self.token, Token::Bare(_)) && !self.starts_line {
                let start = value.at.bytes().start;
                let form = Form::List(vec![value, self.value(depth)?]);
                let at = self.source.at(start..self.consumed);
                value = Value { form, at };
            }
        }
        Ok(Entry { key, value })
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>, Diagnostic> {
        let (token, first) = (self.token, self.source.at(self.bytes.clone()));
        if depth > MAX_NESTING {
            return Err(first.error(format!("brackets nest deeper than {MAX_NESTING}")));
        }
        if !token.starts_value() {
            let at = self.source.at(self.consumed..self.consumed);
            let form = Form::Missing;
            return Ok(Value { form, at });
        }
        self.advance();
        let form = match token {
            Token::Bare(text) => Form::Bare(text),
            Token::Quoted(text) => Form::Quoted(text),
            Token::Mark('{') => Form::Object(self.entries(&first, depth + 1)?),
            _ => Form::List(self.items(&first, depth + 1)?),
        };
        let at = self.source.at(first.bytes().start..self.consumed);
        Ok(Value { form, at })
    }

    fn entries(&mut self, open: &Location, depth: usize) -> Result<Vec<Entry<'a>>, Diagnostic> {
        let mut entries = Vec::new();
        while !matches!(self.token, Token::Mark('}') | Token::End) {
            match self.token {
                Token::Key(key) => entries.push(self.entry(key, depth)?),
                Token::Mark(',' | ';') => self.advance(),
                Token::Mark('{') => {
                    let stray = self.value(depth)?;
                    let fault =
                        "this object has no key, so it is ignored; is a `}` missing before it?";
                    self.warnings.warn(&stray.at, fault);
                }
                _ => self.pass_over(&[]),
            }
        }
        self.close(open, &['}']);
        Ok(entries)
    }

    fn items(&mut self, open: &Location, depth: usize) -> Result<Vec<Value<'a>>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            match self.token {
                Token::Mark(',' | ';') => self.advance(),
                token if token.starts_value() => items.push(self.value(depth)?),
                _ => break,
            }
        }
        self.close(open, &[')', ']']);
        Ok(items)
    }

    fn close(&mut self, open: &Location, marks: &[char]) {
        match self.token {
            Token::Mark(mark) if marks.contains(&mark) => self.advance(),
            _ => self.warnings.warn(open, "this bracket is never closed"),
        }
    }

    fn pass_over(&mut self, keys: &[&str]) {
        let at = self.source.at(self.bytes.clone());
        match self.token {
            Token::Key(key) => {
                let fault = format!("unknown key `{key}` is ignored");
                let keys = keys.iter().copied();
                self.warnings.advise(&at, fault, |it| it.suggest(key, keys));
            }
            _ => self
                .warnings
                .warn(&at, "this is no `key = value`, so it is ignored"),
        }
        self.advance();
    }

    fn advance(&mut self) {
        let text = self.source.text();
        self.consumed = self.bytes.end;
        let mut rest = text[self.consumed..].trim_start();
        while rest.starts_with('#') || rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |it| it.1.trim_start());
        }
        let start = text.len() - rest.len();
        let (token, length) = scan(rest);
        self.starts_line = text[self.consumed..start].contains('\n');
        (self.token, self.bytes) = (token, start..start + length);
    }
}

impl Token<'_> {
    fn starts_value(self) -> bool {
        matches!(
            self,
            Self::Bare(_) | Self::Quoted(_) | Self::Mark('{' | '[' | '(')
        )
    }
}

/// The token at the head of `rest`, and its length.
fn scan(rest: &str) -> (Token<'_>, usize) {
    match rest.chars().next() {
        None => (Token::End, 0),
        Some(mark) if MARKS.contains(mark) => (Token::Mark(mark), 1),
        Some('"') => match rest[1..].find(['"', '\n']).map(|end| end + 1) {
            Some(end) if rest[end..].starts_with('"') => (Token::Quoted(&rest[1..end]), end + 1),
            _ => (Token::Mark('"'), 1),
        },
        Some(_) => {
            let ends = |c: char| c.is_whitespace() || c == '"' || c == '#' || MARKS.contains(c);
            let (word, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
            match after.trim_start().strip_prefix(['=', ':']) {
                Some(after) => (Token::Key(word), rest.len() - after.len()),
                None => (Token::Bare(word), word.len()),
            }
        }
    }
}
