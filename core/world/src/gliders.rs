//! Which nodes *glide*: they are drawn between their last two fixed steps.

use crate::bitset::BitSet;
use crate::{Nodes, Reader};
use perro_ids::NodeID;
use perro_nodes::NodeType;

/// The types that glide unless a script says otherwise.
const BODIES: [NodeType; 6] = [
    NodeType::RigidBody2D,
    NodeType::RigidBody3D,
    NodeType::CharacterBody2D,
    NodeType::CharacterBody3D,
    NodeType::StaticBody2D,
    NodeType::StaticBody3D,
];

#[derive(Default)]
pub(crate) struct Gliders {
    /// The bodies that do not glide, and the other nodes that do.
    pub(crate) exceptions: BitSet,
    /// Those that have begun or ceased to, of which the renderer has yet to hear.
    switched: Vec<NodeID>,
}

impl Nodes {
    /// Whether the node is alive and glides.
    #[inline]
    pub fn glides(&self, id: NodeID) -> bool {
        let is_exception = self.gliders.exceptions.contains(id.index());
        (self.kind(id)).is_some_and(|kind| BODIES.contains(&kind) != is_exception)
    }

    /// All nodes that glide.
    pub fn gliders(&self) -> impl Iterator<Item = NodeID> {
        let exceptions = &self.gliders.exceptions;
        let bodies = BODIES.into_iter().flat_map(|kind| self.of_type(kind));
        let others = exceptions.iter().filter_map(|index| self.at_index(index));
        (bodies.filter(|id| !exceptions.contains(id.index())))
            .chain(others.filter(|&id| self.glides(id)))
    }

    /// Makes a node glide, or no longer. Gives `false` unless it is a live 2D or 3D node.
    pub fn set_glides(&mut self, id: NodeID, glides: bool) -> bool {
        let is_placed =
            |kind: &NodeType| kind.is_a(NodeType::Node2D) || kind.is_a(NodeType::Node3D);
        let Some(kind) = self.kind(id).filter(is_placed) else {
            return false;
        };
        if self.glides(id) != glides {
            match BODIES.contains(&kind) == glides {
                true => self.gliders.exceptions.remove(id.index()),
                false => self.gliders.exceptions.insert(id.index()),
            }
            if self.changes.is_subscribed(Reader::Drawing, kind) {
                self.gliders.switched.push(id);
            }
            self.touch(id);
        }
        true
    }

    /// Takes a node that has begun or ceased to glide since the renderer last asked. It may be dead.
    pub fn pop_switched_glider(&mut self) -> Option<NodeID> {
        self.gliders.switched.pop()
    }
}
