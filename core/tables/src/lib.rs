//! CSV tables, queries over them, and translations.
//!
//! A loaded table never changes and lives as long as the game, so its text is `&'static str`.

mod buffer;
mod locale;
mod query;
mod sheet;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod translations;

pub use buffer::CsvBuf;
pub use locale::Locale;
pub use query::{CSVQuery, CSVQueryResult, CSVQueryRow, CsvOrder};
pub use sheet::check;
pub use store::Tables;
pub use table::{Csv, CsvCell, CsvRow};
pub use translations::{Translations, TranslationsFile};
