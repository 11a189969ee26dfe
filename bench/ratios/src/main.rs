//! Times shipped Perro games beside their peers and prints the comparison as Markdown.
//! It only starts finished executables, so it runs on a machine without Rust.

mod cases;
mod measure;
mod process;
mod reports;
mod stages;

use cases::{CASES, Case};
use clap::{Parser, ValueEnum, builder::PossibleValuesParser};
use measure::Bench;
use std::{
    io,
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    process::{ExitCode, ExitStatus},
};

/// Times the yardstick beside its peers. Fails on a wrong check value or a missed target.
#[derive(Parser)]
struct Args {
    /// The cases to run [default: those that the mode has targets for]
    #[arg(value_parser = PossibleValuesParser::new(CASES.map(|case| case.name)))]
    cases: Vec<String>,
    /// What to measure
    #[arg(long, value_enum, default_value_t = Mode::Ratios)]
    mode: Mode,
    #[command(flatten)]
    bench: Bench,
    /// The node count, in place of each case's own; check values are known for that one only
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU32>,
    /// The cores that both sides get [default: 2; all of them for `speedup` and `drawn`]
    #[arg(long, value_name = "N")]
    cores: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    /// Our frame time over the peer's
    Ratios,
    /// The gain from one core to many, beside the peer's
    Speedup,
    /// The cost of ten times the nodes: set-up, frame and peak memory
    Scale,
    /// The drawn cases at 1920x1080: our frame time over the peer's, and where it goes
    Drawn,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{wanted} cores are wanted, but this process may use only {available}")]
    TooFewCores { wanted: usize, available: usize },
    #[error("no single built game in {0}/.output; run `make bench`, or name it with {1}")]
    NoGame(&'static str, &'static str),
    #[error("cannot run {}: {source}", program.display())]
    Start { program: PathBuf, source: io::Error },
    #[error("{} failed ({status}):\n{output}", program.display())]
    Failed {
        program: PathBuf,
        status: ExitStatus,
        output: String,
    },
    #[error("cannot read the game's timings: {0}")]
    Timings(#[from] csv::Error),
    #[error("expected a line that starts with `{line}` and has a number `{field}`, in:\n{output}")]
    NoFigure {
        line: String,
        field: &'static str,
        output: String,
    },
}

impl Args {
    fn chosen_cases(&self) -> Vec<&'static Case> {
        let chosen = |&&Case { name, is_drawn, .. }: &&Case| match self.mode {
            _ if !self.cases.is_empty() => self.cases.iter().any(|case| case == name),
            Mode::Ratios => !is_drawn,
            Mode::Drawn => is_drawn,
            Mode::Speedup => name == "steer",
            Mode::Scale => ["movers", "calls", "query", "tree", "idle"].contains(&name),
        };
        CASES.iter().filter(chosen).collect()
    }

    fn chosen_cores(&self, available: usize) -> Result<usize, Error> {
        match self.cores.map(NonZeroUsize::get) {
            Some(wanted) if wanted > available => Err(Error::TooFewCores { wanted, available }),
            Some(wanted) => Ok(wanted),
            None if matches!(self.mode, Mode::Speedup | Mode::Drawn) => Ok(available),
            None => Ok(available.min(2)),
        }
    }
}

/// Prints the mode's table, and says whether all of it passed.
fn run(args: Args) -> Result<bool, Error> {
    let available = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let cores = args.chosen_cores(available)?;
    let cases = args.chosen_cases();
    let bench = &args.bench;
    println!(
        "Cores: {cores} of {available}. Interleaved pairs for each figure: {}.\n",
        bench.pairs
    );
    let header = match args.mode {
        Mode::Ratios => reports::RATIOS,
        Mode::Speedup => reports::SPEEDUP,
        Mode::Scale => reports::SCALE,
        Mode::Drawn => reports::DRAWN,
    };
    println!("{}", reports::heading(header));
    let mut passed = true;
    for case in cases {
        let nodes = args.nodes.map_or(case.nodes, NonZeroU32::get);
        let measure = |nodes, cores| bench.measure(case, nodes, cores);
        let row = match args.mode {
            Mode::Ratios => reports::ratios(case, &measure(nodes, cores)?),
            Mode::Speedup => reports::speedup(case, &measure(nodes, 1)?, &measure(nodes, cores)?),
            Mode::Drawn => reports::drawn(case, &measure(nodes, cores)?),
            Mode::Scale => {
                let many = nodes.saturating_mul(10);
                reports::scale(case, &measure(nodes, cores)?, &measure(many, cores)?)
            }
        };
        println!("{row}");
        passed &= row.passed();
    }
    Ok(passed)
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => eprintln!("error: a check value is wrong or a target is missed"),
        Err(error) => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn args(line: &str) -> Args {
        Args::parse_from(line.split(' '))
    }

    #[test]
    fn named_cases_replace_those_of_the_mode() {
        let names = |line| {
            args(line)
                .chosen_cases()
                .iter()
                .map(|case| case.name)
                .collect::<Vec<_>>()
        };
        assert_eq!(names("ratios --mode speedup"), ["steer"]);
        assert_eq!(
            names("ratios --mode speedup pile movers"),
            ["movers", "pile"]
        );
        assert_eq!(names("ratios").len(), 12);
    }

    #[test]
    fn cores_default_to_two_and_never_exceed_the_machine() {
        assert_eq!(args("ratios").chosen_cores(16).ok(), Some(2));
        assert_eq!(
            args("ratios --mode speedup").chosen_cores(16).ok(),
            Some(16)
        );
        assert!(args("ratios --cores 16").chosen_cores(2).is_err());
    }
}
