//! Messages on the console.

use perro_source::console;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{IsTerminal, stderr, stdout};
use std::panic::Location;
use std::sync::{Mutex, PoisonError};

/// Writes a line to standard output.
pub fn print(message: impl Display) {
    console::print(message);
}

/// Writes a line that starts with `[INFO]` to standard output.
pub fn info(message: impl Display) {
    console::print(labelled(stdout(), "INFO", 32, message));
}

/// Writes a line that starts with `[WARN]` to standard error.
pub fn warn(message: impl Display) {
    console::say(&labelled(stderr(), "WARN", 33, message));
}

/// Writes a line that starts with `[ERROR]` to standard error.
pub fn error(message: impl Display) {
    console::say(&labelled(stderr(), "ERROR", 31, message));
}

fn labelled(out: impl IsTerminal, label: &str, colour: u8, message: impl Display) -> String {
    if out.is_terminal() && std::env::var_os("NO_COLOR").is_none() {
        format!("\x1b[{colour}m[{label}]\x1b[0m {message}")
    } else {
        format!("[{label}] {message}")
    }
}

/// Whether this is the first call from the caller's place in the source.
#[track_caller]
pub(crate) fn is_first_here() -> bool {
    static SEEN: Mutex<BTreeSet<&Location<'static>>> = Mutex::new(BTreeSet::new());
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    seen.insert(Location::caller())
}

/// Says, once for each calling line, that the engine lacks `feature`.
#[doc(hidden)]
#[track_caller]
pub fn not_available(feature: &str) {
    // A replay answers as the recorded game did, which may have had it.
    if !perro_journal::is_replaying() && is_first_here() {
        warn(format_args!("{feature} is not available"));
    }
}

/// Warns about an `Option` that is `None`, and passes it on.
pub trait OptionWarnExt: Sized {
    /// Warns with `message` each time.
    fn warn_none(self, message: impl Display) -> Self;

    /// Warns with `message` the first time for each place that calls this.
    #[track_caller]
    fn warn_none_once(self, message: impl Display) -> Self;
}

impl<T> OptionWarnExt for Option<T> {
    fn warn_none(self, message: impl Display) -> Self {
        if self.is_none() {
            warn(message);
        }
        self
    }

    fn warn_none_once(self, message: impl Display) -> Self {
        if self.is_none() && is_first_here() {
            warn(message);
        }
        self
    }
}

/// Warns about a `Result` that is an error, and passes it on.
pub trait ResultWarnExt: Sized {
    /// Warns with `message` and the error each time.
    fn warn_err(self, message: impl Display) -> Self;

    /// Warns with `message` and the error the first time for each place that calls this.
    #[track_caller]
    fn warn_err_once(self, message: impl Display) -> Self;
}

impl<T, E: Display> ResultWarnExt for Result<T, E> {
    fn warn_err(self, message: impl Display) -> Self {
        self.inspect_err(|error| warn(format_args!("{message}: {error}")))
    }

    fn warn_err_once(self, message: impl Display) -> Self {
        if self.is_err() && is_first_here() {
            return self.warn_err(message);
        }
        self
    }
}
