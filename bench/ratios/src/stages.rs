//! Where a drawn frame's time goes, as the game writes it to `PERRO_TIMING_CSV`.

use crate::{Error, measure::median, process};
use std::{collections::HashMap, io::Read, process::Command};

const COLUMNS: [&str; 4] = ["simulate_us", "extract_us", "record_us", "gpu_us"];

/// The median of each of those columns that has figures.
pub type Stages = [Option<f64>; COLUMNS.len()];

pub fn measure(mut game: Command, cores: usize) -> Result<Stages, Error> {
    let folder = tempfile::tempdir().map_err(csv::Error::from)?;
    let file = folder.path().join("timings.csv");
    game.env("PERRO_TIMING_CSV", &file);
    process::run(game, cores)?;
    Ok(read(csv::Reader::from_path(file)?)?)
}

fn read(mut table: csv::Reader<impl Read>) -> csv::Result<Stages> {
    let frames: csv::Result<Vec<HashMap<String, Option<f64>>>> = table.deserialize().collect();
    let frames = frames?;
    Ok(COLUMNS.map(|column| median(frames.iter().filter_map(|frame| *frame.get(column)?))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_stage_is_the_median_of_its_column() {
        let table = "frame,extract_us,simulate_us,gpu_us\n0,900,5,\n1,20,7,\n2,30,6,\n";
        let stages = super::read(csv::Reader::from_reader(table.as_bytes()));
        assert_eq!(stages.unwrap(), [Some(6.0), Some(30.0), None, None]);
    }
}
