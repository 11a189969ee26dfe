//! Functions that need no context.

pub use perro_math::{random, scalar as math};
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

/// What the prelude takes from here.
pub(crate) mod prelude {
    pub use super::{csv::*, jobs::*, localization::*, math::*, random::*, zip::ZipLimits};
    pub use super::{file as FileMod, jobs, json as JSONMod, zip as ZipMod};
    pub use super::{log as LogMod, math as MathMod, random as RandomMod};
    pub use crate::log::*;
}
