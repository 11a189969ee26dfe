//! The `perro-bake` program.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use perro_bake::{Checked, Options};
use perro_jobs::Sim;
use perro_source::Diagnostic;

/// Bakes a Perro project into assets.perro and assets.rs, which a shipped game embeds.
#[derive(Parser)]
#[command(
    name = "perro-bake",
    version,
    after_help = "PERRO_SIM=cores=N limits it to N threads."
)]
struct Arguments {
    /// The folder that holds project.toml
    project: PathBuf,
    /// The folder to write the two files to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Warn about missing assets instead of failing
    #[arg(long)]
    allow_missing: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut warnings = Vec::new();
    let result = run(&arguments, &mut warnings);
    let errors = result.as_ref().err().into_iter().flatten();
    let notes: String = warnings
        .iter()
        .chain(errors)
        .map(|note| format!("{note}\n\n"))
        .collect();
    // The exit code tells the outcome even if nobody reads the pipes.
    let _ = write!(io::stderr(), "{notes}");
    match result {
        Ok(checked) => {
            let (files, out) = (counted(checked.files, "file"), arguments.out.display());
            let _ = writeln!(io::stdout(), "Baked {files} into {out}");
            ExitCode::SUCCESS
        }
        Err(errors) => {
            let _ = writeln!(
                io::stderr(),
                "The bake failed with {}",
                counted(errors.len(), "error")
            );
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments, warnings: &mut Vec<Diagnostic>) -> Result<Checked, Vec<Diagnostic>> {
    start_threads().map_err(|error| vec![Diagnostic::error(error.to_string())])?;
    let options = Options {
        allow_missing: arguments.allow_missing,
    };
    perro_bake::bake(&arguments.project, &arguments.out, &options, warnings)
}

fn start_threads() -> Result<(), Box<dyn std::error::Error>> {
    Ok(perro_jobs::start(
        Sim::from_env()?.cores(perro_jobs::machine_cores()),
    )?)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
