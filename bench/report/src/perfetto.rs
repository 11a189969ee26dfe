//! `trace.json`, in the Trace Event format that Perfetto opens.

use crate::files::{self, Error};
use crate::run::Run;
use crate::timeline::{self, MOST_SLICES, Marker, Slice, Timeline};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
struct Event<'a> {
    ph: &'static str,
    name: &'a str,
    cat: &'a str,
    pid: u32,
    tid: usize,
    ts: f64,
    #[serde(flatten)]
    rest: Value,
}

fn event<'a>(
    ph: &'static str,
    (name, cat): (&'a str, &'a str),
    thread: usize,
    nanos: u64,
    rest: Value,
) -> Event<'a> {
    Event {
        ph,
        name,
        cat,
        pid: 1,
        tid: thread.saturating_add(1),
        ts: nanos as f64 / 1e3,
        rest,
    }
}

pub fn write(run: &Run, timeline: &Timeline, markers: &[Marker]) -> Result<(), Error> {
    let named = |kind, thread, name: &str| {
        event(
            "M",
            (kind, ""),
            thread,
            0,
            json!({ "args": { "name": name } }),
        )
    };
    let mut events = vec![named("process_name", 0, &run.info.project)];
    events.extend(
        run.status
            .threads
            .iter()
            .enumerate()
            .map(|(index, it)| named("thread_name", index, &it.name)),
    );
    for line in &timeline.kept {
        // A slice was written when it ended, and a viewer wants the outer one first.
        let mut slices = line.slices.clone();
        slices.sort_by_key(|it| (it.2, std::cmp::Reverse(it.3)));
        for Slice(thread, symbol, start, length) in slices {
            let Some(name) = run.calls.chains.get(&symbol).map(|it| &it.name) else {
                continue;
            };
            let shown = name.chain.rsplit(';').next().unwrap_or_default();
            let rest = json!({ "dur": length as f64 / 1e3, "args": { "frame": line.frame, "source": name.place() } });
            events.push(event("X", (shown, &name.category), thread, start, rest));
        }
    }
    let points = markers
        .iter()
        .filter(|it| it.kind == "point")
        .take(MOST_SLICES);
    events.extend(points.map(|it| {
        event(
            "i",
            (&it.label, "marker"),
            0,
            it.time_ns,
            json!({ "s": "p" }),
        )
    }));
    for (id, (begin, end)) in timeline::ranges(markers)
        .into_iter()
        .take(MOST_SLICES)
        .enumerate()
    {
        events.extend([("b", begin), ("e", end)].map(|(ph, it)| {
            event(
                ph,
                (&it.label, "marker"),
                0,
                it.time_ns,
                json!({ "id": id }),
            )
        }));
    }
    let path = run.folder.join("trace.json");
    let events = serde_json::to_string(&events).map_err(files::failed_write(&path))?;
    files::write(
        &path,
        format!("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":{events}}}\n"),
    )
}
