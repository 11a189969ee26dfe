//! Reads one node: its row, and the style that decides its batches. This runs on all threads.

use crate::geometry::SCREEN_QUAD;
use crate::rows::{NodeRow, is_mirrored, rotation_of, unorm8};
use glam::{Vec2, Vec3, Vec4};
use perro_ids::{MeshID, NodeID};
use perro_math::{BitMask, Color, UVector2};
use perro_nodes::{
    CameraStream3D, LODOptions, MeshInstance3D, MeshSurfaceBinding, MultiMeshInstance3D, NodeType,
    SubView3D, UiImageScaleMode,
};
use perro_sight::Seen;
use perro_world::Nodes;
use smallvec::SmallVec;

pub(crate) const KINDS: [NodeType; 4] = [
    NodeType::MeshInstance3D,
    NodeType::MultiMeshInstance3D,
    NodeType::CameraStream3D,
    NodeType::SubView3D,
];

/// All of a node but its row and its surfaces.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Style {
    pub(crate) id: NodeID,
    pub(crate) world: NodeID,
    pub(crate) mesh: MeshID,
    /// For a node that shows a picture: the bits of the share of its width and height that is seen.
    pub(crate) picture: Option<[u32; 2]>,
    /// The finest and the coarsest level of detail allowed, where 0 is the full mesh.
    pub(crate) levels: [u8; 2],
    pub(crate) casts: bool,
    pub(crate) receives: bool,
    pub(crate) is_mirrored: bool,
    pub(crate) is_multi: bool,
    pub(crate) skeleton: NodeID,
    /// Whether it blends into other meshes, or limits which blend into it.
    pub(crate) has_seams: bool,
    /// From the lowest bit: whether it blends, and whether its normals do.
    pub(crate) blends: u8,
    pub(crate) wants_meshlets: bool,
    pub(crate) has_weights: bool,
}

/// Where one of a node's instances is.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) batch: u32,
    pub(crate) index: u32,
    pub(crate) material: u32,
}

/// What the CPU keeps of a node.
#[derive(Default)]
pub(crate) struct Kept {
    /// `None` while it is not drawn.
    pub(crate) style: Option<Style>,
    pub(crate) surfaces: SmallVec<[MeshSurfaceBinding; 1]>,
    /// The mesh that it is counted as a user of.
    pub(crate) held: Option<MeshID>,
    pub(crate) places: SmallVec<[Place; 1]>,
}

macro_rules! follow_mesh {
    ($mesh:ident, $seen:ident, $row:ident, $kept:ident, $($field:ident: $value:expr),*) => {{
        let flips = [$mesh.flip_x, $mesh.flip_y, $mesh.flip_z];
        *$row = row_of($seen, flips.map(|it| if it { -1.0 } else { 1.0 }), $seen.tint);
        let style = Style {
            mesh: $mesh.mesh,
            levels: levels($mesh.lod),
            casts: $mesh.cast_shadows,
            receives: $mesh.receive_shadows,
            has_seams: $mesh.blend.enabled || $mesh.blend.blend_layers != BitMask::ALL,
            blends: u8::from($mesh.blend.enabled) * (1 | u8::from($mesh.blend.normal_blending) << 1),
            wants_meshlets: $mesh.meshlet_override == Some(true),
            has_weights: !$mesh.blend_shape_weights.is_empty(),
            $($field: $value,)*
            ..Style::plain($seen, $row)
        };
        $kept.restyle(Some(style).filter(|it| !it.mesh.is_nil()), &$mesh.surfaces)
    }};
}

/// Brings a slot up to date, and tells whether its instances must be placed anew.
#[inline]
pub(crate) fn follow(
    nodes: &Nodes,
    seen: Option<&Seen>,
    row: &mut NodeRow,
    kept: &mut Kept,
) -> bool {
    let changed =
        seen.filter(|it| it.visible).and_then(|seen| {
            match seen.kind {
        NodeType::MeshInstance3D => nodes.with(seen.id, |mesh: &MeshInstance3D| {
            follow_mesh!(mesh, seen, row, kept, skeleton: mesh.skeleton)
        }),
        NodeType::MultiMeshInstance3D => nodes.with(seen.id, |mesh: &MultiMeshInstance3D| {
            follow_mesh!(mesh, seen, row, kept, is_multi: true)
        }),
        _ => Some(Screen::of(nodes, seen)?.follow(seen, row, kept)),
    }
        });
    changed.unwrap_or_else(|| kept.restyle(None, &[]))
}

