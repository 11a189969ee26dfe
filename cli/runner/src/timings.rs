//! The file that `PERRO_TIMING_CSV` names: a row for each frame.

use crate::error::RunError;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

const HEADER: &str = "frame,simulate_us,extract_us,record_us,gpu_us";

/// The times of extracting, of recording and of the GPU, as far as they are known.
pub(crate) type DrawingTimes = [Option<Duration>; 3];

pub(crate) struct TimingLog<'a> {
    path: &'a str,
    file: BufWriter<File>,
}

fn failed(path: &str) -> impl Fn(io::Error) -> RunError {
    |error| RunError::Timings(path.to_owned(), error)
}

impl<'a> TimingLog<'a> {
    pub(crate) fn create(path: &'a str) -> Result<Self, RunError> {
        let mut file = BufWriter::new(File::create(path).map_err(failed(path))?);
        writeln!(file, "{HEADER}").map_err(failed(path))?;
        Ok(Self { path, file })
    }

    pub(crate) fn add(
        &mut self,
        frame: u64,
        simulating: Duration,
        drawing: DrawingTimes,
    ) -> Result<(), RunError> {
        let mut row = || {
            write!(self.file, "{frame},{}", simulating.as_micros())?;
            for time in drawing {
                write!(self.file, ",")?;
                time.map_or(Ok(()), |it| write!(self.file, "{}", it.as_micros()))?;
            }
            writeln!(self.file)
        };
        row().map_err(failed(self.path))
    }

    pub(crate) fn finish(mut self) -> Result<(), RunError> {
        self.file.flush().map_err(failed(self.path))
    }
}
