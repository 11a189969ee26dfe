//! Answers queries.
//!
//! A search of the whole store narrows blocks of bits with word-wide AND, OR and NOT, and tests
//! single nodes only for the terms that have no bitset. A subtree, or a rare tag that the query
//! demands, gives a short list of candidates to test one by one instead.

use crate::bitset::{BLOCK_SLOTS, Block, EMPTY_BLOCK, combine, members};
use crate::columns::Slot;
use crate::space::Dimension;
use crate::tags::Members;
use crate::{NodeQuery, Nodes, QueryBounds, QueryExpr};
use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Transform3D};
use perro_nodes::{AmbientLight2D, AmbientLight3D, NodeType, Sky3D};
use std::mem::MaybeUninit;

/// How many tags of a list a node needs.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Every,
    One,
}

impl Nodes {
    /// The nodes that meet `query`: by slot, or for a subtree in the order of
    /// [`descendants`](Self::descendants).
    pub fn query(&self, query: &NodeQuery) -> Vec<NodeID> {
        if let Some(matches) = self.among_candidates(query) {
            return matches.collect();
        }
        let blocks: Vec<Block> = self.blocks(query).collect();
        let words = blocks.as_flattened();
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        let mut found = Vec::with_capacity(count);
        let mut places = found.spare_capacity_mut().as_mut_ptr();
        for (first, &(mut word)) in (0..).step_by(64).zip(words) {
            while word != 0 {
                // SAFETY: the words are a subset of `live`, whose members are rows that exist; and
                // there is a place for each of their bits.
                unsafe {
                    let slot = self
                        .columns
                        .slot(first + word.trailing_zeros())
                        .unwrap_unchecked();
                    places.write(MaybeUninit::new(self.id(slot)));
                    places = places.add(1);
                }
                word &= word - 1;
            }
        }
        // SAFETY: a place was filled for each bit that was counted.
        unsafe { found.set_len(count) };
        found
    }

    /// The first node that [`query`](Self::query) would list.
    pub fn query_first(&self, query: &NodeQuery) -> Option<NodeID> {
        if let Some(mut matches) = self.among_candidates(query) {
            return matches.next();
        }
        let mut blocks = self.blocks(query).enumerate();
        let first = blocks.find_map(|(block, words)| members(&words, block * BLOCK_SLOTS).next());
        first.map(|index| self.id(self.member(index)))
    }

    #[inline(always)]
    fn member(&self, index: u32) -> Slot {
        self.columns.slot_or_none(index)
    }

    /// The matches, if the query names few enough candidates to test one by one.
    fn among_candidates(&self, query: &NodeQuery) -> Option<impl Iterator<Item = NodeID>> {
        let tagged = match query.subtree {
            Some(_) => &[],
            None => self.rarest_tag(query)?,
        };
        let below = self.descendant_slots(query.subtree.unwrap_or_default());
        let candidates = below.chain(tagged.iter().map(|&index| self.member(index)));
        let meets = |&slot: &Slot| {
            let mut terms = query.terms.iter();
            terms.all(|term| self.meets(slot, term, Need::Every))
        };
        Some(candidates.filter(meets).map(|slot| self.id(slot)))
    }

    /// The slots of the rarest tag that `query` demands, if it demands a rare one.
    fn rarest_tag(&self, query: &NodeQuery) -> Option<&[u32]> {
        let demanded = query.terms.iter().flat_map(|term| match term {
            QueryExpr::Tags(tags) => tags.as_slice(),
            _ => &[],
        });
        let rare = demanded.filter_map(|&tag| match self.tags.members(tag) {
            None => Some(&[][..]),
            Some(Members::Rare(slots)) => Some(slots),
            Some(Members::Common(_)) => None,
        });
        rare.min_by_key(|slots| slots.len())
    }

    fn blocks(&self, query: &NodeQuery) -> impl Iterator<Item = Block> {
        self.live.blocks().iter().enumerate().map(|(block, live)| {
            let mut set = *live;
            for term in &query.terms {
                self.narrow(&mut set, block, term, Need::Every);
            }
            set
        })
    }

