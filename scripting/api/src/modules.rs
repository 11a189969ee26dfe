//! Functions that need no context.
//!
//! The prelude has the items of `math`, `random`, `log` and `jobs`, and calls the other three `FileMod`, `JSONMod` and `ZipMod`.
//!
//! ```
//! use perro_api::prelude::*;
//!
//! fn save_best(score: i64) -> Result<(), Box<dyn std::error::Error>> {
//!     let text = JSONMod::stringify(&variant!(score))?;
//!     Ok(FileMod::save_string("user://best.json", &text)?)
//! }
//!
//! fn load_best() -> Option<i64> {
//!     let text = FileMod::load_string("user://best.json").ok()?;
//!     JSONMod::parse(&text).ok()?.as_i64()
//! }
//! ```

pub use perro_math::{portable, random, scalar as math};
pub use perro_modules::{file, jobs, json, log, zip};

/// CSV tables and their queries.
pub mod csv {
    pub use perro_scripting::calls::tables::CsvModule;
    pub use perro_tables::{
        CSVQuery, CSVQueryResult, CSVQueryRow, Csv, CsvBuf, CsvCell, CsvOrder, CsvRow,
    };
}

/// The game's languages.
pub mod localization {
    pub use perro_scripting::calls::tables::LocalizationModule;
    pub use perro_tables::Locale;
}
