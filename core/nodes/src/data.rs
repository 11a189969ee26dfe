//! What the engine knows of any node struct: how it comes apart, and how a scene fills it in.

use perro_baked::Value;
use perro_ids::{LoadAsset, NodeID};

use crate::{KeyError, NodeBase, NodeType};

/// Out of reach of other crates, which makes [`NodeData`] sealed.
pub trait Declared {
    const BASE: Option<NodeType>;
    const DOC: &'static str;
    /// A declaration overrides this, and the next, with an inherent constant of the same name.
    const LACKS: Option<&'static str> = None;
    const UI_OFFSET: Option<usize> = None;
}

/// A struct that is or contains a `UiNode`.
pub(crate) trait HoldsUi {
    /// The offset of that `UiNode`, in bytes.
    const UI_AT: usize;
}

/// A node struct. It has no interior mutability and no `Drop` of its own, so the world can
/// assemble one from bitwise copies, lend it, and take it apart again.
pub trait NodeData: Declared + Default + Clone + Send + Sync + 'static {
    /// The type's case.
    const TYPE: NodeType;
    /// The part that lives in the shared columns: `Node2D`, `Node3D` or `()`.
    type Base: NodeBase;
    /// The rest: the type's own fields, all public, or the whole of a UI node. Its `clone_from` reuses allocations.
    type Row: Clone + perro_digest::Digest + Send + Sync + 'static;

    /// Assembles the struct, by moves alone.
    fn join(base: Self::Base, row: Self::Row) -> Self;

    /// Takes the struct apart, by moves alone.
    fn split(self) -> (Self::Base, Self::Row);

    /// Like [`split`](Self::split), but moves the fields of the row one by one into the place
    /// `row`. What was there is not dropped, and its padding is left as it is.
    ///
    /// # Safety
    /// `row` must be valid for writes, and aligned.
    unsafe fn split_into(self, row: *mut Self::Row) -> Self::Base;

    /// The node that an empty block in a scene gives. Scripts start from `default()` instead.
    fn scene_default() -> Self;

    /// Applies one scene key, trying the type's own keys before its base's.
    ///
    /// The result depends only on the node and the arguments. To rebuild a node, apply to
    /// [`Self::scene_default`], in order, the keys that were applied to it. A scene's keys go in
    /// the order of [`KeyInfo::order`](crate::KeyInfo::order). On a UI node, a key that starts
    /// with [`UI_BASE_PREFIX`](crate::UI_BASE_PREFIX) goes straight to its `UiNode`.
    ///
    /// # Errors
    /// Anything the author should hear of. Unless [`KeyError::applied`], the node is unchanged.
    fn set_key(&mut self, key: &str, value: &Value, links: &dyn Links) -> Result<(), KeyError>;
}

/// Turns what a scene refers to into IDs.
pub trait Links: LoadAsset {
    /// The ID of the node at `index` in the scene.
    fn node(&self, index: u32) -> NodeID;
}

/// Generic code to run for a type chosen at run time, by [`NodeType::visit`].
pub trait NodeVisitor {
    /// What the code returns.
    type Output;

    /// Runs the code for `T`.
    fn visit<T: NodeData>(self) -> Self::Output;
}
