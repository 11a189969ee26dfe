//! Finds the nodes that may look different from the frame before.
//!
//! A node at rest is watched, and costs nothing until it is written to. One that moves is left
//! unwatched, which keeps its script's loop at full speed, and is looked at in every frame until it
//! rests again.

use crate::Seen;
use crate::glide::Glides;
use crate::kinds::Kinds;
use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_math::{Transform2D, Transform3D};
use perro_nodes::{Look, NodeType};
use perro_world::{Nodes, Reader};

/// How many neighbouring slots make one task.
pub(crate) const CHUNK: usize = 1024;

pub(crate) type Bits = [u64; CHUNK / 64];

/// The numbers of the set bits.
pub(crate) fn members(bits: Bits) -> impl Iterator<Item = usize> {
    let words = (0..).step_by(64).zip(bits);
    words.flat_map(|(first, mut word): (usize, u64)| {
        (0..word.count_ones()).map(move |_| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            first + bit
        })
    })
}

/// What the [`Seen`] of one slot was made from.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(crate) look: Look,
    pub(crate) parent: NodeID,
    /// The tint that it inherits, and whether all its ancestors are visible.
    pub(crate) inherited: [f32; 4],
    pub(crate) may_show: bool,
    /// The slot of the nearest body that places it, itself included, or 0.
    pub(crate) carrier: u32,
    /// The last update in which what it inherits was worked out.
    pub(crate) stamp: u32,
}

impl Row {
    pub(crate) const FREE: Self = Self {
        look: Look::DEFAULT,
        parent: NodeID::nil(),
        inherited: [1.0; 4],
        may_show: true,
        carrier: 0,
        stamp: 0,
    };
}

#[derive(Default)]
pub(crate) struct Chunk {
    /// Apart from the rows, since mirrors read only these. That of a free slot has a nil ID.
    pub(crate) seen: Vec<Seen>,
    pub(crate) rows: Vec<Row>,
    pub(crate) touched: Bits,
    /// The types that the touched slots hold, or held.
    pub(crate) kinds: Kinds,
    restless: Bits,
    /// The nodes to watch again.
    resting: Vec<NodeID>,
    /// Those that are new, or have another parent or look.
    restyled: Vec<NodeID>,
}

#[inline]
fn seen(chunks: &[Chunk], id: NodeID) -> Option<&Seen> {
    let slot = id.index() as usize;
    let seen = &chunks.get(slot / CHUNK)?.seen[slot % CHUNK];
    (seen.id == id && !id.is_nil()).then_some(seen)
}

/// Every node as it is to be drawn, and which of them the last update touched.
pub struct Sight {
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) glides: Glides,
    pub(crate) stamp: u32,
    /// A buffer for whichever step is running.
    pub(crate) scratch: Vec<NodeID>,
    touched_count: usize,
    pacer: Pacer,
}

impl Sight {
    /// Starts to follow `nodes`. The first update touches every one of them.
    pub fn new(nodes: &mut Nodes) -> Self {
        nodes.subscribe(Reader::Drawing, NodeType::ALL);
        Self {
            chunks: Vec::new(),
            glides: Glides::default(),
            stamp: 0,
            scratch: Vec::new(),
            touched_count: 0,
            pacer: Pacer::default(),
        }
    }

    /// Notes where the bodies are before a fixed step.
    pub fn before_step(&mut self, nodes: &Nodes) {
        self.glides.before_step(nodes);
    }

    /// Notes where that step has left them.
    pub fn after_step(&mut self, nodes: &Nodes) {
        let drawn = |id| Some(seen(&self.chunks, id)?.pose);
        self.glides.after_step(nodes, drawn);
    }

