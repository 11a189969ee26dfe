//! Judges figures against their targets, as rows of Markdown tables.

use crate::{
    cases::Case,
    measure::{Check, Figures},
};
use std::fmt;

/// The most that ten times the nodes may cost, as a multiple.
const GROWTH_LIMIT: f64 = 15.0;
/// For the smaller of the two counts.
const SETUP_LIMIT_MS: f64 = 200.0;
/// For `idle`, at the larger of the two counts.
const IDLE_LIMIT_MB: f64 = 300.0;

pub const RATIOS: &str = "Nodes | Perro (µs) | Peer (µs) | Ratio | Target | Set-up (ms)";
pub const DRAWN: &str = "Nodes | Perro (µs) | Peer (µs) | Ratio | Target | Set-up (ms) | Simulate (µs) | Extract (µs) | Record (µs) | GPU (µs)";
pub const SPEEDUP: &str =
    "Perro, 1 core → all (µs) | Speed-up | Peer, 1 core → all (µs) | Peer's speed-up";
pub const SCALE: &str =
    "Nodes | Set-up (ms) | Frame (µs) | Peer's frame, larger count (µs) | Peak memory (MB)";

/// The first two lines of a table with these columns of figures.
pub fn heading(columns: &str) -> String {
    let rules = "--:|".repeat(columns.split('|').count());
    format!("| Case | {columns} | Check values | Targets |\n|---|{rules}---|---|")
}

pub struct Row {
    case: &'static str,
    cells: Vec<String>,
    check: Check,
    missed: Vec<&'static str>,
}

