//! A row for each node of some types, kept in step with the nodes.
//!
//! A node at rest is watched, and costs nothing. One that has changed is *restless*: it is not
//! watched, which keeps scripts that move it on their fastest path, and its row is made anew and
//! compared in each frame, in parallel, until it has stayed the same for a while.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, bytes_of};
use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_nodes::NodeType;
use perro_world::{Nodes, Reader, Space};

use crate::{Lineage, Seen};

const CHUNK: usize = 4096;
/// The frames for which a row must stay the same before its node is watched again.
const PATIENCE: u8 = 8;
const NO_ROW: u32 = u32::MAX;

/// A node whose row is to be made.
pub struct Item<S> {
    /// The node.
    pub id: NodeID,
    /// Its type.
    pub kind: NodeType,
    /// How it appears.
    pub seen: Seen,
    /// Where it is drawn.
    pub place: S,
}

/// For each node, a row `R` that is fit for a GPU, and a key `K` that says how it is batched.
/// A free row is all zeros, and has the default key.
pub struct Tracker<S, R, K> {
    reader: Reader,
    types: &'static [NodeType],
    bulky: &'static [NodeType],
    chunks: Vec<Chunk<R, K>>,
    /// By node slot.
    row_of: Vec<u32>,
    free: Vec<u32>,
    news: Vec<NodeID>,
    pacer: Pacer,
    space: PhantomData<fn(S)>,
}

#[derive(Default)]
struct Chunk<R, K> {
    rows: Vec<R>,
    keys: Vec<K>,
    ids: Vec<NodeID>,
    /// How many more frames each row is compared for; 0 for one that is watched, or free.
    patience: Vec<u8>,
    restless: usize,
    changed: Range<usize>,
    /// Each row whose key changed in this update, and the key before.
    rekeyed: Vec<(usize, K)>,
    /// Rows that need the nodes to themselves: to be watched, freed or placed under a new parent.
    pending: Vec<usize>,
}

