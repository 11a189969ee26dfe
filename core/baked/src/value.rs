//! A scene literal after parsing: variables are expanded and node keys are indices.

use rkyv::{Archive, Serialize};

/// A value written in a scene. The field that receives it decides what it means.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
#[rkyv(serialize_bounds(
    __S: rkyv::ser::Writer + rkyv::ser::Allocator,
    __S::Error: rkyv::rancor::Source,
))]
#[rkyv(bytecheck(bounds(
    __C: rkyv::validation::ArchiveContext,
    __C::Error: rkyv::rancor::Source,
)))]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// Any number, whole or not.
    Number(f32),
    /// A quoted string.
    Text(String),
    /// A bare word that does not stand for a node.
    Word(String),
    /// Numbers in parentheses.
    Tuple(Vec<f32>),
    /// The bits of `only(..)` or `without(..)`.
    Mask(u32),
    /// A node, by its index in this scene.
    Node(u32),
    /// Values in square brackets.
    Array(#[rkyv(omit_bounds)] Vec<Value>),
    /// Named values in braces, in the order written. A name may repeat.
    Object(#[rkyv(omit_bounds)] Vec<(String, Value)>),
}

impl Value {
    /// How deep arrays and objects may nest in a baked scene.
    pub const MAX_DEPTH: usize = 128;
}

impl ArchivedValue {
    /// Copies the value out of the archive.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Number(number) => Value::Number(number.to_native()),
            Self::Text(text) => Value::Text(text.as_str().to_owned()),
            Self::Word(word) => Value::Word(word.as_str().to_owned()),
            Self::Tuple(items) => Value::Tuple(items.iter().map(|n| n.to_native()).collect()),
            Self::Mask(bits) => Value::Mask(bits.to_native()),
            Self::Node(index) => Value::Node(index.to_native()),
            Self::Array(items) => Value::Array(items.iter().map(Self::to_value).collect()),
            Self::Object(entries) => Value::Object(
                entries
                    .iter()
                    .map(|entry| (entry.0.as_str().to_owned(), entry.1.to_value()))
                    .collect(),
            ),
        }
    }
}
