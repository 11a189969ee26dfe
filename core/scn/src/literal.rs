//! Parses values, putting variables in place as it meets them.
//!
//! A variable is shared, not copied, but each use adds its full size and depth to the counts.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use perro_source::{Diagnostic, Location};

use crate::lexer::{Token, unescape};
use crate::limits::{ITEM_BYTES, MAX_NESTING, grow};
use crate::parser::Parser;
use crate::{Entry, Kind, Name, Value};

pub(crate) type Variables<'a> = HashMap<&'a str, Variable>;

pub(crate) struct Variable {
    pub(crate) value: Value,
    size: u64,
    depth: usize,
}

impl Parser<'_, '_, '_> {
    /// `$name = value`
    pub(crate) fn definition(&mut self) -> Result<(), Diagnostic> {
        let start = self.lexer.offset();
        self.lexer.expect('$')?;
        let name = self.lexer.word("a variable's name")?;
        let at = self.lexer.since(start);
        self.lexer.expect('=')?;

        let file_size = mem::take(&mut self.size);
        (self.deepest, self.defining) = (0, true);
        let value = self.value(0)?;
        self.defining = false;
        let size = mem::replace(&mut self.size, file_size);

        if let Some(old) = self.above.insert(
            name,
            Variable {
                value,
                size,
                depth: self.deepest,
            },
        ) {
            let line = old.value.at.line();
            self.warnings
                .warn(&at, format!("`${name}` is already defined on line {line}"));
        }
        Ok(())
    }

    /// A value inside `depth` arrays and objects.
    pub(crate) fn value(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        let start = self.lexer.offset();
        let kind = match self.lexer.token {
            Token::Mark('$') => self.variable(depth)?,
            Token::Mark('@') => {
                self.lexer.advance()?;
                Kind::Ref(self.key()?.text)
            }
            Token::Mark('%') => self.localized()?,
            Token::Mark('(') => self.tuple()?,
            Token::Mark('[') => self.array(depth + 1)?,
            Token::Mark('{') => self.object(depth + 1)?,
            _ => self.scalar()?,
        };
        let value = Value {
            kind,
            at: self.lexer.since(start),
            node: None,
        };
        self.count(value.text().map_or("", |text| text), &value.at)?;
        Ok(value)
    }

    /// Counts one name or value towards the size limit.
    pub(crate) fn count(&mut self, text: &str, at: &Location) -> Result<(), Diagnostic> {
        grow(&mut self.size, ITEM_BYTES + text.len() as u64, at)
    }

    fn reach(&mut self, depth: usize, at: &Location) -> Result<(), Diagnostic> {
        if depth > MAX_NESTING {
            return Err(at.error(format!(
                "values nest past the limit of {MAX_NESTING} levels"
            )));
        }
        self.deepest = self.deepest.max(depth);
        Ok(())
    }

    fn scalar(&mut self) -> Result<Kind, Diagnostic> {
        let kind = match self.lexer.token {
            Token::Bool(flag) => Kind::Bool(flag),
            Token::Number(number) => Kind::Number(number),
            Token::Text(text) => Kind::Text(unescape(text).into()),
            Token::Word(word) => Kind::Word(word.into()),
            Token::Mark(_) | Token::End => return Err(self.lexer.unexpected("a value")),
        };
        self.lexer.advance()?;
        Ok(match &kind {
            Kind::Word(word) if &**word == "only" && self.lexer.eat('(')? => {
                Kind::Mask(self.layers()?)
            }
            Kind::Word(word) if &**word == "without" && self.lexer.eat('(')? => {
                Kind::Mask(!self.layers()?)
            }
            _ => kind,
        })
    }

    fn variable(&mut self, depth: usize) -> Result<Kind, Diagnostic> {
        let start = self.lexer.offset();
        self.lexer.advance()?;
        let name = self.lexer.word("a variable's name")?;
        let at = self.lexer.since(start);
        let unknown = |known: &Variables<'_>, fault| {
            let mut names: Vec<&str> = known.keys().copied().collect();
            names.sort_unstable();
            at.error(format!("`${name}` {fault}")).suggest(name, names)
        };
        let variable = match (self.above.get(name), &self.last) {
            (Some(variable), _) => variable,
            _ if self.defining => {
                return Err(unknown(&self.above, "is not defined above this definition"));
            }
            (None, Some(last)) => last
                .get(name)
                .ok_or_else(|| unknown(last, "is not defined"))?,
            (None, None) => {
                // Any value will do: the file is read again once every definition is known.
                self.looks_ahead = true;
                return Ok(Kind::Bool(false));
            }
        };
        let (kind, size) = (variable.value.kind.clone(), variable.size);
        self.reach(depth + variable.depth, &at)?;
        grow(&mut self.size, size, &at)?;
        Ok(kind)
    }

    /// `%loc:key`
    fn localized(&mut self) -> Result<Kind, Diagnostic> {
        self.lexer.advance()?;
        if self.lexer.token != Token::Word("loc") {
            return Err(self.lexer.unexpected("`loc` after `%`"));
        }
        self.lexer.advance()?;
        self.lexer.expect(':')?;
        let (Token::Word(key) | Token::Text(key)) = self.lexer.token else {
            return Err(self.lexer.unexpected("a localization key"));
        };
        self.lexer.advance()?;
        Ok(Kind::Text(format!("%loc:{}", unescape(key)).into()))
    }

    fn tuple(&mut self) -> Result<Kind, Diagnostic> {
        let start = self.lexer.offset();
        self.lexer.advance()?;
        let (mut numbers, mut separated) = (Vec::new(), true);
        while !self.lexer.eat(')')? {
            match self.lexer.token {
                Token::Mark(',') => separated = true,
                Token::Number(number) if separated => {
                    numbers.push(number);
                    separated = false;
                }
                _ if separated => return Err(self.lexer.unexpected("a number")),
                _ => return Err(self.lexer.unexpected("`,` or `)`")),
            }
            self.lexer.advance()?;
        }
        match numbers.len() {
            2..=4 => Ok(Kind::Tuple(numbers.into())),
            count => Err(self
                .lexer
                .since(start)
                .error(format!("a tuple holds 2 to 4 numbers, not {count}"))),
        }
    }

    /// What follows `only(` or `without(`.
    fn layers(&mut self) -> Result<u32, Diagnostic> {
        let bracketed = self.lexer.eat('[')?;
        let bits = self.list(if bracketed { ']' } else { ')' }, |parser| {
            match parser.lexer.token {
                Token::Number(layer) if layer.fract() == 0.0 && (1.0..=32.0).contains(&layer) => {
                    parser.lexer.advance()?;
                    Ok(1u32 << (layer as u32 - 1))
                }
                _ => Err(parser.lexer.unexpected("a layer from 1 to 32")),
            }
        })?;
        if bracketed {
            self.lexer.expect(')')?;
        }
        Ok(bits.into_iter().fold(0, |mask, bit| mask | bit))
    }

    fn array(&mut self, depth: usize) -> Result<Kind, Diagnostic> {
        self.reach(depth, &self.lexer.here())?;
        self.lexer.advance()?;
        Ok(Kind::Array(
            self.list(']', |parser| parser.value(depth))?.into(),
        ))
    }

    /// Items separated by commas, up to and including `close`.
    fn list<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        while !self.lexer.eat(close)? {
            items.push(item(self)?);
            if !self.lexer.eat(',')? && self.lexer.token != Token::Mark(close) {
                return Err(self.lexer.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn object(&mut self, depth: usize) -> Result<Kind, Diagnostic> {
        let open = self.lexer.here();
        self.reach(depth, &open)?;
        self.lexer.advance()?;
        self.entries(depth, &open, Token::Mark('}'))
    }

    /// The entries of an object that starts at `open`, and the token `end`.
    pub(crate) fn entries(
        &mut self,
        depth: usize,
        open: &Location,
        end: Token<'_>,
    ) -> Result<Kind, Diagnostic> {
        let mut entries = Vec::new();
        while self.lexer.token != end {
            let text: Arc<str> = match self.lexer.token {
                Token::Word(word) => word.into(),
                Token::Text(text) => unescape(text).into(),
                Token::Number(number) => number.to_string().into(),
                _ => {
                    let help = format!("the object opens on line {}", open.line());
                    return Err(self.lexer.unexpected("a key or `}`").help(help));
                }
            };
            let name = Name {
                text,
                at: self.lexer.here(),
            };
            self.count(&name.text, &name.at)?;
            self.lexer.advance()?;
            if !self.lexer.eat(':')? {
                self.lexer.expect('=')?;
            }
            entries.push(Entry {
                name,
                value: self.value(depth)?,
                nested: false,
            });
            self.lexer.eat(',')?;
        }
        self.lexer.advance()?;
        Ok(Kind::Object(entries.into()))
    }
}
