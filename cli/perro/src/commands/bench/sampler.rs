//! `--cpu-samples`: perf samples the same run, and inferno draws it.

use crate::Error;
use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};

const DATA: &str = "perf.data";

/// Samples a program that does nothing, to find out before any build whether that is allowed.
pub fn check() -> Result<(), Error> {
    let tried = Command::new("perf")
        .args(["record", "--output=/dev/null", "--", "true"])
        .output();
    match tried.map_err(|error| Error::NoSampler(format!("cannot start it: {error}")))? {
        output if output.status.success() => Ok(()),
        output => Err(Error::NoSampler(
            String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        )),
    }
}

pub fn command(program: &Path, folder: &Path) -> Command {
    let mut perf = Command::new("perf");
    perf.args([
        "record",
        "--quiet",
        "--no-buildid-cache",
        "--freq=499",
        "--call-graph=dwarf,16384",
        "--output",
    ]);
    perf.arg(folder.join(DATA)).arg("--").arg(program);
    perf
}

/// The samples are large and of no use without this very executable, so only the picture stays.
pub fn draw(folder: &Path) -> Result<(), Error> {
    let data = folder.join(DATA);
    let mut script = Command::new("perf");
    script.args(["script", "--no-inline", "--input"]).arg(&data);
    let mut script = script
        .stdout(Stdio::piped())
        .spawn()
        .map_err(Error::file("read", &data))?;
    let drawn = script
        .stdout
        .take()
        .map(|it| perro_report::write_cpu_flame_graph(folder, BufReader::new(it)));
    script.wait().map_err(Error::file("read", &data))?;
    drawn.transpose()?;
    fs::remove_file(&data).map_err(Error::file("delete", &data))
}