impl<S, R, K> Tracker<S, R, K>
where
    S: Space,
    R: Pod + Default + Send + Sync,
    K: PartialEq + Default + Send + Sync,
{
    /// Tracks the nodes of `types`, present and future, as the sole user of `reader`.
    ///
    /// Those also in `bulky` hold more than a row and key can sum up, as a tile map does. They are
    /// always watched, and count as rekeyed whenever they may have changed.
    pub fn new(
        nodes: &mut Nodes,
        reader: Reader,
        types: &'static [NodeType],
        bulky: &'static [NodeType],
    ) -> Self {
        nodes.subscribe(reader, types);
        let mut tracker = Self {
            reader,
            types,
            bulky,
            chunks: Vec::new(),
            row_of: Vec::new(),
            free: Vec::new(),
            news: Vec::new(),
            pacer: Pacer::default(),
            space: PhantomData,
        };
        for id in types.iter().flat_map(|&kind| nodes.of_type(kind)) {
            tracker.wake(id);
        }
        tracker
    }

    /// Brings the rows up to date, after [`Lineage::update`]. `make` runs on many threads.
    pub fn update(
        &mut self,
        nodes: &mut Nodes,
        lineage: &mut Lineage,
        make: impl Fn(&Nodes, Item<S>) -> (R, K) + Sync,
    ) {
        for chunk in &mut self.chunks {
            chunk.changed = 0..0;
            chunk.rekeyed.clear();
        }
        let mut news = std::mem::take(&mut self.news);
        nodes.take_changes(self.reader, &mut news);
        for &id in &news {
            match nodes.kind(id) {
                Some(kind) if self.types.contains(&kind) => self.wake(id),
                _ => self.row(id).into_iter().for_each(|row| self.release(row)),
            }
        }
        self.news = news;
        let restless = self.chunks.iter().map(|chunk| chunk.restless).sum();
        if restless == 0 {
            return;
        }
        nodes.settle();
        let (bulky, shared) = (self.bulky, (&*nodes, &*lineage));
        self.pacer
            .for_each_mut(restless, &mut self.chunks, |_, chunk| {
                for at in 0..if chunk.restless > 0 {
                    chunk.ids.len()
                } else {
                    0
                } {
                    if chunk.patience[at] > 0 && !chunk.refresh(at, shared, bulky, &make) {
                        chunk.pending.push(at);
                    }
                }
            });
        for index in 0..self.chunks.len() {
            while let Some(at) = self.chunks[index].pending.pop() {
                let chunk = &mut self.chunks[index];
                let id = chunk.ids[at];
                if lineage.seen(nodes, id).is_none() {
                    self.release(index * CHUNK + at);
                } else if chunk.patience[at] == 0
                    || !chunk.refresh(at, (nodes, lineage), bulky, &make)
                {
                    chunk.restless -= 1;
                    nodes.watch_world::<S>(self.reader, id);
                }
            }
        }
    }

    /// Makes every row anew in the next update, as when an asset that `make` reads has changed.
    pub fn wake_all(&mut self) {
        for row in 0..self.len() {
            Some(self.id(row))
                .filter(|id| !id.is_nil())
                .inspect(|&id| self.wake(id));
        }
    }

    /// The number of rows, free ones included. It never falls.
    pub fn len(&self) -> usize {
        let full = self.chunks.len().saturating_sub(1) * CHUNK;
        full + self.chunks.last().map_or(0, |chunk| chunk.ids.len())
    }

    /// Whether there has never been a row.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The node of a row; nil if it is free.
    #[inline]
    pub fn id(&self, row: usize) -> NodeID {
        self.chunks[row / CHUNK].ids[row % CHUNK]
    }

    /// A row and its key.
    #[inline]
    pub fn get(&self, row: usize) -> (&R, &K) {
        let chunk = &self.chunks[row / CHUNK];
        (&chunk.rows[row % CHUNK], &chunk.keys[row % CHUNK])
    }

    /// All rows in runs, each with the number of its first.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[R])> {
        (0..)
            .step_by(CHUNK)
            .zip(self.chunks.iter().map(|chunk| &chunk.rows[..]))
    }

    /// Runs that hold every row that the last update changed, each with the number of its first.
    pub fn changed(&self) -> impl Iterator<Item = (usize, &[R])> {
        let chunks = (0..).step_by(CHUNK).zip(&self.chunks);
        let chunks = chunks.filter(|(_, chunk)| !chunk.changed.is_empty());
        chunks.map(|(first, it)| (first + it.changed.start, &it.rows[it.changed.clone()]))
    }

    /// Each change of a key in the last update: the row, and its key before. A row that was freed
    /// and taken again comes twice.
    pub fn rekeyed(&self) -> impl Iterator<Item = (usize, &K)> {
        let chunks = (0..).step_by(CHUNK).zip(&self.chunks);
        chunks.flat_map(|(first, it)| it.rekeyed.iter().map(move |(at, old)| (first + at, old)))
    }

    fn row(&self, id: NodeID) -> Option<usize> {
        let row = *self.row_of.get(id.index() as usize)?;
        (row != NO_ROW && self.id(row as usize) == id).then_some(row as usize)
    }

    fn wake(&mut self, id: NodeID) {
        let row = self.row(id).unwrap_or_else(|| self.occupy(id));
        let chunk = &mut self.chunks[row / CHUNK];
        chunk.restless += usize::from(chunk.patience[row % CHUNK] == 0);
        chunk.patience[row % CHUNK] = PATIENCE;
    }

    fn occupy(&mut self, id: NodeID) -> usize {
        let row = self.free.pop().map_or(self.len(), |row| row as usize);
        if row == self.chunks.len() * CHUNK {
            self.chunks.push(Chunk::default());
        }
        let chunk = &mut self.chunks[row / CHUNK];
        if row % CHUNK == chunk.ids.len() {
            chunk.rows.push(R::zeroed());
            chunk.keys.push(K::default());
            chunk.ids.push(id);
            chunk.patience.push(0);
        }
        chunk.ids[row % CHUNK] = id;
        let slot = id.index() as usize;
        if slot >= self.row_of.len() {
            self.row_of.resize(slot + 1, NO_ROW);
        }
        self.row_of[slot] = row as u32;
        row
    }

    fn release(&mut self, row: usize) {
        let (chunk, at) = (&mut self.chunks[row / CHUNK], row % CHUNK);
        chunk.store(at, (R::zeroed(), K::default()), false);
        chunk.restless -= usize::from(std::mem::take(&mut chunk.patience[at]) > 0);
        chunk.ids[at] = NodeID::nil();
        self.free.push(row as u32);
    }
}

impl<R: Pod, K: PartialEq> Chunk<R, K> {
    /// Makes a restless row anew. False if it cannot, or if the row has now come to rest.
    #[inline]
    fn refresh<S: Space>(
        &mut self,
        at: usize,
        (nodes, lineage): (&Nodes, &Lineage),
        bulky: &[NodeType],
        make: &impl Fn(&Nodes, Item<S>) -> (R, K),
    ) -> bool {
        let id = self.ids[at];
        let item = nodes.kind(id).and_then(|kind| {
            let seen = lineage.peek(nodes, id, kind)?;
            let place = lineage.place(nodes, id, &seen)?;
            Some(Item {
                id,
                kind,
                seen,
                place,
            })
        });
        let Some(item) = item else { return false };
        let (is_bulky, is_shifted) = (
            bulky.contains(&item.kind),
            lineage.shift_of(&item.seen).is_some(),
        );
        let changed = self.store(at, make(nodes, item), is_bulky);
        self.patience[at] = match (is_shifted, is_bulky, changed) {
            (true, ..) | (false, false, true) => PATIENCE,
            (false, true, _) => 0,
            (false, false, false) => self.patience[at] - 1,
        };
        self.patience[at] > 0
    }

    /// Whether anything changed.
    #[inline]
    fn store(&mut self, at: usize, (row, key): (R, K), rekey: bool) -> bool {
        let (moved, rekeyed) = (
            bytes_of(&row) != bytes_of(&self.rows[at]),
            key != self.keys[at],
        );
        if moved {
            self.rows[at] = row;
            let start = if self.changed.is_empty() {
                at
            } else {
                self.changed.start.min(at)
            };
            self.changed = start..self.changed.end.max(at + 1);
        }
        if rekeyed || rekey {
            let old = std::mem::replace(&mut self.keys[at], key);
            self.rekeyed.push((at, old));
        }
        moved || rekeyed
    }
}
