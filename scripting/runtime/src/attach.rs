//! A script's life on a node: attaching, the hooks that run once, and detaching.

use crate::Game;
use crate::code::Hook;
use crate::depth::CALL;
use crate::scripts::Instance;
use perro_ids::NodeID;

impl Game<'_> {
    /// Gives the node the script at `path`, in place of any that it has, and runs its `on_init`.
    pub(crate) fn attach(&mut self, id: NodeID, path: &str) -> bool {
        let Some(batch) = self.scripts.batch_at(path) else {
            self.scripts.reports.miss(("script", path), |_| {
                format!("`{path}` is not a script of this project, so it cannot be attached")
            });
            return false;
        };
        self.attach_with(id, batch, |_, _| {})
    }

    /// `prepare` may set variables before `on_init` sees them.
    pub(crate) fn attach_with(
        &mut self,
        id: NodeID,
        batch: u32,
        prepare: impl FnOnce(&mut Self, Instance),
    ) -> bool {
        if let Some(old) = self.scripts.instance(id) {
            if self.scripts.batch(old).status[old.row as usize].leaving {
                return false;
            }
            self.detach(id);
        }
        // The old script's `on_removal` may have removed the node.
        if !self.nodes.contains(id) {
            return false;
        }
        let instance = match self.scripts.seat(id, batch) {
            Ok(instance) => instance,
            Err(panic) => {
                self.report_panic(batch, id, "the defaults of its state", &panic);
                return false;
            }
        };
        prepare(self, instance);
        if self.scripts.batch(instance).script.hooks[Hook::AllInit as usize] {
            self.scripts.fresh.push(id);
        }
        self.run_hook(id, Hook::Init);
        true
    }

    /// Runs the `on_removal` of the node's script, and drops it with its signal connections.
    pub(crate) fn detach(&mut self, id: NodeID) -> bool {
        let Some(instance) = self.scripts.instance(id) else {
            return false;
        };
        let status = &mut self.scripts.batch_mut(instance).status[instance.row as usize];
        if !std::mem::replace(&mut status.leaving, true) {
            self.run_hook(id, Hook::Removal);
        }
        // The hook may have detached the script itself, and attached another.
        if self.scripts.instance(id) == Some(instance) {
            self.drop_script(id);
        }
        true
    }

    /// Drops the node's script and connections, and runs no hook.
    pub(crate) fn drop_script(&mut self, id: NodeID) {
        self.scripts.signals.disconnect_all(id);
        if let Some(instance) = self.scripts.instance(id)
            && let Err(panic) = self.scripts.unseat(id)
        {
            self.report_panic(instance.batch, id, "the drop of its state", &panic);
        }
    }

    /// Makes the preloads ready. Then runs `on_all_init` for the scripts that were attached before
    /// this call, in attach order.
    pub fn run_all_init(&mut self) {
        self.finish_preloads();
        if self.scripts.fresh.is_empty() {
            return;
        }
        let next = self.scripts.take_list();
        let mut fresh = std::mem::replace(&mut self.scripts.fresh, next);
        // From the back, so that a node whose script was replaced keeps only its latest place.
        for id in fresh.iter_mut().rev() {
            if let Some(instance) = self.scripts.instance(*id) {
                let status = &mut self.scripts.batch_mut(instance).status[instance.row as usize];
                if std::mem::replace(&mut status.fresh, true) {
                    *id = NodeID::nil();
                }
            }
        }
        for &id in &fresh {
            if let Some(instance) = self.scripts.instance(id) {
                let status = &mut self.scripts.batch_mut(instance).status[instance.row as usize];
                if std::mem::take(&mut status.fresh) {
                    self.run_hook(id, Hook::AllInit);
                }
            }
        }
        self.scripts.give_back(fresh);
    }

    /// Ends the game for the scripts: each that is there now gets its `on_removal`, batch by batch.
    pub fn shut_down(&mut self) {
        let batches = self.scripts.used.iter();
        let batches = batches.map(|&batch| &self.scripts.batches[batch as usize]);
        let ids: Vec<NodeID> = batches.flat_map(|batch| batch.ids()).copied().collect();
        for id in ids {
            self.detach(id);
        }
    }

    fn run_hook(&mut self, id: NodeID, hook: Hook) {
        let Some(instance) = self.scripts.running(id) else {
            return;
        };
        let batch = self.scripts.batch(instance);
        if !batch.script.hooks[hook as usize] {
            return;
        }
        let (path, code, state) = (
            batch.script.path,
            batch.script.code,
            batch.state(instance.row),
        );
        let Some(entry) = self.scripts.depth.enter(CALL) else {
            return;
        };
        // SAFETY: the instance is seated, and no script holds a state across a call into the world.
        if let Err(panic) = unsafe { code.hook(self, id, state, hook) } {
            self.stop(instance, id, hook.name(), &panic);
        }
        self.leave(entry, |_| format!("{} of {path}", hook.name()));
    }
}
