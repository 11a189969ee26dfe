//! Errors and warnings for people, laid out like the Rust compiler's.
//!
//! The quoted line has a bounded length and holds no control characters.

use std::fmt;

use crate::{Location, nearest};

/// Characters quoted on each side of the place.
const CONTEXT: usize = 100;

/// An error or a warning: what is wrong, where, and what to do about it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    is_error: bool,
    message: String,
    place: Place,
    help: Vec<String>,
}

#[derive(Clone, Debug)]
enum Place {
    Nowhere,
    File(String),
    Text(Location),
}

impl Diagnostic {
    /// A fault that stops the work.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            is_error: true,
            message: message.into(),
            place: Place::Nowhere,
            help: Vec::new(),
        }
    }

    /// A likely mistake that the work goes on past.
    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            is_error: false,
            ..Self::error(message)
        }
    }

    /// The same, as a warning.
    #[must_use]
    pub fn excused(self) -> Self {
        Self {
            is_error: false,
            ..self
        }
    }

    /// Points at a place in a file.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self {
            place: Place::Text(location),
            ..self
        }
    }

    /// Points at a file as a whole.
    #[must_use]
    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self {
            place: Place::File(name.into()),
            ..self
        }
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    /// Adds "did you mean" advice if one of `names` is close to `wanted`.
    #[must_use]
    pub fn suggest<'a>(self, wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wanted, names) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// What is wrong, without the place or the advice.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The lines of advice.
    pub fn advice(&self) -> &[String] {
        &self.help
    }

    /// The name of the file that it points at, or into.
    pub fn file(&self) -> Option<&str> {
        match &self.place {
            Place::Nowhere => None,
            Place::File(name) => Some(name),
            Place::Text(location) => Some(location.file()),
        }
    }

    /// The place given to [`Self::at`].
    pub fn location(&self) -> Option<&Location> {
        match &self.place {
            Place::Text(location) => Some(location),
            Place::Nowhere | Place::File(_) => None,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error { "error" } else { "warning" };
        write!(f, "{severity}: {}", self.message)?;
        let line = self.location().map_or(1, Location::line);
        let margin = " ".repeat(line.to_string().len());
        match &self.place {
            Place::Nowhere => {}
            Place::File(name) => write!(f, "\n{margin}--> {name}")?,
            Place::Text(location) => {
                let (text, carets) = quote(location);
                write!(f, "\n{margin}--> {location}\n{margin} |")?;
                write!(f, "\n{line} | {text}\n{margin} | {carets}")?;
            }
        }
        self.help
            .iter()
            .try_for_each(|help| write!(f, "\n{margin} = help: {help}"))
    }
}

impl std::error::Error for Diagnostic {}

/// The line around `location`, and the row of carets to print under it.
fn quote(location: &Location) -> (String, String) {
    let (before, rest) = location.split_line();
    let from = before
        .char_indices()
        .nth_back(CONTEXT - 1)
        .map_or(0, |(offset, _)| offset);
    let to = rest
        .char_indices()
        .nth(CONTEXT)
        .map_or(rest.len(), |(offset, _)| offset);
    let ellipsis = |clipped| if clipped { "..." } else { "" };
    let lead = format!("{}{}", ellipsis(from > 0), printable(&before[from..]));
    let marked = printable(&rest[..to.min(location.bytes().len())]);
    (
        format!(
            "{lead}{}{}",
            printable(&rest[..to]),
            ellipsis(to < rest.len())
        ),
        " ".repeat(lead.chars().count()) + &"^".repeat(marked.chars().count().max(1)),
    )
}

fn printable(text: &str) -> String {
    text.replace('\t', "    ")
        .replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn the_line_is_quoted_with_carets_under_the_place() {
        let source = Source::new("res/a.scn", "[A]\r\n\tnmae = 1\r\n");
        let warning = Diagnostic::warning("odd")
            .at(source.at(6..10))
            .suggest("nmae", ["name"]);
        let lines = [
            "warning: odd",
            " --> res/a.scn:2:2",
            "  |",
            "2 |     nmae = 1",
            "  |     ^^^^",
            "  = help: did you mean `name`?",
        ];
        assert_eq!(warning.to_string(), lines.join("\n"));
    }

    #[test]
    fn a_long_line_is_clipped_around_the_place() {
        let source = Source::new("a", format!("{0}HERE{0}", "é".repeat(50_000)));
        let shown = Diagnostic::error("x")
            .at(source.at(100_000..200_000))
            .to_string();
        assert!(shown.contains("a:1:50001") && shown.contains("éHEREé"));
        assert!(shown.contains("| ...é") && shown.contains("é...\n") && shown.len() < 1000);
    }

    #[test]
    fn every_range_renders() {
        let source = Source::new("a", "é\r\n\x1b\n");
        for (start, end) in (0..8).flat_map(|start| (0..8).map(move |end| (start, end))) {
            let shown = Diagnostic::error("x").at(source.at(start..end)).to_string();
            assert!(shown.ends_with('^') && !shown.contains(['\r', '\x1b']));
        }
    }
}
