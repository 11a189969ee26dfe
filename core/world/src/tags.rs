//! Tags, stored both ways: each node's tags as a short linked list, each tag's nodes as a set.
//!
//! A rare tag keeps a sorted list of slots. It becomes a bitset once that is the cheaper form.

use crate::bitset::{BLOCK_SLOTS, BitSet, Block};
use crate::columns::Slot;
use crate::{Nodes, TagList};
use perro_ids::{NodeID, TagID};
use rustc_hash::FxHashMap;

/// A tag is rare while it has at most this many nodes, or one node in [`RARE_SHARE`].
const RARE_COUNT: usize = 32;
const RARE_SHARE: usize = 512;

/// The nodes that have one tag.
pub(crate) enum Members {
    Rare(Vec<u32>),
    Common(BitSet),
}

impl Members {
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        match self {
            Self::Rare(slots) => slots.binary_search(&slot.get()).is_ok(),
            Self::Common(bits) => bits.contains(slot.get()),
        }
    }

    /// Adds the members in block number `block` to `union`.
    pub(crate) fn add_to(&self, block: usize, union: &mut Block) {
        match self {
            Self::Common(bits) => bits.add_to(block, union),
            Self::Rare(slots) => {
                let block_of = |&slot: &u32| slot as usize / BLOCK_SLOTS;
                let rest = &slots[slots.partition_point(|slot| block_of(slot) < block)..];
                for slot in rest.iter().take_while(|slot| block_of(slot) == block) {
                    union[*slot as usize % BLOCK_SLOTS / 64] |= 1 << (slot % 64);
                }
            }
        }
    }

    #[inline]
    fn insert(&mut self, slot: u32, slot_count: usize) {
        match self {
            Self::Common(bits) => bits.insert(slot),
            Self::Rare(slots) => {
                slots.insert(slots.partition_point(|&other| other < slot), slot);
                if slots.len() > RARE_COUNT.max(slot_count / RARE_SHARE) {
                    let mut bits = BitSet::default();
                    slots.iter().for_each(|&slot| bits.insert(slot));
                    *self = Self::Common(bits);
                }
            }
        }
    }

    #[inline]
    fn remove(&mut self, slot: u32) {
        match self {
            Self::Common(bits) => bits.remove(slot),
            Self::Rare(slots) => {
                if let Ok(position) = slots.binary_search(&slot) {
                    slots.remove(position);
                }
            }
        }
    }
}

struct Tag {
    id: TagID,
    name: String,
    members: Members,
}

/// One tag of one node. Link 0 is never used, so 0 ends a list.
#[derive(Clone, Copy, Default)]
struct Link {
    tag: u32,
    next: u32,
}

pub(crate) struct Tags {
    /// Every tag that was ever used.
    tags: Vec<Tag>,
    by_id: FxHashMap<TagID, u32>,
    links: Vec<Link>,
    /// The head of the list of unused links.
    spare: u32,
}

impl Tags {
    pub(crate) fn new() -> Self {
        Self {
            tags: Vec::new(),
            by_id: FxHashMap::default(),
            links: vec![Link::default()],
            spare: 0,
        }
    }

    pub(crate) fn members(&self, tag: TagID) -> Option<&Members> {
        Some(&self.tags[*self.by_id.get(&tag)? as usize].members)
    }

    /// The positions of the links in the list that starts at `first`.
    fn list(&self, first: u32) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&at| Some(self.links[at as usize].next))
            .take_while(|&at| at != 0)
            .map(|at| at as usize)
    }

    /// The digest of the list that starts at `first`.
    #[inline]
    pub(crate) fn digest(&self, first: u32) -> u64 {
        let tags = self
            .list(first)
            .map(|at| self.tags[self.links[at].tag as usize].id);
        tags.fold(0, |sum, tag| perro_digest::keyed(sum, tag.0))
    }

    /// Takes `slot` out of the tag of link `at`, frees the link, and returns the next.
    #[inline]
    fn release(&mut self, at: u32, slot: Slot) -> u32 {
        let link = &mut self.links[at as usize];
        self.tags[link.tag as usize].members.remove(slot.get());
        std::mem::replace(&mut link.next, std::mem::replace(&mut self.spare, at))
    }
}

