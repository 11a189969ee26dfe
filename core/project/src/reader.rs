//! Matches a TOML tree against the declared keys, and reads them into `Settings`.
//! Every key of the tree is either read or reported.

use std::collections::BTreeMap;
use std::ops::Range;

use perro_baked::Settings;
use perro_source::{Diagnostic, Location, Source, nearest};
use toml::de::DeTable;

use crate::field::{Field, Severity, Value};
use crate::rules;

const WITHDRAWN: [&str; 3] = [
    "graphics.virtual_resolution",
    "graphics.virtual_width",
    "graphics.virtual_height",
];

type Rule<T> = fn(&mut Field) -> Option<T>;

macro_rules! read_keys {
    ($own:tt $($(#[$doc:meta])* $table:ident: $type:ident $fields:tt)*) => {
        read_keys!(@ [] $own $([.$table] $fields)*);
    };
    (@ $($table:tt { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, [$($rule:ident $key:literal),*];)* })*) => {
        /// Every key's dotted name.
        pub(crate) const KEYS: &[&str] = &[$($($($key,)*)*)*];

        fn read_fields(reader: &mut Reader, settings: &mut Settings) {
            $($(reader.read(
                &mut read_keys!(@place settings $table).$field,
                &[$(($key, rules::$rule)),*],
            );)*)*
        }
    };
    (@place $settings:ident [$($table:tt)*]) => { $settings $($table)* };
}

perro_baked::with_settings!(read_keys);

/// A declared key that the file sets.
struct Found<'a> {
    name: Range<usize>,
    value: Value<'a>,
    is_read: bool,
    hidden_by: Option<&'static str>,
}

pub(crate) struct Reader<'a> {
    source: &'a Source,
    /// What precedes each key's name in the file, such as `demo.`.
    scope: &'a str,
    refusal: Severity,
    notes: &'a mut Vec<Diagnostic>,
    found: BTreeMap<&'static str, Found<'a>>,
}

/// The settings of a tree, and where the value of each key that gave them stands.
pub(crate) type Reading = (Settings, BTreeMap<&'static str, Location>);

impl<'a> Reader<'a> {
    pub(crate) fn new(
        source: &'a Source,
        scope: &'a str,
        refusal: Severity,
        notes: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            source,
            scope,
            refusal,
            notes,
            found: BTreeMap::new(),
        }
    }

    /// Takes in the entries of `table` other than `skipped`. `parent` is empty or ends in a dot.
    pub(crate) fn scan(&mut self, parent: &str, table: &'a DeTable<'a>, skipped: &[&str]) {
        for (name, value) in table {
            let (span, name) = (name.span(), name.get_ref().as_ref());
            if skipped.contains(&name) {
                continue;
            }
            let path = format!("{parent}{name}");
            let shown = format!("{}{path}", self.scope);
            let note = if WITHDRAWN.contains(&path.as_str()) {
                (self.refusal)(format!("`{shown}` has been withdrawn"))
                    .help("give the canvas its shape with `aspect_ratio`, as in \"16:9\"")
            } else if !names_in(parent).any(|known| known == name) {
                let kind = if value.get_ref().is_table() {
                    "table"
                } else {
                    "key"
                };
                let warning = Diagnostic::warning(format!("unknown {kind} `{shown}` is ignored"));
                self.advise(warning, parent, name, skipped)
            } else if let Some(key) = KEYS.iter().find(|key| **key == path) {
                let found = Found {
                    name: span,
                    value,
                    is_read: false,
                    hidden_by: None,
                };
                self.found.insert(key, found);
                continue;
            } else if let Some(inner) = value.get_ref().as_table() {
                self.scan(&format!("{path}."), inner, &[]);
                continue;
            } else {
                not_a_table(&shown)
            };
            self.notes.push(note.at(self.source.at(span)));
        }
    }

    /// Names the table that has such a key, or else the nearest name in this table.
    fn advise(&self, warning: Diagnostic, parent: &str, name: &str, also: &[&str]) -> Diagnostic {
        let mut homes = KEYS.iter().filter_map(|key| key.rsplit_once('.'));
        if let Some((table, _)) = homes.find(|(_, key)| *key == name) {
            return warning.help(format!("`{name}` belongs in `[{}{table}]`", self.scope));
        }
        let mut known: Vec<&str> = names_in(parent).collect();
        known.extend(also);
        match nearest(name, known.iter().copied()) {
            Some(near) => warning.help(format!("did you mean `{near}`?")),
            None => {
                known.sort_unstable();
                known.dedup();
                warning.help(format!("the names here are {}", known.join(", ")))
            }
        }
    }

    pub(crate) fn finish(mut self) -> Reading {
        let mut settings = Settings::DEFAULT;
        read_fields(&mut self, &mut settings);
        let mut places = BTreeMap::new();
        for (key, found) in self.found {
            if found.is_read {
                places.insert(key, self.source.at(found.value.span()));
            } else if let Some(winner) = found.hidden_by {
                let scope = self.scope;
                let message =
                    format!("`{scope}{key}` is ignored, because `{scope}{winner}` is set");
                self.notes
                    .push(Diagnostic::warning(message).at(self.source.at(found.name)));
            }
        }
        (settings, places)
    }

    /// Sets `target` from the first of `keys` that gives a value.
    fn read<T>(&mut self, target: &mut T, keys: &[(&'static str, Rule<T>)]) {
        let mut winner = None;
        for &(key, rule) in keys {
            let Some(found) = self.found.get_mut(key) else {
                continue;
            };
            if winner.is_some() {
                found.hidden_by = winner;
                continue;
            }
            found.is_read = true;
            let mut field = Field {
                key: &format!("{}{key}", self.scope),
                value: found.value,
                source: self.source,
                refusal: self.refusal,
                notes: self.notes,
            };
            if let Some(value) = rule(&mut field) {
                *target = value;
                winner = Some(key);
            }
        }
    }
}

/// The keys and tables directly inside `parent`, with repeats.
pub(crate) fn names_in(parent: &str) -> impl Iterator<Item = &'static str> {
    KEYS.iter()
        .filter_map(move |key| key.strip_prefix(parent)?.split('.').next())
}

pub(crate) fn not_a_table(name: &str) -> Diagnostic {
    Diagnostic::warning(format!("`{name}` is not a table, so it is ignored")).help(format!(
        "write `[{name}]`, with its keys on the lines below"
    ))
}
