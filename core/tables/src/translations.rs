//! A game's text in each of its languages. An empty cell stands for the English text.

use crate::sheet::Sheet;
use crate::{Csv, Grid, Locale};
use perro_assets::Baked;
use perro_source::Diagnostic;
use rustc_hash::FxHashSet;
use std::path::Path;

/// The content of a project's table of translations.
pub struct TranslationsFile {
    /// What messages call it.
    pub name: &'static str,
    /// The file, unchanged.
    pub bytes: Vec<u8>,
}

impl TranslationsFile {
    /// The names that the file may have beside `project.toml`. The first that exists counts.
    pub const NAMES: [&str; 3] = ["localization.csv", "locale.csv", "translations.csv"];
    /// The path of its baked form.
    pub const ENTRY: &str = "res://.perro/localization.csv";

    /// Reads the file of `project`, if it has one.
    pub fn find(project: &Path) -> Result<Option<Self>, Diagnostic> {
        let read = |name| match std::fs::read(project.join(name)) {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(cause) => Err(Diagnostic::error(format!("cannot read `{name}`: {cause}"))),
        };
        let mut names = Self::NAMES.into_iter();
        let name = names.find(|name| project.join(name).is_file());
        name.map(read).transpose()
    }

    /// The table with one row for each key, for a game that starts in the locale `default`.
    pub fn bake(
        &self,
        default: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Baked<Grid>, Diagnostic> {
        let mut sheet = Sheet::read(self.name, &self.bytes, warnings)?;
        let (header, (first, codes)) = (sheet.at(&sheet.header), sheet.header.cells.split_at(1));
        if !first[0].eq_ignore_ascii_case("key") {
            let message = format!("the first column must be named `key`, not `{}`", first[0]);
            return Err(header.error(message).help("a header reads `key,en,de`"));
        }
        let mut warn = |at, message| warnings.push(Diagnostic::warning(message).at(at));
        if !codes.iter().any(|code| code.eq_ignore_ascii_case(default)) {
            warn(
                header,
                format!("the default locale `{default}` has no column"),
            );
        }
        let mut keys = FxHashSet::default();
        for row in &sheet.rows {
            let key = &row.cells[0];
            if key.is_empty() {
                warn(sheet.at(row), "a row with no key is skipped".to_owned());
            } else if !keys.insert(key.clone()) {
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
        sheet.rows.reverse();
        sheet.rows.retain(|row| keys.remove(&row.cells[0]));
        Grid::bake(&sheet, self.name)
    }
}

/// The texts of a baked [`TranslationsFile`], by key and language.
pub(crate) struct Translations {
    /// The locale of each column after the first.
    pub(crate) locales: Vec<Locale>,
    english: Option<usize>,
    table: &'static Csv,
}

impl Translations {
    pub(crate) fn new(table: &'static Csv) -> Self {
        let codes = table.headers().iter().skip(1);
        let locales: Vec<_> = codes.map(|code| Locale::from_code(code.text)).collect();
        Self {
            english: locales.iter().position(|&locale| locale == Locale::EN),
            locales,
            table,
        }
    }

    pub(crate) fn column(&self, code: &str) -> Option<usize> {
        let is_wanted = |locale: &Locale| locale.code().eq_ignore_ascii_case(code.trim());
        self.locales.iter().position(is_wanted)
    }

    /// The text for `key` in `column`, or else in English.
    pub(crate) fn text(&self, column: Option<usize>, key: &str) -> Option<&'static str> {
        let row = self.table.find_primary(key)?;
        let columns = [column, self.english].into_iter().flatten();
        (columns.filter_map(|column| row.get(column + 1))).find(|text| !text.is_empty())
    }
}
