//! Parents and children.
//!
//! Siblings are linked, so adding and removing one is O(1) wherever it stands.

use crate::columns::Slot;
use crate::space::Dimension;
use crate::{Nodes, Space};
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};

impl Nodes {
    /// The node's parent; nil if it has none.
    #[inline]
    pub fn parent(&self, id: NodeID) -> Option<NodeID> {
        Some(self.id(self.columns.parent[self.slot(id)?]))
    }

    /// The node's children, in order.
    pub fn children(&self, id: NodeID) -> impl Iterator<Item = NodeID> {
        let slot = self.slot(id).unwrap_or(Slot::NONE);
        self.child_slots(slot).map(|child| self.id(child))
    }

    /// `root`, then its descendants depth first, the last child of each node first.
    /// Reversed, this lists children before their parents, and siblings in order.
    pub fn descendants(&self, root: NodeID) -> impl Iterator<Item = NodeID> {
        self.descendant_slots(root).map(|slot| self.id(slot))
    }

    /// A node of that name at or under `root`, or anywhere if `root` is nil.
    pub fn find(&self, root: NodeID, name: &str) -> Option<NodeID> {
        let named = |slot: &Slot| self.columns.name[*slot] == name;
        let found = if root.is_nil() {
            let live = self.live.iter();
            live.filter_map(|index| self.columns.slot(index))
                .find(named)
        } else {
            self.subtree(self.slot(root)?).find(named)
        };
        found.map(|slot| self.id(slot))
    }

    /// Makes `child` the last child of `parent`, or parentless if that is nil, and keeps its world
    /// transform. A move under itself or a descendant is refused.
    pub fn reparent(&mut self, parent: NodeID, child: NodeID) -> bool {
        let parent_slot = if parent.is_nil() {
            Some(Slot::NONE)
        } else {
            self.slot(parent)
        };
        let (Some(parent), Some(slot)) = (parent_slot, self.slot(child)) else {
            return false;
        };
        if self.columns.parent[slot] == parent {
            return true;
        }
        if self.is_within(parent, slot) {
            return false;
        }
        match Dimension::of(self.columns.kind[slot]) {
            Some(Dimension::Two) => self.relink_in_place::<Transform2D>(parent, slot),
            Some(Dimension::Three) => self.relink_in_place::<Transform3D>(parent, slot),
            None => self.relink(parent, slot),
        }
        true
    }

    /// Removes a node with all its descendants.
    pub fn remove(&mut self, id: NodeID) -> bool {
        let Some(top) = self.slot(id) else {
            return false;
        };
        self.unlink(top);
        let mut doomed = std::mem::take(&mut self.scratch);
        doomed.extend(self.subtree(top));
        while let Some(slot) = doomed.pop() {
            self.vacate(slot);
        }
        self.scratch = doomed;
        true
    }

    pub(crate) fn child_slots(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let first = self.columns.first_child[slot];
        std::iter::successors(Some(first), |&child| Some(self.columns.next[child]))
            .take_while(|child| child.is_some())
    }

    /// `top`, then its descendants depth first, siblings in order.
    fn subtree(&self, top: Slot) -> impl Iterator<Item = Slot> {
        let step = move |&slot: &Slot| Some(self.columns.step(top, slot, true));
        std::iter::successors(Some(top), move |slot| step(slot).filter(|s| s.is_some()))
    }

    pub(crate) fn descendant_slots(&self, root: NodeID) -> impl Iterator<Item = Slot> {
        let top = self.slot(root);
        let columns = &self.columns;
        std::iter::successors(top, move |&(mut slot)| {
            if columns.first_child[slot].is_some() {
                return Some(columns.previous[columns.first_child[slot]]);
            }
            while Some(slot) != top {
                let parent = columns.parent[slot];
                if columns.first_child[parent] != slot {
                    return Some(columns.previous[slot]);
                }
                slot = parent;
            }
            None
        })
    }

    /// Whether `slot` is `top` or under it. A node is less deep in a subtree than that has nodes, so
    /// this climbs no further, and joining long chains in any order stays cheap.
    fn is_within(&self, slot: Slot, top: Slot) -> bool {
        std::iter::successors(Some(slot), |&slot| Some(self.columns.parent[slot]))
            .take_while(|ancestor| ancestor.is_some())
            .zip(self.subtree(top))
            .any(|(ancestor, _)| ancestor == top)
    }

    fn relink_in_place<S: Space>(&mut self, parent: Slot, slot: Slot) {
        let world: S = self.world_at(slot);
        self.relink(parent, slot);
        self.set_world(self.id(slot), world);
    }

    fn relink(&mut self, parent: Slot, slot: Slot) {
        let id = self.id(slot);
        self.changes.relinked.iter_mut().for_each(|it| it.push(id));
        self.unlink(slot);
        if parent.is_some() {
            self.child_arrays.append(parent, self.id(slot));
            self.link(parent, slot);
        }
        self.reanchor(slot);
    }

    /// Appends a parentless row to the children of `parent`.
    #[inline]
    pub(crate) fn link(&mut self, parent: Slot, slot: Slot) {
        self.tree_edits += 1;
        let columns = &mut self.columns;
        let first = columns.first_child[parent];
        columns.parent[slot] = parent;
        if first.is_some() {
            let last = std::mem::replace(&mut columns.previous[first], slot);
            columns.next[last] = slot;
            columns.previous[slot] = last;
        } else {
            columns.first_child[parent] = slot;
            columns.previous[slot] = slot;
            self.parents.insert(parent.get());
        }
    }

    fn unlink(&mut self, slot: Slot) {
        let parent = std::mem::replace(&mut self.columns.parent[slot], Slot::NONE);
        if !parent.is_some() {
            return;
        }
        self.tree_edits += 1;
        self.child_arrays.remove(parent, self.id(slot));
        let columns = &mut self.columns;
        let (first, previous) = (columns.first_child[parent], columns.previous[slot]);
        let next = std::mem::replace(&mut columns.next[slot], Slot::NONE);
        if slot == first {
            columns.first_child[parent] = next;
        } else {
            columns.next[previous] = next;
        }
        if next.is_some() {
            columns.previous[next] = previous;
        } else if slot != first {
            columns.previous[first] = previous;
        } else {
            self.parents.remove(parent.get());
        }
    }
}
