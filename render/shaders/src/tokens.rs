//! Splits WGSL into words and marks, and bounds how deep naga will have to recurse over them.

use std::ops::Range;

use perro_source::{Diagnostic, Source};

/// How deep brackets of all kinds may nest.
pub(crate) const MAX_NESTING: usize = 64;

/// How many operators, or `else` branches, may follow from one another.
pub(crate) const MAX_CHAIN: usize = 1024;

/// A name, a number or a single mark.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    start: usize,
    /// How many brackets are open around it.
    depth: usize,
}

impl Token<'_> {
    pub(crate) fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it begins a declaration outside any function.
    pub(crate) fn declares(&self) -> bool {
        self.depth == 0
            && matches!(
                self.text,
                "fn" | "struct" | "const" | "var" | "alias" | "override"
            )
    }

    pub(crate) fn error(&self, source: &Source, message: impl Into<String>) -> Diagnostic {
        source.at(self.bytes()).error(message)
    }
}

/// All but the comments. The brackets among them are balanced.
pub(crate) fn tokens(source: &Source) -> Result<Vec<Token<'_>>, Diagnostic> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}');
    let is_in_word =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || is_blank(c));
    let is_line_break = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let (mut all, mut nesting) = (Vec::new(), Nesting::default());
    let mut rest = source.text().trim_start_matches(is_blank);
    while !rest.is_empty() {
        let start = source.text().len() - rest.len();
        let length = if rest.starts_with("//") {
            rest.find(is_line_break).unwrap_or(rest.len())
        } else if rest.starts_with("/*") {
            let unclosed = || {
                source
                    .at(start..start + 2)
                    .error("this comment is never closed")
            };
            comment_length(rest).ok_or_else(unclosed)?
        } else {
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(1);
            let mut token = Token {
                text: &rest[..length],
                start,
                depth: 0,
            };
            let previous = all.last().map_or("", |it: &Token<'_>| it.text);
            token.depth = nesting
                .take(token, previous)
                .map_err(|fault| token.error(source, fault))?;
            all.push(token);
            length
        };
        rest = rest[length..].trim_start_matches(is_blank);
    }
    match nesting.outer.last() {
        Some((open, _)) => Err(open.error(source, format!("this `{}` is never closed", open.text))),
        None => Ok(all),
    }
}

/// Block comments nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut length) = (0, 0);
    loop {
        match text.as_bytes().get(length..length + 2)? {
            b"/*" => (depth, length) = (depth + 1, length + 2),
            b"*/" if depth == 1 => return Some(length + 2),
            b"*/" => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
    }
}

/// A bound on the height of the syntax tree inside one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Operators in the current statement or list item.
    chain: usize,
    /// The highest of that item's bracketed parts.
    inner: usize,
    /// The highest item so far.
    height: usize,
    /// Commas to come that are part of an `array<T, N>`, and so end no item.
    type_commas: usize,
}

#[derive(Default)]
struct Nesting<'a> {
    /// Each open bracket, and the level that it is in.
    outer: Vec<(Token<'a>, Level)>,
    level: Level,
}

impl<'a> Nesting<'a> {
    /// Gives the depth of the next token. A bracket is outside the pair that it belongs to.
    fn take(&mut self, token: Token<'a>, previous: &str) -> Result<usize, String> {
        let (depth, level) = (self.outer.len(), &mut self.level);
        if previous == "}" && token.text != "else" {
            (level.chain, level.inner) = (0, 0);
        }
        match token.text {
            "(" | "[" | "{" if depth == MAX_NESTING => {
                return Err(format!(
                    "brackets nest past the limit of {MAX_NESTING} levels"
                ));
            }
            "(" | "[" | "{" => {
                level.chain += usize::from(token.text == "[");
                self.outer.push((token, std::mem::take(level)));
            }
            ")" | "]" | "}" => {
                let (open, outer) = self.outer.pop().ok_or("this bracket closes nothing")?;
                if !matches!(
                    (open.text, token.text),
                    ("(", ")") | ("[", "]") | ("{", "}")
                ) {
                    return Err(format!(
                        "found `{}` while a `{}` is open",
                        token.text, open.text
                    ));
                }
                *level = Level {
                    inner: outer.inner.max(level.height + 1),
                    ..outer
                };
            }
            "," if level.type_commas > 0 => level.type_commas -= 1,
            "," | ";" => (level.chain, level.inner, level.type_commas) = (0, 0, 0),
            "else" | "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">" | "=" | "!"
            | "~" | "." => {
                level.chain += 1;
                level.type_commas += usize::from(previous == "array");
            }
            _ => {}
        }
        level.height = level.height.max(level.chain + level.inner);
        if level.height > MAX_CHAIN {
            return Err(format!(
                "this statement passes the limit of {MAX_CHAIN} operators or branches; split it up"
            ));
        }
        Ok(depth.min(self.outer.len()))
    }
}
