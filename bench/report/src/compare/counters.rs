//! The counts that do not depend on the machine, compared exactly.

use crate::calls::{Chain, Sum};
use crate::run::{Run, Runs};
use serde::Serialize;
use std::collections::BTreeMap;
use std::num::Saturating;

/// A total over the measured frames.
#[derive(Serialize)]
pub struct Counter {
    pub name: &'static str,
    /// The least and the most in the runs of a side.
    pub baseline: Option<[u64; 2]>,
    pub candidate: Option<[u64; 2]>,
    pub gated: bool,
    pub result: &'static str,
    pub failed: bool,
}

#[derive(Serialize)]
pub struct ChainCount<'a> {
    pub chain: &'a str,
    pub place: Option<String>,
    pub counter: &'static str,
    pub baseline: u64,
    pub candidate: u64,
}

/// Why totals would differ even between equal games, if they would.
pub fn obstacle(runs: [&Runs; 2]) -> Option<&'static str> {
    let mut all = runs.iter().flat_map(|it| &it.all);
    let steps = |run: &Run| {
        run.frames
            .iter()
            .map(|it| u64::from(it.fixed_steps))
            .sum::<u64>()
    };
    let frames = |run: &Run| (run.info.settings.warmup_frames, run.frames.len());
    let first = runs[0].first();
    all.find_map(|run| match () {
        () if frames(run) != frames(first) => {
            Some("the runs do not measure the same frames; give each the same `--frames`")
        }
        () if steps(run) != steps(first) => {
            Some("the runs took different numbers of fixed steps; use PERRO_CLOCK=fixed")
        }
        () if run.calls.traced < run.frames.len() => {
            Some("some frames are not traced; raise PERRO_BENCH_MAX_TRACE_BYTES")
        }
        () => None,
    })
}

fn total(run: &Run, is_counted: fn(&Chain) -> bool, count: fn(&Chain) -> u64) -> Option<u64> {
    let counts = run
        .calls
        .measured()
        .filter(|it| is_counted(it))
        .map(|it| Saturating(count(it)));
    (run.calls.traced > 0).then(|| counts.sum::<Sum>().0)
}

/// A background job's counts land in whichever frame it ends in.
fn is_steady(chain: &Chain) -> bool {
    chain.is_scripted && chain.name.is_in_frame()
}

/// Bytes follow such things as the length of a printed time, and the engine's allocations the way
/// in which threads share its work. So those are shown, and not gated.
pub fn compare(runs: [&Runs; 2], are_exact: bool, is_gate_on: bool) -> Vec<Counter> {
    type Count = fn(&Run) -> Option<u64>;
    let counters: [(_, _, Count); 6] = [
        ("Calls of scripts", true, |run| {
            total(
                run,
                |it| is_steady(it) && it.name.category.starts_with("script"),
                |it| it.totals.count.0,
            )
        }),
        ("Calls of the engine", true, |run| {
            total(
                run,
                |it| is_steady(it) && it.name.category.starts_with("api"),
                |it| it.totals.count.0,
            )
        }),
        ("Allocations in scripts", true, |run| {
            total(run, is_steady, |it| it.totals.requests())
        }),
        ("Draw calls", true, |run| {
            run.frames
                .iter()
                .filter_map(|it| it.draws())
                .reduce(u64::saturating_add)
        }),
        ("Bytes allocated in scripts", false, |run| {
            total(run, is_steady, |it| it.totals.requested_bytes())
        }),
        ("Other allocations", false, |run| {
            total(run, |it| !is_steady(it), |it| it.totals.requests())
        }),
    ];
    let compared = counters.into_iter().map(|(name, gated, count)| {
        let [baseline, candidate] = runs.map(|runs| {
            let each: Vec<u64> = runs.all.iter().map(count).collect::<Option<_>>()?;
            Some([*each.iter().min()?, *each.iter().max()?])
        });
        let result = match baseline.zip(candidate).filter(|_| are_exact) {
            None => "unknown",
            Some((old, new)) if new[0] > old[1] => "more",
            Some((old, new)) if new[1] < old[0] => "fewer",
            Some((old, new)) if old[0] == old[1] && old == new => "equal",
            Some(_) => "varies between runs",
        };
        Counter {
            name,
            baseline,
            candidate,
            gated,
            result,
            failed: is_gate_on && gated && result == "more",
        }
    });
    compared
        .filter(|it| it.name != "Draw calls" || !runs[1].first().info.settings.headless)
        .collect()
}

/// The chains whose counts differ between the first runs, those that grew the most first.
pub fn by_chain(runs: [&Runs; 2]) -> Vec<ChainCount<'_>> {
    let mut all = BTreeMap::<_, ([Sum; 2], _)>::new();
    for (side, runs) in runs.into_iter().enumerate() {
        for it in runs.first().calls.measured().filter(|it| is_steady(it)) {
            for (counter, count) in [
                ("calls", it.totals.count.0),
                ("allocations", it.totals.requests()),
            ] {
                let (counts, place) = all.entry((&*it.name.chain, counter)).or_default();
                counts[side] += count;
                *place = it.name.place();
            }
        }
    }
    let changed = all.into_iter().filter(|(_, ([old, new], _))| old != new);
    let mut changed =
        Vec::from_iter(
            changed.map(|((chain, counter), ([old, new], place))| ChainCount {
                chain,
                place,
                counter,
                baseline: old.0,
                candidate: new.0,
            }),
        );
    changed.sort_by_key(|it| i128::from(it.baseline) - i128::from(it.candidate));
    changed
}