impl Nodes {
    /// The names of the node's tags, in the order in which it got them.
    pub fn tags(&self, id: NodeID) -> Option<Vec<&str>> {
        let Tags { tags, links, .. } = &self.tags;
        let list = self.tags.list(self.columns.first_tag[self.slot(id)?]);
        let mut found: Vec<_> = list.map(|at| &*tags[links[at].tag as usize].name).collect();
        found.reverse();
        Some(found)
    }

    /// Whether the node has this tag.
    pub fn has_tag(&self, id: NodeID, tag: TagID) -> bool {
        (self.tags.members(tag).zip(self.slot(id))).is_some_and(|(it, slot)| it.contains(slot))
    }

    /// Whether some node was ever given this tag by name.
    pub fn knows_tag(&self, tag: TagID) -> bool {
        let index = self.tags.by_id.get(&tag);
        index.is_some_and(|&index| !self.tags.tags[index as usize].name.is_empty())
    }

    /// Gives the node those of these tags that it lacks.
    pub fn add_tags(&mut self, id: NodeID, tags: impl TagList) -> bool {
        let Some(slot) = self.slot(id) else {
            return false;
        };
        tags.each(&mut |tag, name| self.add_tag_at(slot, tag, name));
        true
    }

    /// Takes a tag from the node. Only a dead node gives `false`.
    pub fn remove_tag(&mut self, id: NodeID, tag: TagID) -> bool {
        let Some(slot) = self.slot(id) else {
            return false;
        };
        let (tags, first) = (&mut self.tags, &mut self.columns.first_tag[slot]);
        let wanted = tags.by_id.get(&tag).copied();
        let has = |&at: &usize| Some(tags.links[at].tag) == wanted;
        let Some(at) = tags.list(*first).find(has) else {
            return true;
        };
        let leads_there = |&other: &usize| tags.links[other].next as usize == at;
        let before = tags.list(*first).find(leads_there);
        let next = tags.release(at as u32, slot);
        self.tree_edits += 1;
        *before.map_or(first, |before| &mut tags.links[before].next) = next;
        true
    }

    /// Takes all tags from the node.
    pub fn clear_tags(&mut self, id: NodeID) -> bool {
        self.slot(id).map(|slot| self.clear_tags_at(slot)).is_some()
    }

    #[inline]
    pub(crate) fn clear_tags_at(&mut self, slot: Slot) {
        let first = &mut self.columns.first_tag[slot];
        while *first != 0 {
            *first = self.tags.release(*first, slot);
            self.tree_edits += 1;
        }
    }

    pub(crate) fn add_tag_at(&mut self, slot: Slot, tag: TagID, name: &str) {
        self.tree_edits += 1;
        let Tags {
            tags,
            by_id,
            links,
            spare,
        } = &mut self.tags;
        let index = *by_id.entry(tag).or_insert_with(|| {
            let (name, members) = (String::new(), Members::Rare(Vec::new()));
            tags.push(Tag {
                id: tag,
                name,
                members,
            });
            tags.len() as u32 - 1
        });
        let known = &mut tags[index as usize];
        // A tag that was first given by its ID alone learns its name when that is written out.
        if known.name.is_empty() {
            known.name.push_str(name);
        }
        if known.members.contains(slot) {
            return;
        }
        known.members.insert(slot.get(), self.columns.len());
        if *spare == 0 {
            *spare = links.len() as u32;
            links.push(Link::default());
        }
        let at = *spare;
        let next = std::mem::replace(&mut self.columns.first_tag[slot], at);
        *spare = std::mem::replace(&mut links[at as usize], Link { tag: index, next }).next;
    }
}
