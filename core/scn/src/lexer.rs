//! Splits scene text into tokens, with one token of lookahead.

use std::ops::Range;

use perro_source::{Diagnostic, Location, Source};

const CONFLICT_MARKERS: [&str; 3] = ["<<<<<<<", "|||||||", ">>>>>>>"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    Bool(bool),
    Number(f32),
    /// What lies between the quotes, as written.
    Text(&'a str),
    Mark(char),
    End,
}

pub(crate) struct Lexer<'a> {
    source: &'a Source,
    /// The next token, not yet consumed.
    pub(crate) token: Token<'a>,
    bytes: Range<usize>,
    consumed: usize,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(source: &'a Source) -> Result<Self, Diagnostic> {
        let mut lexer = Self {
            source,
            token: Token::End,
            bytes: 0..0,
            consumed: 0,
        };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Where the next token starts.
    pub(crate) fn offset(&self) -> usize {
        self.bytes.start
    }

    /// The white space and comments before the next token, and that token as it is written.
    pub(crate) fn written(&self) -> [&'a str; 2] {
        [self.consumed..self.bytes.start, self.bytes.clone()].map(|it| &self.source.text()[it])
    }

    /// The place of the next token.
    pub(crate) fn here(&self) -> Location {
        self.source.at(self.bytes.clone())
    }

    /// From `start` to the end of the last token consumed.
    pub(crate) fn since(&self, start: usize) -> Location {
        self.source.at(start..self.consumed)
    }

    /// Consumes the next token if it is `mark`.
    pub(crate) fn eat(&mut self, mark: char) -> Result<bool, Diagnostic> {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub(crate) fn expect(&mut self, mark: char) -> Result<(), Diagnostic> {
        if self.eat(mark)? {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{mark}`")))
        }
    }

    /// Consumes a word; `role` says what it is for.
    pub(crate) fn word(&mut self, role: &str) -> Result<&'a str, Diagnostic> {
        let Token::Word(word) = self.token else {
            return Err(self.unexpected(role));
        };
        self.advance()?;
        Ok(word)
    }

    pub(crate) fn unexpected(&self, wanted: &str) -> Diagnostic {
        let here = self.here();
        match self.token {
            Token::End => self
                .since(self.consumed)
                .error(format!("expected {wanted}, found the end of the file")),
            Token::Text(_) => here.error(format!("expected {wanted}, found a string")),
            _ => here.error(format!("expected {wanted}, found `{}`", here.text())),
        }
    }

    pub(crate) fn advance(&mut self) -> Result<(), Diagnostic> {
        let text = self.source.text();
        self.consumed = self.bytes.end;
        let mut rest = text[self.consumed..].trim_start();
        while rest.starts_with('#') || rest.starts_with("//") {
            rest = rest
                .split_once(['\n', '\r'])
                .map_or("", |(_, next)| next.trim_start());
        }
        let start = text.len() - rest.len();
        let (token, length) = self.scan(rest, start)?;
        (self.token, self.bytes) = (token, start..start + length);
        Ok(())
    }

    /// The token at the head of `rest`, and its length.
    fn scan(&self, rest: &'a str, start: usize) -> Result<(Token<'a>, usize), Diagnostic> {
        let at = |length| self.source.at(start..start + length);
        let run =
            |belongs: fn(char) -> bool| &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        let Some(first) = rest.chars().next() else {
            return Ok((Token::End, 0));
        };
        match first {
            '@' | '$' | '%' | '=' | ',' | '(' | ')' | '{' | '}' | ':' | '[' | ']' | '/' => {
                Ok((Token::Mark(first), 1))
            }
            '"' => {
                let mut quotes = rest.match_indices('"').skip(1);
                match quotes.find(|&(offset, _)| !rest[..offset].ends_with('\\')) {
                    Some((end, _)) => Ok((Token::Text(&rest[1..end]), end + 1)),
                    None => Err(at(1)
                        .error("this string is never closed")
                        .help("`\\\"` is a quote inside a string, so none can end in a backslash")),
                }
            }
            '0'..='9' | '-' => {
                let digits = run(|c| matches!(c, '0'..='9' | '.' | 'e' | 'E' | '+' | '-'));
                let fault = match digits.parse::<f32>() {
                    Ok(number) if number.is_finite() => {
                        return Ok((Token::Number(number), digits.len()));
                    }
                    Ok(_) => "is too large for a 32-bit float",
                    Err(_) => "is not a number",
                };
                Err(at(digits.len()).error(format!("`{digits}` {fault}")))
            }
            _ if is_word(first) => {
                let word = run(is_word);
                Ok((
                    word.parse().map_or(Token::Word(word), Token::Bool),
                    word.len(),
                ))
            }
            _ => Err(
                match CONFLICT_MARKERS
                    .iter()
                    .find(|marker| rest.starts_with(*marker))
                {
                    Some(marker) => at(marker.len())
                        .error("the file holds an unresolved merge conflict")
                        .help("keep one side and delete the marker lines"),
                    None => at(1).error(format!("unexpected character {first:?}")),
                },
            ),
        }
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The text that a [`Token::Text`] stands for, whatever line ends the file has.
pub(crate) fn unescape(written: &str) -> String {
    written.replace("\\\"", "\"").replace("\r\n", "\n")
}
