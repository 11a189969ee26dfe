//! The chains, ranked: by time, by allocations, and by their part in hitches.

use crate::calls::{Chain, LineTotals, Name, Totals};
use crate::run::Run;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A chain is named for a hitch if it accounts for this share of the frame's excess.
const BLAME: f64 = 0.25;

/// A line of a script.
#[derive(Clone, Serialize)]
pub struct Spot {
    pub source: String,
    pub line: u32,
    pub code: Option<String>,
}

impl Spot {
    pub fn place(&self) -> String {
        format!("{}:{}", self.source, self.line)
    }
}

#[derive(Serialize)]
pub struct Hotspot<'a> {
    #[serde(flatten)]
    pub name: &'a Name,
    pub scripted: bool,
    pub in_frame: bool,
    pub cpu_rank: usize,
    pub call_rank: usize,
    /// `None` if it allocates nothing itself.
    pub alloc_rank: Option<usize>,
    pub self_ms_per_frame: f64,
    pub inclusive_ms_per_frame: f64,
    pub calls_per_frame: f64,
    /// With reallocations.
    pub allocations_per_frame: f64,
    pub allocated_bytes_per_frame: f64,
    /// The line with the most self time, and that with the most allocations.
    pub hottest_line: Option<Spot>,
    pub allocating_line: Option<Spot>,
    #[serde(flatten)]
    pub totals: &'a Totals,
    pub lines: &'a BTreeMap<u32, LineTotals>,
}

/// The line of `chain` with the most of `total`; its own line holds what no statement does.
fn worst_line(
    run: &Run,
    chain: &Chain,
    total: f64,
    of: impl Fn(&LineTotals) -> f64,
) -> Option<Spot> {
    let (source, own) = (chain.name.source.as_ref()?, chain.name.line?);
    let only_loop = run.symbol(source, own).and_then(|it| it.loop_line);
    let lines = chain.lines.iter().map(|(&line, sums)| (line, of(sums)));
    let rest = (
        only_loop.unwrap_or(own),
        total - lines.clone().map(|it| it.1).sum::<f64>(),
    );
    let (line, _) = lines.chain([rest]).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(run.spot(source, line))
}

/// By self time, the most first.
pub fn rank(run: &Run) -> Vec<Hotspot<'_>> {
    let calls = &run.calls;
    let mut all = Vec::from_iter(calls.measured().map(|chain| {
        let (totals, requests) = (&chain.totals, chain.totals.requests());
        let allocating = worst_line(run, chain, requests as f64, |it| it.allocations.0 as f64);
        Hotspot {
            name: &chain.name,
            scripted: chain.is_scripted,
            in_frame: chain.name.is_in_frame(),
            cpu_rank: 0,
            call_rank: 0,
            alloc_rank: None,
            self_ms_per_frame: calls.ms_per_frame(totals.self_ns),
            inclusive_ms_per_frame: calls.ms_per_frame(totals.inclusive_ns),
            calls_per_frame: calls.per_frame(totals.count.0),
            allocations_per_frame: calls.per_frame(requests),
            allocated_bytes_per_frame: calls.per_frame(totals.requested_bytes()),
            hottest_line: worst_line(run, chain, totals.self_ns.0 as f64, |it| {
                it.self_ns.0 as f64
            }),
            allocating_line: allocating.filter(|_| requests > 0),
            totals,
            lines: &chain.lines,
        }
    }));
    all.sort_by_key(|it| Reverse((it.totals.requests(), it.totals.requested_bytes())));
    (1..)
        .zip(&mut all)
        .for_each(|(rank, it)| it.alloc_rank = (it.totals.requests() > 0).then_some(rank));
    all.sort_by_key(|it| Reverse(it.totals.count));
    (1..)
        .zip(&mut all)
        .for_each(|(rank, it)| it.call_rank = rank);
    all.sort_by_key(|it| Reverse(it.totals.self_ns));
    (1..)
        .zip(&mut all)
        .for_each(|(rank, it)| it.cpu_rank = rank);
    all
}

/// A chain that takes longer in hitches than it usually does.
#[derive(Serialize)]
pub struct Culprit<'a> {
    #[serde(flatten)]
    pub name: &'a Name,
    pub hitch_line: Option<Spot>,
    /// The hitches that it is named for.
    pub frames: Vec<u64>,
    /// The frames from each to the next, if that is mostly the same.
    pub period: Option<u64>,
    /// Its time above the usual, summed over those frames, and the most in one.
    pub excess_ms: f64,
    pub worst_excess_ms: f64,
}

/// By excess, the most first.
pub fn culprits<'a>(run: &'a Run) -> Vec<Culprit<'a>> {
    let hitches = run.traced().filter(|it| it.is_hitch).count() as f64;
    let calm = (run.calls.traced as f64 - hitches).max(1.0);
    let median = crate::frames::median(run.frames.iter().map(|it| it.ms));
    let culprit = |chain: &'a Chain| {
        let Chain {
            name,
            totals,
            hitches: times,
            ..
        } = chain;
        let in_hitches: f64 = times.iter().map(|it| it.1 as f64).sum();
        let usual = (totals.self_ns.0 as f64 - in_hitches) / calm;
        let excesses = times
            .iter()
            .map(|&(place, nanos)| (&run.frames[place], (nanos as f64 - usual) / 1e6));
        let blamed = Vec::from_iter(
            excesses.filter(|(frame, excess)| *excess >= (frame.ms - median) * BLAME),
        );
        let frames = Vec::from_iter(blamed.iter().map(|it| it.0.frame));
        let excess = |all: f64, part: f64| part - (all - part) / calm * hitches;
        let of_line = |it: &LineTotals| excess(it.self_ns.0 as f64, it.hitch_ns.0 as f64);
        Some(Culprit {
            name,
            worst_excess_ms: blamed.iter().map(|it| it.1).reduce(f64::max)?,
            excess_ms: blamed.iter().map(|it| it.1).sum(),
            hitch_line: worst_line(
                run,
                chain,
                excess(totals.self_ns.0 as f64, in_hitches),
                of_line,
            ),
            period: period(&frames),
            frames,
        })
    };
    let mut all = Vec::from_iter(run.calls.chains.values().filter_map(culprit));
    all.sort_by(|a, b| b.excess_ms.total_cmp(&a.excess_ms));
    all
}

fn period(frames: &[u64]) -> Option<u64> {
    let mut gaps = Vec::from_iter(frames.windows(2).map(|pair| pair[1].abs_diff(pair[0])));
    gaps.sort_unstable();
    let usual = *gaps.get(gaps.len() / 2).filter(|_| gaps.len() > 1)?;
    (gaps.iter().filter(|&&gap| gap == usual).count() * 4 >= gaps.len() * 3).then_some(usual)
}
