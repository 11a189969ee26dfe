//! Descriptions of scene keys, for diagnostics and tools.

use std::fmt;

use perro_baked::Value;
use perro_ids::AssetKind;

/// One scene key of a node type or of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyInfo {
    /// The canonical spelling.
    pub name: String,
    /// The other spellings.
    pub aliases: Vec<String>,
    /// What the key takes.
    pub expected: Expected,
    /// What the key means.
    pub doc: &'static str,
    /// The Rust field that it sets, such as `blend.distance`, if it sets exactly one.
    pub target: Option<String>,
    /// The field's value in an empty block, if a scene can write that value.
    pub default: Option<Value>,
    /// The least and greatest number that the key takes. Others are clamped.
    pub range: Option<(f32, f32)>,
    /// The keys of its object, or of the objects in its list.
    pub members: Vec<KeyInfo>,
    /// True if the key sets only the shared columns, false if it belongs to the type's row.
    pub in_columns: bool,
    /// The names of the keys that win over this one, wherever they stand in the block. `set_key`
    /// sees one key at a time, so its caller leaves this one out once such a key is applied.
    pub overridden_by: &'static [&'static str],
    /// Whether a node's key in quotes fails the load, rather than standing for the node.
    pub unquoted: bool,
    /// A scene applies keys from the lowest order up, and those of one order as they are written.
    pub order: i8,
    /// Whether a spelling that the base has too sets the base's key as well.
    pub also_base: bool,
    /// What all the keys of its family start with, such as `hover_`. Most keys have none.
    pub prefix: &'static str,
}

impl KeyInfo {
    /// The name, then the aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .map(String::as_str)
    }
}

/// A kind of scene value. It displays as a phrase that can follow "expected".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// `true` or `false`.
    Bool,
    /// Any number.
    Number,
    /// A whole number.
    Integer,
    /// A whole number, 0 or more.
    Count,
    /// This many numbers in parentheses.
    Tuple(usize),
    /// Euler angles or a quaternion.
    Rotation,
    /// A colour.
    Color,
    /// A set of layers.
    Mask,
    /// A string.
    Text,
    /// An enum. Each inner list holds the words for one case, the canonical one first.
    Word(&'static [&'static [&'static str]]),
    /// The path of an asset.
    Asset(AssetKind),
    /// A reference to a node.
    Node,
    /// Names, each with a reference to a node.
    Bindings,
    /// The keys of a UI style. A file's keys come as one object in an array.
    Style,
    /// A particle profile. An importer turns an object into a path, as it does for a material.
    Profile,
    /// An array.
    List(&'static Expected),
    /// An object.
    Object {
        /// The key that takes the value when it is not an object.
        short: Option<&'static str>,
        /// The keys that must be present.
        needs: &'static [&'static str],
    },
    /// A form peculiar to one key, as a phrase.
    Other(&'static str),
    /// Anything, since the key has no effect in reference Perro either.
    Inert,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "`true` or `false`",
            Self::Number => "a number",
            Self::Integer => "a whole number",
            Self::Count => "a whole number, 0 or more",
            Self::Tuple(count) => return write!(f, "{count} numbers in parentheses"),
            Self::Rotation => "Euler angles in radians `(x, y, z)` or a quaternion `(x, y, z, w)`",
            Self::Color => "a colour: `(r, g, b)`, `(r, g, b, a)` or hex text such as \"#ff8800\"",
            Self::Mask => "layers: `[1, 4]`, `all`, `none`, `only(..)`, `without(..)` or raw bits",
            Self::Text => "text in quotes",
            Self::Word(cases) => {
                let words: Vec<_> = cases.iter().map(|words| words[0]).collect();
                return write!(f, "one of `{}`", words.join("`, `"));
            }
            Self::Asset(_) => "a path in quotes",
            Self::Node => "a node, as `@Key`",
            Self::Bindings => "names with their nodes, as `{ Door = @FrontDoor }`",
            Self::Style => "an object of style keys, or the path of a `.uistyle` file",
            Self::Profile => "an object of particle keys, or the path of a `.ppart` file",
            Self::List(item) => return write!(f, "an array, each item being {item}"),
            Self::Object { short: None, .. } => "an object in braces",
            Self::Object {
                short: Some(key), ..
            } => {
                return write!(f, "an object in braces, or a value for its `{key}`");
            }
            Self::Other(phrase) => phrase,
            Self::Inert => "any value",
        })
    }
}
