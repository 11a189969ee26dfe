use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::*;
use crate::testing::{Rendezvous, on_threads};

#[derive(Default)]
struct Counter<const N: usize>(u64);

fn counters() -> Resources {
    let mut resources = Resources::new();
    resources.insert(Counter::<0>(0));
    resources.insert(Counter::<1>(0));
    resources.insert(Counter::<2>(0));
    resources.insert(Counter::<3>(0));
    resources
}

/// Makes the graph believe that each of its stretches takes `cost`.
fn assume_cost(graph: &mut Graph, cost: Duration) {
    for stage in &mut graph.stages {
        if let Stage::Shared(stretch) = stage {
            stretch.pacer = crate::Pacer::default();
            stretch.pacer.record(1, cost);
        }
    }
}

#[test]
fn jobs_with_no_conflict_overlap_run_after_run() {
    fn meet<const N: usize>(all: &Rendezvous, count: &mut Counter<N>) {
        all.meet();
        thread::sleep(Duration::from_millis(1));
        count.0 += 1;
    }
    on_threads(3, || {
        let mut resources = counters();
        resources.insert(Rendezvous::of(3));
        let mut builder = GraphBuilder::new();
        builder.job("a", meet::<0>).job("b", meet::<1>);
        builder.job("c", meet::<2>);
        let mut graph = builder.compile(&resources).unwrap();
        (0..20).for_each(|_| graph.run(&mut resources));
        assert_eq!(resources.get::<Counter<2>>().unwrap().0, 20);
    });
}

#[test]
fn a_job_waits_only_for_the_jobs_it_conflicts_with() {
    on_threads(2, || {
        let mut resources = counters();
        resources.insert(Rendezvous::of(2));
        let mut builder = GraphBuilder::new();
        builder.job("long", |both: &Rendezvous, _: &mut Counter<0>| both.meet());
        builder.job("first", |_: &mut Counter<1>| {});
        builder.job("second", |both: &Rendezvous, _: &Counter<1>| both.meet());
        builder.compile(&resources).unwrap().run(&mut resources);
    });
}

#[test]
fn a_thread_with_no_job_helps_a_long_jobs_loop() {
    on_threads(2, || {
        let mut resources = counters();
        resources.insert(Rendezvous::of(2));
        let mut builder = GraphBuilder::new();
        builder.job("short", |_: &Counter<1>| {});
        builder.job("long", |both: &Rendezvous, _: &mut Counter<0>| {
            crate::for_each_index(2, &|_| both.meet());
        });
        builder.job("after", |_: &Counter<0>, _: &mut Counter<1>| {});
        builder.compile(&resources).unwrap().run(&mut resources);
    });
}

#[test]
fn a_cheap_stretch_stays_on_the_caller_until_it_proves_heavy() {
    on_threads(2, || {
        let takers = Arc::new(Mutex::new(Vec::new()));
        let mut builder = GraphBuilder::new();
        for takers in [takers.clone(), takers.clone()] {
            builder.job("nap", move || {
                thread::sleep(Duration::from_millis(2));
                takers.lock().unwrap().push(thread::current().id());
            });
        }
        let mut graph = builder.compile(&Resources::new()).unwrap();
        assume_cost(&mut graph, Duration::ZERO);
        graph.run(&mut Resources::new());
        assert_eq!(*takers.lock().unwrap(), [thread::current().id(); 2]);
        assert!(matches!(&graph.stages[0], Stage::Shared(it) if it.pacer.is_worth_sharing(1)));
    });
}

#[test]
fn exclusive_jobs_and_chains_run_on_the_caller() {
    let caller = thread::current().id();
    let mut resources = counters();
    resources.insert(Rc::new(5_u64));
    let mut builder = GraphBuilder::new();
    for _ in 0..2 {
        builder.job("link", move |count: &mut Counter<0>| {
            assert_eq!(thread::current().id(), caller);
            count.0 += 1;
        });
    }
    builder.exclusive("local", move |by: &Rc<u64>, count: &mut Counter<0>| {
        assert_eq!(thread::current().id(), caller);
        count.0 *= **by;
    });
    builder.compile(&resources).unwrap().run(&mut resources);
    assert_eq!(resources.get::<Counter<0>>().unwrap().0, 10);
}

