//! Which cameras are in use, and what they see.

use glam::{Quat, Vec2, Vec3};
use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_math::{BitMask, Quaternion, Vector3};
use perro_nodes::{Camera2D, Camera3D, CameraProjection, NodeType};
use perro_sight::{Eye2D, Eye3D, Seen};
use perro_variant::PostProcessEffect;
use perro_world::Nodes;

/// What one or two cameras bring to a view.
#[derive(Default)]
pub(crate) struct Eyes {
    pub(crate) world: NodeID,
    pub(crate) eye_3d: Option<Eye3D>,
    pub(crate) eye_2d: Option<Eye2D>,
    pub(crate) effects: Vec<PostProcessEffect>,
}

pub(crate) fn eye_3d(position: Vector3, turn: Quaternion, projection: CameraProjection) -> Eye3D {
    let turn = glam::Vec4::new(turn.x, turn.y, turn.z, turn.w);
    Eye3D {
        position: Vec3::from(position.to_array()),
        rotation: turn.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4),
        projection,
        mask: BitMask::NONE,
    }
}

pub(crate) fn eye_2d(position: [f32; 2], rotation: f32, zoom: f32) -> Eye2D {
    Eye2D {
        position: Vec2::from(position),
        rotation,
        zoom: if zoom > 0.0 { zoom } else { 1.0 },
        mask: BitMask::NONE,
    }
}

impl Eyes {
    /// Those of one camera, active or not. `None` if the node is no camera.
    pub(crate) fn of(stage: &Stage<'_>, camera: NodeID) -> Option<Self> {
        let seen = stage.sight.seen(camera)?;
        let mut eyes = Self {
            world: seen.world,
            ..Self::default()
        };
        eyes.take(stage, seen).map(|()| eyes)
    }

    /// Those that show, in a window of size `to`, each thing as large as these do in one of `from`.
    pub(crate) fn widened(mut self, from: Vec2, to: Vec2, canvas: Vec2) -> Self {
        let growth = to / from;
        if let Some(eye) = &mut self.eye_2d {
            eye.zoom *= (from / canvas).min_element() / (to / canvas).min_element();
        }
        match self.eye_3d.as_mut().map(|eye| &mut eye.projection) {
            Some(CameraProjection::Perspective { fov_y_degrees, .. }) => {
                let half = libm::tanf(fov_y_degrees.to_radians() / 2.0) * growth.y;
                *fov_y_degrees = 2.0 * libm::atanf(half).to_degrees();
            }
            Some(CameraProjection::Orthographic { size, .. }) => *size *= growth.y,
            Some(CameraProjection::Frustum {
                left,
                right,
                bottom,
                top,
                ..
            }) => {
                let more = Vec2::new(*right - *left, *top - *bottom) * (growth - 1.0) / 2.0;
                (*left, *right) = (*left - more.x, *right + more.x);
                (*bottom, *top) = (*bottom - more.y, *top + more.y);
            }
            None => {}
        }
        self
    }

    /// Lets a camera replace the eye of its kind, and the effects.
    fn take(&mut self, stage: &Stage<'_>, seen: &Seen) -> Option<()> {
        let effects = if seen.kind == NodeType::Camera2D {
            stage.nodes.with(seen.id, |camera: &Camera2D| {
                let pose = seen.pose_2d();
                self.eye_2d = Some(Eye2D {
                    mask: camera.render_mask,
                    ..eye_2d(pose.position.to_array(), pose.rotation, camera.zoom)
                });
                camera.post_processing.to_effects_vec()
            })
        } else {
            stage.nodes.with(seen.id, |camera: &Camera3D| {
                let pose = seen.pose_3d();
                self.eye_3d = Some(Eye3D {
                    mask: camera.render_mask,
                    ..eye_3d(pose.position, pose.rotation, camera.projection)
                });
                camera.post_processing.to_effects_vec()
            })
        };
        self.effects = effects?;
        Some(())
    }
}

/// The cameras that are active and visible. In each world, the last of each kind is used.
#[derive(Default)]
pub(crate) struct Cameras {
    flat: Vec<NodeID>,
    /// In the order in which they became so.
    deep: Vec<NodeID>,
}

impl Cameras {
    pub(crate) fn extract(&mut self, stage: &Stage<'_>) {
        let Stage { nodes, sight, .. } = *stage;
        let is_active = |&id: &NodeID| {
            let flat = || nodes.with(id, |camera: &Camera2D| camera.active);
            let active = nodes.with(id, |camera: &Camera3D| camera.active);
            active.or_else(flat) == Some(true) && sight.seen(id).is_some_and(|it| it.visible)
        };
        self.flat.clear();
        (self.flat).extend(nodes.of_type(NodeType::Camera2D).filter(is_active));
        self.deep.retain(is_active);
        let active = nodes.of_type(NodeType::Camera3D).filter(is_active);
        let mut new = Vec::from_iter(active.filter(|camera| !self.deep.contains(camera)));
        // Slots tell which node is newest only until they are reused. The tree is the next best.
        if new.len() > 1 && new.iter().any(|camera| camera.generation() > 0) {
            new.sort_by_cached_key(|&camera| place_in_tree(nodes, camera));
        }
        self.deep.extend(new);
    }

    /// `eyes`, with those replaced for which its world has an active camera.
    pub(crate) fn look(&self, stage: &Stage<'_>, mut eyes: Eyes) -> Eyes {
        for cameras in [&self.flat, &self.deep] {
            let mut seen = cameras.iter().filter_map(|&id| stage.sight.seen(id));
            if let Some(camera) = seen.rfind(|camera| camera.world == eyes.world) {
                eyes.take(stage, camera);
            }
        }
        eyes
    }
}

/// Which child each node is, from the top of the tree down to `id`.
fn place_in_tree(nodes: &Nodes, mut id: NodeID) -> Vec<Option<usize>> {
    let mut place = Vec::new();
    while let Some(parent) = nodes.parent(id) {
        place.push(nodes.children(parent).position(|child| child == id));
        id = parent;
    }
    place.reverse();
    place
}
