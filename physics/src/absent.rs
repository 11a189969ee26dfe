//! Stands in for a dimension that the game was built without, and says so if a body of it appears.

use perro_ids::NodeID;
use perro_nodes::{NodeType, TileMap2D};
use perro_world::{
    Mover, Nodes, PhysicsBodyPrediction, PhysicsCharacterResult, PhysicsCharacterSettings,
    PhysicsContact, PhysicsHit, PhysicsMoveResult, PhysicsQueryFilter, PhysicsSlideResult,
    PhysicsSpace, PhysicsVector, Reader,
};

use crate::dimension::Dimension;
use crate::warnings::{Topic, Warnings};

pub struct Absent {
    pub warnings: Warnings,
    reader: Reader,
    /// What `project.toml` calls it.
    part: &'static str,
    listed: Vec<NodeID>,
}

impl Absent {
    pub fn new(nodes: &mut Nodes, reader: Reader, bodies: &[NodeType], part: &'static str) -> Self {
        nodes.subscribe(reader, bodies);
        Self {
            warnings: Warnings::default(),
            reader,
            part,
            listed: Vec::new(),
        }
    }
}

impl<V: PhysicsVector> Dimension<V> for Absent {
    fn settle(&mut self, nodes: &mut Nodes) {
        nodes.take_changes(self.reader, &mut self.listed);
        for &id in &self.listed {
            if nodes.with(id, |map: &TileMap2D| map.collision_enabled) == Some(false) {
                nodes.watch(self.reader, id);
            } else if let (Some(kind), Some(name)) = (nodes.kind(id), nodes.name(id)) {
                let (kind, part) = (kind.name(), self.part);
                let fault = format_args!(
                    "{kind} `{name}` and any others are not simulated, as this game was built \
                     without `{part}`; `parts` under `[build]` in project.toml sets this"
                );
                self.warnings.about(Topic::Absent, fault);
            }
        }
    }
}

impl<V: PhysicsVector> PhysicsSpace<V> for Absent {
    fn cast(
        &self,
        _: Option<&V::Shape>,
        _: V,
        _: V,
        _: f32,
        _: &PhysicsQueryFilter,
    ) -> Option<PhysicsHit<V>> {
        None
    }

    fn contacts(&self, _: NodeID) -> Vec<PhysicsContact<V>> {
        Vec::new()
    }

    fn predict(&self, _: NodeID, _: f32, _: V) -> Option<PhysicsBodyPrediction<V>> {
        None
    }

    fn emit_force(&mut self, _: &V::Emitter) -> bool {
        false
    }

    fn move_body(&mut self, _: Mover<'_>, _: V, _: f32) -> Option<PhysicsMoveResult<V>> {
        None
    }

    fn slide(&mut self, _: Mover<'_>, _: V) -> Option<PhysicsSlideResult<V>> {
        None
    }

    fn fall(&mut self, _: Mover<'_>, _: f32, _: f32) -> Option<PhysicsMoveResult<V>> {
        None
    }

    fn walk(
        &mut self,
        _: Mover<'_>,
        _: V,
        _: f32,
        _: &PhysicsCharacterSettings,
    ) -> Option<PhysicsCharacterResult<V>> {
        None
    }

    fn is_on_floor(&self, _: NodeID) -> bool {
        false
    }
}
