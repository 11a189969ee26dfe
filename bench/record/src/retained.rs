//! `allocations.json`: where the memory that is still held came from.

use crate::spots::{self, Spot};
use crate::stacks::{self, Stack};
use crate::trace::describe;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

/// A chain, and the line of a statement in it.
type Place = (usize, Option<u32>);

/// The blocks and bytes that each place holds at one moment.
#[derive(Default)]
pub struct Held(BTreeMap<Place, (&'static Spot, [i64; 2])>);

impl Held {
    pub fn now() -> Self {
        let plain = spots::all().into_iter().map(|spot| (spot, &spot.origin));
        let traced = stacks::all().into_iter().map(|it| (it.spot, it.origin));
        let mut places = BTreeMap::new();
        for (spot, origin) in plain.chain(traced) {
            let [blocks, bytes] = origin.held();
            if blocks != 0 {
                let (_, sums) = places
                    .entry((spot.chain.id, spot.line()))
                    .or_insert((spot, [0; 2]));
                *sums = [sums[0] + blocks, sums[1] + bytes];
            }
        }
        Self(places)
    }

    fn of(&self, place: &Place) -> [i64; 2] {
        self.0.get(place).map_or([0; 2], |it| it.1)
    }
}

fn located(spot: &Spot) -> Value {
    let mut members = describe(spot.chain);
    members["statement_line"] = spot.line().into();
    members["scripted"] = spot.chain.is_scripted().into();
    members
}

/// The three moments are the end of the warm-up, the end of the last frame, and the exit.
pub fn file(warm: Option<&Held>, last: Option<&Held>, exit: &Held) -> Value {
    let all = [warm, last, Some(exit)]
        .into_iter()
        .flatten()
        .flat_map(|it| &it.0);
    let places = BTreeMap::from_iter(all.map(|(place, it)| (place, it.0)));
    let origins = places.into_iter().map(|(place, spot)| {
        let mut origin = located(spot);
        for (name, held) in [
            ("warm", warm),
            ("retained", last),
            ("outstanding", Some(exit)),
        ] {
            let held = held.map(|it| it.of(place));
            origin[format!("{name}_blocks")] = held.map(|it| it[0]).into();
            origin[format!("{name}_bytes")] = held.map(|it| it[1]).into();
        }
        origin
    });
    let mut origins = Vec::from_iter(origins);
    origins.sort_by_key(|it| std::cmp::Reverse(it["retained_bytes"].as_i64()));
    let mut traced = stacks::all();
    traced.sort_by_key(|it| std::cmp::Reverse(it.count));
    json!({
        "version": crate::recorder::VERSION,
        "origins": origins,
        "lost_blocks": 0,
        "stacks": stacks::are_wanted().then(|| Vec::from_iter(traced.iter().map(stack))),
        "most_stacks": stacks::MOST_STACKS,
        "lost_stacks": stacks::LOST.load(Relaxed),
    })
}

fn stack(stack: &Stack) -> Value {
    let mut members = located(stack.spot);
    members["alloc_count"] = stack.count.into();
    members["alloc_bytes"] = stack.bytes.into();
    members["outstanding_bytes"] = stack.origin.held()[1].into();
    members["frames"] = stack.frames().into();
    members
}
