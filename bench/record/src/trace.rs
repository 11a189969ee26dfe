//! `calls.jsonl`, `timeline.jsonl` and `markers.jsonl`, which share one cap.
//!
//! A frame is written whole or not at all, and none is after the first that does not fit. So what
//! is there is exact for the frames that it covers.

use crate::heap::Traffic;
use crate::ledger::Page;
use crate::node::Tally;
use crate::spots::{Chain, Kind};
use serde_json::{Value, json};
use std::io::Write;

#[derive(Default)]
pub struct Trace {
    pub calls: Vec<u8>,
    pub timeline: Vec<u8>,
    pub markers: Vec<u8>,
    pub cap: u64,
    pub bytes: u64,
    pub dropped_frames: u64,
    pub dropped_rows: u64,
    pub dropped_markers: u64,
    /// Calls beyond the limits of the tree.
    pub lost_calls: u64,
    /// By chain.
    rows: Vec<Row>,
    /// The chains of this frame.
    listed: Vec<&'static Chain>,
}

#[derive(Default)]
struct Row {
    is_listed: bool,
    /// The members that never change, as JSON.
    head: String,
    own: Tally,
    inclusive: u64,
    traffic: Traffic,
    /// A statement's line, nanoseconds, allocations with reallocations, and their bytes.
    lines: Vec<[u64; 4]>,
}

/// The members that name a chain, in every file.
pub fn describe(chain: &Chain) -> Value {
    let site = chain.site;
    let is_known = !site.source.is_empty();
    let place = format!("{}:{}:{}", site.source, site.line, site.name);
    let mut members = json!({
        "symbol_id": chain.id,
        "parent_id": chain.parent.map(|it| it.id),
        "callsite_id": format!("{:016x}", perro_ids::string_to_u64(&place)),
        "name": site.name,
        "category": site.category,
        "source": is_known.then_some(site.source),
        "line": is_known.then_some(site.line),
        "chain": chain.text(),
    });
    if !site.lane.is_empty() {
        members["lane"] = site.lane.into();
    }
    members
}

/// Appends to a line of JSON.
struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    fn number(&mut self, number: u64) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    fn member(&mut self, prefix: &str, name: &str, number: u64) {
        self.text(",\"")
            .text(prefix)
            .text(name)
            .text("\":")
            .number(number);
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) -> &mut Self {
        self.text("[");
        for (index, item) in items.into_iter().enumerate() {
            write(self.text(if index > 0 { "," } else { "" }), item);
        }
        self.text("]")
    }

    fn numbers(&mut self, numbers: [u64; 4]) {
        self.list(numbers, |line, number| _ = line.number(number));
    }
}

impl Trace {
    pub fn new(cap: u64) -> Self {
        Self {
            cap,
            ..Self::default()
        }
    }

    /// `frame` is `None` for the start-up and the shut-down.
    pub fn add(&mut self, frame: Option<u64>, phase: &str, page: &Page) {
        self.gather(page);
        self.dropped_markers += page.lost_markers;
        let before = [&self.calls, &self.timeline, &self.markers].map(Vec::len);
        if self.dropped_rows == 0 {
            let frame = frame.map_or("null".to_owned(), |it| it.to_string());
            let start = format!("{{\"frame\":{frame},\"phase\":\"{phase}\",");
            self.write_calls(&start);
            self.write_events(&start, page);
        }
        let files = [&mut self.calls, &mut self.timeline, &mut self.markers];
        let added = files.iter().map(|it| it.len()).sum::<usize>() - before.iter().sum::<usize>();
        if self.dropped_rows == 0 && self.bytes + added as u64 <= self.cap {
            self.bytes += added as u64;
        } else {
            files
                .into_iter()
                .zip(before)
                .for_each(|(file, length)| file.truncate(length));
            self.dropped_frames += u64::from(frame.is_some());
            self.dropped_rows += self.listed.len() as u64;
            self.dropped_markers += page.markers.len() as u64;
        }
        for chain in self.listed.drain(..) {
            let row = &mut self.rows[chain.id];
            row.lines.clear();
            (row.is_listed, row.own, row.inclusive, row.traffic) = Default::default();
        }
    }

