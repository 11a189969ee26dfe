//! The tables and the language of a running game.
//!
//! Nothing is parsed before it is asked for, equal bytes share one table, and each fault is
//! reported once.

use crate::sheet::Sheet;
use crate::{Csv, Locale, Translations, TranslationsFile};
use perro_source::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

static EMPTY: LazyLock<Csv> = LazyLock::new(Csv::default);
/// In place of a column, while the default locale has none.
const NO_COLUMN: usize = usize::MAX;

/// The tables that a game has loaded, its translations and its current locale.
pub struct Tables {
    /// Each path's table, and the revision at which it was read.
    by_path: Mutex<FxHashMap<String, (&'static Csv, u64)>>,
    by_content: Mutex<FxHashMap<Vec<u8>, &'static Csv>>,
    file: Option<TranslationsFile>,
    default_locale: Locale,
    /// The translations, and the column of the current locale.
    language: OnceLock<(Translations, AtomicUsize)>,
    report: fn(&str),
    reported: Mutex<FxHashSet<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tables {
    /// `report` shows a message to the user.
    pub fn new(file: Option<TranslationsFile>, default_locale: &str, report: fn(&str)) -> Self {
        Self {
            by_path: Mutex::default(),
            by_content: Mutex::default(),
            file,
            default_locale: Locale::from_code(default_locale),
            language: OnceLock::new(),
            report,
            reported: Mutex::default(),
        }
    }

    /// The table at `path`, whose bytes `read` gives; after a reported failure, an empty one.
    /// The file is read again only when `revision` has changed.
    pub fn load(
        &self,
        path: &str,
        revision: u64,
        read: impl FnOnce() -> std::io::Result<Vec<u8>>,
    ) -> &'static Csv {
        let known = lock(&self.by_path).get(path).copied();
        if let Some((table, _)) = known.filter(|&(_, read_at)| read_at == revision) {
            return table;
        }
        let table = match read() {
            Ok(bytes) => self.parse(&path.replacen("res://", "res/", 1), &bytes),
            Err(cause) => {
                self.say(Diagnostic::error(format!("cannot load a table: {cause}")));
                &EMPTY
            }
        };
        lock(&self.by_path).insert(path.to_owned(), (table, revision));
        table
    }

    /// The table in `bytes`, which messages call `name`; after a reported failure, an empty one.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> &'static Csv {
        if let Some(table) = lock(&self.by_content).get(bytes) {
            return table;
        }
        let Some(sheet) = self.reporting(|warnings| Sheet::read(name, bytes, warnings)) else {
            return &EMPTY;
        };
        let table = Csv::leak(&sheet);
        lock(&self.by_content).insert(bytes.to_vec(), table);
        table
    }

    /// The current locale. Like each call about translations, it parses them if none has yet.
    pub fn locale(&self) -> Locale {
        let (translations, column) = self.current();
        column.map_or(self.default_locale, |column| translations.locales()[column])
    }

    /// Switches to the locale with this code, if the translations have a column for it.
    pub fn set_locale(&self, code: &str) -> bool {
        let (translations, current) = self.language();
        let Some(column) = translations.column(code) else {
            let codes = translations.locales().iter().map(Locale::code);
            let warning = Diagnostic::warning(format!("there are no translations for `{code}`"));
            self.say(warning.suggest(code, codes));
            return false;
        };
        current.store(column, Ordering::Relaxed);
        true
    }

    /// The text for `key` in the current locale.
    pub fn text(&self, key: &str) -> Option<&str> {
        let (translations, column) = self.current();
        translations.text(column, key)
    }

    /// The text for `key` in the locale with this code, if that has a column.
    pub fn text_in(&self, code: &str, key: &str) -> Option<&str> {
        let (translations, _) = self.language();
        translations.text(Some(translations.column(code)?), key)
    }

    fn current(&self) -> (&Translations, Option<usize>) {
        let (translations, column) = self.language();
        let column = column.load(Ordering::Relaxed);
        (translations, (column != NO_COLUMN).then_some(column))
    }

    fn language(&self) -> &(Translations, AtomicUsize) {
        self.language.get_or_init(|| {
            let default = self.default_locale.code();
            let parse = |file| self.reporting(|notes| Translations::parse(file, default, notes));
            let translations = self.file.as_ref().and_then(parse).unwrap_or_default();
            let column = translations.column(default).unwrap_or(NO_COLUMN);
            (translations, column.into())
        })
    }

    fn reporting<T>(
        &self,
        read: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let mut notes = Vec::new();
        let value = read(&mut notes).map_err(|error| notes.push(error)).ok();
        notes.into_iter().for_each(|note| self.say(note));
        value
    }

    fn say(&self, note: Diagnostic) {
        let message = note.to_string();
        if lock(&self.reported).insert(message.clone()) {
            (self.report)(&message);
        }
    }
}
