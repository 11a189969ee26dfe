//! How `Node2D` and `Node3D` spread over the columns that all nodes share.
//!
//! Every conversion of a base is a plain move, so fields that a closure leaves alone cost nothing.

use perro_math::{BitMask, Color, Transform2D, Transform3D, Vector2};

use crate::{Node2D, Node3D, NodeModulate};

/// The fields of a `Node2D` or `Node3D` other than its transform.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Look {
    /// The draw order of a 2D node.
    pub z_index: i32,
    /// The layers that the node is drawn on.
    pub render_layers: BitMask,
    /// The node's tints.
    pub modulate: NodeModulate,
    /// Whether the node and its descendants are drawn.
    pub visible: bool,
    /// Whether the node ignores its ancestors' transforms.
    pub top_level: bool,
}

impl Look {
    /// The look of a new node.
    pub const DEFAULT: Self = Self {
        z_index: 0,
        render_layers: BitMask::ALL,
        modulate: NodeModulate::WHITE,
        visible: true,
        top_level: false,
    };
}

/// Every edit of a node compares two looks. The derived form is not always inlined, and its call
/// keeps the whole lent node in memory.
impl PartialEq for Look {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let Self {
            z_index,
            render_layers,
            modulate: a,
            visible,
            top_level,
        } = *self;
        let (b, bits) = (other.modulate, |it: Color| {
            u32::from_ne_bytes(it.to_rgba_u8())
        });
        (z_index == other.z_index)
            & (render_layers == other.render_layers)
            & (bits(a.modulate) == bits(b.modulate))
            & (bits(a.self_modulate) == bits(b.self_modulate))
            & (bits(a.children_modulate) == bits(b.children_modulate))
            & (visible == other.visible)
            & (top_level == other.top_level)
    }
}

impl Default for Look {
    #[inline]
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl From<&perro_baked::ArchivedLook> for Look {
    #[inline]
    fn from(look: &perro_baked::ArchivedLook) -> Self {
        let [modulate, self_modulate, children_modulate] = look.modulate.map(Color::from_rgba_u8);
        Self {
            z_index: look.z_index.to_native(),
            render_layers: BitMask::from_bits(look.render_layers.to_native()),
            modulate: NodeModulate {
                modulate,
                self_modulate,
                children_modulate,
            },
            visible: look.visible,
            top_level: look.top_level,
        }
    }
}

impl From<Look> for perro_baked::Look {
    fn from(look: Look) -> Self {
        let NodeModulate {
            modulate,
            self_modulate,
            children_modulate,
        } = look.modulate;
        Self {
            z_index: look.z_index,
            render_layers: look.render_layers.bits(),
            modulate: [modulate, self_modulate, children_modulate].map(|tint| tint.to_rgba_u8()),
            visible: look.visible,
            top_level: look.top_level,
        }
    }
}

/// The part of a node struct that lives in the shared columns.
///
/// A 2D transform uses `x` and `y` of the position and scale, and keeps its angle in `rotation.x`.
pub trait NodeBase: Copy + Default + Send + Sync + 'static {
    /// Whether the base has a transform.
    const SPATIAL: bool;

    /// Reads the base from a node's columns.
    fn from_columns(transform: Transform3D, look: Look) -> Self;

    /// Overwrites the parts of the columns that this base has, and no others.
    fn to_columns(&self, transform: &mut Transform3D, look: &mut Look);
}

impl NodeBase for () {
    const SPATIAL: bool = false;

    #[inline(always)]
    fn from_columns(_: Transform3D, _: Look) -> Self {}

    #[inline(always)]
    fn to_columns(&self, _: &mut Transform3D, _: &mut Look) {}
}

impl NodeBase for Node2D {
    const SPATIAL: bool = true;

    #[inline(always)]
    fn from_columns(transform: Transform3D, look: Look) -> Self {
        let Transform3D {
            position,
            rotation,
            scale,
        } = transform;
        let Look {
            z_index,
            render_layers,
            modulate,
            visible,
            top_level,
        } = look;
        let transform = Transform2D {
            position: Vector2 {
                x: position.x,
                y: position.y,
            },
            rotation: rotation.x,
            scale: Vector2 {
                x: scale.x,
                y: scale.y,
            },
        };
        Self {
            transform,
            z_index,
            render_layers,
            modulate,
            visible,
            top_level,
        }
    }

    #[inline(always)]
    fn to_columns(&self, transform: &mut Transform3D, look: &mut Look) {
        let Self {
            transform: own,
            z_index,
            render_layers,
            modulate,
            visible,
            top_level,
        } = *self;
        transform.position.x = own.position.x;
        transform.position.y = own.position.y;
        transform.rotation.x = own.rotation;
        transform.scale.x = own.scale.x;
        transform.scale.y = own.scale.y;
        look.z_index = z_index;
        look.render_layers = render_layers;
        look.modulate = modulate;
        look.visible = visible;
        look.top_level = top_level;
    }
}

impl NodeBase for Node3D {
    const SPATIAL: bool = true;

    #[inline(always)]
    fn from_columns(transform: Transform3D, look: Look) -> Self {
        let Look {
            z_index: _,
            render_layers,
            modulate,
            visible,
            top_level,
        } = look;
        Self {
            transform,
            render_layers,
            modulate,
            visible,
            top_level,
        }
    }

    #[inline(always)]
    fn to_columns(&self, transform: &mut Transform3D, look: &mut Look) {
        let Self {
            transform: own,
            render_layers,
            modulate,
            visible,
            top_level,
        } = *self;
        *transform = own;
        look.render_layers = render_layers;
        look.modulate = modulate;
        look.visible = visible;
        look.top_level = top_level;
    }
}
