//! The store itself: which slots hold nodes, and what each is called.

use crate::bitset::BitSet;
use crate::changes::Changes;
use crate::child_arrays::ChildArrays;
use crate::columns::{Columns, Slot};
use crate::gliders::Gliders;
use crate::settle::Settling;
use crate::tables::Tables;
use crate::tags::Tags;
use perro_ids::NodeID;
use perro_math::Transform3D;
use perro_nodes::{Look, NodeBase, NodeData, NodeType};
use std::borrow::Cow;

/// Every node of a game.
///
/// A call that is given a nil or stale ID misses: it returns `None`, `false` or nothing.
/// No call recurses on the depth of the tree.
pub struct Nodes {
    pub(crate) columns: Columns,
    pub(crate) tables: Tables,
    pub(crate) tags: Tags,
    pub(crate) changes: Changes,
    pub(crate) gliders: Gliders,
    pub(crate) live: BitSet,
    pub(crate) of_type: [BitSet; NodeType::COUNT],
    /// The nodes that have children.
    pub(crate) parents: BitSet,
    pub(crate) child_arrays: ChildArrays,
    /// Whether the world transform of every parent is known to be current.
    pub(crate) settled: bool,
    pub(crate) settling: Settling,
    /// A buffer for whichever call is running.
    pub(crate) scratch: Vec<Slot>,
    /// Counts the changes to which nodes there are, and to their names, tags and links.
    pub(crate) tree_edits: u64,
    free: Vec<Slot>,
}

impl Default for Nodes {
    fn default() -> Self {
        Self::new()
    }
}

impl Nodes {
    /// An empty store. Its first node gets the ID [`NodeID::ROOT`].
    pub fn new() -> Self {
        Self {
            columns: Columns::new(),
            tables: Tables::new(),
            tags: Tags::new(),
            changes: Changes::new(),
            gliders: Gliders::default(),
            live: BitSet::default(),
            of_type: std::array::from_fn(|_| BitSet::default()),
            parents: BitSet::default(),
            child_arrays: ChildArrays::default(),
            settled: true,
            settling: Settling::default(),
            scratch: Vec::new(),
            tree_edits: 0,
            free: Vec::new(),
        }
    }

    /// How many nodes are alive.
    pub fn count(&self) -> usize {
        self.columns.len() - 1 - self.free.len()
    }

    /// Whether `id` names a live node.
    #[inline]
    pub fn contains(&self, id: NodeID) -> bool {
        self.slot(id).is_some()
    }

    /// The node's exact type.
    #[inline]
    pub fn kind(&self, id: NodeID) -> Option<NodeType> {
        self.columns.kind[self.current(id)?]
    }

    /// The node's name.
    pub fn name(&self, id: NodeID) -> Option<&Cow<'static, str>> {
        Some(&self.columns.name[self.slot(id)?])
    }

    /// The fields of a `Node2D` or `Node3D` other than its transform; the defaults for other nodes.
    #[inline]
    pub fn look(&self, id: NodeID) -> Option<Look> {
        Some(self.columns.look[self.slot(id)?])
    }

    /// The node that is in the slot with this index.
    #[inline]
    pub fn at_index(&self, index: u32) -> Option<NodeID> {
        let slot = self.columns.slot(index)?;
        self.columns.kind[slot].map(|_| self.id(slot))
    }

    /// Renames a node.
    pub fn set_name(&mut self, id: NodeID, name: Cow<'static, str>) -> bool {
        let Some(slot) = self.slot(id) else {
            return false;
        };
        self.columns.name[slot] = name;
        self.tree_edits += 1;
        self.mark_edited(slot);
        true
    }

    /// The nodes of exactly this type, by slot.
    pub fn of_type(&self, kind: NodeType) -> impl Iterator<Item = NodeID> {
        let slots = self.of_type[kind as usize].iter();
        slots.map(|index| self.id(self.columns.slot_or_none(index)))
    }

    /// Adds a parentless node named `Node`.
    pub fn create<T: NodeData>(&mut self, node: T) -> NodeID {
        let (base, row) = node.split();
        let (mut local, mut look) = (Transform3D::IDENTITY, Look::DEFAULT);
        base.to_columns(&mut local, &mut look);
        let slot = self.occupy(T::TYPE, "Node", local, look);
        self.columns.row[slot] = self.tables.push::<T>(slot, row);
        self.id(slot)
    }

    /// Takes a free slot for a node with no links and no tags. The caller adds its table row.
    #[inline]
    pub(crate) fn occupy(
        &mut self,
        kind: NodeType,
        name: &'static str,
        local: Transform3D,
        look: Look,
    ) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| self.columns.grow());
        let columns = &mut self.columns;
        columns.kind[slot] = Some(kind);
        columns.name[slot] = Cow::Borrowed(name);
        columns.set_local(slot, local);
        columns.look[slot] = look;
        self.tree_edits += 1;
        self.live.insert(slot.get());
        self.of_type[kind as usize].insert(slot.get());
        self.changes.created(self.id(slot), kind);
        slot
    }

    /// Frees the slot of a node whose parent and children go too, or no longer link to it.
    #[inline]
    pub(crate) fn vacate(&mut self, slot: Slot) {
        self.mark_edited(slot);
        self.clear_tags_at(slot);
        self.child_arrays.forget(slot);
        let columns = &mut self.columns;
        let Some(kind) = columns.kind[slot].take() else {
            return;
        };
        if let Some(moved) = self.tables.remove(kind, columns.row[slot]) {
            columns.row[moved] = columns.row[slot];
        }
        columns.fresh[slot] = 0;
        columns.name[slot] = Cow::Borrowed("");
        columns.parent[slot] = Slot::NONE;
        columns.first_child[slot] = Slot::NONE;
        columns.next[slot] = Slot::NONE;
        columns.anchor[slot] = Slot::NONE;
        columns.generation[slot] = columns.generation[slot].wrapping_add(1);
        self.tree_edits += 1;
        self.live.remove(slot.get());
        self.of_type[kind as usize].remove(slot.get());
        self.parents.remove(slot.get());
        self.gliders.exceptions.remove(slot.get());
        self.free.push(slot);
    }

    /// The slot of `id` if the generations agree. Only a made-up ID finds a free slot this way.
    #[inline(always)]
    pub(crate) fn current(&self, id: NodeID) -> Option<Slot> {
        let slot = self.columns.slot(id.index())?;
        (self.columns.generation[slot] == id.generation()).then_some(slot)
    }

    /// The slot of a live node.
    #[inline(always)]
    pub(crate) fn slot(&self, id: NodeID) -> Option<Slot> {
        self.current(id)
            .filter(|&slot| self.columns.kind[slot].is_some())
    }

    /// The ID of the node in `slot`; nil for [`Slot::NONE`].
    #[inline(always)]
    pub(crate) fn id(&self, slot: Slot) -> NodeID {
        NodeID::from_parts(slot.get(), self.columns.generation[slot])
    }
}
