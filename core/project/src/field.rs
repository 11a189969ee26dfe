//! One key's value, and the means to complain about it.
//! A getter that returns `None` has already said why.

use std::fmt::Display;

use perro_source::{Diagnostic, Location, Source};
use toml::Spanned;
use toml::de::DeValue;

pub(crate) type Value<'a> = &'a Spanned<DeValue<'a>>;

/// Makes a diagnostic of some severity from its message.
pub(crate) type Severity = fn(String) -> Diagnostic;

pub(crate) struct Field<'a> {
    /// The key's whole dotted name.
    pub(crate) key: &'a str,
    pub(crate) value: Value<'a>,
    pub(crate) source: &'a Source,
    /// What a value that cannot be used amounts to.
    pub(crate) refusal: Severity,
    pub(crate) notes: &'a mut Vec<Diagnostic>,
}

impl<'a> Field<'a> {
    pub(crate) fn at(&self) -> Location {
        self.source.at(self.value.span())
    }

    /// An element of this array, or a value of this table.
    pub(crate) fn part<'b>(&'b mut self, value: Value<'b>) -> Field<'b> {
        Field {
            value,
            notes: self.notes,
            ..*self
        }
    }

    /// Warns with a sentence whose subject is the key.
    pub(crate) fn warn(&mut self, predicate: impl Display) {
        let message = format!("`{}` {predicate}", self.key);
        self.notes.push(Diagnostic::warning(message).at(self.at()));
    }

    pub(crate) fn refuse<T>(&mut self, expected: impl Display) -> Option<T> {
        self.refuse_with(expected, |diagnostic| diagnostic)
    }

    pub(crate) fn refuse_with<T>(
        &mut self,
        expected: impl Display,
        advise: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Option<T> {
        let diagnostic = (self.refusal)(format!("`{}` must be {expected}", self.key));
        self.notes.push(advise(diagnostic.at(self.at())));
        None
    }

    pub(crate) fn wrong_type<T>(&mut self, expected: &str) -> Option<T> {
        let value = self.value.get_ref();
        let found = value.type_str();
        let article = if found.starts_with(['a', 'i']) {
            "an"
        } else {
            "a"
        };
        let quoted = value
            .as_str()
            .is_some_and(|text| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok());
        self.refuse_with(format!("{expected}, not {article} {found}"), |diagnostic| {
            if quoted {
                diagnostic.help("numbers, `true` and `false` are written without quotes")
            } else {
                diagnostic
            }
        })
    }

    pub(crate) fn text(&mut self) -> Option<&'a str> {
        let text = self.value.get_ref().as_str();
        text.or_else(|| self.wrong_type("a string"))
    }

    /// Like [`Self::text`], for a key whose default stands in for a value of another type.
    pub(crate) fn text_or_default(&mut self) -> Option<&'a str> {
        let text = self.value.get_ref().as_str();
        if text.is_none() {
            self.warn("is not a string, so the default applies");
        }
        text
    }

    pub(crate) fn integer(&mut self) -> Option<i64> {
        let Some(integer) = self.value.get_ref().as_integer() else {
            return self.wrong_type("an integer");
        };
        let parsed = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        parsed.or_else(|| self.refuse("an integer that fits in 64 bits"))
    }

    /// An integer or a float. It may be infinite, but is never NaN.
    pub(crate) fn number(&mut self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(_) => self.integer().map(|integer| integer as f64),
            DeValue::Float(float) => {
                let parsed = float.as_str().parse().ok();
                let number = parsed.filter(|number: &f64| !number.is_nan());
                number.or_else(|| self.refuse("a number"))
            }
            _ => self.wrong_type("a number"),
        }
    }
}
