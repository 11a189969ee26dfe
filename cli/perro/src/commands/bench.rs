//! `perro bench`: builds the game as it ships, with the profiler in it, runs it and reports.

mod describe;
mod game;
mod sampler;

use super::build::{self, Recipe};
use super::dev;
use super::replay::Recording;
use crate::workspace::{Profiler, Workspace};
use crate::{Error, args::Place, disk, machine, project, report};
use clap::{Args, Subcommand};
use perro_glue::Detail;
use perro_report::{Gate, RunInfo, Status, Verdict};
use perro_source::ResFolder;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io::ErrorKind};

/// The exit code for runs that cannot be compared. 1 is kept for a failed gate.
const INCOMPARABLE: u8 = 2;

#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Bench {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    place: Place,
    /// A new folder for the run [default: one in the project's .output/bench/]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Start in this scene instead of the main one
    #[arg(long, value_name = "res://PATH.scn")]
    scene: Option<String>,
    /// Play this recording, as fast as the game can, so that every run does the same work
    #[arg(long, value_name = "FILE", conflicts_with = "scene")]
    replay: Option<PathBuf>,
    /// Leave out the window, input devices and drawing
    #[arg(long)]
    headless: bool,
    /// Quit after this many measured frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Leave this many first frames out of the figures
    #[arg(long, value_name = "N", default_value_t = 120)]
    warmup_frames: u32,
    /// The rate whose frame time counts as the budget; it does not pace the game
    #[arg(long, value_name = "FPS", default_value = "60", value_parser = positive)]
    target_fps: f64,
    /// Imitate a weaker machine, such as `half` or `cores=2`
    #[arg(long, value_name = "SPEC")]
    sim: Option<String>,
    /// Also time every function and each access to a node or a state, and keep the stacks of allocations
    #[arg(long)]
    deep: bool,
    /// Also sample the CPU with perf, into cpu-flamegraph.svg
    #[arg(long)]
    cpu_samples: bool,
    /// Run the one build this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeat: u32,
    /// Fail if the 99th percentile of the frame time is above this
    #[arg(long, value_name = "MS", value_parser = positive)]
    budget_ms: Option<f64>,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Write the reports of a run anew, from its raw files
    Report {
        /// The run's folder
        run: PathBuf,
    },
    /// Compare two runs, and write the result into the second
    Compare {
        /// The folder of the run to compare with
        baseline: PathBuf,
        /// The folder of the run to judge
        candidate: PathBuf,
        /// Exit with 1 if it is slower by more than this share and the noise, and with 2 if the runs cannot be compared
        #[arg(long, value_name = "PERCENT", value_parser = percent)]
        fail_on_regression: Option<f64>,
        /// Exit with 1 if it makes more calls, allocations or draws
        #[arg(long)]
        fail_on_counters: bool,
    },
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|it: &f64| it.is_normal() && *it > 0.0);
    number.ok_or("expected a number above 0")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    let number = number.filter(|it: &f64| it.is_finite() && *it >= 0.0);
    number.ok_or("expected a percentage of 0 or more")
}

pub fn bench(args: &Bench) -> Result<ExitCode, Error> {
    match &args.action {
        None => record(args),
        Some(Action::Report { run }) => write_reports(run).map(|_| ExitCode::SUCCESS),
        Some(Action::Compare {
            baseline,
            candidate,
            fail_on_regression,
            fail_on_counters,
        }) => {
            let gate = Gate {
                regression_percent: *fail_on_regression,
                counters: *fail_on_counters,
            };
            Ok(compare(baseline, candidate, gate))
        }
    }
}

