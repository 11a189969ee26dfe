//! Stand-ins for the solver and the archive.

use crate::{LoadError, SceneSource};
use perro_baked::{ArchivedScene, Scene};
use perro_ids::NodeID;
use perro_math::{Vector2, Vector3};
use perro_world::{
    Mover, Nodes, Physics, PhysicsBodyPrediction, PhysicsCharacterResult, PhysicsCharacterSettings,
    PhysicsContact, PhysicsControls, PhysicsHit, PhysicsMoveResult, PhysicsQueryFilter,
    PhysicsSignal, PhysicsSlideResult, PhysicsSpace, PhysicsVector, Push,
};
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Mutex;

/// Records pushes. Every ray hits a node named `wall`, once a settling has found that.
#[derive(Default)]
pub struct FakePhysics {
    pub pushes: Vec<(NodeID, Push)>,
    controls: Option<PhysicsControls>,
    wall: Option<NodeID>,
}

impl Physics for FakePhysics {
    fn controls(&self) -> PhysicsControls {
        self.controls.unwrap_or(PhysicsControls {
            gravity: -10.0,
            coefficient: 1.0,
            paused: false,
        })
    }

    fn set_controls(&mut self, controls: PhysicsControls) {
        self.controls = Some(controls);
    }

    fn push(&mut self, body: NodeID, push: Push) {
        self.pushes.push((body, push));
    }

    fn settle(&mut self, nodes: &mut Nodes) {
        self.wall = nodes.find(NodeID::nil(), "wall");
    }

    fn next_signal(&mut self) -> Option<PhysicsSignal> {
        None
    }

    fn spaces(&self) -> (&dyn PhysicsSpace<Vector2>, &dyn PhysicsSpace<Vector3>) {
        (self, self)
    }

    fn space_2d(&mut self) -> &mut dyn PhysicsSpace<Vector2> {
        self
    }

    fn space_3d(&mut self) -> &mut dyn PhysicsSpace<Vector3> {
        self
    }
}

impl<V: PhysicsVector> PhysicsSpace<V> for FakePhysics {
    fn cast(
        &self,
        _: Option<&V::Shape>,
        point: V,
        normal: V,
        distance: f32,
        _: &PhysicsQueryFilter,
    ) -> Option<PhysicsHit<V>> {
        self.wall.map(|node| PhysicsHit {
            node,
            point,
            normal,
            distance,
        })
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

/// Scenes by path. Each is handed out once.
#[derive(Clone, Default)]
pub struct FakeScenes(Rc<RefCell<BTreeMap<&'static str, Scene>>>);

impl FakeScenes {
    pub fn add(&self, path: &'static str, scene: Scene) {
        self.0.borrow_mut().insert(path, scene);
    }
}

impl SceneSource for FakeScenes {
    fn scene(&mut self, path: &str) -> Result<&'static ArchivedScene, LoadError> {
        // The bytes stay reachable, so that a leak checker passes over them.
        static KEPT: Mutex<Vec<&(dyn Any + Sync)>> = Mutex::new(Vec::new());
        let scene = self
            .0
            .borrow_mut()
            .remove(path)
            .ok_or_else(|| LoadError::Unreadable {
                path: path.into(),
                cause: "no such file".into(),
            })?;
        let bytes = &*Box::leak(Box::new(scene.to_bytes().unwrap()));
        KEPT.lock().unwrap().push(bytes);
        Ok(ArchivedScene::read(bytes).unwrap())
    }
}
