//! Where a game's lines of text go. A closed pipe is no reason to stop it.

use std::fmt::Display;
#[cfg(not(target_family = "wasm"))]
use std::io::Write;

/// Writes a line to standard output, or to the browser's console.
pub fn print(line: impl Display) {
    #[cfg(not(target_family = "wasm"))]
    let _ = writeln!(std::io::stdout(), "{line}");
    #[cfg(target_family = "wasm")]
    web_sys::console::log_1(&line.to_string().into());
}

/// Writes a line to standard error, or to the browser's console as an error or a warning.
pub fn say(line: &str) {
    #[cfg(not(target_family = "wasm"))]
    let _ = writeln!(std::io::stderr(), "{line}");
    #[cfg(target_family = "wasm")]
    match line.starts_with("error") || line.starts_with("[ERROR]") {
        true => web_sys::console::error_1(&line.into()),
        false => web_sys::console::warn_1(&line.into()),
    }
}
