//! Shows how far the imports have come.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Seconds between two plain lines.
const PAUSE: u64 = 3;

/// How a check or a bake shows its progress.
#[derive(Clone, Copy, Debug, Default)]
pub enum Progress {
    /// Not at all.
    #[default]
    Silent,
    /// As a bar on standard error, which is cleared at the end.
    Bar,
    /// As a text such as `40/177: res://a.png`, every few seconds.
    Lines(fn(&str)),
}

impl Progress {
    /// Whether standard error is a terminal that wants colour and a bar.
    pub fn has_terminal() -> bool {
        io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
    }
}

pub(crate) struct Meter {
    style: Progress,
    bar: ProgressBar,
    /// How many pauses had passed at the last line.
    pauses: AtomicU64,
}

impl Meter {
    pub(crate) fn new(style: Progress) -> Self {
        let look = "{prefix:>12.cyan.bold} [{bar:25}] {pos}/{len}: {wide_msg}";
        let bar = match (style, ProgressStyle::with_template(look)) {
            (Progress::Bar, Ok(look)) => ProgressBar::new(0).with_style(look.progress_chars("=> ")),
            _ => ProgressBar::hidden(),
        };
        let bar = bar.with_prefix("Importing");
        Self {
            style,
            bar: bar.with_finish(ProgressFinish::AndClear),
            pauses: 0.into(),
        }
    }

    /// Sets how many files are still to come.
    pub(crate) fn expect(&self, files: usize) {
        self.bar.set_length(self.bar.position() + files as u64);
    }

    /// Counts files that needed no work.
    pub(crate) fn skip(&self, files: usize) {
        self.bar.inc(files as u64);
    }

    pub(crate) fn during<T>(&self, path: &str, work: impl FnOnce() -> T) -> T {
        let bar = &self.bar;
        let pauses = bar.elapsed().as_secs() / PAUSE;
        match self.style {
            Progress::Bar => bar.set_message(path.to_owned()),
            Progress::Lines(say) if self.pauses.fetch_max(pauses, Relaxed) < pauses => {
                let (done, all) = (bar.position(), bar.length().unwrap_or(0));
                say(&format!("{done}/{all}: {path}"));
            }
            _ => {}
        }
        let result = work();
        bar.inc(1);
        result
    }
}
