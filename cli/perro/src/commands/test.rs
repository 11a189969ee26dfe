//! `perro test` and `perro clippy`. Both compile the scripts with their tests, against the engine that `dev` uses.

use crate::platform::{Toolchain, run};
use crate::workspace::{Goal, Workspace};
use crate::{Error, args::Place, cargo, project, report, rustc::CLIPPY};
use clap::Args;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

#[derive(Debug, Args)]
pub struct Test {
    #[command(flatten)]
    place: Place,
    /// Arguments for `cargo test`
    #[arg(last = true, value_name = "ARGS")]
    words: Vec<OsString>,
}

/// Builds the scripts alone, for `goal`.
pub(super) fn compile(root: &Path, goal: Goal, words: &[OsString]) -> Result<(), Error> {
    let workspace = Workspace::hold(root)?;
    let sources = project::plain_sources(root)?;
    cargo::build_with(&workspace, &sources, goal, &Toolchain::host(), words).map(drop)
}

pub fn test(args: &Test) -> Result<(), Error> {
    // Each DLC has tests of its own.
    let go_on = Some(OsString::from("--no-fail-fast")).filter(|it| !args.words.contains(it));
    let words = Vec::from_iter(go_on.into_iter().chain(args.words.clone()));
    compile(
        &project::find(&args.place.path)?,
        Goal::Tests { is_linted: false },
        &words,
    )
}

pub fn clippy(args: &Place) -> Result<(), Error> {
    let root = project::find(&args.path)?;
    run(Command::new(CLIPPY).arg("--version").current_dir(&root))
        .map_err(|_| Error::NoComponent(CLIPPY, "clippy"))?;
    compile(&root, Goal::Tests { is_linted: true }, &[])?;
    report::status("Linted", root.display());
    Ok(())
}
