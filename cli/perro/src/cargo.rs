//! Runs Cargo on a generated workspace.

mod output;

use crate::{
    Error, disk,
    machine::{self, Engine},
    platform::{HOST, System, Toolchain},
    report, rustc,
    workspace::{self, ASSETS_DIGEST, Goal, Sources, Workspace},
};
use output::Output;
use std::{
    ffi::OsString,
    io::{self, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The files that a build made, under the project's `target/`.
#[derive(Default)]
pub struct Built {
    library: Option<PathBuf>,
    executable: Option<PathBuf>,
    /// The libraries that the executable needs beside it.
    pub companions: Vec<PathBuf>,
    /// Stands for the way in which the scripts were compiled.
    pub way: u64,
}

impl Built {
    /// The scripts' dynamic library.
    pub fn library(&self) -> Result<&PathBuf, Error> {
        self.library.as_ref().ok_or(Error::Cargo)
    }

    /// The runner or the game.
    pub fn executable(&self) -> Result<&PathBuf, Error> {
        self.executable.as_ref().ok_or(Error::Cargo)
    }
}

/// Brings the workspace up to date and builds `goal`.
pub fn build(workspace: &Workspace, sources: &Sources, goal: Goal) -> Result<Built, Error> {
    build_with(workspace, sources, goal, &Toolchain::host(), &[])
}

/// The same for any platform, and with more arguments for Cargo.
pub fn build_with(
    workspace: &Workspace,
    sources: &Sources,
    goal: Goal,
    tools: &Toolchain,
    words: &[OsString],
) -> Result<Built, Error> {
    let way = workspace.sync(&Engine::locate()?, sources, goal)?;
    let mut cargo = command(workspace, goal, tools)?;
    rustc::wrap(&mut cargo, way)?;
    cargo.args(words).envs(
        sources
            .crates()
            .map(|(_, variable, files)| (variable, workspace::digest(&files).to_string())),
    );

    let built = run(cargo, workspace).map_err(|error| match error {
        Error::Cargo if goal.has_window() && tools.triple == HOST => {
            machine::missing_libraries().unwrap_or(error)
        }
        other => other,
    })?;
    if let Some(executable) = &built.executable {
        disk::copy_into(&executable.with_file_name(""), &built.companions)?;
    }
    Ok(Built { way, ..built })
}

/// Makes `library` as Cargo last made the scripts, without Cargo.
pub fn compile_again(
    workspace: &Workspace,
    compiler: &rustc::Invocation,
    library: &Path,
) -> Result<(), Error> {
    run(compiler.command(&workspace.folder), workspace)?;
    // Taking the file away tells Cargo that its own build is out of date.
    let output = workspace.folder.join(compiler.output());
    std::fs::copy(&output, library).map_err(Error::file("write", library))?;
    std::fs::remove_file(&output).map_err(Error::file("remove", &output))
}

fn run(mut cargo: Command, workspace: &Workspace) -> Result<Built, Error> {
    // One pipe for both streams keeps messages and the progress bar in Cargo's order.
    let (reader, writer) = io::pipe().map_err(Error::NoCargo)?;
    cargo
        .stdin(Stdio::null())
        .stdout(writer.try_clone().map_err(Error::NoCargo)?)
        .stderr(writer);
    let mut child = cargo.spawn().map_err(Error::NoCargo)?;
    // The command holds the pipe's writing end, which would keep the reader waiting.
    drop(cargo);

    let mut output = Output::new(&workspace.folder, &workspace.names);
    let read = output.read(BufReader::new(reader), report::raw);
    let status = read
        .and(child.wait())
        .map_err(Error::file("build", &workspace.folder))?;
    match status.success() {
        true => Ok(output.built),
        false if output.is_finished => Err(Error::Tests),
        false if output.compile_error => Err(machine::missing_tool().unwrap_or(Error::Compile)),
        false => Err(machine::missing_tool().unwrap_or(Error::Cargo)),
    }
}

fn command(workspace: &Workspace, goal: Goal, tools: &Toolchain) -> Result<Command, Error> {
    let names = &workspace.names;
    let mut cargo = Command::new("cargo");
    // Features are resolved for the packages selected, not the targets: selecting all of them
    // every time means that no goal compiles the engine in a way of its own.
    cargo
        .arg(if matches!(goal, Goal::Tests { .. }) {
            "test"
        } else {
            "build"
        })
        .args(match tools.system {
            // The other packages would turn on features that a browser lacks.
            System::Web => vec!["--package", &names.game],
            _ => vec!["--workspace"],
        })
        .args((tools.triple != HOST).then(|| format!("--target={}", tools.triple)))
        .arg("--target-dir")
        .arg(&workspace.target)
        .envs(tools.variables.iter().cloned())
        .current_dir(&workspace.folder)
        .env("CARGO_BUILD_BUILD_DIR", machine::build_dir()?);
    let dev = format!("--features={}/dev", names.runner);
    let profile = |is_dev| if is_dev { "dev" } else { "release" };
    let feature = |on: bool, package, name| on.then(|| format!("--features={package}/{name}"));
    match goal {
        Goal::Scripts => cargo.args([&dev, "--lib"]),
        // The limit on nested calls counts on the stack of a main thread.
        Goal::Tests { is_linted } => cargo
            .arg(&dev)
            .args(is_linted.then_some("--no-run"))
            .env("RUST_MIN_STACK", (8 << 20).to_string()),
        Goal::Dlc { dev_profile } => cargo.args([
            "--lib",
            "--exclude",
            &names.scripts,
            "--profile",
            profile(dev_profile),
        ]),
        Goal::Dev { window, .. } => cargo
            .args([&dev, "--lib", "--bin", &names.runner])
            .args(feature(window, &names.runner, "window")),
        Goal::Game {
            dev_profile,
            importers,
            window,
            is_library,
            ..
        } => cargo
            .args(feature(importers, &names.game, "importers"))
            .args(feature(window, &names.game, "window"))
            .args(if is_library {
                vec!["--lib"]
            } else {
                vec!["--bin", &names.game]
            })
            .args(["--profile", profile(dev_profile)])
            .env(ASSETS_DIGEST, workspace.assets_digest()?.to_string()),
    };
    if report::fancy() {
        cargo
            .args([
                "--color=always",
                "--message-format=json-diagnostic-rendered-ansi",
            ])
            .envs([
                ("CARGO_TERM_PROGRESS_WHEN", "always"),
                ("CARGO_TERM_PROGRESS_WIDTH", "80"),
            ]);
    } else {
        cargo.args(["--color=never", "--message-format=json"]);
    }
    Ok(cargo)
}
