//! `perro targets`: what a development system can build.

use crate::report;
use clap::Args;
use std::env::consts::{ARCH, OS};

const SYSTEMS: [&str; 3] = ["windows", "linux", "macos"];

#[derive(Debug, Args)]
pub struct Targets {
    /// The development system to show, instead of this one
    #[arg(long, value_parser = SYSTEMS, ignore_case = true)]
    host: Option<String>,
}

pub fn targets(args: &Targets) {
    let host = args.host.as_deref().unwrap_or(OS).to_lowercase();
    let mut text = format!("Builds on {host}\n");
    for target in SYSTEMS.into_iter().chain(["web", "android"]) {
        let missing = || crate::machine::missing_tool().or_else(crate::machine::missing_libraries);
        let (state, remark) = match (target == host, host == OS) {
            (true, true) => missing()
                .map_or(("READY", format!("`perro build`, for {ARCH}")), |it| {
                    ("SETUP", it.to_string())
                }),
            (true, false) => (
                "SETUP",
                "`perro build` there, with Rust and a C++ compiler".to_owned(),
            ),
            _ => (
                "NO",
                "builds for other platforms are not available yet".to_owned(),
            ),
        };
        text += &format!("{target:<9}{state:<7}{remark}\n");
    }
    report::print(text);
}
