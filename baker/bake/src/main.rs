//! The `perro-bake` program.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use perro_bake::{Options, Progress, counted};
use perro_source::Diagnostic;

/// Bakes a Perro project into assets.perro and assets.rs, which a shipped game embeds.
#[derive(Parser)]
#[command(
    name = "perro-bake",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = "PERRO_SIM=cores=N limits it to N threads. PERRO_CACHE_DIR moves its cache."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder that holds project.toml
    #[arg(required = true)]
    project: Option<PathBuf>,
    /// The folder to write the two files to
    #[arg(long, value_name = "DIR", required = true)]
    out: Option<PathBuf>,
    /// Warn about missing assets instead of failing
    #[arg(long)]
    allow_missing: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Imports one file and prints its figures as JSON, or lists the entries of an archive
    Inspect {
        /// Any file that has an importer, or an assets.perro
        file: PathBuf,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let job = (arguments.command.as_ref()).map_or("bake", |_| "inspection");
    let mut warnings = Vec::new();
    let result = run(arguments, &mut warnings);
    let errors = result.as_ref().err().into_iter().flatten();
    let notes = warnings.iter().chain(errors);
    let notes: String = notes.map(|note| format!("{note}\n\n")).collect();
    // The exit code tells the outcome even if nobody reads the pipes.
    let _ = write!(io::stderr(), "{notes}");
    match result {
        Ok(outcome) => {
            let _ = writeln!(io::stdout(), "{outcome}");
            ExitCode::SUCCESS
        }
        Err(errors) => {
            let errors = counted(errors.len(), "error");
            let _ = writeln!(io::stderr(), "The {job} failed with {errors}");
            ExitCode::FAILURE
        }
    }
}

/// What to print.
fn run(arguments: Arguments, warnings: &mut Vec<Diagnostic>) -> Result<String, Vec<Diagnostic>> {
    perro_bake::start_threads().map_err(|error| vec![error])?;
    if let Some(Command::Inspect { file }) = &arguments.command {
        return perro_bake::inspect(file, warnings).map_err(|error| vec![error]);
    }
    let options = Options {
        allow_missing: arguments.allow_missing,
        cache: perro_bake::machine_cache(),
        progress: match Progress::has_terminal() {
            true => Progress::Bar,
            false => Progress::Lines(|line| drop(writeln!(io::stdout(), "Importing {line}"))),
        },
        ..Options::default()
    };
    let [project, out] = [arguments.project, arguments.out].map(Option::unwrap_or_default);
    let baked = perro_bake::bake(&project, &out, &options, warnings)?;
    let (files, out) = (counted(baked.files, "file"), out.display());
    let (work, sizes) = (baked.work, baked.sizes);
    Ok(format!("Imported {work}\n{sizes}Baked {files} into {out}"))
}
