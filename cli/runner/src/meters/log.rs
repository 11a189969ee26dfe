//! A CSV file of figures, which a variable names.

use crate::error::RunError;
use perro_jobs::spans::Figure;
use std::fs::File;
use std::io::{self, BufWriter, Write};

type Cells<'a> = &'a [(&'static str, Figure)];

pub(super) struct Log<'a> {
    variable: &'static str,
    path: &'a str,
    file: BufWriter<File>,
    has_header: bool,
}

impl<'a> Log<'a> {
    pub(super) fn create(variable: &'static str, path: &'a str) -> Result<Self, RunError> {
        let file = File::create(path).map_err(|it| RunError::Log(path.into(), variable, it))?;
        Ok(Self {
            variable,
            path,
            file: BufWriter::new(file),
            has_header: false,
        })
    }

    /// The names in the first row are the header.
    pub(super) fn row(&mut self, first: Cells<'_>, rest: Cells<'_>) -> Result<(), RunError> {
        let cells = first.iter().chain(rest);
        let mut write = || {
            if !std::mem::replace(&mut self.has_header, true) {
                let names = Vec::from_iter(cells.clone().map(|cell| cell.0));
                writeln!(self.file, "{}", names.join(","))?;
            }
            for (index, (_, figure)) in cells.clone().enumerate() {
                write!(self.file, "{}{figure}", if index > 0 { "," } else { "" })?;
            }
            writeln!(self.file)
        };
        write().map_err(|error| self.failed(error))
    }

    pub(super) fn flush(&mut self) -> Result<(), RunError> {
        self.file.flush().map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> RunError {
        RunError::Log(self.path.into(), self.variable, error)
    }
}
