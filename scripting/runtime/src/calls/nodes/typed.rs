//! Calls for nodes of particular types: UI, cameras, meshes and skeletons.

use crate::CameraRay3D;
use crate::calls::NodesModule;
use crate::lanes::Access;
use perro_ids::NodeID;
use perro_math::Vector2;
use perro_nodes::{Camera3D, Skeleton3D, UiNode};
use perro_world::Fit;
use std::borrow::Cow;

impl<RT: Access> NodesModule<'_, RT> {
    /// Shows or hides each UI node at and under `root`, and returns how many there are.
    pub fn set_subtree_visible(&mut self, root: NodeID, visible: bool) -> usize {
        let game = self.0.game("set_tree_visible!");
        let mut ids = game.scripts.take_list();
        ids.extend(game.nodes.descendants(root));
        let show = |node: &mut UiNode| node.visible = visible;
        let shown = ids
            .iter()
            .filter_map(|&id| game.nodes.edit(id, Fit::Base, show));
        let count = shown.count();
        game.scripts.give_back(ids);
        count
    }

    /// Turns a UI node, to an angle in radians.
    pub fn set_ui_rotation(&mut self, id: NodeID, radians: f32) -> bool {
        let turn = |node: &mut UiNode| node.transform.rotation = radians;
        self.0.edit_node(id, Fit::Base, turn).is_some()
    }

    /// Has a node that moves in `on_fixed_update` drawn between its last two steps, with all that hangs
    /// on it, or no longer. Bodies start with this on. Returns `false` unless it is a live 2D or 3D node.
    pub fn set_drawn_between_steps(&mut self, id: NodeID, on: bool) -> bool {
        let game = self.0.game("set_drawn_between_steps!");
        game.nodes.set_glides(id, on)
    }

    /// Returns whether `root` is alive. The store notes every change to a node by itself, so
    /// nothing has to be marked for drawing.
    pub fn force_rerender(&mut self, root: NodeID) -> bool {
        self.0.view("force_rerender!").nodes.contains(root)
    }

    /// The same as [`force_rerender`](Self::force_rerender).
    pub fn mark_needs_rerender(&mut self, id: NodeID) -> bool {
        self.force_rerender(id)
    }

    /// The name of a bone of a `Skeleton3D`.
    pub fn get_skeleton_bone_name(&mut self, id: NodeID, bone: usize) -> Option<Cow<'static, str>> {
        self.with_node(id, |skeleton: &Skeleton3D| {
            Some(skeleton.bone_name(bone)?.to_owned().into())
        })?
    }

    /// The index of the first bone of that name in a `Skeleton3D`.
    pub fn get_skeleton_bone_index(&mut self, id: NodeID, name: impl AsRef<str>) -> Option<usize> {
        self.with_node(id, |skeleton: &Skeleton3D| {
            skeleton.bone_index(name.as_ref())
        })?
    }

    /// The ray that a `Camera3D` sees at `pixel`, counted from the top left of a view of that size.
    pub fn camera_screen_ray_3d(
        &mut self,
        camera: NodeID,
        pixel: Vector2,
        viewport_size: Vector2,
    ) -> Option<CameraRay3D> {
        let projection = self.with_node(camera, |camera: &Camera3D| camera.projection)?;
        CameraRay3D::through(self.0.world(camera)?, projection, pixel, viewport_size)
    }

    /// The point of the 2D world that the window shows at `point`, which runs from 0 to 1 as `mouse_position!` does.
    pub fn screen_to_world_2d(&mut self, point: Vector2) -> Vector2 {
        let game = self.0.game("screen_to_world_2d!");
        let window = game.input.mouse().viewport_size();
        let fit = window / game.input.canvas();
        (game.nodes).seen_2d((point - Vector2::HALF) * window / fit.x.min(fit.y))
    }
}