/// Adds a job of the given kind around `during`; returns the masks of what it reads and writes.
fn add_job(builder: &mut GraphBuilder, kind: u64, during: impl Fn() + Send + 'static) -> (u8, u8) {
    macro_rules! job {
        (reads $($read:literal)*, writes $($write:literal)*) => {{
            builder.job("random", move |$(_: &Counter<$read>,)* $(_: &mut Counter<$write>,)*| during());
            (0 $(| 1 << $read)*, 0 $(| 1 << $write)*)
        }};
    }
    match kind % 12 {
        0 => job!(reads, writes),
        1 => job!(reads 0, writes),
        2 => job!(reads 1 2, writes),
        3 => job!(reads 0 1 2 3, writes),
        4 => job!(reads, writes 0),
        5 => job!(reads, writes 1),
        6 => job!(reads, writes 2),
        7 => job!(reads, writes 3),
        8 => job!(reads 0, writes 1),
        9 => job!(reads 3, writes 2),
        10 => job!(reads 1, writes 0 3),
        _ => {
            builder.exclusive("random", during);
            (u8::MAX, u8::MAX)
        }
    }
}

#[test]
fn conflicting_jobs_never_overlap_and_keep_their_order() {
    const JOBS: usize = 24;
    let check = |mut seed: u64| {
        let clock = Arc::new(AtomicUsize::new(0));
        let spans = Arc::new(Mutex::new([(0, 0); JOBS]));
        let mut builder = GraphBuilder::new();
        let masks: [_; JOBS] = std::array::from_fn(|job| {
            seed = seed.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
            let (clock, spans) = (clock.clone(), spans.clone());
            add_job(&mut builder, seed >> 33, move || {
                let start = clock.fetch_add(1, SeqCst);
                thread::sleep(Duration::from_micros(seed >> 57));
                spans.lock().unwrap()[job] = (start, clock.fetch_add(1, SeqCst));
            })
        });
        let mut resources = counters();
        let mut graph = builder.compile(&resources).unwrap();
        for run in 1..=3 {
            assume_cost(&mut graph, Duration::from_secs(1));
            graph.run(&mut resources);
            assert_eq!(clock.load(SeqCst), run * JOBS * 2, "each job runs once");
            let spans = spans.lock().unwrap();
            for (late, &(reads, writes)) in masks.iter().enumerate() {
                for (early, &(read, written)) in masks[..late].iter().enumerate() {
                    let exclusive = writes == u8::MAX || written == u8::MAX;
                    if exclusive || written & (reads | writes) != 0 || read & writes != 0 {
                        assert!(spans[early].1 < spans[late].0, "jobs {early} and {late}");
                    }
                }
            }
        }
    };
    on_threads(4, || (0..40).for_each(check));
}

#[test]
fn a_jobs_panic_reaches_the_caller_and_the_graph_runs_again() {
    on_threads(3, || {
        let mut resources = counters();
        let mut builder = GraphBuilder::new();
        builder.job("beside", |count: &mut Counter<1>| count.0 += 1);
        builder.job("faulty", |count: &mut Counter<0>| {
            count.0 += 1;
            assert!(count.0 > 1, "first run");
        });
        builder.job("after", |_: &Counter<0>, to: &mut Counter<2>| to.0 += 1);
        let mut graph = builder.compile(&resources).unwrap();

        let outcome = catch_unwind(AssertUnwindSafe(|| graph.run(&mut resources)));
        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"first run"));
        graph.run(&mut resources);
        assert_eq!(resources.get::<Counter<1>>().unwrap().0, 2);
        assert_eq!(resources.get::<Counter<2>>().unwrap().0, 1);
    });
}

#[test]
fn a_missing_or_repeated_resource_is_refused() {
    let mut resources = Resources::new();
    resources.insert(1_u8);

    let mut builder = GraphBuilder::new();
    builder.job("lost", |_: &u8, _: &u16| {});
    let error = builder.compile(&resources).err().unwrap().to_string();
    assert!(
        error.contains("`lost` takes `u16`, which is not"),
        "{error}"
    );

    let mut builder = GraphBuilder::new();
    builder.exclusive("greedy", |_: &mut u8, _: &u8| {});
    let (job, resource) = ("greedy", "u8");
    let error = builder.compile(&resources).err();
    assert_eq!(error, Some(GraphError::Twice { job, resource }));
}

#[test]
fn a_replaced_resource_is_the_one_that_jobs_get() {
    let mut resources = counters();
    let mut builder = GraphBuilder::new();
    builder.job("double", |count: &mut Counter<0>| count.0 *= 2);
    let mut graph = builder.compile(&resources).unwrap();
    resources.insert(Counter::<0>(21));
    graph.run(&mut resources);
    assert_eq!(resources.get::<Counter<0>>().unwrap().0, 42);
}

#[test]
#[should_panic(expected = "is not where it was")]
fn other_resources_are_never_misread() {
    let mut builder = GraphBuilder::new();
    builder.job("read", |_: &Counter<0>| {});
    let mut others = Resources::new();
    others.insert(1_u8);
    builder.compile(&counters()).unwrap().run(&mut others);
}
