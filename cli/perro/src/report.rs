//! What `perro` itself says, on standard error.

use crate::Error;
use perro_source::Diagnostic;
use std::{
    fmt::Display,
    io::{self, Write},
};

/// Whether standard error is a terminal that wants colour and a progress bar.
pub fn fancy() -> bool {
    perro_bake::Progress::has_terminal()
}

/// Writes `text` as it is. A reader that went away is no reason to stop a build.
pub fn raw(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A step, in the shape of Cargo's own lines.
pub fn status(verb: &str, what: impl Display) {
    raw(&format!("{} {what}\n", paint(32, &format!("{verb:>12}"))));
}

pub fn warning(what: impl Display) {
    raw(&format!("{}: {what}\n", paint(33, "warning")));
}

/// Runs a reader and shows its warnings, whether or not it succeeds.
pub fn with_warnings<T>(read: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> T {
    let mut warnings = Vec::new();
    let result = read(&mut warnings);
    warnings.iter().for_each(diagnostic);
    result
}

pub fn error(error: &Error) {
    if let Error::Usage(usage) = error {
        usage.exit();
    }
    let cause = match error {
        Error::OldOutput { cause, .. } | Error::Rebuild(cause) => cause,
        _ => error,
    };
    if let Error::Content(diagnostics) = cause {
        diagnostics.iter().for_each(diagnostic);
    }
    raw(&format!("{}: {error}\n", paint(31, "error")));
}

fn diagnostic(diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    let (severity, rest) = text.split_at(text.find(':').unwrap_or(0));
    let colour = if diagnostic.is_error() { 31 } else { 33 };
    raw(&format!(
        "{}{}\n\n",
        paint(colour, severity),
        rest.trim_end()
    ));
}

fn paint(colour: u8, text: &str) -> String {
    if fancy() {
        format!("\x1b[1;{colour}m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}
