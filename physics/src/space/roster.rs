//! Which nodes have a body or a collider in the solver, and which belong together.
//!
//! A shape gives geometry to its direct parent, and a tile map to itself.
//! Changes are applied bodies first and in the order
//! of node indices, so the order in which they were made leaves no trace in the simulation.

use perro_ids::NodeID;
use perro_nodes::NodeType;
use perro_world::Nodes;
use rustc_hash::FxHashMap;

use super::Solver;
use super::dim::*;

pub const BODY_TYPES: &[NodeType] = &[
    StaticNode::TYPE,
    RigidNode::TYPE,
    CharacterNode::TYPE,
    AreaNode::TYPE,
];

/// The maps are only ever looked up, never walked.
#[derive(Default)]
pub struct Roster {
    /// The store's count of them when the tile maps were last read.
    reloads: u64,
    pub bodies: FxHashMap<NodeID, RigidBodyHandle>,
    /// A handle goes stale when its body is removed.
    pub colliders: FxHashMap<NodeID, ColliderHandle>,
    /// The sub-views whose bodies are out of the solver.
    suspended: Vec<NodeID>,
    changed: Vec<NodeID>,
    shapes_to_visit: Vec<NodeID>,
}

impl Roster {
    /// An empty roster, which hears of the physics nodes made from now on.
    pub fn new(nodes: &mut Nodes) -> Self {
        let others = &[ShapeNode::TYPE, EmitterNode::TYPE, WaterNode::TYPE];
        for types in [BODY_TYPES, JOINT_TYPES, TILE_MAP_TYPES, others] {
            nodes.subscribe(READER, types);
        }
        Self::default()
    }

    /// Whether the sub-view `world`, or one that it is in, is suspended.
    pub fn is_suspended(&self, nodes: &Nodes, world: NodeID) -> bool {
        let outward = std::iter::successors(Some(world), |&it| Some(nodes.host(it)));
        (outward.take_while(|it| !it.is_nil())).any(|it| self.suspended.contains(&it))
    }
}

impl Solver {
    #[inline]
    pub fn body(&self, id: NodeID) -> Option<RigidBodyHandle> {
        self.roster.bodies.get(&id).copied()
    }

    /// Takes in the nodes' edits.
    #[inline]
    pub fn take_edits(&mut self, nodes: &mut Nodes) {
        self.follow_meshes(nodes);
        let reloads = self.assets.reloads();
        if std::mem::replace(&mut self.roster.reloads, reloads) != reloads {
            let maps = TILE_MAP_TYPES.iter().flat_map(|&kind| nodes.of_type(kind));
            let mut maps = Vec::from_iter(maps);
            self.apply_changes(nodes, &mut maps);
        }
        if nodes.has_changes(READER) {
            let mut changed = std::mem::take(&mut self.roster.changed);
            nodes.take_changes(READER, &mut changed);
            self.apply_changes(nodes, &mut changed);
            self.roster.changed = changed;
        }
    }

    /// Takes out the bodies of each sub-view that has been suspended, and puts back the others.
    pub(super) fn follow_sub_views(&mut self, nodes: &mut Nodes) {
        if (nodes.suspended_views()).eq(self.roster.suspended.iter().copied()) {
            return;
        }
        let old = std::mem::replace(
            &mut self.roster.suspended,
            nodes.suspended_views().collect(),
        );
        let new = &self.roster.suspended;
        let views = old.iter().chain(new);
        let views = views.filter(|it| old.contains(it) != new.contains(it));
        let is_body = |&id: &NodeID| {
            let is_among = |kind| BODY_TYPES.contains(&kind) || TILE_MAP_TYPES.contains(&kind);
            nodes.kind(id).is_some_and(is_among)
        };
        let mut bodies =
            Vec::from_iter(views.flat_map(|&it| nodes.descendants(it)).filter(is_body));
        self.apply_changes(nodes, &mut bodies);
    }

    /// Brings the solver up to date with the nodes in `changed`, and empties that list.
    pub(super) fn apply_changes(&mut self, nodes: &mut Nodes, changed: &mut Vec<NodeID>) {
        let mut shapes = std::mem::take(&mut self.roster.shapes_to_visit);
        for id in in_order(changed) {
            match nodes.kind(id) {
                Some(ShapeNode::TYPE) => shapes.push(id),
                Some(WaterNode::TYPE) => self.waters.add(id),
                Some(EmitterNode::TYPE) => self.emitters.add(id),
                Some(kind) if BODY_TYPES.contains(&kind) => {
                    if self.mirror_body(nodes, id) {
                        let is_shape = |&child: &_| nodes.kind(child) == Some(ShapeNode::TYPE);
                        shapes.extend(nodes.children(id).filter(is_shape));
                    }
                }
                Some(kind) if JOINT_TYPES.contains(&kind) => self.mirror_joint(nodes, id),
                Some(_) => {
                    self.mirror_body(nodes, id);
                    self.mirror_tiles(nodes, id);
                }
                None => {
                    self.warnings.forget(id);
                    self.mesh_users.forget(id);
                    if self.roster.colliders.contains_key(&id) {
                        shapes.push(id);
                    } else if let Some(body) = self.body(id) {
                        self.remove_body(body);
                        self.mirror_tiles(nodes, id);
                    } else {
                        self.mirror_joint(nodes, id);
                    }
                }
            }
        }
        for id in in_order(&mut shapes) {
            nodes.watch(READER, id);
            match self.mirror_shape(nodes, id) {
                Some(collider) => self.roster.colliders.insert(id, collider),
                None => self.roster.colliders.remove(&id),
            };
        }
        self.roster.shapes_to_visit = shapes;
    }
}

fn in_order(ids: &mut Vec<NodeID>) -> impl Iterator<Item = NodeID> {
    ids.sort_unstable_by_key(|id| (id.index(), id.generation()));
    ids.dedup();
    ids.drain(..)
}
