//! The buttons of the 2D world, as the active camera sees them.

use super::{Device, Hit, Turn};
use crate::paint::radii;
use crate::rect::{Rect, flipped};
use crate::widgets::button;
use glam::Vec2;
use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Vector2};
use perro_nodes::{Camera2D, NodeType, UiMouseFilter};
use perro_world::Nodes;
use std::cell::LazyCell;

const KINDS: [NodeType; 3] = [
    NodeType::Button2D,
    NodeType::ImageButton2D,
    NodeType::NineSliceButton2D,
];

fn all(nodes: &Nodes) -> impl Iterator<Item = NodeID> {
    KINDS.into_iter().flat_map(|kind| nodes.of_type(kind))
}

pub(super) fn exist(nodes: &Nodes) -> bool {
    all(nodes).next().is_some()
}

/// Whether a node is visible, and in the main world.
pub(super) fn is_shown(nodes: &Nodes, id: NodeID) -> bool {
    nodes.is_visible(id) && nodes.host(id).is_nil()
}

impl Turn<'_> {
    pub(super) fn flat_hit(&self, pointer: Vec2) -> Option<Hit> {
        let (nodes, window) = (&*self.nodes, self.items.window);
        if !exist(nodes) {
            return None;
        }
        let mask = LazyCell::new(|| {
            let camera = nodes.active_camera::<Camera2D>(|it| it.active);
            (nodes.with(camera, |it: &Camera2D| it.render_mask)).unwrap_or(BitMask::NONE)
        });
        let seen = (pointer - window / 2.0) / (window / self.items.canvas).min_element();
        let point = nodes.seen_2d(Vector2::new(seen.x, -seen.y));
        let hits = all(nodes).filter_map(|id| {
            let (look, pose) = nodes.look(id).zip(nodes.peek_world::<Transform2D>(id))?;
            let holds = button::read(nodes, id, |it| {
                let (rect, point) = (
                    Rect::around(Vec2::ZERO, it.size),
                    flipped(pose.inverse_transform_point(point)),
                );
                it.filter != UiMouseFilter::Ignore && rect.holds(point, radii(it.corners, it.size))
            })?;
            let is_usable = holds
                && !look.render_layers.intersects(*mask)
                && self.is_usable(id, Some(Device::Desk));
            is_usable.then_some((look.z_index, id))
        });
        let (_, id) = hits.max_by_key(|&(z_index, id)| (z_index, id.index()))?;
        Some(Hit::body(id))
    }
}
