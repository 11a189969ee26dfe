//! Collecting warnings about text that is visited many times.
//!
//! The same message about the same place is kept once, and the number kept is bounded.

use std::collections::HashSet;

use crate::{Diagnostic, Location};

/// Adds located warnings to a list, leaving out those that it already holds.
pub struct Warnings<'a> {
    list: &'a mut Vec<Diagnostic>,
    /// Filled on first use, so a clean file never pays for the warnings of other files.
    seen: Option<HashSet<(String, usize, String)>>,
    added: usize,
}

impl<'a> Warnings<'a> {
    /// How many warnings one collector adds before it says that there are more.
    pub const LIMIT: usize = 1000;

    /// Collects into `list`.
    pub fn new(list: &'a mut Vec<Diagnostic>) -> Self {
        Self {
            list,
            seen: None,
            added: 0,
        }
    }

    /// Warns about a place.
    pub fn warn(&mut self, at: &Location, message: impl Into<String>) {
        self.advise(at, message, |warning| warning);
    }

    /// Warns about a place. `advice` adds the help, and runs only if the warning is kept.
    pub fn advise(
        &mut self,
        at: &Location,
        message: impl Into<String>,
        advice: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let identity = |warning: &Diagnostic| {
            let at = warning.location()?;
            Some((
                at.file().to_owned(),
                at.bytes().start,
                warning.message().to_owned(),
            ))
        };
        if self.added > Self::LIMIT {
            return;
        }
        let warning = Diagnostic::warning(message).at(at.clone());
        let seen = self
            .seen
            .get_or_insert_with(|| self.list.iter().filter_map(identity).collect());
        if identity(&warning).is_some_and(|identity| seen.insert(identity)) {
            self.added += 1;
            self.list.push(if self.added > Self::LIMIT {
                let note = format!("only the first {} warnings are shown", Self::LIMIT);
                Diagnostic::warning(note).in_file(at.file())
            } else {
                advice(warning)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn a_warning_is_kept_once_even_across_collectors() {
        let mut list = Vec::new();
        for message in ["one", "two", "one"] {
            Warnings::new(&mut list).warn(&Source::new("a", "text").at(0..1), message);
        }
        assert_eq!(list.len(), 2);
    }

    #[test]
    fn a_flood_ends_with_a_note() {
        let (source, mut list) = (Source::new("a", "x".repeat(5000)), Vec::new());
        let mut warnings = Warnings::new(&mut list);
        (0..5000).for_each(|offset| warnings.warn(&source.at(offset..offset), "odd"));
        assert_eq!(list.len(), Warnings::LIMIT + 1);
        assert!(
            list[Warnings::LIMIT]
                .message()
                .starts_with("only the first 1000")
        );
    }
}
