//! Promises about the whole process: its one pool, and its allocator. They share one test,
//! because only the thread that starts the pool is its worker 0.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::HashSet;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use perro_jobs::{GraphBuilder, Pacer, Resources, for_each_chunk_mut, for_each_index};

const THREADS: usize = 3;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
thread_local!(static COUNTED: Cell<bool> = const { Cell::new(false) });

struct Counting;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(COUNTED.get().into(), Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, through `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn nap() {
    thread::sleep(Duration::from_micros(200));
}

#[test]
fn the_global_pool_keeps_its_promises() {
    perro_jobs::start(THREADS).unwrap();
    perro_jobs::adopt(perro_jobs::pool());
    assert_eq!(rayon::current_thread_index(), Some(0));
    assert!(perro_jobs::start(THREADS + 1).is_err());

    the_thread_cap_holds();
    workers_have_large_stacks();
    a_steady_run_allocates_nothing();
}

fn the_thread_cap_holds() {
    assert_eq!(perro_jobs::threads(), THREADS);
    let takers = Mutex::new(HashSet::from([thread::current().id()]));
    for_each_index(200, &|_| {
        nap();
        takers.lock().unwrap().insert(thread::current().id());
    });
    assert!(takers.into_inner().unwrap().len() <= THREADS);
}

fn workers_have_large_stacks() {
    #[inline(never)]
    fn use_four_mebibytes() {
        black_box(&mut [0_u8; 4 << 20]);
    }
    rayon::broadcast(|worker| (worker.index() > 0).then(use_four_mebibytes));
}

fn a_steady_run_allocates_nothing() {
    let mut resources = Resources::new();
    resources.insert(vec![0_u32; 10_000]);
    resources.insert([0_u8; 16]);
    resources.insert(Pacer::default());
    let mut builder = GraphBuilder::new();
    builder.job("chunks", |items: &mut Vec<u32>| {
        for_each_chunk_mut(items, 100, |_, run| run.iter_mut().for_each(|it| *it += 1));
    });
    builder.job("paced", |pacer: &mut Pacer, tasks: &mut [u8; 16]| {
        pacer.for_each_mut(16, tasks, |_, _| nap());
    });
    builder.job("joined", |_: &Vec<u32>, _: &Pacer| nap());
    builder.exclusive("alone", || for_each_index(8, &|_| nap()));
    builder.job("cheap", || {}).job("cheap too", || {});
    let mut graph = builder.compile(&resources).unwrap();
    (0..5).for_each(|_| graph.run(&mut resources));

    rayon::broadcast(|_| COUNTED.set(true));
    black_box(Box::new(0));
    let before = ALLOCATIONS.load(Relaxed);
    assert!(before > 0, "the counter sees allocations");
    (0..100).for_each(|_| graph.run(&mut resources));
    assert_eq!(ALLOCATIONS.load(Relaxed), before);
    assert_eq!(resources.get::<Vec<u32>>().unwrap()[9_999], 105);
}
