//! Stand-ins for the solver and the archive.

use crate::{LoadError, SceneSource};
use perro_baked::{ArchivedScene, Scene};
use perro_ids::NodeID;
use perro_math::Vector3;
use perro_world::{Nodes, Physics, PhysicsControls, PhysicsQueryFilter, PhysicsRayHit3D, Push};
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

    fn push_3d(&mut self, body: NodeID, push: Push) {
        self.pushes.push((body, push));
    }

    fn settle(&mut self, nodes: &mut Nodes) {
        self.wall = nodes.find(NodeID::nil(), "wall");
    }

    fn raycast_3d(
        &self,
        point: Vector3,
        normal: Vector3,
        distance: f32,
        _: &PhysicsQueryFilter,
    ) -> Option<PhysicsRayHit3D> {
        self.wall.map(|node| PhysicsRayHit3D {
            node,
            point,
            normal,
            distance,
        })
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
