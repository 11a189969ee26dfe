//! Bounds the depth of a file's syntax tree before the tree is built.
//!
//! Parsing, visiting and dropping a tree all recurse, and not on brackets alone: `a + a + …`,
//! `- - - a` and `else if` chains are deep too. So depth is counted in the tokens that can add a
//! level, since the last separator that must have closed them.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

/// The deepest tree accepted. An operator or keyword counts one.
pub const MAX_DEPTH: usize = 8_000;
/// What being inside a pair of brackets counts.
pub const BRACKET_DEPTH: usize = 8;
/// Enough for `MAX_DEPTH` in an unoptimised build. Pages that are never touched cost nothing.
pub const STACK_BYTES: usize = 256 << 20;

/// Keywords that an operand follows.
const PREFIXES: [&str; 19] = [
    "as", "async", "become", "box", "break", "const", "dyn", "else", "for", "if", "impl", "in",
    "match", "move", "mut", "return", "static", "while", "yield",
];

/// The first token that lies deeper than `MAX_DEPTH`.
pub fn too_deep(tokens: &TokenStream) -> Option<Span> {
    let mut open = vec![(tokens.clone().into_iter(), Run::inside(0))];
    while let Some((tokens, run)) = open.last_mut() {
        let Some(token) = tokens.next() else {
            open.pop();
            continue;
        };
        let depth = run.advance(&token);
        if depth > MAX_DEPTH {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = token {
            let inner = Run::inside(depth + BRACKET_DEPTH);
            open.push((group.stream().into_iter(), inner));
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Operator(char),
    Word,
    Literal,
    Braces,
}

/// The count inside one pair of brackets.
struct Run {
    base: usize,
    depth: usize,
    /// Each `<` and closure `|` still open, with its depth: a comma falls back no further.
    lists: Vec<(char, usize)>,
    last: Last,
}

impl Run {
    fn inside(base: usize) -> Self {
        Self {
            base,
            depth: base,
            lists: Vec::new(),
            last: Last::Operator(' '),
        }
    }

    fn advance(&mut self, token: &TokenTree) -> usize {
        let last = self.last;
        self.last = match token {
            TokenTree::Literal(_) => Last::Literal,
            TokenTree::Ident(word) => {
                if last == Last::Braces && word != "else" && word != "as" && word != "in" {
                    self.end_statement();
                }
                if last == Last::Operator('\'') || PREFIXES.iter().any(|p| word == p) {
                    self.depth += 1;
                    Last::Operator(' ')
                } else {
                    Last::Word
                }
            }
            // An attribute adds no level, so a long doc comment is not deep.
            TokenTree::Group(_) if last == Last::Operator('#') => Last::Operator(' '),
            TokenTree::Group(group) => {
                self.depth += 1;
                match group.delimiter() {
                    Delimiter::Brace => Last::Braces,
                    _ => Last::Word,
                }
            }
            TokenTree::Punct(mark) => self.punctuate(mark.as_char()),
        };
        self.depth
    }

    fn punctuate(&mut self, mark: char) -> Last {
        let innermost = self.lists.last().map(|&(opener, _)| opener);
        match (self.last, mark) {
            (_, ';') | (Last::Operator('='), '>') | (Last::Braces, '#') => self.end_statement(),
            (_, ',') => self.depth = self.lists.last().map_or(self.base, |&(_, depth)| depth),
            (_, '#') | (Last::Operator('#'), '!') => return Last::Operator('#'),
            (last, _) => {
                self.depth += 1;
                match (last, mark, innermost) {
                    (Last::Operator('-'), '>', _) => {}
                    (_, '>', Some('<')) | (_, '|', Some('|')) => drop(self.lists.pop()),
                    // A shift or comparison of a literal opens nothing, nor does its second mark.
                    (Last::Literal, '<' | '|', _) => return Last::Literal,
                    (_, '<', _) | (Last::Operator(_), '|', _) => {
                        self.lists.push((mark, self.depth))
                    }
                    (_, '|', _) => return Last::Literal,
                    (_, '?', _) => return Last::Word,
                    _ => {}
                }
            }
        }
        Last::Operator(mark)
    }

    fn end_statement(&mut self) {
        self.depth = self.base;
        self.lists.clear();
    }
}
