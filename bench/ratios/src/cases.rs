//! The cases: what each runs, what it is held against, and what a right engine prints.

/// The project under `perf-scenes/` that holds a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    Yardstick,
    ParallelChase,
    Pile2D,
    /// This and the next print no check values.
    Lit,
    Foxes,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub game: Game,
    /// The name that the game's driver and the peer know the work by.
    pub work: &'static str,
    /// The count that the check values belong to.
    pub nodes: u32,
    pub is_drawn: bool,
    /// Empty if it has none, and so no target.
    pub peer: &'static str,
    /// The most that our frame may cost, as a multiple of the peer's.
    pub target: f64,
    tally: f64,
    mean_height: f64,
    height_tolerance: f64,
}

const fn case(name: &'static str, nodes: u32, target: f64, tally: f64, mean_height: f64) -> Case {
    Case {
        name,
        game: Game::Yardstick,
        work: name,
        nodes,
        is_drawn: false,
        peer: "bevy",
        target,
        tally,
        mean_height,
        height_tolerance: 0.002,
    }
}

const fn drawn(name: &'static str, target: f64, mean_height: f64) -> Case {
    Case {
        is_drawn: true,
        ..case(name, 100_000, target, 0.0, mean_height)
    }
}

const fn lit(name: &'static str, nodes: u32) -> Case {
    Case {
        game: Game::Lit,
        nodes,
        peer: "",
        ..drawn(name, f64::NAN, f64::NAN)
    }
}

const CHASE: Case = case("chase", 100_000, 1.0, 0.0, 13.9926);

pub const CASES: [Case; 19] = [
    case("movers", 100_000, 0.7, 0.0, 25.4057),
    case("steer", 100_000, 0.9, 0.0, 16.5414),
    CHASE,
    Case {
        name: "parallel-chase",
        game: Game::ParallelChase,
        ..CHASE
    },
    case("calls", 100_000, 0.15, 3_658_500_000.0, 19.9970),
    case("signals", 20_000, 0.15, 36_585.0, 19.8671),
    case("query", 100_000, 0.5, 7_170_714.0, 19.9970),
    case("tree", 100_000, 0.5, 914_832_286.0, 19.9970),
    case("spawn", 20, 0.1, 5_400.0, 0.0),
    case("idle", 100_000, 0.02, 0.0, 19.9970),
    Case {
        peer: "bare_rapier",
        height_tolerance: 0.1,
        ..case("pile", 4_000, 1.15, 0.0, 4.9591)
    },
    Case {
        game: Game::Pile2D,
        peer: "bare_rapier2d",
        height_tolerance: 0.1,
        ..case("pile-2d", 4_000, 1.15, 0.0, 4.9810)
    },
    drawn("sprites", 0.25, 250.4286),
    drawn("cubes", 0.5, 25.4057),
    drawn("still", 0.75, 19.9970),
    lit("lights", 1_000),
    lit("casters", 10_000),
    Case {
        game: Game::Foxes,
        nodes: 1_000,
        ..drawn("foxes", 0.5, f64::NAN)
    },
    Case {
        game: Game::Foxes,
        ..lit("sparks", 1_000_000)
    },
];

impl Case {
    /// Whether these are the check values of a right engine.
    pub fn accepts(&self, tally: f64, mean_height: f64) -> bool {
        (tally - self.tally).abs() <= self.tally * 1e-6
            && (mean_height - self.mean_height).abs() <= self.height_tolerance
    }
}

#[cfg(test)]
pub fn named(name: &str) -> &'static Case {
    CASES.iter().find(|case| case.name == name).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn check_values_pass_within_their_tolerance_only() {
        assert!(named("tree").accepts(914_832_900.0, 19.998));
        assert!(!named("tree").accepts(914_834_000.0, 19.997));
        assert!(!named("tree").accepts(914_832_286.0, 20.0));
        assert!(!named("idle").accepts(1.0, 19.997));
        assert!(!named("idle").accepts(0.0, f64::NAN));
        assert!(named("pile").accepts(0.0, 5.05));
    }
}
