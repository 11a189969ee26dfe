//! Reading one scene value into one field, and collecting the problems met inside it.
//!
//! A read that fails leaves its field as it was. A path is spelt out only when it has a problem.

use std::fmt::Arguments;

use perro_baked::Value;

use super::walk::apply;
use super::{Expected, Fault, KeyError, KeyInfo, Keyed, Outcome, Problem, describe};
use crate::{Links, UiNodeBase};

/// Sends a key to the `UiNode` of a UI node, past any key of that name that the type has.
pub const UI_BASE_PREFIX: &str = "base.";

/// A type of field that a scene value can set.
pub(crate) trait Read {
    const EXPECTED: Expected;

    /// Sets `self` from `value`, or fails and leaves it alone.
    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault>;

    /// The value as a scene would write it.
    fn literal(&self) -> Option<Value> {
        None
    }

    /// The keys of the object that the type is read from.
    fn members() -> Vec<KeyInfo> {
        Vec::new()
    }
}

/// What reading needs, and the problems found so far.
pub(crate) struct Reader<'a> {
    pub(crate) links: &'a dyn Links,
    problems: Vec<Problem>,
}

/// The body of every `NodeData::set_key`.
pub(crate) fn set_key(
    node: &mut dyn Keyed,
    key: &str,
    value: &Value,
    links: &dyn Links,
) -> Result<(), KeyError> {
    let mut reader = Reader {
        links,
        problems: Vec::new(),
    };
    let applied = reader.at(format_args!("{key}"), |reader| {
        reader.entry(node, key, value)
    });
    let problems = reader.problems;
    let outcome = if problems.is_empty() {
        return Ok(());
    } else if problems
        .iter()
        .any(|problem| matches!(problem.fault, Fault::QuotedNode(_)))
    {
        Outcome::Fatal
    } else if applied {
        Outcome::Applied
    } else {
        Outcome::Skipped
    };
    Err(KeyError { outcome, problems })
}

/// [`set_key`] for a UI node.
pub(crate) fn set_ui_key(
    node: &mut (impl Keyed + UiNodeBase),
    key: &str,
    value: &Value,
    links: &dyn Links,
) -> Result<(), KeyError> {
    match key.strip_prefix(UI_BASE_PREFIX) {
        Some(key) => set_key(node.ui_base_mut(), key, value, links),
        None => set_key(node, key, value, links),
    }
}

impl Reader<'_> {
    /// Records a problem that does not stop the read.
    pub(crate) fn note(&mut self, fault: Fault) {
        self.problems.push(Problem {
            path: String::new(),
            fault,
        });
    }

    /// Reads one step deeper into the value. A failure there is recorded, and gives false.
    pub(crate) fn at(
        &mut self,
        step: Arguments<'_>,
        read: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> bool {
        let first = self.problems.len();
        let result = read(self);
        self.leave(first, step, result)
    }

    fn leave(&mut self, first: usize, step: Arguments<'_>, result: Result<(), Fault>) -> bool {
        let applied = result.is_ok();
        if let Err(fault) = result {
            // Remarks on how a value was adjusted are moot once it is refused.
            self.problems.truncate(first);
            self.note(fault);
        }
        for problem in &mut self.problems[first..] {
            problem.path = format!("{step}{}", problem.path);
        }
        applied
    }

    /// Reads a fresh `T`.
    pub(crate) fn new_value<T: Read + Default>(&mut self, value: &Value) -> Result<T, Fault> {
        let mut fresh = T::default();
        fresh.read(value, self).map(|()| fresh)
    }

    /// Reads the case of an object: its last entry that is called `type` or `alias`.
    pub(crate) fn case<T: Read + Default>(
        &mut self,
        entries: &[(String, Value)],
        alias: &str,
    ) -> Result<T, Fault> {
        let entry = entries
            .iter()
            .rfind(|(key, _)| key == "type" || key == alias);
        self.new_value(&entry.ok_or(Fault::Missing("type"))?.1)
    }

    fn entry(&mut self, target: &mut dyn Keyed, key: &str, value: &Value) -> Result<(), Fault> {
        apply(target, key, value, self).unwrap_or_else(|| {
            let keys = describe(target);
            let valid = keys
                .iter()
                .flat_map(KeyInfo::spellings)
                .map(str::to_owned)
                .collect();
            Err(Fault::UnknownKey {
                key: key.to_owned(),
                valid,
            })
        })
    }

    /// Edits `record` with the entries of an object. `form` is its [`Expected::Object`].
    pub(crate) fn object(
        &mut self,
        record: &mut dyn Keyed,
        form: Expected,
        value: &Value,
    ) -> Result<(), Fault> {
        match (value, form) {
            (Value::Object(entries), Expected::Object { needs, .. }) => {
                let absent = |needed: &&str| entries.iter().all(|(key, _)| key != needed);
                if let Some(needed) = needs.iter().copied().find(absent) {
                    return Err(Fault::Missing(needed));
                }
                self.entries(record, entries);
                Ok(())
            }
            (
                _,
                Expected::Object {
                    short: Some(key), ..
                },
            ) => match self.entry(record, key, value) {
                Err(Fault::WrongShape { .. }) => Err(Fault::shape(form, value)),
                result => result,
            },
            _ => Err(Fault::shape(form, value)),
        }
    }

    /// Applies each entry that fits, and records why the others do not.
    pub(crate) fn entries(&mut self, record: &mut dyn Keyed, entries: &[(String, Value)]) {
        for (key, value) in entries {
            self.at(format_args!(".{key}"), |reader| {
                reader.entry(record, key, value)
            });
        }
    }

    /// Holds `written` to a range, and says so if that changes it.
    pub(crate) fn clamp(&mut self, written: f32, min: f32, max: f32) -> f32 {
        let used = written.clamp(min, max);
        if used != written {
            self.note(Fault::Clamped { written, used });
        }
        used
    }

    /// Clamps a number, or the numbers of a tuple or an array.
    pub(super) fn clamp_all(&mut self, value: &Value, min: f32, max: f32) -> Value {
        match value {
            Value::Number(number) => Value::Number(self.clamp(*number, min, max)),
            Value::Tuple(items) => Value::Tuple(
                items
                    .iter()
                    .map(|item| self.clamp(*item, min, max))
                    .collect(),
            ),
            Value::Array(items) => Value::Array(
                items
                    .iter()
                    .map(|item| self.clamp_all(item, min, max))
                    .collect(),
            ),
            other => other.clone(),
        }
    }
}

/// The index of the case that `value` names. Case, spaces, `-` and `_` do not count.
pub(crate) fn find_word(
    valid: &'static [&'static [&'static str]],
    value: &Value,
) -> Result<usize, Fault> {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes()
            .filter(|c| !b" -_".contains(c))
            .map(|c| c.to_ascii_lowercase())
    }
    let (Value::Word(word) | Value::Text(word)) = value else {
        return Err(Fault::shape(Expected::Word(valid), value));
    };
    valid
        .iter()
        .position(|case| case.iter().any(|known| letters(known).eq(letters(word))))
        .ok_or_else(|| Fault::UnknownWord {
            word: word.clone(),
            valid,
        })
}
