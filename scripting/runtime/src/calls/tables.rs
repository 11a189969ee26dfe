//! CSV tables and translations. They belong to the runner, which outlives every script, so their
//! text is `'static`.

use crate::ResourceWindow;
use crate::calls::NodesModule;
use crate::lanes::{Access, AssetAccess};
use crate::translated::{Shown, translate};
use perro_ids::NodeID;
use perro_modules::{file, log, services};
use perro_tables::{Csv, CsvBuf, Locale, Tables};
use std::sync::OnceLock;

static TABLES: OnceLock<&'static Tables> = OnceLock::new();

/// Makes this copy of the crate use `tables`.
pub(crate) fn install(tables: &'static Tables) {
    TABLES.get_or_init(|| tables);
}

pub(crate) fn tables() -> &'static Tables {
    let empty = || Tables::new(|_| None, "en", |message| log::warn(message));
    TABLES.get_or_init(|| Box::leak(Box::new(empty())))
}

/// CSV tables.
pub struct CsvModule<'a>(&'static Tables, &'a perro_assets::Assets);

/// The game's text in its languages.
pub struct LocalizationModule(&'static Tables);

#[allow(non_snake_case)]
impl<RS: AssetAccess> ResourceWindow<'_, RS> {
    /// CSV tables.
    pub fn Csv(&self) -> CsvModule<'_> {
        CsvModule(tables(), self.0.assets("using a CSV table"))
    }

    /// The game's text in its languages.
    pub fn Localization(&self) -> LocalizationModule {
        // A parallel lane traps here.
        self.0.assets("using translations");
        LocalizationModule(tables())
    }
}

impl CsvModule<'_> {
    /// The table at `path`. One that is missing or malformed is reported, and is empty.
    pub fn load(&self, path: impl AsRef<str>) -> &'static Csv {
        let (path, revision) = (path.as_ref(), services().roots.revision());
        self.0.load(path, revision, || file::load_bytes(path))
    }

    /// [`Self::load`], by the hash of a `res://` path.
    pub fn load_hashed(&self, hash: u64) -> &'static Csv {
        self.load(super::assets::path_with_hash(self.1, hash))
    }

    /// The table in `bytes`. One that is malformed is reported, and is empty.
    pub fn load_bytes(&self, bytes: &[u8]) -> &'static Csv {
        self.0.parse("CSV bytes", bytes)
    }

    /// Writes `table` to a `user://` or absolute path, or in dev to a `res://` path.
    pub fn save(&self, path: impl AsRef<str>, table: &CsvBuf) -> Result<(), String> {
        let saved = (services().roots).save_asset(path.as_ref(), &table.to_bytes()?);
        saved.map_err(|error| error.to_string())
    }
}

impl LocalizationModule {
    /// The text for `key` in the current locale, or in English if that cell is empty.
    pub fn get(&self, key: impl AsRef<str>) -> Option<&'static str> {
        self.0.text(key.as_ref())
    }

    /// The text for `key` in `locale`.
    pub fn get_for_locale(&self, locale: Locale, key: impl AsRef<str>) -> Option<&'static str> {
        self.0.text_in(locale.code(), key.as_ref())
    }

    /// [`Self::get`], with the key in place of a missing text.
    pub fn get_or_key<'k>(&self, key: &'k str) -> &'k str {
        self.get(key).unwrap_or(key)
    }

    /// [`Self::get_for_locale`], with the key in place of a missing text.
    pub fn get_for_locale_or_key<'k>(&self, locale: Locale, key: &'k str) -> &'k str {
        self.get_for_locale(locale, key).unwrap_or(key)
    }

    /// Switches to a [`Locale`] or a code, unless the translations have no column for it.
    pub fn set_locale(&self, locale: impl AsRef<str>) -> bool {
        self.0.set_locale(locale.as_ref())
    }

    /// The current locale.
    pub fn locale(&self) -> Locale {
        self.0.locale()
    }
}

impl<RT: Access> NodesModule<'_, RT> {
    /// Makes the text of a label or text field that of `key`, in whatever locale is current.
    pub fn bind_locale_text(&mut self, id: NodeID, key: impl AsRef<str>) -> bool {
        let game = self.0.game("bind_locale_text!");
        translate(game.nodes, id, Some((Shown::Text, key.as_ref())))
    }

    /// The same for the placeholder of a text field.
    pub fn bind_locale_placeholder(&mut self, id: NodeID, key: impl AsRef<str>) -> bool {
        let game = self.0.game("bind_locale_placeholder!");
        translate(game.nodes, id, Some((Shown::Placeholder, key.as_ref())))
    }
}
