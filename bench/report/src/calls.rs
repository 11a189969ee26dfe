//! Sums `calls.jsonl` by chain and by frame, in one pass.

use crate::files::{self, Error};
use crate::frames::{self, Frame};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::Saturating;
use std::path::Path;

pub type Sum = Saturating<u64>;

/// What names a chain.
#[derive(Clone, Serialize, Deserialize)]
pub struct Name {
    pub symbol_id: u64,
    pub parent_id: Option<u64>,
    pub callsite_id: String,
    pub name: String,
    pub category: String,
    pub source: Option<String>,
    pub line: Option<u32>,
    pub chain: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<String>,
}

impl Name {
    /// Whether the frame waits for it, unlike the render thread and background jobs.
    pub fn is_in_frame(&self) -> bool {
        self.chain.split(';').next() == Some("frame")
    }

    /// `res://a.rs:3`
    pub fn place(&self) -> Option<String> {
        Some(format!("{}:{}", self.source.as_ref()?, self.line?))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    frame: Option<u64>,
    symbol_id: u64,
    count: u64,
    inclusive_ns: u64,
    self_ns: u64,
    max_ns: u64,
    estimated: bool,
    alloc_count: u64,
    alloc_bytes: u64,
    realloc_count: u64,
    realloc_bytes: u64,
    free_count: u64,
    free_bytes: u64,
    self_alloc_count: u64,
    self_alloc_bytes: u64,
    self_realloc_count: u64,
    self_realloc_bytes: u64,
    self_free_count: u64,
    self_free_bytes: u64,
    lines: Vec<[u64; 4]>,
}

/// A chain's sums over the measured frames that are traced.
#[derive(Clone, Default, Serialize)]
pub struct Totals {
    /// In how many frames it ran.
    pub frames: u64,
    pub count: Sum,
    pub inclusive_ns: Sum,
    pub self_ns: Sum,
    pub max_ns: u64,
    pub estimated: bool,
    pub alloc_count: Sum,
    pub alloc_bytes: Sum,
    pub realloc_count: Sum,
    pub realloc_bytes: Sum,
    pub free_count: Sum,
    pub free_bytes: Sum,
    pub self_alloc_count: Sum,
    pub self_alloc_bytes: Sum,
    pub self_realloc_count: Sum,
    pub self_realloc_bytes: Sum,
    pub self_free_count: Sum,
    pub self_free_bytes: Sum,
}

impl Totals {
    /// How often it went to the allocator itself, for new memory or more.
    pub fn requests(&self) -> u64 {
        (self.self_alloc_count + self.self_realloc_count).0
    }

    pub fn requested_bytes(&self) -> u64 {
        (self.self_alloc_bytes + self.self_realloc_bytes).0
    }
}

/// The same for one statement.
#[derive(Clone, Copy, Default, Serialize)]
pub struct LineTotals {
    pub self_ns: Sum,
    pub allocations: Sum,
    pub allocated_bytes: Sum,
    /// The part of `self_ns` that lies in hitches.
    #[serde(skip)]
    pub hitch_ns: Sum,
}

pub struct Chain {
    pub name: Name,
    /// Whether a script is on the way to it.
    pub is_scripted: bool,
    pub totals: Totals,
    pub lines: BTreeMap<u32, LineTotals>,
    /// The place of each hitch that it ran in, and its self time there.
    pub hitches: Vec<(usize, u64)>,
}

/// One frame's sums. The self times add up.
#[derive(Clone, Default, Serialize)]
pub struct FrameCost {
    pub script_ns: Sum,
    pub api_ns: Sum,
    pub engine_ns: Sum,
    /// Of the threads that the frame does not wait for.
    pub beside_ns: Sum,
    pub script_calls: Sum,
    pub api_calls: Sum,
    pub alloc_count: Sum,
    pub alloc_bytes: Sum,
    pub realloc_count: Sum,
    pub free_count: Sum,
    /// The chain with the most self time.
    pub top_symbol_id: u64,
    pub top_self_ns: u64,
}

pub struct Calls {
    pub chains: BTreeMap<u64, Chain>,
    /// For each measured frame; `None` for one that is not traced.
    pub costs: Vec<Option<FrameCost>>,
    pub traced: usize,
}

impl Calls {
    pub fn read(folder: &Path, frames: &[Frame]) -> Result<Self, Error> {
        let mut calls = Self {
            chains: BTreeMap::new(),
            costs: vec![None; frames.len()],
            traced: 0,
        };
        // A frame's rows are added together, so that one which is cut short adds none.
        let mut rows: Vec<Row> = Vec::new();
        let is_cut = files::read_lines(&folder.join("calls.jsonl"), |text| {
            let row: Row = serde_json::from_slice(text)?;
            if !calls.chains.contains_key(&row.symbol_id) {
                calls.name(serde_json::from_slice(text)?);
            }
            if rows.last().is_some_and(|last| last.frame != row.frame) {
                rows.drain(..).for_each(|row| calls.add(&row, frames));
            }
            rows.push(row);
            Ok(())
        })?;
        rows.iter()
            .filter(|_| !is_cut)
            .for_each(|row| calls.add(row, frames));
        calls.traced = calls.costs.iter().flatten().count();
        Ok(calls)
    }

