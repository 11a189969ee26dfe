//! A throwaway node of a type chosen at run time.
//!
//! Fields are tried on it by the code that the game applies them with, so the two cannot disagree.

use std::cell::RefCell;
use std::collections::HashMap;

use perro_assets::{AssetPath, Kind};
use perro_baked::Value;
use perro_ids::{AssetKind, LoadAsset, NodeID};
use perro_math::Transform3D;
use perro_nodes::{
    Fault, KeyError, Links, Look, NodeBase, NodeData, NodeType, NodeVisitor, Outcome, Problem,
};

/// One row of the columns that all nodes share.
pub(super) type Columns = (Transform3D, Look);

/// Empty for a plain `Node`, which has no struct.
pub(super) struct Scratch(Option<Box<dyn AnyNode>>);

impl Scratch {
    pub(super) fn new(kind: NodeType) -> Self {
        Self(kind.visit(SceneDefault))
    }

    pub(super) fn set(&mut self, key: &str, value: &Value, loads: &Loads) -> Result<(), KeyError> {
        let Some(node) = &mut self.0 else {
            let fault = Fault::UnknownKey {
                key: key.to_owned(),
                valid: Vec::new(),
            };
            let problems = vec![Problem {
                path: key.to_owned(),
                fault,
            }];
            return Err(KeyError {
                outcome: Outcome::Skipped,
                problems,
            });
        };
        node.set(key, value, loads)
    }

    pub(super) fn columns(self) -> Columns {
        let mut columns = (Transform3D::IDENTITY, Look::DEFAULT);
        if let Some(node) = self.0 {
            node.fill(&mut columns);
        }
        columns
    }
}

trait AnyNode {
    fn set(&mut self, key: &str, value: &Value, links: &dyn Links) -> Result<(), KeyError>;
    fn fill(self: Box<Self>, columns: &mut Columns);
}

impl<T: NodeData> AnyNode for T {
    fn set(&mut self, key: &str, value: &Value, links: &dyn Links) -> Result<(), KeyError> {
        self.set_key(key, value, links)
    }

    fn fill(self: Box<Self>, (transform, look): &mut Columns) {
        if T::TYPE.is_a(NodeType::Node2D) {
            // A 2D angle has no `w`, and the stored form says 0.
            transform.rotation.w = 0.0;
        }
        self.split().0.to_columns(transform, look);
    }
}

struct SceneDefault;

impl NodeVisitor for SceneDefault {
    type Output = Box<dyn AnyNode>;

    fn visit<T: NodeData>(self) -> Self::Output {
        Box::new(T::scene_default())
    }
}

/// Notes the paths that a field loads, and hands out stand-in IDs.
#[derive(Default)]
pub(super) struct Loads(RefCell<HashMap<String, Kind>>);

impl Loads {
    pub(super) fn kind_of(&self, path: &str) -> Option<Kind> {
        self.0.borrow().get(path).copied()
    }
}

impl LoadAsset for Loads {
    fn load(&self, kind: AssetKind, path: &str) -> u64 {
        let mut loads = self.0.borrow_mut();
        // A field may add a selector, such as `:mesh[0]`, to the path as written.
        for path in [path, AssetPath::split(path).file] {
            loads.entry(path.to_owned()).or_insert(kind.into());
        }
        1
    }
}

impl Links for Loads {
    fn node(&self, _: u32) -> NodeID {
        NodeID::ROOT
    }
}
