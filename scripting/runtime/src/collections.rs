//! Builds a batch of nodes that a script has described, entry by entry.
//!
//! Whatever can be known to fail is found before the first node exists. What a hook spoils later
//! is undone by removing every node that the batch has made.

mod specs;

pub use specs::{NodeBatch, NodeCollection, NodeSceneSpec, NodeScriptSpec, NodeSpec};

use crate::depth::CALL;
use crate::scripts::Instance;
use crate::{Game, LoadError};
use perro_ids::NodeID;
use perro_math::{Transform2D, Transform3D};
use perro_nodes::NodeType;
use perro_variant::{Origin, SetError, Variant};
use perro_world::{Fit, Nodes, Space};
use specs::{Entry, Source, VarValue};

/// Why an entry of a batch could not be built.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("its parent is gone")]
    NoParent,
    #[error("it refers to entry {0}, which does not come before it")]
    NotEarlier(usize),
    #[error("`{0}` is not a script of this project")]
    UnknownScript(String),
    #[error("its patch is for a {}, but the scene's root is a {}", .patch.name(), .root.name())]
    Mismatch { patch: NodeType, root: NodeType },
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("scripts create nodes or call one another without end")]
    TooDeep,
}

impl Game<'_> {
    /// Builds `entries` in order, under `parent` or parentless if that is nil. Returns a node for
    /// each entry, or none at all.
    pub(crate) fn create_nodes(&mut self, entries: &[&Entry], parent: NodeID) -> Vec<NodeID> {
        let mut ids = Vec::with_capacity(entries.len());
        let Some(depth) = self.scripts.depth.enter(CALL) else {
            return ids;
        };
        let each = || entries.iter().enumerate();
        let checked = each().try_for_each(|(at, entry)| self.check(entry, at).map_err(|e| (at, e)));
        let built = checked.and_then(|()| {
            each().try_for_each(|(at, entry)| {
                self.build(entry, parent, &mut ids).map_err(|e| (at, e))
            })
        });
        if let Err((at, fault)) = built {
            while let Some(id) = ids.pop() {
                self.remove_node(id);
            }
            // A chain that is too deep has a report of its own.
            if !self.scripts.depth.is_exceeded() {
                let message = format!("create_nodes! made nothing, because of entry {at}: {fault}");
                self.scripts.reports.warn_once(&message);
            }
        }
        self.leave(depth, |_| "create_nodes!".into());
        ids
    }

    fn check(&mut self, entry: &Entry, at: usize) -> Result<(), Fault> {
        if let Some(parent) = entry.parent.filter(|&parent| parent >= at) {
            return Err(Fault::NotEarlier(parent));
        }
        if let Some(script) = &entry.script {
            self.batch_of(script)?;
            for var in &script.vars {
                if let VarValue::Entry(other) = var.value
                    && other > at
                {
                    return Err(Fault::NotEarlier(other));
                }
            }
        }
        if let Source::Scene(path) = &entry.source {
            let root = self.root_type(path)?;
            let mut patches = entry.patches.iter().map(|patch| patch.kind());
            if let Some(patch) = patches.find(|&patch| patch != root) {
                return Err(Fault::Mismatch { patch, root });
            }
        }
        Ok(())
    }

    fn batch_of(&self, script: &NodeScriptSpec) -> Result<u32, Fault> {
        let batch = self.scripts.batch_at(script.path.as_str());
        batch.ok_or_else(|| Fault::UnknownScript(script.path.clone()))
    }

    fn build(&mut self, entry: &Entry, top: NodeID, ids: &mut Vec<NodeID>) -> Result<(), Fault> {
        let id = match &entry.source {
            Source::Node(node) => node.create(self.nodes),
            Source::Scene(path) => self.load_scene(path)?,
        };
        ids.push(id);
        let parent = entry.parent.map_or(top, |parent| ids[parent]);
        if !(parent.is_nil() || self.nodes.contains(parent)) {
            return Err(Fault::NoParent);
        }
        if let Some(name) = &entry.name {
            self.nodes.set_name(id, name.clone());
        }
        if !entry.tags.is_empty() {
            self.nodes.add_tags(id, &entry.tags);
        }
        for patch in &entry.patches {
            patch.apply(self.nodes, id);
        }
        match entry.source {
            _ if parent.is_nil() => {}
            Source::Node(_) => self.adopt(parent, id),
            Source::Scene(_) => _ = self.reparent(parent, id),
        }
        if let Some(script) = &entry.script {
            let batch = self.batch_of(script)?;
            self.scripts.unlisted.push(id);
            self.attach_with(id, batch, |game, at| game.set_vars(at, id, script, ids));
            self.scripts.unlisted.pop();
        }
        if self.scripts.depth.is_exceeded() {
            return Err(Fault::TooDeep);
        }
        Ok(())
    }

    /// Puts a parentless node under `parent`, and keeps its local transform bit for bit.
    fn adopt(&mut self, parent: NodeID, id: NodeID) {
        fn restore<S: Space>(nodes: &mut Nodes, id: NodeID, local: Option<S>) {
            if let Some(local) = local {
                nodes.edit(id, Fit::Base, |node: &mut S::Node| **node = local);
            }
        }
        let flat = self.nodes.world::<Transform2D>(id);
        let solid = self.nodes.world::<Transform3D>(id);
        self.reparent(parent, id);
        restore(self.nodes, id, flat);
        restore(self.nodes, id, solid);
    }

    fn set_vars(&mut self, at: Instance, id: NodeID, script: &NodeScriptSpec, ids: &[NodeID]) {
        for var in &script.vars {
            let value = match &var.value {
                VarValue::Plain(value) => value,
                VarValue::Entry(entry) => &Variant::from(ids[*entry]),
            };
            if let Err(error) = self.write_var(at, id, var.member, value, Origin::Script) {
                let unfit = (error == SetError::Unfit).then_some(value);
                self.report_var(at, var, unfit, "");
            }
        }
    }
}
