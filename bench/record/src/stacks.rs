//! `--deep`: the native stack of each allocation that a script causes.

use crate::heap::Origin;
use crate::spots::Spot;
use crate::{lock, thread};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

pub const MOST_STACKS: usize = 4_096;
const MOST_FRAMES: usize = 24;

pub static WANTED: AtomicBool = AtomicBool::new(false);
/// Allocations whose stack found no room.
pub static LOST: AtomicU64 = AtomicU64::new(0);
static STACKS: LazyLock<Mutex<FxHashMap<(usize, Addresses), Stack>>> =
    LazyLock::new(Mutex::default);

type Addresses = [usize; MOST_FRAMES];

#[derive(Clone, Copy)]
pub struct Stack {
    pub spot: &'static Spot,
    pub origin: &'static Origin,
    addresses: Addresses,
    pub count: u64,
    pub bytes: u64,
}

#[inline]
pub fn are_wanted() -> bool {
    WANTED.load(Relaxed)
}

/// Counts an allocation at `spot` for the calling stack, and gives that stack's origin.
#[inline(never)]
pub fn origin(spot: &'static Spot, bytes: u64) -> Option<&'static Origin> {
    if !spot.chain.is_scripted() {
        return None;
    }
    thread::unseen(|| {
        let (stacks, mut addresses, mut depth) = (&mut *lock(&STACKS), [0; MOST_FRAMES], 0);
        // SAFETY: the lock keeps other threads from tracing, as some systems need. The crate's own
        // lock would not do, because a game may be holding it while it allocates.
        unsafe {
            backtrace::trace_unsynchronized(|frame| {
                addresses[depth] = frame.ip().addr();
                depth += 1;
                depth < MOST_FRAMES
            });
        }
        let key = (spot.id, addresses);
        if stacks.len() >= MOST_STACKS && !stacks.contains_key(&key) {
            LOST.fetch_add(1, Relaxed);
            return None;
        }
        let stack = stacks.entry(key).or_insert_with(|| Stack {
            spot,
            origin: Box::leak(Box::new(Origin::new())),
            addresses,
            count: 0,
            bytes: 0,
        });
        stack.count += 1;
        stack.bytes += bytes;
        Some(stack.origin)
    })
}

pub fn all() -> Vec<Stack> {
    lock(&STACKS).values().copied().collect()
}

impl Stack {
    /// From the allocator outwards, with inlined calls. What has no symbol keeps its address alone.
    pub fn frames(&self) -> Vec<Value> {
        let mut frames = Vec::new();
        for address in self.addresses.into_iter().take_while(|&it| it != 0) {
            let (before, shown) = (frames.len(), format!("{address:#x}"));
            backtrace::resolve(std::ptr::without_provenance_mut(address), |symbol| {
                let function = symbol.name().map(|name| format!("{name:#}"));
                let source = symbol
                    .filename()
                    .map(|it| as_authored(&it.to_string_lossy()));
                frames.push(json!({ "address": shown, "function": function, "source": source, "line": symbol.lineno() }));
            });
            if frames.len() == before {
                frames.push(json!({ "address": shown }));
            }
        }
        let is_ours = |frame: &Value| {
            frame["function"]
                .as_str()
                .is_some_and(|it| it.contains("perro_record::") && !it.contains("around"))
        };
        let first = frames.iter().rposition(is_ours).map_or(0, |last| last + 1);
        frames.split_off(first)
    }
}

/// The compiler saw a copy of each script, under `.perro/scripts/`.
fn as_authored(file: &str) -> String {
    let file = file.replace('\\', "/");
    let copy = file
        .split_once("scripts/src/../res/")
        .or(file.split_once(".perro/scripts/res/"));
    copy.map_or(file.clone(), |(_, path)| format!("res://{path}"))
}
