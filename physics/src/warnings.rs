//! Tells the author about content that cannot be simulated: once per node, once per topic.

use std::fmt::Display;

use perro_ids::NodeID;
use perro_world::Nodes;
use rustc_hash::FxHashSet;

use crate::limits::Limit;

/// A fault that is told once for the whole game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topic {
    Controls,
    StepLength,
    Absent,
}

/// Why a shape has no geometry.
pub enum Unusable {
    /// Holds the half sizes after scaling.
    Size(Vec<f32>),
    /// Its mesh, at this path, cannot be loaded.
    Mesh(String),
}

#[derive(Default)]
pub struct Warnings {
    nodes: FxHashSet<NodeID>,
    topics: FxHashSet<Topic>,
    #[cfg(test)]
    pub said: Vec<String>,
}

impl Warnings {
    #[cold]
    pub fn about_node(&mut self, nodes: &Nodes, id: NodeID, fault: impl Display) {
        if let (Some(kind), Some(name)) = (nodes.kind(id), nodes.name(id))
            && self.nodes.insert(id)
        {
            let (kind, index) = (kind.name(), id.index());
            self.say(format_args!("{kind} `{name}` (node {index}) {fault}"));
        }
    }

    #[cold]
    pub fn about(&mut self, topic: Topic, fault: impl Display) {
        if self.topics.insert(topic) {
            self.say(fault);
        }
    }

    /// The value of a node's field if it is within `limit`; otherwise warns and gives `fallback`.
    pub fn checked(
        &mut self,
        (nodes, id): (&Nodes, NodeID),
        (field, value): (&str, f32),
        limit: Limit,
        fallback: f32,
    ) -> f32 {
        if limit.contains(&value) {
            return value;
        }
        let fault = format_args!("has {field} {value:?}, outside {limit:?}; {fallback} is used");
        self.about_node(nodes, id, fault);
        fallback
    }

    /// Drops what is kept about a node that is gone.
    pub fn forget(&mut self, id: NodeID) {
        self.nodes.remove(&id);
    }

    fn say(&mut self, text: impl Display) {
        perro_source::console::say(&format!("warning: physics: {text}"));
        #[cfg(test)]
        self.said.push(text.to_string());
    }
}
