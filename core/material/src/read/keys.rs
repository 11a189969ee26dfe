//! The entries of one object, handed out by name. Those that nobody asks for are reported.
//!
//! A key is asked for by its names, with spaces between them. Letter case, `_` and `-` do not count.

use std::ops::{Deref, DerefMut};

use perro_assets::{Kind, Mention};
use perro_scn::Entry;
use perro_source::{Diagnostic, Location, Warnings};

use super::values::{Form, choice};

/// Whether `written` is one of `names`.
pub(super) fn is_one_of(written: &str, names: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        let kept = text.bytes().filter(|byte| !matches!(byte, b'_' | b'-'));
        kept.map(|byte| byte.to_ascii_lowercase())
    }
    names
        .split(' ')
        .any(|name| letters(name).eq(letters(written)))
}

pub(super) fn is_named(entry: &Entry, names: &str) -> bool {
    is_one_of(&entry.name.text, names)
}

/// The usual one of `names`.
pub(super) fn first(names: &str) -> &str {
    names.split_once(' ').map_or(names, |(first, _)| first)
}

/// What reading finds besides the material.
pub(super) struct Notes<'n> {
    warnings: Warnings<'n>,
    mentions: &'n mut Vec<Mention>,
}

impl<'n> Notes<'n> {
    pub(super) fn new(warnings: &'n mut Vec<Diagnostic>, mentions: &'n mut Vec<Mention>) -> Self {
        let warnings = Warnings::new(warnings);
        Self { warnings, mentions }
    }

    pub(super) fn mention(&mut self, path: &str, kind: Kind, at: &Location) {
        if !path.is_empty() {
            let (path, at) = (path.to_owned(), Some(at.clone()));
            let role = (kind == Kind::Shader).then_some(perro_assets::ShaderKind::Material);
            self.mentions.push(Mention {
                path,
                kind,
                role,
                at,
            });
        }
    }

    /// Says that the entry's value is not what is `wanted`, and gives none.
    pub(super) fn refuse<T>(&mut self, entry: &Entry, wanted: &str) -> Option<T> {
        self.warn(
            &entry.value.at,
            format!("`{}` must be {wanted}", entry.name),
        );
        None
    }
}

impl<'n> Deref for Notes<'n> {
    type Target = Warnings<'n>;

    fn deref(&self) -> &Self::Target {
        &self.warnings
    }
}

impl DerefMut for Notes<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.warnings
    }
}

pub(super) struct Keys<'v, 'k, 'n> {
    left: Vec<&'v Entry>,
    count: usize,
    asked: Vec<&'static str>,
    pub(super) notes: &'k mut Notes<'n>,
}

impl<'v, 'k, 'n> Keys<'v, 'k, 'n> {
    pub(super) fn new(
        entries: impl IntoIterator<Item = &'v Entry>,
        notes: &'k mut Notes<'n>,
    ) -> Self {
        let left: Vec<_> = entries.into_iter().collect();
        Self {
            count: left.len(),
            left,
            asked: Vec::new(),
            notes,
        }
    }

    /// The last entry of this key that `read` can use.
    pub(super) fn read<T>(
        &mut self,
        names: &'static str,
        mut read: impl FnMut(&'v Entry, &mut Notes<'n>) -> Option<T>,
    ) -> Option<T> {
        self.asked.push(names);
        let mut last = None;
        for entry in self.left.extract_if(.., |entry| is_named(entry, names)) {
            if let Some(value) = read(entry, self.notes)
                && last.replace(value).is_some()
            {
                let message = format!("this replaces an earlier `{}`", first(names));
                self.notes.warn(&entry.name.at, message);
            }
        }
        last
    }

    pub(super) fn get<T>(&mut self, names: &'static str, form: Form<T>) -> Option<T> {
        self.read(names, |entry, notes| {
            (form.read)(&entry.value).or_else(|| notes.refuse(entry, form.wanted))
        })
    }

    /// Leaves `target` as it is without a usable entry.
    pub(super) fn set<T>(&mut self, names: &'static str, form: Form<T>, target: &mut T) {
        if let Some(value) = self.get(names, form) {
            *target = value;
        }
    }

    pub(super) fn choose<T: Clone>(
        &mut self,
        names: &'static str,
        options: &[(&str, T)],
    ) -> Option<T> {
        self.read(names, |entry, notes| choice(entry, options, notes))
    }

    /// Whether any entry has been asked for.
    pub(super) fn has_known(&self) -> bool {
        self.left.len() < self.count
    }

    /// Reports the entries that are left. `owner` is what the object describes.
    pub(super) fn finish(self, owner: &str) {
        self.finish_with(owner, |_| None);
    }

    /// [`Self::finish`], where `type_with` knows the keys of other types.
    pub(super) fn finish_with(self, owner: &str, type_with: fn(&Entry) -> Option<&'static str>) {
        let names = self
            .asked
            .iter()
            .flat_map(|names| names.split(' '))
            .chain(["type"]);
        for entry in self.left {
            let message = format!("{owner} has no key `{}`", entry.name);
            self.notes
                .advise(&entry.name.at, message, |warning| match type_with(entry) {
                    Some(other) => warning.help(format!("it belongs to `type = \"{other}\"`")),
                    None => warning.suggest(&entry.name.text, names.clone()),
                });
        }
    }
}
