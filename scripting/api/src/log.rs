//! Messages on the console.

pub use perro_modules::log::{OptionWarnExt, ResultWarnExt, error, info, print, warn};
