//! A game's text in each of its languages. An empty cell stands for the English text.

use crate::Locale;
use crate::sheet::Sheet;
use perro_source::Diagnostic;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::Path;

/// The content of a project's table of translations.
pub struct TranslationsFile {
    /// What messages call it.
    pub name: &'static str,
    /// The file, unchanged.
    pub bytes: Cow<'static, [u8]>,
}

impl TranslationsFile {
    /// The names that the file may have beside `project.toml`. The first that exists counts.
    pub const NAMES: [&str; 3] = ["localization.csv", "locale.csv", "translations.csv"];
    /// Its path in the archive of a shipped game.
    pub const ENTRY: &str = "res://.perro/localization.csv";

    /// Reads the file of `project`, if it has one.
    pub fn find(project: &Path) -> Result<Option<Self>, Diagnostic> {
        let read = |name| match std::fs::read(project.join(name)) {
            Ok(bytes) => Ok(Self {
                name,
                bytes: bytes.into(),
            }),
            Err(cause) => Err(Diagnostic::error(format!("cannot read `{name}`: {cause}"))),
        };
        let mut names = Self::NAMES.into_iter();
        let name = names.find(|name| project.join(name).is_file());
        name.map(read).transpose()
    }
}

/// The texts of a [`TranslationsFile`], by key and language.
#[derive(Debug, Default)]
pub struct Translations {
    locales: Vec<Locale>,
    english: Option<usize>,
    /// For each key, a text for each locale.
    texts: FxHashMap<String, Vec<String>>,
}

impl Translations {
    /// Reads `file`, for a game that starts in the locale `default`.
    pub fn parse(
        file: &TranslationsFile,
        default: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let sheet = Sheet::read(file.name, &file.bytes, warnings)?;
        let (header, (first, codes)) = (sheet.at(&sheet.header), sheet.header.cells.split_at(1));
        if !first[0].eq_ignore_ascii_case("key") {
            let message = format!("the first column must be named `key`, not `{}`", first[0]);
            return Err(header.error(message).help("a header reads `key,en,de`"));
        }
        let mut all = Self {
            locales: codes.iter().map(|code| Locale::from_code(code)).collect(),
            ..Self::default()
        };
        all.english = all.column("en");
        let mut warn = |at, message| warnings.push(Diagnostic::warning(message).at(at));
        if all.column(default).is_none() {
            let message = format!("the default locale `{default}` has no column");
            warn(header, message);
        }
        for row in &sheet.rows {
            let (key, texts) = (&row.cells[0], &row.cells[1..]);
            if key.is_empty() {
                warn(sheet.at(row), "a row with no key is skipped".to_owned());
            } else if all.texts.insert(key.clone(), texts.to_vec()).is_some() {
                warn(
                    sheet.at(row),
                    format!("this row replaces an earlier `{key}`"),
                );
            }
        }
        for (column, code) in (1..).zip(codes) {
            let rows = sheet.rows.iter().filter(|row| !row.cells[0].is_empty());
            let mut gaps = rows.filter(|row| row.cells[column].is_empty());
            if let Some(first) = gaps.next() {
                let (key, count) = (&first.cells[0], gaps.count() + 1);
                let message = format!("`{key}` has no `{code}` text (empty cells there: {count})");
                warn(sheet.at(first), message);
            }
        }
        Ok(all)
    }

    /// The locale of each column.
    pub(crate) fn locales(&self) -> &[Locale] {
        &self.locales
    }

    pub(crate) fn column(&self, code: &str) -> Option<usize> {
        let is_wanted = |locale: &Locale| locale.code().eq_ignore_ascii_case(code.trim());
        self.locales.iter().position(is_wanted)
    }

    /// The text for `key` in `column`, or else in English.
    pub(crate) fn text(&self, column: Option<usize>, key: &str) -> Option<&str> {
        let texts = self.texts.get(key)?;
        let columns = [column, self.english].into_iter().flatten();
        (columns.map(|column| texts[column].as_str())).find(|text| !text.is_empty())
    }
}
