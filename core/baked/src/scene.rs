//! A scene as columns, with every instance expanded.
//!
//! The order and types of the fields here are the stored format.

use rkyv::{Archive, Serialize, util::AlignedVec};

use crate::{Bounded, SceneError, Value};

/// A whole scene. Per-node columns are in creation order, and node 0 is the `Game Root` wrapper.
///
/// A 2D node stores its transform as `[x, y, 0]`, `[angle, 0, 0, 0]` and `[x, y, 1]`.
/// A node that is neither 2D nor 3D stores the 3D identity.
#[derive(Archive, Serialize, Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The scene's root. It is the wrapper's first child; other siblings are in index order.
    pub root: u32,
    /// The node types in use. They are stored by name so that new types leave the format alone.
    pub type_names: Vec<String>,
    /// Per node: an index into `type_names`.
    pub types: Vec<u16>,
    /// Per node: its parent, which may come later. The wrapper is its own parent.
    pub parents: Vec<u32>,
    /// Per node: its name.
    pub names: Vec<String>,
    /// Per node: its local position.
    pub positions: Vec<[f32; 3]>,
    /// Per node: its local rotation.
    pub rotations: Vec<[f32; 4]>,
    /// Per node: its local scale.
    pub scales: Vec<[f32; 3]>,
    /// Per node: the rest of its `Node2D` or `Node3D` base.
    pub looks: Vec<Look>,
    /// The tags in use.
    pub tag_names: Vec<String>,
    /// Which node has which tag.
    pub tags: Vec<Tagged>,
    /// The keys that belong to each node's own type, sorted by node. A node with none is absent.
    pub fields: Vec<Fields>,
    /// The scripts, in the order to attach them. A node has at most one.
    pub scripts: Vec<SceneScript>,
}

impl Scene {
    /// Writes the bytes that [`ArchivedScene::read`] reads.
    ///
    /// # Errors
    /// [`SceneError::TooLarge`] if the scene passes the format's limit of 2 GiB.
    pub fn to_bytes(&self) -> Result<AlignedVec, SceneError> {
        Bounded::serialize(self).ok_or(SceneError::TooLarge)
    }
}

/// The fields of a `Node2D` or `Node3D` other than its transform.
#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The draw order of a 2D node.
    pub z_index: i32,
    /// The bits of the layers that the node is drawn on.
    pub render_layers: u32,
    /// RGBA tints for the node with its descendants, the node alone, and its descendants alone.
    pub modulate: [[u8; 4]; 3],
    /// Whether the node and its descendants are drawn.
    pub visible: bool,
    /// Whether the node ignores its ancestors' transforms.
    pub top_level: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            z_index: 0,
            render_layers: u32::MAX,
            modulate: [[u8::MAX; 4]; 3],
            visible: true,
            top_level: false,
        }
    }
}

/// One tag on one node.
#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tagged {
    /// The node's index.
    pub node: u32,
    /// An index into [`Scene::tag_names`].
    pub tag: u32,
}

/// The keys of one node that are not in the shared columns.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct Fields {
    /// The node's index.
    pub node: u32,
    /// Valid keys and their values, in the order to apply them.
    pub entries: Vec<(String, Value)>,
}

/// A script attached to a node.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct SceneScript {
    /// The node's index.
    pub node: u32,
    /// The script's `res://` path.
    pub path: String,
    /// Where the scene names the script, such as `res/main.scn:3:1`.
    pub at: String,
    /// Starting values for the script's state.
    pub vars: Vec<ScriptVar>,
}

/// One entry of `script_vars`.
#[derive(Archive, Serialize, Clone, Debug, PartialEq)]
pub struct ScriptVar {
    /// The state field.
    pub name: String,
    /// Its starting value.
    pub value: Value,
    /// Where the scene sets it.
    pub at: String,
}