    /// Drops from `set`, which covers block number `block`, the nodes that do not meet `term`.
    fn narrow(&self, set: &mut Block, block: usize, term: &QueryExpr, need: Need) {
        let mut keep = EMPTY_BLOCK;
        match term {
            QueryExpr::All(terms) => {
                for term in terms {
                    self.narrow(set, block, term, Need::Every);
                }
                return;
            }
            QueryExpr::Any(terms) => {
                for term in terms {
                    let mut some = *set;
                    self.narrow(&mut some, block, term, Need::One);
                    combine(&mut keep, &some, |a, b| a | b);
                }
            }
            QueryExpr::Not(term) => {
                keep = *set;
                self.narrow(&mut keep, block, term, Need::One);
                keep = keep.map(|word| !word);
            }
            QueryExpr::Tags(tags) => {
                for &tag in tags {
                    if let Some(members) = self.tags.members(tag) {
                        members.add_to(block, &mut keep);
                    }
                    if need == Need::Every {
                        combine(set, &std::mem::replace(&mut keep, EMPTY_BLOCK), |a, b| {
                            a & b
                        });
                    }
                }
                if need == Need::Every {
                    return;
                }
            }
            QueryExpr::IsType(_) | QueryExpr::BaseType(_) => {
                // Most types have no node, and that is quicker to find out.
                for &kind in NodeType::ALL {
                    let set = &self.of_type[kind as usize];
                    if block < set.blocks().len() && has_type(term, kind) {
                        set.add_to(block, &mut keep);
                    }
                }
            }
            _ => {
                for index in members(set, block * BLOCK_SLOTS) {
                    let met = self.meets(self.member(index), term, need);
                    keep[index as usize % BLOCK_SLOTS / 64] |= u64::from(met) << (index % 64);
                }
            }
        }
        combine(set, &keep, |a, b| a & b);
    }

    fn meets(&self, slot: Slot, term: &QueryExpr, need: Need) -> bool {
        let kind = self.columns.kind[slot];
        let has = |&tag| self.tags.members(tag).is_some_and(|set| set.contains(slot));
        let layers = || self.render_layers(slot).unwrap_or(BitMask::NONE);
        match term {
            QueryExpr::All(terms) => terms.iter().all(|t| self.meets(slot, t, Need::Every)),
            QueryExpr::Any(terms) => terms.iter().any(|t| self.meets(slot, t, Need::One)),
            QueryExpr::Not(term) => !self.meets(slot, term, Need::One),
            QueryExpr::Tags(tags) if need == Need::Every => tags.iter().all(has),
            QueryExpr::Tags(tags) => tags.iter().any(has),
            QueryExpr::Name(names) => names.iter().any(|name| *name == self.columns.name[slot]),
            QueryExpr::IsType(_) | QueryExpr::BaseType(_) => {
                kind.is_some_and(|kind| has_type(term, kind))
            }
            QueryExpr::Layers(wanted) => layers().intersects(*wanted),
            QueryExpr::Mask(unwanted) => !layers().intersects(*unwanted),
            QueryExpr::Within(bounds) => self.is_inside(slot, *bounds),
        }
    }

    fn render_layers(&self, slot: Slot) -> Option<BitMask> {
        let (kind, id) = (self.columns.kind[slot], self.id(slot));
        match kind? {
            NodeType::AmbientLight2D => self.with(id, |node: &AmbientLight2D| node.render_layers),
            NodeType::AmbientLight3D => self.with(id, |node: &AmbientLight3D| node.render_layers),
            NodeType::Sky3D => self.with(id, |node: &Sky3D| node.render_layers),
            _ => Dimension::of(kind).map(|_| self.columns.look[slot].render_layers),
        }
    }

    fn is_inside(&self, slot: Slot, bounds: QueryBounds) -> bool {
        let near = |offset: f32, size: f32| offset.abs() <= size.abs() * 0.5;
        match (bounds, Dimension::of(self.columns.kind[slot])) {
            (QueryBounds::Box2D(centre, size), Some(Dimension::Two)) => {
                let offset = self.peek_world_at::<Transform2D>(slot).position - centre;
                near(offset.x, size.x) && near(offset.y, size.y)
            }
            (QueryBounds::Box3D(centre, size), Some(Dimension::Three)) => {
                let offset = self.peek_world_at::<Transform3D>(slot).position - centre;
                near(offset.x, size.x) && near(offset.y, size.y) && near(offset.z, size.z)
            }
            _ => false,
        }
    }
}

/// Whether a term on types admits `kind`.
fn has_type(term: &QueryExpr, kind: NodeType) -> bool {
    match term {
        QueryExpr::IsType(types) => types.contains(&kind),
        QueryExpr::BaseType(bases) => bases.iter().any(|&base| kind.is_a(base)),
        _ => false,
    }
}
