//! The tables and the language of a running game.
//!
//! Nothing is read before it is asked for, equal bytes share one table, and each fault is
//! reported once.

use crate::sheet::{Sheet, resolved};
use crate::translations::Translations;
use crate::{Csv, Grid, Locale, TranslationsFile};
use perro_assets::Baked;
use perro_source::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

static EMPTY: LazyLock<Csv> = LazyLock::new(Csv::default);
/// In place of a column, while the default locale has none.
const NO_COLUMN: usize = usize::MAX;

/// The translations, and the column of the current locale.
type Language = (Translations, AtomicUsize);
type FindBaked = dyn Fn(&str) -> Option<Baked<Grid>> + Send + Sync;

/// The tables that a game has loaded, its translations and its current locale.
pub struct Tables {
    /// Each path's table, and the revision at which it was read.
    by_path: Mutex<FxHashMap<String, (&'static Csv, u64)>>,
    by_content: Mutex<FxHashMap<Vec<u8>, &'static Csv>>,
    baked: Box<FindBaked>,
    default_locale: Locale,
    language: Mutex<Option<&'static Language>>,
    switched: AtomicBool,
    report: fn(&str),
    reported: Mutex<FxHashSet<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tables {
    /// `baked` finds the tables that need no parsing, such as [`TranslationsFile::ENTRY`].
    /// `report` shows a message to the user.
    pub fn new(
        baked: impl Fn(&str) -> Option<Baked<Grid>> + Send + Sync + 'static,
        default_locale: &str,
        report: fn(&str),
    ) -> Self {
        Self {
            by_path: Mutex::default(),
            by_content: Mutex::default(),
            baked: Box::new(baked),
            switched: false.into(),
            default_locale: Locale::from_code(default_locale),
            language: Mutex::default(),
            report,
            reported: Mutex::default(),
        }
    }

    /// The table at `path`, baked or else from the bytes that `read` gives; after a reported
    /// failure, an empty one. Bytes are read again only when `revision` has changed.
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
        let table = match (self.baked)(path) {
            Some(grid) => known.map_or_else(|| Csv::leak(grid), |(table, _)| table),
            None => self.parse_file(path, read()),
        };
        // A project's file that is broken just now keeps its last good table.
        let is_lost = std::ptr::eq(table, &*EMPTY) && perro_source::split_root(path).is_some();
        let table = known.filter(|_| is_lost).map_or(table, |it| it.0);
        lock(&self.by_path).insert(path.to_owned(), (table, revision));
        table
    }

    /// Has the table at `path` come from `bytes`. Returns whether they could be read; if not, it stays.
    pub fn reload(&self, path: &str, bytes: std::io::Result<Vec<u8>>) -> bool {
        let table = self.parse_file(path, bytes);
        let is_read = !std::ptr::eq(table, &*EMPTY);
        if let Some(known) = lock(&self.by_path).get_mut(path).filter(|_| is_read) {
            known.0 = table;
        }
        is_read
    }

    /// The paths of the tables that the game has asked for.
    pub fn paths(&self) -> Vec<String> {
        lock(&self.by_path).keys().cloned().collect()
    }

    fn parse_file(&self, path: &str, bytes: std::io::Result<Vec<u8>>) -> &'static Csv {
        match bytes {
            Ok(bytes) => self.parse(&perro_source::shown(path), &resolved(path, &bytes)),
            Err(cause) => {
                self.say(Diagnostic::error(format!("cannot load a table: {cause}")));
                &EMPTY
            }
        }
    }

    /// The table in `bytes`, which messages call `name`; after a reported failure, an empty one.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> &'static Csv {
        if let Some(table) = lock(&self.by_content).get(bytes) {
            return table;
        }
        let mut notes = Vec::new();
        let grid = Sheet::read(name, bytes, &mut notes).and_then(|it| Grid::bake(&it, name));
        let table = grid.map(Csv::leak).map_err(|error| notes.push(error));
        notes.into_iter().for_each(|note| self.say(note));
        let Ok(table) = table else { return &EMPTY };
        lock(&self.by_content).insert(bytes.to_vec(), table);
        table
    }

    /// The current locale.
    pub fn locale(&self) -> Locale {
        let (translations, column) = self.current();
        column.map_or(self.default_locale, |column| translations.locales[column])
    }

    /// Switches to the locale with this code, if the translations have a column for it.
    pub fn set_locale(&self, code: &str) -> bool {
        let (translations, current) = self.language();
        let Some(column) = translations.column(code) else {
            let codes = translations.locales.iter().map(Locale::code);
            let warning = Diagnostic::warning(format!("there are no translations for `{code}`"));
            self.say(warning.suggest(code, codes));
            return false;
        };
        current.store(column, Ordering::Relaxed);
        self.switched.store(true, Ordering::Relaxed);
        true
    }

    /// Whether the locale was set since the last call.
    pub fn take_switch(&self) -> bool {
        self.switched.swap(false, Ordering::Relaxed)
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

    fn language(&self) -> &'static Language {
        lock(&self.language).get_or_insert_with(|| {
            let table = (self.baked)(TranslationsFile::ENTRY).map_or(&*EMPTY, Csv::leak);
            self.speak(table, self.default_locale)
        })
    }

    fn speak(&self, table: &'static Csv, locale: Locale) -> &'static Language {
        let translations = Translations::new(table);
        let column = [locale, self.default_locale]
            .iter()
            .find_map(|it| translations.column(it.code()));
        Box::leak(Box::new((translations, column.unwrap_or(NO_COLUMN).into())))
    }

    /// Takes new translations, and keeps the locale if they have it. It counts as a switch.
    pub fn set_translations(&self, table: Baked<Grid>) {
        let language = self.speak(Csv::leak(table), self.locale());
        *lock(&self.language) = Some(language);
        self.switched.store(true, Ordering::Relaxed);
    }

    fn say(&self, note: Diagnostic) {
        let message = note.to_string();
        if lock(&self.reported).insert(message.clone()) {
            (self.report)(&message);
        }
    }
}
