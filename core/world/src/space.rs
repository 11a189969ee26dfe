//! What 2D and 3D have in common, so that each transform rule is written once.

use perro_math::{Quaternion, Transform2D, Transform3D, Vector2, Vector3};
use perro_nodes::{Node2D, Node3D, NodeData, NodeType};
use std::ops::DerefMut;

/// The transform of one dimension: [`Transform2D`] or [`Transform3D`].
pub trait Space: Copy + 'static {
    /// The base type of the nodes that have this transform.
    type Node: NodeData + DerefMut<Target = Self>;

    /// The transform that changes nothing.
    const IDENTITY: Self;

    /// The form in which the columns hold it.
    fn pack(self) -> Transform3D;

    /// Undoes [`pack`](Self::pack).
    fn unpack(packed: Transform3D) -> Self;

    /// The world transform of a node at `local` under `parent`.
    fn compose(parent: Self, local: Self) -> Self;

    /// The local transform that puts a node under `parent` at `world`.
    fn inverse_compose(parent: Self, world: Self) -> Self;
}

impl Space for Transform3D {
    type Node = Node3D;
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn pack(self) -> Transform3D {
        self
    }

    #[inline(always)]
    fn unpack(packed: Transform3D) -> Self {
        packed
    }

    #[inline(always)]
    fn compose(parent: Self, local: Self) -> Self {
        Self::compose(parent, local)
    }

    #[inline]
    fn inverse_compose(parent: Self, world: Self) -> Self {
        Self::inverse_compose(parent, world)
    }
}

impl Space for Transform2D {
    type Node = Node2D;
    const IDENTITY: Self = Self::IDENTITY;

    #[inline(always)]
    fn pack(self) -> Transform3D {
        Transform3D {
            position: Vector3::new(self.position.x, self.position.y, 0.0),
            rotation: Quaternion::new(self.rotation, 0.0, 0.0, 0.0),
            scale: Vector3::new(self.scale.x, self.scale.y, 1.0),
        }
    }

    #[inline(always)]
    fn unpack(packed: Transform3D) -> Self {
        Self {
            position: Vector2::new(packed.position.x, packed.position.y),
            rotation: packed.rotation.x,
            scale: Vector2::new(packed.scale.x, packed.scale.y),
        }
    }

    #[inline(always)]
    fn compose(parent: Self, local: Self) -> Self {
        Self::compose(parent, local)
    }

    #[inline]
    fn inverse_compose(parent: Self, world: Self) -> Self {
        Self::inverse_compose(parent, world)
    }
}

/// Which [`Space`] a node is in, when that is known only at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dimension {
    Two,
    Three,
}

impl Dimension {
    #[inline]
    pub(crate) fn of(kind: Option<NodeType>) -> Option<Self> {
        match kind? {
            kind if kind.is_a(NodeType::Node3D) => Some(Self::Three),
            kind if kind.is_a(NodeType::Node2D) => Some(Self::Two),
            _ => None,
        }
    }

    /// Whether the local transform of a `child` is relative to its `parent`. A sub-view's
    /// descendants have coordinates of their own.
    #[inline]
    pub(crate) fn anchors(
        parent: Option<NodeType>,
        child: Option<NodeType>,
        top_level: bool,
    ) -> bool {
        let dimension = Self::of(child);
        let is_host = matches!(parent, Some(NodeType::SubView2D | NodeType::SubView3D));
        !top_level && !is_host && dimension.is_some() && dimension == Self::of(parent)
    }
}
