//! How frames use the threads: the critical path, the idle cores and the scripts' lanes.

use crate::info::Reason;
use crate::run::Run;
use crate::timeline::Timeline;
use serde::Serialize;
use std::collections::BTreeMap;

/// A job that frames waited for.
#[derive(Serialize)]
pub struct Step<'a> {
    pub name: &'a str,
    pub ms_per_frame: f64,
    pub share: f64,
    /// How many threads worked for it, on average.
    pub threads: Option<f64>,
}

#[derive(Serialize)]
pub struct Core<'a> {
    pub thread: &'a str,
    pub idle_share: Option<f64>,
}

#[derive(Serialize)]
pub struct Lane<'a> {
    pub source: &'a str,
    pub hook: &'a str,
    /// The one that it ran in, or else the one that its source allows.
    pub lane: &'a str,
    pub calls_per_frame: Option<f64>,
    pub ms_per_frame: Option<f64>,
    /// What keeps it out of a faster lane.
    pub reason: Option<Reason>,
}

pub fn critical_path<'a>(run: &'a Run, timeline: &Timeline) -> Vec<Step<'a>> {
    let mut jobs = Vec::from_iter(&timeline.critical);
    jobs.sort_by_key(|(_, (_, step))| step);
    let on_path: f64 = jobs.iter().map(|(_, (nanos, _))| nanos).sum();
    let jobs = jobs.into_iter().map(|(symbol, &(nanos, _))| {
        let chain = &run.calls.chains[symbol];
        (
            &*chain.name.name,
            nanos,
            Some(chain.totals.inclusive_ns.0 as f64 / nanos.max(1.0)),
        )
    });
    let between = timeline.length_ns - timeline.wait_ns - on_path;
    let rest = [
        (
            "waiting for the frame before to be drawn",
            timeline.wait_ns,
            None,
        ),
        ("between jobs", between, None),
    ];
    let steps = jobs
        .chain(rest)
        .filter(|it| it.1 > 0.0)
        .map(|(name, nanos, threads)| Step {
            name,
            ms_per_frame: nanos / timeline.frames as f64 / 1e6,
            share: nanos / timeline.length_ns,
            threads,
        });
    steps.collect()
}

pub fn cores<'a>(run: &'a Run, timeline: &Timeline) -> Vec<Core<'a>> {
    let threads = run.status.threads.iter().enumerate().filter(|it| it.1.core);
    let mut cores = Vec::from_iter(threads.map(|(index, thread)| {
        let busy = timeline.busy_ns.get(&index).unwrap_or(&0.0) / timeline.length_ns;
        let idle_share = (timeline.frames > 0).then(|| (1.0 - busy).max(0.0));
        Core {
            thread: &thread.name,
            idle_share,
        }
    }));
    cores.sort_by_key(|it| (it.thread.len(), it.thread));
    cores
}

pub fn lanes(run: &Run) -> Vec<Lane<'_>> {
    let batches = run.calls.measured().filter(|it| it.name.lane.is_some());
    let batches =
        BTreeMap::from_iter(batches.map(|it| ((it.name.source.as_deref(), &it.name.name), it)));
    let mut lanes = Vec::from_iter(run.info.hooks.iter().map(|hook| {
        let batch = batches.get(&(Some(&*hook.source), &hook.name));
        let lane = batch
            .and_then(|it| it.name.lane.as_deref())
            .unwrap_or(&hook.lane);
        let message = match run.info.settings.own_lane {
            true => "has a state that is not plain data",
            false => "is kept here by PERRO_LANES=off",
        };
        let demoted = batch.filter(|_| lane != hook.lane).map(|it| Reason {
            source: hook.source.clone(),
            line: it.name.line.unwrap_or(1),
            message: message.to_owned(),
        });
        Lane {
            source: &hook.source,
            hook: &hook.name,
            lane,
            calls_per_frame: batch.map(|it| run.calls.per_frame(it.totals.count.0)),
            ms_per_frame: batch.map(|it| run.calls.ms_per_frame(it.totals.inclusive_ns)),
            reason: hook.reason.clone().or(demoted),
        }
    }));
    lanes.sort_by(|a, b| {
        b.ms_per_frame
            .unwrap_or(-1.0)
            .total_cmp(&a.ms_per_frame.unwrap_or(-1.0))
    });
    lanes
}
