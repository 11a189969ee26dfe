//! `samples.csv` and `allocations.json`.

use crate::calls::Name;
use crate::files::{self, Error};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::Path;

#[derive(Deserialize)]
struct Sample {
    frames: u64,
    time_us: f64,
    cpu_us: Option<f64>,
    rss_bytes: Option<u64>,
}

/// The process, from the end of the warm-up to the last sample.
#[derive(Clone, Default, Serialize)]
pub struct Process {
    pub wall_seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub first_rss_bytes: Option<u64>,
    pub last_rss_bytes: Option<u64>,
    /// The most in any sample, the warm-up's included.
    pub peak_rss_bytes: Option<u64>,
}

impl Process {
    pub fn read(folder: &Path, warmup: u64) -> Result<Self, Error> {
        let samples: Vec<Sample> = files::read_csv(&folder.join("samples.csv"))?;
        let measured = &samples[samples.partition_point(|it| it.frames < warmup)..];
        let ends = measured
            .first()
            .zip(measured.last())
            .filter(|it| it.0.frames < it.1.frames);
        Ok(Self {
            wall_seconds: ends.map(|(a, b)| (b.time_us - a.time_us) / 1e6),
            cpu_seconds: ends.and_then(|(a, b)| Some((b.cpu_us? - a.cpu_us?) / 1e6)),
            first_rss_bytes: ends.and_then(|it| it.0.rss_bytes),
            last_rss_bytes: ends.and_then(|it| it.1.rss_bytes),
            peak_rss_bytes: samples.iter().filter_map(|it| it.rss_bytes).max(),
        })
    }
}

/// The blocks that one place allocated and that are still held: after the warm-up, after the last
/// frame (*retained*), and at the exit (*outstanding*).
#[derive(Serialize, Deserialize)]
pub struct Origin {
    #[serde(flatten)]
    pub name: Name,
    pub statement_line: Option<u32>,
    pub scripted: bool,
    pub warm_bytes: Option<u64>,
    pub retained_blocks: Option<u64>,
    pub retained_bytes: Option<u64>,
    pub outstanding_bytes: u64,
}

impl Origin {
    /// Over the measured frames.
    pub fn growth(&self) -> Option<f64> {
        Some(self.retained_bytes? as f64 - self.warm_bytes? as f64)
    }

    pub fn place(&self) -> Option<String> {
        Some(format!(
            "{}:{}",
            self.name.source.as_ref()?,
            self.statement_line.or(self.name.line)?
        ))
    }
}

#[derive(Deserialize)]
pub struct Allocations {
    /// What grew the most comes first, and then what holds the most.
    pub origins: Vec<Origin>,
    pub lost_stacks: u64,
}

impl Allocations {
    /// `None` if the game did not live to write it.
    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let mut all: Option<Self> = files::read_json(&folder.join("allocations.json"))?;
        let rank = |it: &Origin| {
            Reverse((
                it.growth().unwrap_or(0.0).max(0.0) as u64,
                it.retained_bytes,
            ))
        };
        all.iter_mut().for_each(|all| all.origins.sort_by_key(rank));
        Ok(all)
    }
}