    /// Sums the threads' tallies by chain, and adds each chain to those that lead to it.
    fn gather(&mut self, page: &Page) {
        for (spot, tally) in &page.tallies {
            if self.rows.len() <= spot.chain.id {
                self.rows.resize_with(spot.chain.id + 1, Row::default);
            }
            for chain in std::iter::successors(Some(spot.chain), |it| it.parent) {
                if std::mem::replace(&mut self.rows[chain.id].is_listed, true) {
                    break;
                }
                self.listed.push(chain);
            }
            let row = &mut self.rows[spot.chain.id];
            row.own.nanos += tally.nanos;
            row.own.traffic += tally.traffic;
            row.own.is_estimated |= tally.is_estimated;
            if spot.is_call() {
                row.own.calls += tally.calls;
                row.own.longest = row.own.longest.max(tally.longest);
            } else if spot.kind == Kind::Lost {
                self.lost_calls += tally.calls;
            } else if let Some(line) = spot.line().map(u64::from) {
                let place = row.lines.binary_search_by_key(&line, |it| it[0]);
                let place = place.unwrap_or_else(|place| {
                    row.lines.insert(place, [line, 0, 0, 0]);
                    place
                });
                let [count, bytes, recount, rebytes, ..] = tally.traffic.0;
                let more = [0, tally.nanos, count + recount, bytes + rebytes];
                row.lines[place]
                    .iter_mut()
                    .zip(more)
                    .for_each(|(sum, more)| *sum += more);
            }
        }
        self.listed.sort_unstable_by_key(|chain| chain.id);
        for chain in self.listed.iter().rev() {
            let row = &mut self.rows[chain.id];
            row.inclusive += row.own.nanos;
            row.traffic += row.own.traffic;
            let (nanos, traffic) = (row.inclusive, row.traffic);
            if let Some(parent) = chain.parent {
                self.rows[parent.id].inclusive += nanos;
                self.rows[parent.id].traffic += traffic;
            }
        }
    }

    fn write_calls(&mut self, start: &str) {
        let out = &mut Line(&mut self.calls);
        for chain in &self.listed {
            let row = &mut self.rows[chain.id];
            if row.head.is_empty() {
                let object = describe(chain).to_string();
                row.head = object[1..object.len() - 1].to_owned();
            }
            out.text(start).text(&row.head);
            out.member("", "count", row.own.calls);
            out.member("", "inclusive_ns", row.inclusive);
            out.member("", "self_ns", row.own.nanos);
            out.member("", "max_ns", row.own.longest);
            for (prefix, traffic) in [("", row.traffic), ("self_", row.own.traffic)] {
                for (name, number) in Traffic::NAMES.into_iter().zip(traffic.0) {
                    if !row.traffic.is_none() {
                        out.member(prefix, name, number);
                    }
                }
            }
            if row.own.is_estimated {
                out.text(",\"estimated\":true");
            }
            if !row.lines.is_empty() {
                out.text(",\"lines\":")
                    .list(row.lines.iter().copied(), Line::numbers);
            }
            out.text("}\n");
        }
    }

    fn write_events(&mut self, start: &str, page: &Page) {
        let slices = (page.slices.iter()).map(|it| {
            [
                it.thread as u64,
                it.chain as u64,
                it.start,
                it.end - it.start,
            ]
        });
        Line(&mut self.timeline)
            .text(start)
            .text("\"busy_ns\":")
            .list(&page.busy, |line, &nanos| _ = line.number(nanos))
            .text(",\"slices\":")
            .list(slices, Line::numbers)
            .text("}\n");
        for marker in &page.markers {
            let (kind, label, time) = (marker.kind, json!(marker.label), marker.time);
            let _ = writeln!(
                self.markers,
                "{start}\"kind\":\"{kind}\",\"label\":{label},\"time_ns\":{time}}}"
            );
        }
    }
}
