//! Reads the words and values that the four text formats share.

use perro_source::{Diagnostic, Location, Source, Warnings};

use crate::sample::{euler, parts, quaternion};

const MAX_NESTING: usize = 64;

#[derive(Clone, Debug)]
pub(crate) enum Literal {
    Bool(bool),
    Number(f32),
    /// A string, or a bare word.
    Text(String),
    /// What follows an `@`.
    Ref(String),
    Tuple(Vec<f32>),
    Array(Vec<Value>),
    Object(Vec<(Location, Value)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) literal: Literal,
    pub(crate) at: Location,
}

impl Value {
    pub(crate) fn expected(&self, wanted: &str) -> Diagnostic {
        self.at.error(format!("expected {wanted}"))
    }

    pub(crate) fn text(&self) -> Result<&str, Diagnostic> {
        match &self.literal {
            Literal::Text(text) => Ok(text),
            _ => Err(self.expected("a word, or text in quotes")),
        }
    }

    pub(crate) fn number(&self) -> Result<f32, Diagnostic> {
        match self.literal {
            Literal::Number(number) => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    pub(crate) fn tuple<const N: usize>(&self) -> Result<[f32; N], Diagnostic> {
        let numbers = match &self.literal {
            Literal::Tuple(numbers) => numbers[..].try_into().ok(),
            _ => None,
        };
        numbers.ok_or_else(|| self.expected(&format!("{N} numbers in parentheses")))
    }

    pub(crate) fn items(&self) -> Result<&[Self], Diagnostic> {
        match &self.literal {
            Literal::Array(items) => Ok(items),
            _ => Err(self.expected("an array in square brackets")),
        }
    }

    pub(crate) fn entries(&self) -> Result<&[(Location, Self)], Diagnostic> {
        match &self.literal {
            Literal::Object(entries) => Ok(entries),
            _ => Err(self.expected("an object in braces")),
        }
    }

    /// A quaternion or Euler radians; with `degrees`, Euler degrees.
    pub(crate) fn rotation(&self, degrees: bool) -> Result<[f32; 4], Diagnostic> {
        match (self.tuple(), self.tuple()) {
            (Ok(angles), _) if degrees => Ok(euler(angles.map(f32::to_radians))),
            (Err(error), _) if degrees => Err(error),
            (Ok(angles), _) => Ok(euler(angles)),
            (_, Ok(turn)) => Ok(parts(quaternion(turn).normalized())),
            _ => Err(self.expected("a quaternion `(x, y, z, w)` or radians `(x, y, z)`")),
        }
    }
}

/// A name without the quotes that it may have.
pub(crate) fn unquoted(name: &str) -> &str {
    let inside = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(name)
}

/// `N` numbers with commas between, and perhaps parentheses round them.
pub(crate) fn numbers<const N: usize>(source: &Source, text: &str) -> Result<[f32; N], Diagnostic> {
    let items = text.trim().trim_matches(['(', ')']).split(',');
    let items = items.map(str::trim).filter(|item| !item.is_empty());
    let numbers: Option<Vec<f32>> = items.map(finite).collect();
    numbers.and_then(|it| it.try_into().ok()).ok_or_else(|| {
        source.locate(text.trim()).error(match N {
            1 => "expected a number".into(),
            _ => format!("expected {N} numbers in parentheses"),
        })
    })
}

fn finite(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Where the first comment, line end or mark of `stops` is, outside quotes.
pub(crate) fn find_unquoted(text: &str, stops: &str) -> usize {
    let (mut quote, mut before) = (None, ' ');
    for (offset, next) in text.char_indices() {
        match (next, quote) {
            ('\n', _) => return offset,
            (_, Some(open)) if next == open && before != '\\' => quote = None,
            (_, Some(_)) => {}
            ('"', None) => quote = Some(next),
            // Elsewhere it is an apostrophe.
            ('\'', None) if !before.is_alphanumeric() => quote = Some(next),
            ('#', None) => return offset,
            ('/', None) if text[offset..].starts_with("//") => return offset,
            _ if stops.contains(next) => return offset,
            _ => {}
        }
        before = next;
    }
    text.len()
}

fn is_word(next: char) -> bool {
    next.is_alphanumeric() || next == '_'
}

/// A place in a text. It never rests on a space or a comment.
pub(crate) struct Scanner<'a> {
    source: &'a Source,
    pub(crate) rest: &'a str,
    /// Where the last thing that was taken ends.
    end: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        let (rest, end) = (source.text(), 0);
        let mut scanner = Self { source, rest, end };
        scanner.take(0);
        scanner
    }

    fn offset(&self) -> usize {
        self.source.text().len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.end = self.offset() + length;
        self.rest = rest.trim_start();
        while self.rest.starts_with('#') || self.rest.starts_with("//") {
            let line = self.rest.find('\n').unwrap_or(self.rest.len());
            self.rest = self.rest[line..].trim_start();
        }
        taken
    }

    fn run(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|it| !belongs(it)).unwrap_or(self.rest.len()))
    }

    pub(crate) fn at(&self, part: &str) -> Location {
        self.source.locate(part)
    }

    /// Takes what is left of the line, up to a comment or a mark of `stops`.
    pub(crate) fn until(&mut self, stops: &str) -> &'a str {
        self.take(find_unquoted(self.rest, stops)).trim_end()
    }

    pub(crate) fn eat(&mut self, mark: char) -> bool {
        let found = self.rest.starts_with(mark);
        if found {
            self.take(mark.len_utf8());
        }
        found
    }

    pub(crate) fn expect(&mut self, mark: char) -> Result<(), Diagnostic> {
        let found = self.eat(mark).then_some(());
        found.ok_or_else(|| self.unexpected(&format!("`{mark}`")))
    }

    pub(crate) fn unexpected(&self, wanted: &str) -> Diagnostic {
        match self.rest.chars().next() {
            Some(next) => (self.at(&self.rest[..next.len_utf8()]))
                .error(format!("expected {wanted}, found {next:?}")),
            None => (self.source.at(self.end..self.end))
                .error(format!("expected {wanted}, found the end of the file")),
        }
    }

    /// Takes a `[tag]`, if one is next, and returns what is inside.
    pub(crate) fn tag(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        if !self.eat('[') {
            return Ok(None);
        }
        let tag = self.until("]");
        self.expect(']').map(|()| Some(tag))
    }

    /// Takes a word, or a string without its quotes.
    pub(crate) fn name(&mut self, wanted: &str) -> Result<&'a str, Diagnostic> {
        if self.rest.starts_with('"') {
            let mut ends = self.rest.match_indices(['"', '\n']).skip(1);
            return match ends.find(|&(end, mark)| mark == "\n" || !self.rest[..end].ends_with('\\'))
            {
                Some((end, "\"")) => Ok(&self.take(end + 1)[1..end]),
                _ => Err(self
                    .at(&self.rest[..1])
                    .error("this string is never closed")),
            };
        }
        match self.rest.starts_with(is_word) {
            true => Ok(self.run(|it| is_word(it) || ".-".contains(it))),
            false => Err(self.unexpected(wanted)),
        }
    }

    pub(crate) fn value(&mut self) -> Result<Value, Diagnostic> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        let start = self.offset();
        if depth > MAX_NESTING {
            let message = format!("values nest past the limit of {MAX_NESTING} levels");
            return Err(self.source.at(start..start).error(message));
        }
        let literal = if self.eat('@') {
            Literal::Ref(self.name("a name after `@`")?.to_owned())
        } else if self.eat('(') {
            Literal::Tuple(self.list(')', Self::number)?)
        } else if self.eat('[') {
            Literal::Array(self.list(']', |own| own.nested(depth + 1))?)
        } else if self.eat('{') {
            Literal::Object(self.list('}', |own| {
                let key = own.name("a key or `}`")?;
                if !own.eat(':') {
                    own.expect('=')?;
                }
                Ok((own.at(key), own.nested(depth + 1)?))
            })?)
        } else if (self.rest).starts_with(|it: char| it.is_ascii_digit() || "+-.".contains(it)) {
            Literal::Number(self.number()?)
        } else {
            let quoted = self.rest.starts_with('"');
            let text = self.name("a value")?;
            match text.parse() {
                Ok(flag) if !quoted => Literal::Bool(flag),
                _ => Literal::Text(text.replace("\\\"", "\"")),
            }
        };
        let at = self.source.at(start..self.end);
        Ok(Value { literal, at })
    }

    fn number(&mut self) -> Result<f32, Diagnostic> {
        let belongs = |next: char| next.is_ascii_digit() || ".eE+-".contains(next);
        if !self.rest.starts_with(belongs) {
            return Err(self.unexpected("a number"));
        }
        let digits = self.run(belongs);
        let fault = || format!("`{digits}` is not a number that a 32-bit float holds");
        finite(digits).ok_or_else(|| self.at(digits).error(fault()))
    }

    /// Items up to and including `close`. Commas are optional.
    fn list<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !self.eat(',') {
                items.push(item(self)?);
            }
        }
        Ok(items)
    }
}

/// Warns of a key that nothing reads.
pub(crate) fn unknown_key(warnings: &mut Warnings<'_>, at: &Location, valid: &[&str]) {
    let message = format!("`{}` is not a key here, and has no effect", at.text());
    warnings.advise(at, message, |it| {
        it.suggest(at.text(), valid.iter().copied())
    });
}
