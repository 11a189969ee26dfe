//! What is seen of the nodes: which world each is in, whether it is hidden, and through which camera.

use crate::{Fit, Nodes};
use perro_ids::NodeID;
use perro_math::{Transform2D, Vector2};
use perro_nodes::{Camera2D, NodeData, NodeType, SubView2D, SubView3D, UiNode, UiSubView};

/// The types whose descendants form a world of their own.
pub const SUB_VIEWS: [NodeType; 3] = [
    NodeType::SubView2D,
    NodeType::SubView3D,
    NodeType::UiSubView,
];

impl Nodes {
    /// The sub-view whose world the node is in; nil for the main world. Once a game has had a
    /// sub-view, this costs a step for each ancestor.
    pub fn host(&self, id: NodeID) -> NodeID {
        let is_unused = |kind: NodeType| self.of_type[kind as usize].blocks().is_empty();
        if SUB_VIEWS.into_iter().all(is_unused) {
            return NodeID::nil();
        }
        let is_host = |&id: &NodeID| self.kind(id).is_some_and(|it| SUB_VIEWS.contains(&it));
        self.line(id).skip(1).find(is_host).unwrap_or_default()
    }

    /// The sub-views that ask for suspension, and are disabled or out of sight.
    pub fn suspended_views(&self) -> impl Iterator<Item = NodeID> {
        let views = SUB_VIEWS.into_iter().flat_map(|kind| self.of_type(kind));
        views.filter(|&view| self.suspends(view))
    }

    fn suspends(&self, id: NodeID) -> bool {
        macro_rules! flags {
            ($View:ident $($field:ident)?) => {
                self.with(id, |it: &$View| (it$(.$field)?.suspend_when_hidden, it$(.$field)?.enabled))
            };
        }
        let flags = (flags!(SubView2D sub_view))
            .or_else(|| flags!(SubView3D sub_view))
            .or_else(|| flags!(UiSubView));
        flags.is_some_and(|(asks, enabled)| asks && (!enabled || !self.is_visible(id)))
    }

    /// Whether the node is alive, and neither it nor an ancestor is hidden.
    pub fn is_visible(&self, id: NodeID) -> bool {
        let is_hidden = |id| {
            let in_ui = self.read(id, Fit::Base, |it: &UiNode| it.visible);
            in_ui.or_else(|| Some(self.look(id)?.visible)) == Some(false)
        };
        self.contains(id) && !self.line(id).any(is_hidden)
    }

    /// The last camera of the main world that is visible and active; nil if there is none.
    pub fn active_camera<T: NodeData>(&self, is_active: impl Fn(&T) -> bool) -> NodeID {
        let active = self
            .of_type(T::TYPE)
            .filter(|&id| self.with(id, &is_active) == Some(true));
        active
            .filter(|&id| self.is_visible(id) && self.host(id).is_nil())
            .last()
            .unwrap_or_default()
    }

    /// The point of the main 2D world that is shown this many canvas pixels from the window's middle, +Y up.
    pub fn seen_2d(&self, offset: Vector2) -> Vector2 {
        let camera = self.active_camera(|it: &Camera2D| it.active);
        let zoom = self.with(camera, |it: &Camera2D| it.zoom);
        let eye = self.peek_world(camera).unwrap_or(Transform2D::IDENTITY);
        let scale = Vector2::ONE;
        Transform2D { scale, ..eye }
            .transform_point(offset / zoom.filter(|&it| it > 0.0).unwrap_or(1.0))
    }

    /// The node, and then its ancestors.
    fn line(&self, id: NodeID) -> impl Iterator<Item = NodeID> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }
}
