//! Pauses the world, but for the subtrees that are exempt, and suspends what a hidden sub-view holds.
//!
//! A paused script is just a row that is not due, so the lanes know nothing of pausing. Rows are
//! reviewed when the next pass begins, and so every script of a pass runs it, or none does.

use crate::{Game, Scripts};
use perro_ids::NodeID;

/// A set of nodes, by slot. A removed node leaves it when its ID goes stale.
#[derive(Default)]
struct NodeSet(Vec<NodeID>);

impl NodeSet {
    #[inline]
    fn contains(&self, id: NodeID) -> bool {
        !id.is_nil() && self.0.get(id.index() as usize) == Some(&id)
    }

    /// Puts a live node in or takes it out, and returns whether that changed anything.
    fn set(&mut self, id: NodeID, member: bool) -> bool {
        if self.contains(id) == member {
            return false;
        }
        let slot = id.index() as usize;
        if slot >= self.0.len() {
            self.0.resize(slot + 1, NodeID::nil());
        }
        self.0[slot] = if member { id } else { NodeID::nil() };
        true
    }
}

#[derive(Default)]
pub(crate) struct Pause {
    on: bool,
    /// The nodes that have opted out.
    exempt: NodeSet,
    /// While paused, those nodes and all under them; otherwise empty.
    awake: NodeSet,
    /// The nodes inside the sub-views that are suspended, as a set and as a list.
    suspended: NodeSet,
    suspended_list: Vec<NodeID>,
}

impl Pause {
    #[inline]
    pub(crate) fn holds(&self, id: NodeID) -> bool {
        (self.on && !self.awake.contains(id)) || self.suspended.contains(id)
    }
}

impl Scripts {
    /// Whether a script has paused the world.
    pub fn is_paused(&self) -> bool {
        self.pause.on
    }

    /// Whether a suspended sub-view holds the node, or the world is paused and the node is in no
    /// subtree that is exempt.
    pub fn is_node_paused(&self, id: NodeID) -> bool {
        self.pause.holds(id)
    }

    /// Has the next pass decide anew whether the node's script runs.
    fn review(&mut self, id: NodeID) {
        if let Some(instance) = self.instance(id) {
            self.batch_mut(instance).review(instance.row);
            self.untidy = true;
        }
    }
}

impl Game<'_> {
    /// Finds the nodes that sub-views suspend. A visit to each of those is all that it costs.
    pub(crate) fn review_sub_views(&mut self) {
        let (nodes, scripts) = (&*self.nodes, &mut *self.scripts);
        let mut list = scripts.take_list();
        for view in nodes.suspended_views() {
            list.extend(nodes.descendants(view).skip(1));
        }
        if list != scripts.pause.suspended_list {
            scripts.pause.suspended.0.clear();
            for &id in &list {
                scripts.pause.suspended.set(id, true);
                scripts.review(id);
            }
            std::mem::swap(&mut list, &mut scripts.pause.suspended_list);
            list.iter().for_each(|&id| scripts.review(id));
        }
        scripts.give_back(list);
    }

    /// Pauses or resumes the update passes and the timers.
    pub(crate) fn set_paused(&mut self, paused: bool) {
        let scripts = &mut *self.scripts;
        if std::mem::replace(&mut scripts.pause.on, paused) == paused {
            return;
        }
        scripts.timers.set_held(paused, self.time.elapsed);
        scripts.untidy = true;
        for &batch in &scripts.used {
            scripts.batches[batch as usize].review_all();
        }
        scripts.pause.awake.0.clear();
        for slot in 0..self.scripts.pause.exempt.0.len() {
            self.spread_exemption(self.scripts.pause.exempt.0[slot]);
        }
    }

    /// Lets the scripts at and under a node run while the world is paused, or no longer.
    pub(crate) fn set_pause_exempt(&mut self, id: NodeID, exempt: bool) -> bool {
        let alive = self.nodes.contains(id);
        if alive && self.scripts.pause.exempt.set(id, exempt) {
            self.spread_exemption(id);
        }
        alive
    }

    /// Moves a node as [`Nodes::reparent`](perro_world::Nodes::reparent) does, and in or out of a
    /// subtree that is exempt from pausing.
    #[inline]
    pub fn reparent(&mut self, parent: NodeID, child: NodeID) -> bool {
        let moved = self.nodes.reparent(parent, child);
        self.spread_exemption(child);
        moved
    }

    #[inline]
    fn spread_exemption(&mut self, top: NodeID) {
        if self.scripts.pause.on {
            self.review_subtree(top);
        }
    }

    /// Brings `awake` up to date at and under `top`, going no further than nodes that stay as they are.
    #[inline(never)]
    fn review_subtree(&mut self, top: NodeID) {
        let mut open = self.scripts.take_list();
        open.push(top);
        while let Some(id) = open.pop() {
            let Some(parent) = self.nodes.parent(id) else {
                continue;
            };
            let pause = &mut self.scripts.pause;
            let awake = pause.exempt.contains(id) || pause.awake.contains(parent);
            if pause.awake.set(id, awake) {
                open.extend(self.nodes.children(id));
                self.scripts.review(id);
            }
        }
        self.scripts.give_back(open);
    }
}
