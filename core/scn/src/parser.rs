//! Parses the structure of one file: definitions, nodes and type blocks.
//!
//! Recursion is bounded by [`MAX_NESTING`]. What the headers mean is left to `document`.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use perro_source::{Diagnostic, Source, Warnings};

use crate::aliases::{property, respell_field, respell_type};
use crate::lexer::{Lexer, Token};
use crate::limits::{MAX_NESTING, NODE_BYTES, grow};
use crate::literal::Variables;
use crate::{Block, Entry, Kind, Name, Value};

/// Fields whose first value wins when one block repeats them.
const ASSET_FIELDS: [&str; 5] = ["mesh", "texture", "material", "animation", "skeleton"];

/// A file as written, with its variables in place.
pub(crate) struct Syntax {
    pub(crate) nodes: Vec<NodeSyntax>,
    pub(crate) root: Option<Value>,
    pub(crate) type_names: Vec<Name>,
    /// What the nodes count towards the size limit.
    pub(crate) size: u64,
}

pub(crate) struct NodeSyntax {
    pub(crate) key: Name,
    pub(crate) headers: Vec<Entry>,
    pub(crate) block: Option<Block>,
}

pub(crate) struct Parser<'a, 'w, 'l> {
    pub(crate) lexer: Lexer<'a>,
    pub(crate) warnings: &'w mut Warnings<'l>,
    /// The latest definition of each variable so far.
    pub(crate) above: Variables<'a>,
    /// The file's last definition of each variable, once known.
    pub(crate) last: Option<Variables<'a>>,
    /// Whether a node uses a variable that has no definition above it.
    pub(crate) looks_ahead: bool,
    /// Whether the value being read is a variable's.
    pub(crate) defining: bool,
    pub(crate) deepest: usize,
    pub(crate) size: u64,
    type_names: Vec<Name>,
    seen_types: HashSet<Arc<str>>,
}

/// What stands in square brackets: `[Name]`, `[Name/]` or `[/Name]`.
enum Tag {
    Open(Name),
    Empty(Name),
    Close(Name),
}

pub(crate) fn parse(source: &Source, warnings: &mut Warnings<'_>) -> Result<Syntax, Diagnostic> {
    let mut last = None;
    loop {
        let mut parser = Parser::new(source, warnings, last)?;
        let nodes = parser.file()?;
        if !parser.looks_ahead {
            let root = parser.above.remove("root").map(|variable| variable.value);
            return Ok(Syntax {
                nodes,
                root,
                type_names: parser.type_names,
                size: parser.size,
            });
        }
        // With `last` known, no use looks ahead: the second pass is the final one.
        last = Some(parser.above);
    }
}

/// Reads a resource file that holds the entries of one object, with or without its braces.
pub fn read_object(source: &Source, warnings: &mut Warnings<'_>) -> Result<Value, Diagnostic> {
    let mut parser = Parser::new(source, warnings, Some(Variables::new()))?;
    let at = parser.lexer.here();
    let end = if parser.lexer.eat('{')? {
        Token::Mark('}')
    } else {
        Token::End
    };
    let kind = parser.entries(1, &at, end)?;
    if parser.lexer.token != Token::End {
        return Err(parser.lexer.unexpected("the end of the file"));
    }
    Ok(Value {
        kind,
        at,
        node: None,
    })
}