    fn name(&mut self, name: Name) {
        let parent = name.parent_id.and_then(|id| self.chains.get(&id));
        let chain = Chain {
            is_scripted: name.source.is_some() || parent.is_some_and(|it| it.is_scripted),
            name,
            totals: Totals::default(),
            lines: BTreeMap::new(),
            hitches: Vec::new(),
        };
        self.chains.insert(chain.name.symbol_id, chain);
    }

    fn add(&mut self, row: &Row, frames: &[Frame]) {
        let Some(chain) = self.chains.get_mut(&row.symbol_id) else {
            return;
        };
        let Some(place) = frames::find(frames, row.frame) else {
            return;
        };
        let totals = &mut chain.totals;
        macro_rules! add {
            ($($field:ident)*) => { $(totals.$field += row.$field;)* };
        }
        add!(count inclusive_ns self_ns alloc_count alloc_bytes realloc_count realloc_bytes free_count free_bytes);
        add!(self_alloc_count self_alloc_bytes self_realloc_count self_realloc_bytes self_free_count self_free_bytes);
        totals.frames += 1;
        totals.max_ns = totals.max_ns.max(row.max_ns);
        totals.estimated |= row.estimated;
        let is_hitch = frames[place].is_hitch;
        chain
            .hitches
            .extend(is_hitch.then_some((place, row.self_ns)));
        for &[line, nanos, allocations, bytes] in &row.lines {
            let sums = chain.lines.entry(line as u32).or_default();
            sums.self_ns += nanos;
            sums.allocations += allocations;
            sums.allocated_bytes += bytes;
            sums.hitch_ns += if is_hitch { nanos } else { 0 };
        }
        self.costs[place]
            .get_or_insert_default()
            .add(&chain.name, row);
    }

    /// Those that ran in a measured frame.
    pub fn measured(&self) -> impl Iterator<Item = &Chain> + Clone {
        self.chains.values().filter(|it| it.totals.frames > 0)
    }

    /// `total`, as a mean over the frames that are traced.
    pub fn per_frame(&self, total: u64) -> f64 {
        total as f64 / self.traced.max(1) as f64
    }

    pub fn ms_per_frame(&self, nanos: Sum) -> f64 {
        self.per_frame(nanos.0) / 1e6
    }
}

impl FrameCost {
    fn add(&mut self, name: &Name, row: &Row) {
        let (is_script, is_api) = (
            name.category.starts_with("script"),
            name.category.starts_with("api"),
        );
        *match () {
            () if !name.is_in_frame() => &mut self.beside_ns,
            () if is_script => &mut self.script_ns,
            () if is_api => &mut self.api_ns,
            () => &mut self.engine_ns,
        } += row.self_ns;
        self.script_calls += if is_script { row.count } else { 0 };
        self.api_calls += if is_api { row.count } else { 0 };
        self.alloc_count += row.self_alloc_count;
        self.alloc_bytes += row.self_alloc_bytes;
        self.realloc_count += row.self_realloc_count;
        self.free_count += row.self_free_count;
        if name.is_in_frame() && row.self_ns >= self.top_self_ns {
            (self.top_symbol_id, self.top_self_ns) = (name.symbol_id, row.self_ns);
        }
    }
}
