//! The 3D eye of a view, with its matrices worked out.

use glam::{Mat4, Vec3, Vec4};
use perro_ids::NodeID;
use perro_sight::{Eye3D, View};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Camera {
    pub(crate) world: NodeID,
    pub(crate) eye: Eye3D,
    pub(crate) size: [u32; 2],
    pub(crate) projection: Mat4,
    pub(crate) view_proj: Mat4,
    /// The planes at the sides and the near one, which face inward.
    walls: [Vec4; 5],
}

impl Camera {
    pub(crate) fn new(view: &View, eye: Eye3D, projection: Mat4) -> Self {
        let view_proj = projection * eye.view();
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_proj.row(row));
        Self {
            world: view.world,
            eye,
            size: view.size,
            projection,
            view_proj,
            walls: [w + x, w - x, w + y, w - y, z].map(|it| it / it.truncate().length()),
        }
    }

    /// Whether anything within `margin` of the hull of `points` may be in the picture.
    pub(crate) fn may_see(&self, points: &[Vec3], margin: f32) -> bool {
        let hides = |wall: &Vec4| points.iter().all(|it| wall.dot(it.extend(1.0)) < -margin);
        !self.walls.iter().any(hides)
    }
}
