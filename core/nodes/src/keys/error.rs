//! What can be wrong with a scene key, in enough detail to write a good warning.

use std::fmt;

use perro_baked::Value;

use crate::Expected;

/// Everything wrong with one key, and what became of the key.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
pub struct KeyError {
    /// What became of the key.
    pub outcome: Outcome,
    /// At least one problem. An object or an array can have several.
    pub problems: Vec<Problem>,
}

impl KeyError {
    /// Whether the key took effect in spite of its problems.
    pub fn applied(&self) -> bool {
        self.outcome == Outcome::Applied
    }
}

/// What became of a key that has a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It took effect, in part or with an adjusted value.
    Applied,
    /// It changed nothing, and the scene still loads.
    Skipped,
    /// The scene must not load.
    Fatal,
}

/// One fault, and where in the key's value it is. It displays as a whole message.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The key as written, then the way into its value: `surfaces[1].modulate`.
    pub path: String,
    /// What is wrong there.
    pub fault: Fault,
}

impl Problem {
    /// For a misspelling: what was written, and the valid spellings to suggest the nearest from.
    pub fn choices(&self) -> Option<(&str, Vec<&str>)> {
        match &self.fault {
            Fault::UnknownKey { key, valid } => {
                Some((key, valid.iter().map(String::as_str).collect()))
            }
            Fault::UnknownWord { word, valid } => Some((word, valid.concat())),
            _ => None,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.path, self.fault)
    }
}

/// A kind of mistake. It displays as the rest of a sentence that starts with the key.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// The type or object has no such key.
    #[error("is not a known key")]
    UnknownKey {
        /// The key as written.
        key: String,
        /// Every spelling that is known there.
        valid: Vec<String>,
    },
    /// The value is of the wrong kind.
    #[error("expects {expected}, not {found}")]
    WrongShape {
        /// What the key takes.
        expected: Expected,
        /// What it was given, as a phrase.
        found: String,
    },
    /// The word names no case of the enum.
    #[error("expects {}, not `{word}`", Expected::Word(valid))]
    UnknownWord {
        /// The word as written.
        word: String,
        /// The words of each case.
        valid: &'static [&'static [&'static str]],
    },
    /// A reference names no node.
    #[error("refers to `{0}`, which is not a node in this file")]
    UnknownNode(String),
    /// A reference is in quotes where that fails the load.
    #[error("expects a node: write `@{0}` without quotes")]
    QuotedNode(String),
    /// An object lacks a key that it must have.
    #[error("needs a `{0}` key")]
    Missing(&'static str),
    /// The key applies only after another key has been set.
    #[error("applies only after `{0}`")]
    OnlyAfter(&'static str),
    /// The key undoes keys that come before it.
    #[error("resets the {0} keys before it, so it should come first")]
    Resets(&'static str),
    /// A whole number was due.
    #[error("expects a whole number, so {written} becomes {used}")]
    Truncated {
        /// The number in the scene.
        written: f32,
        /// Its whole part.
        used: f32,
    },
    /// A number is out of range.
    #[error("is out of range, so {written} becomes {used}")]
    Clamped {
        /// The number given.
        written: f32,
        /// The nearest that is allowed.
        used: f32,
    },
    /// A list of layers holds a number that is not a layer.
    #[error("leaves out {0}, since layers are whole numbers from 1 to 32")]
    NotALayer(f32),
    /// The value makes more items than this.
    #[error("makes more items than the limit of {0}")]
    TooMany(usize),
    /// A 2D node keeps the value, and has no use for it.
    #[error("sets the `{0}` that only 3D shows")]
    OnlyIn3D(&'static str),
    /// The key does nothing, here or in reference Perro.
    #[error("has no effect")]
    Inert,
}

impl Fault {
    pub(crate) fn shape(expected: Expected, value: &Value) -> Self {
        let found = match value {
            Value::Bool(flag) => format!("`{flag}`"),
            Value::Number(number) => format!("the number {number}"),
            Value::Text(text) => format!("the text \"{}\"", excerpt(text)),
            Value::Word(word) => format!("the word `{}`", excerpt(word)),
            Value::Tuple(items) => format!("{} numbers", items.len()),
            Value::Mask(_) => "a layer mask".to_owned(),
            Value::Node(_) => "a node".to_owned(),
            Value::Array(_) => "an array".to_owned(),
            Value::Object(_) => "an object".to_owned(),
        };
        Self::WrongShape { expected, found }
    }
}

/// The start of `text`, short enough for a one-line message.
fn excerpt(text: &str) -> String {
    let start: String = text
        .chars()
        .take_while(|c| !c.is_control())
        .take(40)
        .collect();
    if start.len() < text.len() {
        start + "..."
    } else {
        start
    }
}
