//! What a scene holds. Every name and value remembers where it was written.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use perro_source::{Diagnostic, Location};

/// A scene with its variables and instances expanded.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The nodes in creation order: file order, with a template's nodes just before their host.
    pub nodes: Vec<Node>,
    /// The index of the root, which has no parent.
    pub root: u32,
    /// Each file's first use of each type name, in blocks that take no effect too.
    pub type_names: Vec<Name>,
    /// The error of each template that is missing or faulty. A scene that has one is good
    /// only for finding its other faults.
    pub absent: BTreeMap<Arc<str>, Diagnostic>,
}

/// One node, merged with the root of its template if it has one.
#[derive(Clone, Debug)]
pub struct Node {
    /// What identifies the node in its file.
    pub key: Name,
    /// The name at run time.
    pub name: Arc<str>,
    /// The parent's index, which may be greater than the node's. Parents form no cycle.
    pub parent: Option<u32>,
    /// Distinct tags, in the order written.
    pub tags: Vec<Arc<str>>,
    /// The script's path.
    pub script: Option<Name>,
    /// The entries of `script_vars`.
    pub vars: Vec<Entry>,
    /// The type and its fields. A node without a block is a plain `Node`.
    pub block: Option<Block>,
}

impl Node {
    /// The name of the node's type.
    pub fn type_name(&self) -> &str {
        self.block
            .as_ref()
            .map_or("Node", |block| &block.type_name.text)
    }
}

/// A type block, with the blocks inside it flattened.
#[derive(Clone, Debug)]
pub struct Block {
    /// The outer type, in its current spelling.
    pub type_name: Name,
    /// The types of the nested blocks.
    pub nested_types: Vec<Name>,
    /// The fields in the order to apply them: innermost block first, and the last usable value wins.
    pub fields: Vec<Entry>,
    /// Whether a host's block is merged in. A merge lets nested blocks set any field of the type.
    pub merged: bool,
}

/// A field, or a member of an object.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name. Inside a type block, older spellings are replaced.
    pub name: Name,
    /// The value.
    pub value: Value,
    /// Whether this is a field of a nested block.
    pub nested: bool,
}

/// Text that names something.
#[derive(Clone, Debug)]
pub struct Name {
    /// The text, without quotes.
    pub text: Arc<str>,
    /// Where it is written.
    pub at: Location,
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A literal.
#[derive(Clone, Debug)]
pub struct Value {
    /// What is written.
    pub kind: Kind,
    /// Where it is written; for a variable, where it is used.
    pub at: Location,
    /// The node that a word, ref or string would name: the one with that key in the same instance
    /// of the same file. Words and refs in `script_vars` fall back to the scene's last such node.
    pub node: Option<u32>,
}

/// The forms of a literal.
#[derive(Clone, Debug)]
pub enum Kind {
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f32),
    /// A string. `%loc:key` is the string `"%loc:key"`.
    Text(Arc<str>),
    /// A bare word.
    Word(Arc<str>),
    /// A key after `@`.
    Ref(Arc<str>),
    /// Two to four numbers.
    Tuple(Arc<[f32]>),
    /// The bits of `only(..)` or `without(..)`.
    Mask(u32),
    /// Values in square brackets.
    Array(Arc<[Value]>),
    /// Entries in braces, in the order written. A name may repeat.
    Object(Arc<[Entry]>),
}

impl Value {
    /// The key that a bare word or a ref spells.
    pub fn key(&self) -> Option<&Arc<str>> {
        match &self.kind {
            Kind::Word(key) | Kind::Ref(key) => Some(key),
            _ => None,
        }
    }

    /// The text of a string, a bare word or a ref.
    pub fn text(&self) -> Option<&Arc<str>> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            _ => self.key(),
        }
    }

    /// Calls `visit` on this value and then on everything inside it.
    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match &mut self.kind {
            Kind::Array(items) => {
                Arc::make_mut(items)
                    .iter_mut()
                    .for_each(|item| item.walk_mut(visit));
            }
            Kind::Object(entries) => {
                Arc::make_mut(entries)
                    .iter_mut()
                    .for_each(|entry| entry.value.walk_mut(visit));
            }
            _ => {}
        }
    }
}
