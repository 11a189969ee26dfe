//! Removes nodes together with their scripts, connections and scene wrappers.

use crate::Game;
use crate::code::Hook;
use perro_ids::NodeID;
use smallvec::{SmallVec, smallvec};

impl Game<'_> {
    /// Removes a node and its descendants at once: children before parents, siblings in order, each
    /// just after its `on_removal`. The root of a loaded scene takes that load's wrapper with it.
    pub fn remove_node(&mut self, id: NodeID) -> bool {
        let Some(parent) = self.nodes.parent(id) else {
            return false;
        };
        let wrapper = self.scripts.scenes.take_wrapper(id);
        if wrapper != Some(parent) {
            self.remove_tree(id);
        }
        if let Some(wrapper) = wrapper {
            self.remove_tree(wrapper);
        }
        true
    }

    fn remove_tree(&mut self, top: NodeID) {
        let mut doomed = self.scripts.take_list();
        self.list_involved(top, &mut doomed);
        let has_hook = |&id: &NodeID| {
            let instance = self.scripts.instance(id);
            instance.is_some_and(|at| self.scripts.batch(at).script.hooks[Hook::Removal as usize])
        };
        if doomed.iter().any(has_hook) {
            self.remove_with_hooks(top);
        } else {
            self.discard(top, &doomed);
        }
        self.scripts.give_back(doomed);
    }

    /// A node's children are listed only when its turn comes, and one that a hook has moved
    /// elsewhere by its own turn is spared.
    fn remove_with_hooks(&mut self, top: NodeID) {
        enum Step {
            Enter { parent: Option<NodeID> },
            Leave,
        }
        let parent = self.nodes.parent(top);
        let mut steps: SmallVec<[_; 16]> = smallvec![(top, Step::Enter { parent })];
        while let Some((id, step)) = steps.pop() {
            match step {
                Step::Enter { parent } if self.nodes.parent(id) == parent => {
                    steps.push((id, Step::Leave));
                    let (first, parent) = (steps.len(), Some(id));
                    steps.extend(
                        self.nodes
                            .children(id)
                            .map(|child| (child, Step::Enter { parent })),
                    );
                    steps[first..].reverse();
                }
                Step::Enter { .. } => {}
                Step::Leave => self.remove_with_hook(id),
            }
        }
    }

    /// Removes a node whose descendants are gone, but for those that hooks have just added. These get
    /// their hooks too; what those add in turn does not, so that a script that respawns itself ends.
    fn remove_with_hook(&mut self, id: NodeID) {
        self.detach(id);
        let mut late = self.scripts.take_list();
        self.list_involved(id, &mut late);
        for &id in late.iter().rev() {
            self.detach(id);
        }
        self.list_involved(id, &mut late);
        self.discard(id, &late);
        self.scripts.give_back(late);
    }

    /// Lists the nodes at or under `top` that have a script, a connection or a wrapper.
    fn list_involved(&self, top: NodeID, list: &mut Vec<NodeID>) {
        let scripts = &*self.scripts;
        list.clear();
        list.extend(self.nodes.descendants(top).filter(|&id| {
            scripts.instance(id).is_some()
                || scripts.signals.listens(id)
                || scripts.scenes.is_root(id)
        }));
    }

    /// Removes the subtree at `top` and runs no hook.
    fn discard(&mut self, top: NodeID, involved: &[NodeID]) {
        for &id in involved.iter().rev() {
            self.drop_script(id);
        }
        self.nodes.remove(top);
        // A scene root that was moved under `top` leaves its wrapper behind, most often empty.
        for &id in involved {
            if let Some(wrapper) = self.scripts.scenes.take_wrapper(id)
                && self.is_spent(wrapper)
            {
                self.nodes.remove(wrapper);
            }
        }
    }

    fn is_spent(&self, wrapper: NodeID) -> bool {
        self.nodes.descendants(wrapper).all(|id| {
            let named = self
                .nodes
                .name(id)
                .is_some_and(|name| name == perro_nodes::DEFAULT_LIGHT);
            let unused = self.scripts.instance(id).is_none() && !self.scripts.signals.listens(id);
            unused && (id == wrapper || named)
        })
    }
}
