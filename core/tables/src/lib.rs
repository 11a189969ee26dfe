//! CSV tables, queries over them, and translations.
//!
//! A loaded table never changes and lives as long as the game, so its text is `&'static str`.

mod buffer;
mod grid;
mod locale;
mod query;
mod sheet;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod translations;

pub use buffer::CsvBuf;
pub use grid::{Grid, import};
pub use locale::Locale;
pub use query::{CSVQuery, CSVQueryResult, CSVQueryRow, CsvOrder};
pub use store::Tables;
pub use table::{Csv, CsvCell, CsvRow};
pub use translations::TranslationsFile;
