//! An ordered chain of post-processing effects.

use std::borrow::Cow;

use crate::{PostProcessEffect, PostProcessEntry};

/// Effects in the order in which they run. Some have names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PostProcessSet(Vec<PostProcessEntry>);

impl PostProcessSet {
    /// A chain with no effects.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// A chain of effects with no names.
    pub fn from_effects(effects: Vec<PostProcessEffect>) -> Self {
        Self::from_pairs(effects, Vec::new())
    }

    /// A chain of these entries.
    pub fn from_entries(entries: Vec<PostProcessEntry>) -> Self {
        Self(entries)
    }

    /// A chain of effects, each with the name at its index if there is one.
    pub fn from_pairs(
        effects: Vec<PostProcessEffect>,
        names: Vec<Option<Cow<'static, str>>>,
    ) -> Self {
        let mut names = names.into_iter();
        let entry = |effect| PostProcessEntry {
            name: names.next().flatten(),
            effect,
        };
        Self(effects.into_iter().map(entry).collect())
    }

    /// Replaces the effect of this name, or else adds one at the end.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, effect: PostProcessEffect) {
        let name = name.into();
        match self.get_mut(&name) {
            Some(old) => *old = effect,
            None => self.0.push(PostProcessEntry::named(name, effect)),
        }
    }

    /// Adds an effect at the end.
    pub fn add_unnamed(&mut self, effect: PostProcessEffect) {
        self.0.push(PostProcessEntry::unnamed(effect));
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.names().position(|own| own == Some(name))
    }

    /// The effect of this name.
    pub fn get(&self, name: &str) -> Option<&PostProcessEffect> {
        self.index(name).map(|index| &self.0[index].effect)
    }

    /// The effect of this name, for editing.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut PostProcessEffect> {
        self.index(name).map(|index| &mut self.0[index].effect)
    }

    /// Takes out the effect of this name.
    pub fn remove(&mut self, name: &str) -> Option<PostProcessEffect> {
        self.remove_index(self.index(name)?)
    }

    /// Takes out the effect at this index.
    pub fn remove_index(&mut self, index: usize) -> Option<PostProcessEffect> {
        (index < self.len()).then(|| self.0.remove(index).effect)
    }

    /// Gives an effect another name. False if none has the old one.
    pub fn rename(&mut self, old: &str, new: impl Into<Cow<'static, str>>) -> bool {
        self.index(old)
            .map(|index| self.0[index].name = Some(new.into()))
            .is_some()
    }

    /// Removes every effect.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The number of effects.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no effects.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each effect's name, in order.
    pub fn names(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().map(|entry| entry.name.as_deref())
    }

    /// The effects, in order.
    pub fn effects(&self) -> impl Iterator<Item = &PostProcessEffect> {
        self.0.iter().map(|entry| &entry.effect)
    }

    /// The effects in order, for editing.
    pub fn effects_mut(&mut self) -> impl Iterator<Item = &mut PostProcessEffect> {
        self.0.iter_mut().map(|entry| &mut entry.effect)
    }

    /// A copy of the effects.
    pub fn to_effects_vec(&self) -> Vec<PostProcessEffect> {
        self.effects().cloned().collect()
    }

    /// The effects with their names.
    pub fn entries(&self) -> &[PostProcessEntry] {
        &self.0
    }

    /// The effects with their names, for editing.
    pub fn entries_mut(&mut self) -> &mut [PostProcessEntry] {
        &mut self.0
    }
}
