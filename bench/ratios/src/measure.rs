//! Measures one case. The game and its peer take turns, so that a drift in the machine's speed
//! reaches both, and the ratio is taken inside each pair.

use crate::{
    Error,
    cases::{Case, Game},
    process,
    stages::{self, Stages},
};
use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::Command,
};

/// The programs that are timed, and how often.
#[derive(clap::Args)]
pub struct Bench {
    /// The built yardstick [default: the game in perf-scenes/yardstick/.output]
    #[arg(long, value_name = "FILE")]
    yardstick: Option<PathBuf>,
    /// The built parallel-chase [default: the game in perf-scenes/parallel-chase/.output]
    #[arg(long, value_name = "FILE")]
    parallel_chase: Option<PathBuf>,
    /// The built pile-2d [default: the game in perf-scenes/pile-2d/.output]
    #[arg(long, value_name = "FILE")]
    pile_2d: Option<PathBuf>,
    /// The built lit [default: the game in perf-scenes/lit/.output]
    #[arg(long, value_name = "FILE")]
    lit: Option<PathBuf>,
    /// The built foxes [default: the game in perf-scenes/foxes/.output]
    #[arg(long, value_name = "FILE")]
    foxes: Option<PathBuf>,
    /// The peers' `gpu` program
    #[arg(
        long,
        value_name = "FILE",
        default_value = "bench/peers/target/release/gpu"
    )]
    peer_gpu: PathBuf,
    /// The peer of pile-2d
    #[arg(
        long,
        value_name = "FILE",
        default_value = "target/release/bare_pile_2d"
    )]
    peer_2d: PathBuf,
    /// The peers' `cpu` program
    #[arg(
        long,
        value_name = "FILE",
        default_value = "bench/peers/target/release/cpu"
    )]
    peer: PathBuf,
    /// How many times each side runs, taking turns
    #[arg(long, value_name = "N", default_value = "3")]
    pub pairs: NonZeroUsize,
}

/// Medians over the pairs, except for the peak of memory, which is the largest.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub nodes: u32,
    pub frame_us: f64,
    pub peer_us: f64,
    pub ratio: f64,
    pub setup_ms: f64,
    pub peak_bytes: Option<f64>,
    pub check: Check,
    /// Of a drawn case, from a run of their own, since timing them costs a little.
    pub stages: Stages,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Check {
    /// No check values are known for this node count.
    #[default]
    Unknown,
    Right,
    Wrong {
        tally: f64,
        mean_height: f64,
    },
}

impl Check {
    /// The verdict on two runs together: one wrong run is enough.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Wrong { .. }, _) | (_, Self::Unknown) => self,
            _ => other,
        }
    }
}

impl Bench {
    pub fn measure(&self, case: &Case, nodes: u32, cores: usize) -> Result<Figures, Error> {
        let game = self.game(case.game)?;
        let peer = match case.game {
            Game::Pile2D => &self.peer_2d,
            _ if case.is_drawn => &self.peer_gpu,
            _ => &self.peer,
        };
        let ours = || {
            let mut ours = command(&game, nodes);
            ours.env("YARDSTICK", case.work)
                .env("PERRO_CLOCK", "fixed")
                .env("PERRO_SIM", format!("cores={cores}"))
                .env("RAYON_NUM_THREADS", cores.to_string())
                .env_remove("PERRO_BOOT_SCENE")
                .env_remove("PERRO_EXIT_AFTER_FRAMES");
            if case.is_drawn {
                ours.env("PERRO_OFFSCREEN", "1920x1080");
            }
            ours
        };
        let pair = |_| {
            let mut peer = command(peer, nodes);
            peer.arg(case.work)
                .env("RAYON_NUM_THREADS", cores.to_string());
            let ours = process::run(ours(), cores)?;
            if case.peer.is_empty() {
                return read_alone(nodes, &ours);
            }
            read_pair(case, nodes, &ours, &process::run(peer, cores)?.output)
        };
        let pairs: Vec<_> = (0..self.pairs.get()).map(pair).collect::<Result<_, _>>()?;
        let mut figures = summarise(&pairs);
        if case.is_drawn {
            figures.stages = stages::measure(ours(), cores)?;
        }
        Ok(figures)
    }

    fn game(&self, game: Game) -> Result<PathBuf, Error> {
        let (given, project, flag) = match game {
            Game::Yardstick => (&self.yardstick, "perf-scenes/yardstick", "--yardstick"),
            Game::Pile2D => (&self.pile_2d, "perf-scenes/pile-2d", "--pile-2d"),
            Game::Foxes => (&self.foxes, "perf-scenes/foxes", "--foxes"),
            Game::Lit => (&self.lit, "perf-scenes/lit", "--lit"),
            Game::ParallelChase => (
                &self.parallel_chase,
                "perf-scenes/parallel-chase",
                "--parallel-chase",
            ),
        };
        given
            .clone()
            .or_else(|| built_game(project))
            .ok_or(Error::NoGame(project, flag))
    }
}