#[inline]
fn row_of(seen: &Seen, stretch: [f32; 3], tint: [f32; 4]) -> NodeRow {
    let pose = seen.pose_3d();
    NodeRow {
        position: pose.position.to_array(),
        tint: tint.map(unorm8),
        rotation: rotation_of(&pose),
        scale: (Vec3::from(pose.scale.to_array()) * Vec3::from(stretch)).into(),
        layers: seen.layers.bits(),
    }
}

#[inline]
fn levels(lod: LODOptions) -> [u8; 2] {
    let [finest, coarsest] =
        [lod.max_lod, lod.min_lod].map(|it| LODOptions::MAX.saturating_sub(it));
    [finest.min(coarsest), finest.max(coarsest)]
}

impl Style {
    /// Whether the node has more to read than its row and this.
    #[inline]
    pub(crate) fn has_more(&self) -> bool {
        self.is_multi | self.has_weights | self.has_seams
    }

    #[inline]
    fn plain(seen: &Seen, row: &NodeRow) -> Self {
        Self {
            id: seen.id,
            world: seen.world,
            mesh: SCREEN_QUAD,
            picture: None,
            levels: [0; 2],
            casts: false,
            receives: false,
            is_mirrored: is_mirrored(row.scale),
            is_multi: false,
            skeleton: NodeID::nil(),
            has_seams: false,
            blends: 0,
            wants_meshlets: false,
            has_weights: false,
        }
    }
}

impl Kept {
    /// A call would build the style in memory, only to compare it.
    #[inline(always)]
    fn restyle(&mut self, style: Option<Style>, surfaces: &[MeshSurfaceBinding]) -> bool {
        let changes = self.style != style || *self.surfaces != *surfaces;
        if changes {
            (self.style, self.surfaces) = (style, surfaces.into());
        }
        changes
    }
}

/// The quad of a camera stream or a sub-view.
struct Screen {
    size: Vec2,
    tint: Color,
    resolution: UVector2,
    aspect_ratio: f32,
    mode: UiImageScaleMode,
}

impl Screen {
    fn of(nodes: &Nodes, seen: &Seen) -> Option<Self> {
        macro_rules! screen {
            ($size:expr, $tint:expr, $target:expr) => {
                $target.enabled.then_some(Self {
                    size: $size.into(),
                    tint: $tint,
                    resolution: $target.resolution,
                    aspect_ratio: $target.aspect_ratio,
                    mode: $target.aspect_mode,
                })
            };
        }
        let stream = |it: &CameraStream3D| screen!(it.size, it.tint, it.stream);
        let sub_view = |it: &SubView3D| screen!(it.size.to_array(), it.tint, it.sub_view);
        (nodes.with(seen.id, stream)).or_else(|| nodes.with(seen.id, sub_view))?
    }

    fn follow(&self, seen: &Seen, row: &mut NodeRow, kept: &mut Kept) -> bool {
        let aspect = match self.aspect_ratio > 0.0 {
            true => self.aspect_ratio,
            false => self.resolution.x.max(1) as f32 / self.resolution.y.max(1) as f32,
        };
        let wider = aspect / (self.size.x / self.size.y).abs();
        let filled = Vec2::new(wider, wider.recip()).min(Vec2::ONE);
        let (size, shown) = match self.mode {
            UiImageScaleMode::Stretch => (self.size, [1.0; 2]),
            UiImageScaleMode::Fit => (self.size * filled, [1.0; 2]),
            UiImageScaleMode::Cover => (self.size, [filled.y, filled.x]),
        };
        let tint = Vec4::from(seen.tint) * Vec4::from(self.tint.to_rgba());
        *row = row_of(seen, [size.x, size.y, 1.0], tint.into());
        let style = Style {
            picture: Some(shown.map(f32::to_bits)),
            ..Style::plain(seen, row)
        };
        kept.restyle(Some(style), &[])
    }
}
