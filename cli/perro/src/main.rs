//! The `perro` command: makes, checks, runs and ships a project.
//! All that it says goes to standard error, so that standard output is the game's alone.

mod args;
mod bundle;
mod cargo;
mod commands;
mod disk;
mod doctor;
mod error;
mod machine;
mod platform;
mod project;
mod report;
mod rustc;
mod session;
mod workspace;

use args::Command;
use error::Error;
use std::process::ExitCode;

fn run() -> Result<ExitCode, Error> {
    let command = args::parse(std::env::args_os())?;
    if matches!(
        command,
        Command::Check(_)
            | Command::Build(_)
            | Command::ImportAnim(_)
            | Command::Dlc(_)
            | Command::Doctor(_)
    ) {
        perro_bake::start_threads()?;
    }
    match command {
        Command::New(args) => commands::new(&args)?,
        Command::NewScript(args) => commands::new_script(&args)?,
        Command::NewScene(args) => commands::new_scene(&args)?,
        Command::NewAnimation(args) => commands::new_animation(&args)?,
        Command::NewPanimtree(args) => commands::new_panimtree(&args)?,
        Command::NewDlc(args) => commands::new_dlc(&args)?,
        Command::Dlc(args) => commands::dlc(&args)?,
        Command::Targets(args) => commands::targets(&args),
        Command::Doctor(args) => commands::doctor(&args)?,
        Command::Format(args) => commands::format(&args)?,
        Command::Test(args) => commands::test(&args)?,
        Command::Clippy(args) => commands::clippy(&args)?,
        Command::Steampipe(args) => return commands::steampipe(&args),
        Command::Check(args) => commands::check(&args)?,
        Command::Build(args) => commands::build(&args)?,
        Command::Clean(args) => commands::clean(&args)?,
        Command::ImportAnim(args) => commands::import_anim(args)?,
        Command::Install => commands::install()?,
        Command::Completions { shell } => args::write_completions(shell),
        Command::Rebuild { folder } => commands::rebuild(&folder)?,
        Command::Dev(args) => return commands::dev(&args),
        Command::MemProfile(args) => return commands::mem_profile(&args),
        Command::Replay(args) => return commands::replay(&args),
        Command::Bench(args) => return commands::bench(&args),
        Command::Capture(args) => return commands::capture(&args),
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    rustc::run_if_wrapping()
        .unwrap_or_else(run)
        .unwrap_or_else(|error| {
            report::error(&error);
            ExitCode::FAILURE
        })
}
