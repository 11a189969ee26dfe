//! Which nodes have a body or a collider in a solver, and which belong together, in any dimension.
//!
//! A shape gives geometry to its direct parent. Changes are applied bodies first and in the order
//! of node indices, so the order in which they were made leaves no trace in the simulation.

use perro_ids::NodeID;
use perro_nodes::NodeType;
use perro_world::{Nodes, Reader};
use rustc_hash::FxHashMap;

/// A solver's copy of the nodes. Every method accepts a handle that has gone stale, as those of a
/// removed body's colliders have.
pub trait Mirror {
    type Body: Copy;
    type Collider: Copy;
    const READER: Reader;
    const BODY_TYPES: &[NodeType];
    const SHAPE_TYPE: NodeType;

    /// Makes, updates or removes the body of the node `id`, which may be dead, and watches it.
    fn mirror_body(
        &mut self,
        nodes: &mut Nodes,
        id: NodeID,
        old: Option<Self::Body>,
    ) -> Option<Mirrored<Self::Body>>;

    /// Makes, updates or removes the collider of the node `id`, which may be dead.
    fn mirror_shape(
        &mut self,
        nodes: &Nodes,
        id: NodeID,
        owner: Option<Self::Body>,
        old: Option<Self::Collider>,
    ) -> Option<Self::Collider>;

    /// The node `id` is gone for good.
    fn forget(&mut self, id: NodeID);
}

/// A body that is up to date, though its colliders may not be.
pub struct Mirrored<Body> {
    pub body: Body,
    /// The body is new, or something that its colliders take from it has changed.
    pub reshape: bool,
}

/// The maps are only ever looked up, never walked.
pub struct Roster<M: Mirror> {
    bodies: FxHashMap<NodeID, M::Body>,
    colliders: FxHashMap<NodeID, M::Collider>,
    shapes_to_visit: Vec<NodeID>,
}

impl<M: Mirror> Roster<M> {
    /// An empty roster, which hears of the bodies and shapes made from now on.
    pub fn new(nodes: &mut Nodes) -> Self {
        nodes.subscribe(M::READER, M::BODY_TYPES);
        nodes.subscribe(M::READER, &[M::SHAPE_TYPE]);
        Self {
            bodies: FxHashMap::default(),
            colliders: FxHashMap::default(),
            shapes_to_visit: Vec::new(),
        }
    }

    pub fn body(&self, id: NodeID) -> Option<M::Body> {
        self.bodies.get(&id).copied()
    }

    /// Brings `mirror` up to date with the nodes in `changed`, and empties that list.
    pub fn apply(&mut self, mirror: &mut M, nodes: &mut Nodes, changed: &mut Vec<NodeID>) {
        let is_shape = |nodes: &Nodes, id| nodes.kind(id) == Some(M::SHAPE_TYPE);
        for id in in_order(changed) {
            if is_shape(nodes, id) || self.colliders.contains_key(&id) {
                self.shapes_to_visit.push(id);
            } else if let Some(new) = mirror.mirror_body(nodes, id, self.body(id)) {
                self.bodies.insert(id, new.body);
                if new.reshape {
                    let shapes = nodes.children(id).filter(|&child| is_shape(nodes, child));
                    self.shapes_to_visit.extend(shapes);
                }
            } else {
                self.bodies.remove(&id);
            }
            if !nodes.contains(id) {
                mirror.forget(id);
            }
        }
        for id in in_order(&mut self.shapes_to_visit) {
            nodes.watch(M::READER, id);
            let owner = nodes.parent(id).and_then(|it| self.bodies.get(&it));
            let old = self.colliders.get(&id);
            match mirror.mirror_shape(nodes, id, owner.copied(), old.copied()) {
                Some(collider) => self.colliders.insert(id, collider),
                None => self.colliders.remove(&id),
            };
        }
    }
}

fn in_order(ids: &mut Vec<NodeID>) -> impl Iterator<Item = NodeID> {
    ids.sort_unstable_by_key(|id| (id.index(), id.generation()));
    ids.dedup();
    ids.drain(..)
}