    /// Catches up with `nodes`. Bodies are placed at `blend` of the way through the last fixed step.
    pub fn update(&mut self, nodes: &mut Nodes, blend: f32) {
        self.list_touched(nodes);
        self.stamp += 1;
        self.glides.blend = blend;
        if self.touched_count == 0 {
            return;
        }
        nodes.settle();
        let (frozen, glides) = (&*nodes, &self.glides);
        let examine = |index, chunk: &mut Chunk| chunk.examine(index * CHUNK, frozen, glides);
        (self.pacer).for_each_mut(self.touched_count, &mut self.chunks, examine);
        while let Some(id) = nodes.pop_switched_glider() {
            self.restyle(nodes, id);
        }
        for index in 0..self.chunks.len() {
            while let Some(id) = self.chunks[index].restyled.pop() {
                self.restyle(nodes, id);
            }
            for id in self.chunks[index].resting.drain(..) {
                if nodes
                    .watch_world::<Transform3D>(Reader::Drawing, id)
                    .is_none()
                    && nodes
                        .watch_world::<Transform2D>(Reader::Drawing, id)
                        .is_none()
                {
                    nodes.watch(Reader::Drawing, id);
                }
            }
        }
    }

    /// A live node as of the last update.
    #[inline]
    pub fn seen(&self, id: NodeID) -> Option<&Seen> {
        seen(&self.chunks, id)
    }

    /// The nodes of exactly this type, by slot.
    pub fn of_type<'a>(
        &'a self,
        nodes: &'a Nodes,
        kind: NodeType,
    ) -> impl Iterator<Item = &'a Seen> {
        nodes.of_type(kind).filter_map(|id| self.seen(id))
    }

    /// Whether a node of one of these types may have come, gone or changed in the last update.
    pub fn is_touched(&self, kinds: &[NodeType]) -> bool {
        let kinds = Kinds::of(kinds);
        self.chunks.iter().any(|chunk| chunk.kinds.meets(kinds))
    }

    pub(crate) fn touched_count(&self) -> usize {
        self.touched_count
    }

    fn list_touched(&mut self, nodes: &mut Nodes) {
        let slots = nodes.slot_count();
        self.chunks.resize_with(slots.div_ceil(CHUNK), || Chunk {
            seen: vec![Seen::NONE; CHUNK],
            rows: vec![Row::FREE; CHUNK],
            ..Chunk::default()
        });
        for chunk in &mut self.chunks {
            chunk.touched = std::mem::take(&mut chunk.restless);
            chunk.kinds = Kinds::default();
        }
        nodes.take_changes(Reader::Drawing, &mut self.scratch);
        let all = 0..if self.stamp == 0 { slots } else { 0 };
        for slot in self
            .scratch
            .drain(..)
            .map(|id| id.index() as usize)
            .chain(all)
        {
            self.chunks[slot / CHUNK].touch(slot % CHUNK);
        }
        let words = self.chunks.iter().flat_map(|chunk| chunk.touched);
        self.touched_count = words.map(|word| word.count_ones() as usize).sum();
    }
}

impl Chunk {
    #[inline]
    pub(crate) fn touch(&mut self, at: usize) {
        self.touched[at / 64] |= 1 << (at % 64);
    }

    pub(crate) fn keep_looking_at(&mut self, at: usize) {
        self.restless[at / 64] |= 1 << (at % 64);
    }

    fn examine(&mut self, first: usize, nodes: &Nodes, glides: &Glides) {
        for at in members(self.touched) {
            let (seen, row) = (&mut self.seen[at], &mut self.rows[at]);
            self.kinds.add(seen.kind);
            let Some(id) = nodes.at_index((first + at) as u32) else {
                (*seen, *row) = (Seen::NONE, Row::FREE);
                continue;
            };
            let is_new = seen.id != id;
            if is_new || nodes.parent(id) != Some(row.parent) {
                self.restyled.push(id);
            } else if let Some(look) = nodes.look(id).filter(|&look| look != row.look) {
                // What concerns no other node is done here, in parallel.
                match look.top_level == row.look.top_level && nodes.children(id).next().is_none() {
                    true => row.wear(look, seen),
                    false => self.restyled.push(id),
                }
            }
            let (moved, _) = glides.place(nodes, id, row.carrier, &mut seen.pose);
            if !is_new && moved {
                self.keep_looking_at(at);
            } else {
                self.resting.push(id);
            }
        }
    }
}
