//! What `perro` itself says, on standard error.

use crate::Error;
use perro_source::Diagnostic;
use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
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

/// Asks a question, to which the answer is no unless somebody at a terminal says yes.
pub fn confirm(question: &str) -> bool {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stderr().is_terminal() && !cfg!(test) {
        raw(&format!("{question} [y/N] "));
        let _ = io::stdin().read_line(&mut answer);
    }
    matches!(&*answer.trim().to_lowercase(), "y" | "yes")
}

/// Writes to standard output, for another program. One that went away has no need of it.
pub fn print(text: impl AsRef<[u8]>) {
    let _ = io::stdout().write_all(text.as_ref());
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
    labelled(
        if diagnostic.is_error() {
            "error"
        } else {
            "warning"
        },
        diagnostic,
    );
}

/// Shows a diagnostic under another label, which starts with its severity.
pub fn labelled(label: &str, diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    let colour = if label.starts_with("error") { 31 } else { 33 };
    let rest = text[text.find(':').unwrap_or(0)..].trim_end();
    raw(&format!("{}{rest}\n\n", paint(colour, label)));
}

fn paint(colour: u8, text: &str) -> String {
    if fancy() {
        format!("\x1b[1;{colour}m{text}\x1b[0m")
    } else {
        text.to_owned()
    }
}
