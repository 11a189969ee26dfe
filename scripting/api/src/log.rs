//! Messages on the console.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr, stdout};

/// Writes a line to standard output.
pub fn print(message: impl Display) {
    // A closed pipe is no reason to stop a script.
    let _ = writeln!(stdout(), "{message}");
}

/// Writes a line that starts with `[INFO]` to standard output.
pub fn info(message: impl Display) {
    labelled(stdout(), "INFO", 32, message);
}

/// Writes a line that starts with `[WARN]` to standard error.
pub fn warn(message: impl Display) {
    labelled(stderr(), "WARN", 33, message);
}

/// Writes a line that starts with `[ERROR]` to standard error.
pub fn error(message: impl Display) {
    labelled(stderr(), "ERROR", 31, message);
}

fn labelled(mut out: impl Write + IsTerminal, label: &str, colour: u8, message: impl Display) {
    let line = if out.is_terminal() && std::env::var_os("NO_COLOR").is_none() {
        format!("\x1b[{colour}m[{label}]\x1b[0m {message}\n")
    } else {
        format!("[{label}] {message}\n")
    };
    let _ = out.write_all(line.as_bytes());
}