impl<'a, 'w, 'l> Parser<'a, 'w, 'l> {
    fn new(
        source: &'a Source,
        warnings: &'w mut Warnings<'l>,
        last: Option<Variables<'a>>,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            lexer: Lexer::new(source)?,
            warnings,
            above: Variables::new(),
            last,
            looks_ahead: false,
            defining: false,
            deepest: 0,
            size: 0,
            type_names: Vec::new(),
            seen_types: HashSet::new(),
        })
    }

    fn file(&mut self) -> Result<Vec<NodeSyntax>, Diagnostic> {
        let mut nodes = Vec::new();
        loop {
            match self.lexer.token {
                Token::End => return Ok(nodes),
                Token::Mark('$') => self.definition()?,
                Token::Mark('[') => nodes.push(self.node()?),
                Token::Mark('@') => {
                    let error = self.lexer.here().error("`@` cannot stand outside a node");
                    return Err(error.help("the root is named with `$root = @Key`"));
                }
                _ => self.skip_stray("text outside a node is ignored", |token| {
                    matches!(token, Token::Mark('$' | '[' | '@'))
                })?,
            }
        }
    }

    fn skip_stray(&mut self, message: &str, stop: fn(Token<'_>) -> bool) -> Result<(), Diagnostic> {
        let start = self.lexer.offset();
        while self.lexer.token != Token::End && !stop(self.lexer.token) {
            self.lexer.advance()?;
        }
        self.warnings.warn(&self.lexer.since(start), message);
        Ok(())
    }

    /// A word after any number of `@`, which are part of it.
    pub(crate) fn key(&mut self) -> Result<Name, Diagnostic> {
        let start = self.lexer.offset();
        let mut text = String::new();
        while self.lexer.eat('@')? {
            text.push('@');
        }
        text += self.lexer.word("a name")?;
        Ok(Name {
            text: text.into(),
            at: self.lexer.since(start),
        })
    }

    fn tag(&mut self) -> Result<Tag, Diagnostic> {
        self.lexer.expect('[')?;
        let closes = self.lexer.eat('/')?;
        let name = self.key()?;
        let tag = if closes {
            Tag::Close(name)
        } else if self.lexer.eat('/')? {
            Tag::Empty(name)
        } else {
            Tag::Open(name)
        };
        self.lexer.expect(']')?;
        Ok(tag)
    }

    /// The next tag inside the block that `open` began.
    fn tag_inside(&mut self, open: &Name) -> Result<Tag, Diagnostic> {
        match self.lexer.token {
            Token::End => Err(unclosed(open, "the end of the file")),
            Token::Mark('[') => self.tag(),
            _ => Err(self.lexer.unexpected(&format!("`[/{open}]`")).help(
                "a node holds `header = value` lines without commas, then at most one type block",
            )),
        }
    }

    fn node(&mut self) -> Result<NodeSyntax, Diagnostic> {
        let key = match self.tag()? {
            Tag::Open(key) => key,
            Tag::Close(key) => return Err(key.at.error(format!("`[/{key}]` closes nothing"))),
            Tag::Empty(key) => {
                let error = key
                    .at
                    .error(format!("the type block `[{key}/]` is outside a node"));
                return Err(error.help(format!("an empty node is written `[{key}] [/{key}]`")));
            }
        };
        grow(&mut self.size, NODE_BYTES + key.text.len() as u64, &key.at)?;
        let mut headers = Vec::new();
        while let Token::Word(_) = self.lexer.token {
            headers.push(self.entry()?);
        }
        let mut block = None;
        loop {
            match self.tag_inside(&key)? {
                Tag::Close(name) if name.text == key.text => {
                    return Ok(NodeSyntax {
                        key,
                        headers,
                        block,
                    });
                }
                Tag::Close(name) => return Err(mismatched(&key, &name)),
                Tag::Open(name) | Tag::Empty(name) if block.is_some() => {
                    let next = format!("`[{name}]` on line {}", name.at.line());
                    let help = "nodes never nest, and each has at most one outer type block";
                    return Err(unclosed(&key, &next).help(help));
                }
                Tag::Open(name) => block = Some(self.block(name, &mut vec![key.text.clone()])?),
                Tag::Empty(name) => block = Some(self.empty_block(name)?),
            }
        }
    }

    /// `word = value`
    fn entry(&mut self) -> Result<Entry, Diagnostic> {
        let name = self.key()?;
        self.count(&name.text, &name.at)?;
        self.lexer.expect('=')?;
        Ok(Entry {
            name,
            value: self.value(0)?,
            nested: false,
        })
    }

    fn empty_block(&mut self, mut type_name: Name) -> Result<Block, Diagnostic> {
        self.count(&type_name.text, &type_name.at)?;
        respell_type(&mut type_name);
        if self.seen_types.insert(type_name.text.clone()) {
            self.type_names.push(type_name.clone());
        }
        Ok(Block {
            type_name,
            nested_types: Vec::new(),
            fields: Vec::new(),
            merged: false,
        })
    }

    /// What follows `[open]`. `outer` names the node and the blocks around it.
    fn block(&mut self, open: Name, outer: &mut Vec<Arc<str>>) -> Result<Block, Diagnostic> {
        if outer.len() > MAX_NESTING {
            let message = format!("type blocks nest past the limit of {MAX_NESTING} levels");
            return Err(open
                .at
                .error(message)
                .help(format!("is `[/{}]` missing?", outer[1])));
        }
        outer.push(open.text.clone());
        let mut block = self.empty_block(open.clone())?;
        let (mut fields, mut nested) = (Vec::new(), None);
        loop {
            match self.lexer.token {
                Token::Word(_) => fields.push(self.entry()?),
                Token::Mark(',') => self.lexer.advance()?,
                Token::Mark('[') | Token::End => {
                    let inner = match self.tag_inside(&open)? {
                        Tag::Close(name) if name.text == open.text => break,
                        Tag::Close(name) if outer.contains(&name.text) => {
                            let next = format!("`[/{name}]` on line {}", name.at.line());
                            return Err(unclosed(&open, &next));
                        }
                        Tag::Close(name) => return Err(mismatched(&open, &name)),
                        Tag::Open(name) => self.block(name, outer)?,
                        Tag::Empty(name) => self.empty_block(name)?,
                    };
                    if let Some(Block { type_name, .. }) = nested.replace(inner) {
                        let message = "this block is ignored: only the last nested block counts";
                        self.warnings.warn(&type_name.at, message);
                    }
                }
                _ => self.skip_stray("this is not part of a field and is ignored", |token| {
                    matches!(token, Token::Word(_) | Token::Mark('['))
                })?,
            }
        }
        outer.pop();
        if let Some(inner) = nested {
            (block.nested_types, block.fields) = (inner.nested_types, inner.fields);
            block.nested_types.push(inner.type_name);
            block
                .fields
                .iter_mut()
                .for_each(|field| field.nested = true);
        }
        self.add_fields(&mut block.fields, fields);
        Ok(block)
    }

    /// Appends one block's fields, warning about repeats and dropping those that cannot win.
    fn add_fields(&mut self, all: &mut Vec<Entry>, fields: Vec<Entry>) {
        let mut latest = HashMap::<String, usize>::new();
        for mut field in fields {
            respell_field(&mut field.name);
            let name = property(&field.name.text);
            if let Some(earlier) = latest.get(name).map(|&index| &all[index]) {
                let value = &earlier.value;
                let usable = value.text().is_some() || matches!(value.kind, Kind::Object(_));
                let first_wins = usable && ASSET_FIELDS.contains(&name);
                let message = format!("`{name}` is already set on line {}", earlier.name.at.line());
                let help = if first_wins {
                    "the first value wins"
                } else {
                    "the last usable value wins"
                };
                self.warnings
                    .advise(&field.name.at, message, |warning| warning.help(help));
                if first_wins {
                    continue;
                }
            }
            latest.insert(name.to_owned(), all.len());
            all.push(field);
        }
    }
}

fn unclosed(open: &Name, next: &str) -> Diagnostic {
    open.at
        .error(format!("`[{open}]` is not closed before {next}"))
        .help(format!("add `[/{open}]`"))
}

fn mismatched(open: &Name, close: &Name) -> Diagnostic {
    let line = open.at.line();
    close.at.error(format!(
        "`[/{close}]` does not match `[{open}]` on line {line}"
    ))
}