impl Row {
    /// `targets` pairs each target's name with whether it is met.
    fn new(
        case: &Case,
        cells: Vec<String>,
        check: Check,
        targets: &[(&'static str, bool)],
    ) -> Self {
        let missed = targets
            .iter()
            .filter(|(_, met)| !met)
            .map(|(name, _)| *name)
            .collect();
        Self {
            case: case.name,
            cells,
            check,
            missed,
        }
    }

    pub fn passed(&self) -> bool {
        self.missed.is_empty() && !matches!(self.check, Check::Wrong { .. })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| `{}` | {} | ", self.case, self.cells.join(" | "))?;
        match self.check {
            Check::Unknown => write!(f, "none known")?,
            Check::Right => write!(f, "right")?,
            Check::Wrong { tally, mean_height } => {
                write!(f, "**wrong**: tally={tally} mean_height={mean_height}")?;
            }
        }
        if self.missed.is_empty() {
            write!(f, " | met |")
        } else {
            write!(f, " | **missed**: {} |", self.missed.join(", "))
        }
    }
}

pub fn ratios(case: &Case, figures: &Figures) -> Row {
    let mut cells = vec![
        figures.nodes.to_string(),
        format!("{:.1}", figures.frame_us),
        format!("{:.1}", figures.peer_us),
        format!("{:.3}", figures.ratio),
        format!("{:.2} × {}", case.target, case.peer),
        format!("{:.1}", figures.setup_ms),
    ];
    let has_peer = !case.peer.is_empty();
    if !has_peer {
        cells[2..5].fill("none".into());
    }
    let is_met = !has_peer || figures.ratio <= case.target;
    Row::new(case, cells, figures.check, &[("ratio", is_met)])
}

pub fn drawn(case: &Case, figures: &Figures) -> Row {
    let mut row = ratios(case, figures);
    let cell = |us: Option<f64>| us.map_or("not measured".into(), |us| format!("{us:.0}"));
    row.cells.extend(figures.stages.map(cell));
    row
}

pub fn speedup(case: &Case, one: &Figures, all: &Figures) -> Row {
    let (ours, peers) = (one.frame_us / all.frame_us, one.peer_us / all.peer_us);
    let cells = vec![
        format!("{:.1} → {:.1}", one.frame_us, all.frame_us),
        format!("{ours:.2}"),
        format!("{:.1} → {:.1}", one.peer_us, all.peer_us),
        format!("{peers:.2}"),
    ];
    Row::new(
        case,
        cells,
        one.check.and(all.check),
        &[("speed-up", ours >= peers)],
    )
}

pub fn scale(case: &Case, few: &Figures, many: &Figures) -> Row {
    let growth = |few: f64, many: f64| match few > 0.0 {
        true => format!("{few:.1} → {many:.1} ({:.1}×)", many / few),
        false => format!("{few:.1} → {many:.1}"),
    };
    let peak_mb = many.peak_bytes.map(|bytes| bytes / 1e6);
    let cells = vec![
        format!("{} → {}", few.nodes, many.nodes),
        growth(few.setup_ms, many.setup_ms),
        growth(few.frame_us, many.frame_us),
        format!("{:.1}", many.peer_us),
        peak_mb.map_or("not measured".into(), |mb| format!("{mb:.0}")),
    ];
    let targets: &[_] = if case.name == "idle" {
        &[("memory", peak_mb.is_some_and(|mb| mb < IDLE_LIMIT_MB))]
    } else {
        &[
            ("set-up", few.setup_ms < SETUP_LIMIT_MS),
            (
                "set-up growth",
                many.setup_ms <= few.setup_ms * GROWTH_LIMIT,
            ),
            // Outgrowing the caches is forgiven while the peer is no faster at that size.
            (
                "frame growth",
                many.frame_us <= few.frame_us * GROWTH_LIMIT || many.ratio <= 1.0,
            ),
        ]
    };
    Row::new(case, cells, few.check.and(many.check), targets)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::named;

    fn figures(frame_us: f64, peer_us: f64, setup_ms: f64) -> Figures {
        Figures {
            frame_us,
            peer_us,
            ratio: frame_us / peer_us,
            setup_ms,
            ..Figures::default()
        }
    }

    #[test]
    fn a_missed_ratio_or_a_wrong_check_value_fails_the_row() {
        let fast = figures(69.0, 100.0, 1.0);
        let check = Check::Wrong {
            tally: 1.0,
            mean_height: 0.0,
        };
        assert!(ratios(named("movers"), &fast).passed());
        assert!(!ratios(named("movers"), &figures(71.0, 100.0, 1.0)).passed());
        assert!(!ratios(named("movers"), &Figures { check, ..fast }).passed());
    }

    #[test]
    fn a_case_with_no_peer_has_no_ratio_to_miss() {
        for name in ["lights", "sparks"] {
            let row = drawn(named(name), &Figures::default());
            assert!(row.passed(), "{row}");
            assert_eq!(row.cells[2..5], ["none"; 3]);
        }
    }

    #[test]
    fn our_speedup_must_reach_the_peers() {
        let row = |all| {
            speedup(
                named("steer"),
                &figures(80.0, 800.0, 0.0),
                &figures(all, 100.0, 0.0),
            )
        };
        assert!(row(10.0).passed());
        assert!(!row(11.0).passed());
    }

    #[test]
    fn a_frame_may_grow_past_the_limit_only_while_the_peer_is_no_faster() {
        let missed = |many| scale(named("tree"), &figures(10.0, 50.0, 10.0), &many).missed;
        assert!(missed(figures(200.0, 500.0, 100.0)).is_empty());
        assert_eq!(
            missed(figures(200.0, 150.0, 160.0)),
            ["set-up growth", "frame growth"]
        );
    }

    #[test]
    fn idle_is_judged_by_its_memory() {
        let peak = |bytes| Figures {
            peak_bytes: Some(bytes),
            ..Figures::default()
        };
        assert!(scale(named("idle"), &peak(1e7), &peak(2.9e8)).passed());
        assert!(!scale(named("idle"), &peak(1e7), &peak(3.1e8)).passed());
    }

    #[test]
    fn rows_have_the_columns_of_their_heading() {
        let (case, f) = (named("movers"), &figures(1.0, 1.0, 1.0));
        let rows = [
            (RATIOS, ratios(case, f)),
            (SPEEDUP, speedup(case, f, f)),
            (SCALE, scale(case, f, f)),
        ];
        for (columns, row) in rows {
            for line in heading(columns).lines() {
                assert_eq!(
                    line.matches('|').count(),
                    row.to_string().matches('|').count()
                );
            }
        }
    }
}