fn built_game(project: &str) -> Option<PathBuf> {
    let platform = format!("-{OS}-{ARCH}");
    let folders = fs::read_dir(Path::new(project).join(".output"))
        .ok()?
        .flatten();
    let mut folders =
        folders.filter(|folder| folder.file_name().to_string_lossy().ends_with(&platform));
    let only = folders.next().filter(|_| folders.next().is_none())?;
    Some(only.path().join(format!("game{EXE_SUFFIX}")))
}

fn command(program: &Path, nodes: u32) -> Command {
    // A bare file name means the file in this folder, not a program on `PATH`.
    let mut command = Command::new(Path::new(".").join(program));
    command.env("YARDSTICK_N", nodes.to_string());
    command
}

fn read_alone(nodes: u32, ours: &process::Finished) -> Result<Figures, Error> {
    Ok(Figures {
        nodes,
        frame_us: figure(&ours.output, "yardstick ", "median_us")?,
        setup_ms: figure(&ours.output, "yardstick ", "setup_ms")?,
        peak_bytes: ours.peak_bytes,
        ..Figures::default()
    })
}

fn read_pair(
    case: &Case,
    nodes: u32,
    ours: &process::Finished,
    peer: &str,
) -> Result<Figures, Error> {
    let our = |field| figure(&ours.output, "yardstick ", field);
    let alone = read_alone(nodes, ours)?;
    let peer_us = figure(
        peer,
        &format!("peer={} case={} ", case.peer, case.work),
        "median_us",
    )?;
    let check = match case.game {
        Game::Foxes => Check::Unknown,
        _ => match (our("tally")?, our("mean_height")?) {
            _ if nodes != case.nodes => Check::Unknown,
            (tally, mean_height) if case.accepts(tally, mean_height) => Check::Right,
            (tally, mean_height) => Check::Wrong { tally, mean_height },
        },
    };
    Ok(Figures {
        peer_us,
        ratio: alone.frame_us / peer_us,
        check,
        ..alone
    })
}

/// The number after `field=` on the line of `output` that starts with `line`.
fn figure(output: &str, line: &str, field: &'static str) -> Result<f64, Error> {
    let mut words = output
        .lines()
        .filter(|l| l.starts_with(line))
        .flat_map(str::split_whitespace);
    words
        .find_map(|word| word.strip_prefix(field)?.strip_prefix('=')?.parse().ok())
        .ok_or_else(|| Error::NoFigure {
            line: line.into(),
            field,
            output: output.into(),
        })
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(f64::midpoint(values[(values.len() - 1) / 2], upper))
}

fn summarise(pairs: &[Figures]) -> Figures {
    let median = |field: fn(&Figures) -> f64| median(pairs.iter().map(field)).unwrap_or_default();
    Figures {
        nodes: pairs[0].nodes,
        frame_us: median(|pair| pair.frame_us),
        peer_us: median(|pair| pair.peer_us),
        ratio: median(|pair| pair.ratio),
        setup_ms: median(|pair| pair.setup_ms),
        peak_bytes: pairs
            .iter()
            .filter_map(|pair| pair.peak_bytes)
            .reduce(f64::max),
        check: pairs
            .iter()
            .map(|pair| pair.check)
            .fold(Check::Unknown, Check::and),
        stages: Stages::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::named;

    fn pair(nodes: u32, ours_us: f64, peer_us: f64, height: f64) -> Figures {
        let output = format!(
            "a notice\nyardstick case=Movers n={nodes} setup_ms=9.5 median_us={ours_us} p99_us=1 tally=0 mean_height={height}\n"
        );
        let peer = format!(
            "peer=bevy_with_world_transforms case=movers median_us=7\npeer=bevy case=movers median_us={peer_us}\n"
        );
        let ours = process::Finished {
            output,
            peak_bytes: None,
        };
        read_pair(named("movers"), nodes, &ours, &peer).unwrap()
    }

    #[test]
    fn the_ratio_is_the_median_of_the_pairs_not_of_each_side() {
        let runs = [(100.0, 400.0), (300.0, 1200.0), (200.0, 250.0)];
        let all = summarise(&runs.map(|(ours, peer)| pair(100_000, ours, peer, 25.4057)));
        assert_eq!((all.frame_us, all.peer_us, all.ratio), (200.0, 400.0, 0.25));
        assert_eq!((all.setup_ms, all.check), (9.5, Check::Right));
    }

    #[test]
    fn one_wrong_run_makes_the_case_wrong() {
        let all = summarise(&[25.4057, 1.0, 25.4057].map(|height| pair(100_000, 1.0, 1.0, height)));
        assert_eq!(
            all.check,
            Check::Wrong {
                tally: 0.0,
                mean_height: 1.0
            }
        );
    }

    #[test]
    fn another_node_count_has_no_check_values() {
        assert_eq!(pair(500, 1.0, 1.0, 25.4057).check, Check::Unknown);
    }

    #[test]
    fn a_missing_figure_is_an_error() {
        assert!(figure("yardstick tally=\n", "yardstick ", "tally").is_err());
    }
}
