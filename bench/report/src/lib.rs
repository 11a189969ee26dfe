//! Reads the runs of `perro bench`, writes their reports and compares them.
//!
//! A run's raw files are `run.json`, `symbols.json` and those of `perro_record`. All else is made
//! from them, and can be made again. What a run does not know is `null` or "unknown", never zero.

mod calls;
mod compare;
mod files;
mod findings;
mod flame;
mod frames;
mod hotspots;
mod html;
mod info;
mod junit;
mod markdown;
mod memory;
mod perfetto;
mod report;
mod run;
mod summary;
#[cfg(test)]
mod tests;
mod threads;
mod timeline;

pub use compare::{Gate, Verdict, compare};
pub use files::Error;
pub use flame::write_cpu_flame_graph;
pub use info::{
    Build, Git, Hook, Machine, Reason, RunInfo, Settings, Status, Symbol, VERSION, repeat_folder,
    write_symbols,
};
pub use report::{Outcome, report};
