//! The profiler is global, so one recording serves all tests.

use crate::node::{Node, settle};
use crate::recorder::{self, Plan};
use crate::spots::ROOT;
use crate::{Counted, Site, enter, hooks, thread};
use perro_jobs::spans::{self, Event};
use serde_json::Value;
use std::alloc::System;
use std::hint::black_box;
use std::sync::LazyLock;

#[global_allocator]
static HEAP: Counted<System> = Counted(&System);

const fn site(name: &'static str, category: &'static str, line: u32) -> Site {
    Site {
        name,
        category,
        source: "res://a.rs",
        line,
        lane: "",
    }
}

/// A helper, its statement, two functions that call each other, and 300 more.
static SITES: LazyLock<Vec<Site>> = LazyLock::new(|| {
    let function = |(name, line)| site(name, "script.function", line);
    let first = [
        function(("helper", 1)),
        site("", "script.line", 2),
        function(("even", 4)),
        function(("odd", 5)),
    ];
    first
        .into_iter()
        .chain((100..400).map(|line| function(("rung", line))))
        .collect()
});

fn helper() {
    let _scope = enter(&SITES, 0);
    let _statement = enter(&SITES, 1);
    black_box(vec![0_u8; 10]);
}

fn parity(n: usize) {
    let _scope = enter(&SITES, 2 + n % 2);
    if n > 0 {
        parity(n - 1);
    }
}

fn climb(rung: usize) {
    if rung < SITES.len() {
        let _scope = enter(&SITES, rung);
        climb(rung + 1);
    }
}

fn batch(name: &'static str, of: usize) {
    let _job = spans::enter(&Site::job(name));
    perro_jobs::for_each_index(of / 100, &|_| {
        let hook = site("on_update", "script.lifecycle", 9);
        let _batch = spans::enter_batch(|| (hook, 100));
        (0..100).for_each(|_| helper());
    });
}

#[repr(align(256))]
struct Aligned(u8);

fn record(folder: &std::path::Path) {
    let plan = Plan {
        folder: folder.to_owned(),
        warmup: 1,
        cap: u64::MAX,
        is_deep: false,
        is_paced: false,
    };
    thread::unseen(|| recorder::start(plan)).unwrap();
    spans::install(&hooks::Hooks);
    perro_jobs::start(3).unwrap();
    LazyLock::force(&SITES);
    let mut kept = Vec::with_capacity(3);
    for _ in 0..3 {
        let frame = spans::enter(&Site::engine("engine.phase", "frame"));
        batch("crowd", 20_000);
        parity(1_000);
        climb(4);
        let job = spans::enter(&Site::job("keep"));
        let mut list = vec![Aligned(7)];
        list.reserve_exact(3);
        assert!(list.as_ptr().is_aligned() && list[0].0 == 7);
        kept.push(list);
        spans::note(Event::Marker("point", &"a \"b\"\n"));
        drop((job, frame));
        spans::note(Event::Frame(&[]));
    }
    spans::note(Event::Ended);
    let last = kept.pop();
    std::thread::spawn(move || drop(last)).join().unwrap();
    thread::unseen(recorder::finish).unwrap();
}

/// The values in a file of the recording.
fn values(name: &str) -> Vec<Value> {
    static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        record(folder.path());
        let paths = std::fs::read_dir(folder.path())
            .unwrap()
            .map(Result::unwrap);
        let read = |it: std::fs::DirEntry| {
            (
                it.file_name().into_string().unwrap(),
                std::fs::read_to_string(it.path()).unwrap(),
            )
        };
        paths.map(read).collect()
    });
    let (_, text) = FILES.iter().find(|file| file.0 == name).unwrap();
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

fn row(chain: &str) -> Option<Value> {
    values("calls.jsonl")
        .into_iter()
        .find(|it| it["frame"] == 2 && it["chain"] == chain)
}

#[test]
fn calls_and_allocations_are_exact_on_any_thread() {
    let helper = row("frame;crowd;a.rs:on_update;a.rs:helper").unwrap();
    let figures = [
        "count",
        "self_alloc_count",
        "self_alloc_bytes",
        "free_count",
    ]
    .map(|name| &helper[name]);
    assert_eq!(figures, [20_000, 20_000, 200_000, 20_000]);
    assert_eq!(
        [&helper["lines"][0][0], &helper["lines"][0][2]],
        [2, 20_000]
    );
    let hook = row("frame;crowd;a.rs:on_update").unwrap();
    assert_eq!(
        [
            &hook["count"],
            &hook["alloc_count"],
            &hook["self_alloc_count"]
        ],
        [20_000, 20_000, 0]
    );
}

#[test]
fn self_times_add_up_to_the_frame() {
    let rows = values("calls.jsonl");
    let rows = rows
        .iter()
        .filter(|it| it["frame"] == 2 && it["chain"].as_str().unwrap().starts_with("frame"));
    let sum: u64 = rows.map(|it| it["self_ns"].as_u64().unwrap()).sum();
    assert_eq!(row("frame").unwrap()["inclusive_ns"], sum);
}

#[test]
fn recursion_makes_no_longer_chains_and_too_long_ones_are_counted() {
    assert_eq!(row("frame;a.rs:even").unwrap()["count"], 501);
    assert_eq!(row("frame;a.rs:even;a.rs:odd").unwrap()["count"], 500);
    assert_eq!(row("frame;a.rs:even;a.rs:odd;a.rs:even"), None);
    assert_eq!(
        values("trace_status.json")[0]["dropped_scopes"],
        3 * (300 - 126)
    );
}

#[test]
fn a_block_keeps_its_origin_through_growth_and_a_free_elsewhere() {
    let file = &values("allocations.json")[0];
    let mut origins = file["origins"].as_array().unwrap().iter();
    let origin = origins.find(|it| it["chain"] == "frame;keep").unwrap();
    let held = ["warm_bytes", "retained_bytes", "outstanding_bytes"].map(|name| &origin[name]);
    assert_eq!(held, [1024, 3072, 2048]);
    assert_eq!(row("frame;keep").unwrap()["realloc_bytes"], 1024);
}

#[test]
fn a_marker_keeps_its_text() {
    let markers = values("markers.jsonl");
    assert_eq!(
        (markers.len(), &markers[2]["label"]),
        (3, &"a \"b\"\n".into())
    );
}

#[test]
fn an_estimate_shrinks_to_fit_but_a_measurement_stands() {
    let own_times = |outer: u64| {
        let spot = ROOT.child(&site("outer", "script.function", 50));
        let parent = Node::new(spot, None);
        let [often, once] = [51, 52].map(|line| {
            Node::new(
                spot.child(&site("inner", "script.function", line)),
                Some(parent),
            )
        });
        for (node, exact) in [(parent, outer), (often, 100), (once, 3_000)] {
            node.calls.set(1);
            node.sample(exact, 0);
            let times = &mut *node.times.borrow_mut();
            (times.is_listed, times.exact, times.timed) = (true, exact, 1);
        }
        often.calls.set(50);
        let mut times = Vec::new();
        settle(&mut [parent, often, once], |_, tally| {
            times.push(tally.nanos)
        });
        times
    };
    assert_eq!(own_times(10_000), [2_000, 5_000, 3_000]);
    assert_eq!(own_times(5_550), [0, 2_550, 3_000]);
    assert_eq!(own_times(1_000), [0, 100, 3_000]);
}