fn compare(baseline: &Path, candidate: &Path, gate: Gate) -> ExitCode {
    let (verdict, text) = match perro_report::compare(baseline, candidate, gate) {
        Ok(outcome) => outcome,
        Err(error) => {
            report::error(&error.into());
            return ExitCode::from(INCOMPARABLE);
        }
    };
    report::print(text);
    report::status("Compared", candidate.join("report.html").display());
    match verdict {
        Verdict::Incomparable if gate.is_on() => ExitCode::from(INCOMPARABLE),
        Verdict::Failed => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

/// Returns why the run fails, if it does.
fn write_reports(folder: &Path) -> Result<Vec<String>, Error> {
    let outcome = perro_report::report(folder)?;
    outcome
        .headlines
        .iter()
        .for_each(|(topic, line)| report::status(topic, line));
    outcome.warnings.iter().for_each(report::warning);
    report::status("Reported", folder.join("summary.md").display());
    Ok(outcome.failures)
}

fn record(args: &Bench) -> Result<ExitCode, Error> {
    let sim = dev::check_sim(args.sim.as_deref())?;
    if let Some(taken) = args
        .output
        .as_ref()
        .filter(|it| it.symlink_metadata().is_ok())
    {
        return Err(Error::RunExists(taken.clone()));
    }
    if args.cpu_samples {
        sampler::check()?;
    }
    let root = project::find(&args.place.path)?;
    let project = perro_project::load(&root, &mut Vec::new())?;
    let replay = args
        .replay
        .clone()
        .or(machine::variable("PERRO_REPLAY").map(PathBuf::from));
    let recording = replay.as_deref().map(Recording::open).transpose()?;
    let settings = describe::settings(args, &project, sim, recording.as_ref())?;
    dev::check_scene(
        &ResFolder::scan(&root)?,
        &settings.scene,
        "the scene to profile",
    )?;

    // Held to the end: another command would replace the game, and its compiler spoil the times.
    let workspace = Workspace::hold(&root)?;
    perro_bake::start_threads()?;
    let recipe = Recipe {
        is_quick: false,
        edition: perro_source::Edition::Full,
        allow_missing: true,
        window: !args.headless,
        profiler: Some(Profiler::Record {
            symbols: args.deep || args.cpu_samples,
        }),
        detail: Some(if args.deep {
            Detail::Deep
        } else {
            Detail::Usual
        }),
    };
    let (_, sources, built) = build::compile(
        &root,
        &workspace,
        &recipe,
        &crate::platform::Toolchain::host(),
    )
    .map_err(|error| match error {
        Error::Compile => Error::Profiled(error.into()),
        other => other,
    })?;
    let info = describe::run(&root, &project, settings, &workspace, &sources)?;
    let folder = make_folder(args.output.as_deref(), &root, &info)?;
    let game = game::Game::new(
        built.executable()?,
        &root,
        recording.as_ref().map(|it| &*it.path),
    )?;
    for number in 1..=args.repeat {
        let folder = perro_report::repeat_folder(&folder, number);
        report::status(
            "Running",
            format!(
                "{} ({})",
                info.project,
                describe::conditions(&info.settings, number)
            ),
        );
        perro_report::write_symbols(&folder, &describe::symbols(&sources))?;
        if play(&game, info.clone(), &folder)? != Status::Complete || game.is_interrupted() {
            break;
        }
    }
    let failures = write_reports(&folder)?;
    match failures.is_empty() {
        true => Ok(ExitCode::SUCCESS),
        false => Err(Error::Bench(failures.join("; "))),
    }
}

/// Runs the game once. `run.json` says that it is running until it has ended.
fn play(game: &game::Game<'_>, mut info: RunInfo, folder: &Path) -> Result<Status, Error> {
    info.write(folder)?;
    let exit = game.run(&info.settings, folder)?;
    info.exit_code = exit.code();
    info.status = match exit.success() {
        true if game.is_interrupted() && info.settings.frames.is_some() => Status::Interrupted,
        true => Status::Complete,
        false => Status::Failed,
    };
    info.finish(folder)?;
    if info.settings.cpu_samples {
        sampler::draw(folder).unwrap_or_else(|error| report::warning(&error));
    }
    Ok(info.status)
}

/// Gives the new folder's absolute path, since the game runs in another.
fn make_folder(wanted: Option<&Path>, root: &Path, info: &RunInfo) -> Result<PathBuf, Error> {
    let unique = |tries| {
        root.join(".output")
            .join("bench")
            .join(format!("{}-{tries}", info.started_unix))
    };
    let mut tries = 1;
    loop {
        let folder = wanted.map_or_else(|| unique(tries), Path::to_owned);
        let folder = disk::absolute(&folder)?;
        let parent = folder.parent().unwrap_or(&folder);
        disk::create_folder(parent)?;
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && wanted.is_none() => {
                tries += 1
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(Error::RunExists(folder));
            }
            made => {
                return made
                    .map_err(Error::file("create", &folder))
                    .map(|()| folder);
            }
        }
    }
}
