//! One picture of one world: what is seen, from where, and at what size.

use glam::camera::rh::proj::directx;
use glam::{Affine2, Mat4, Quat, Vec2, Vec3};
use perro_ids::NodeID;
use perro_math::BitMask;
use perro_nodes::CameraProjection;

/// The time that a frame shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Seconds since the start.
    pub elapsed: f64,
    /// Seconds since the frame before.
    pub delta: f32,
    /// How many frames came before.
    pub frame: u64,
}

/// Where the 3D world is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye3D {
    /// Its place.
    pub position: Vec3,
    /// It looks along its -Z axis.
    pub rotation: Quat,
    /// The shape of what it sees.
    pub projection: CameraProjection,
    /// The layers to leave out.
    pub mask: BitMask,
}

/// Where the 2D world is seen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye2D {
    /// The middle of the picture.
    pub position: Vec2,
    /// In radians.
    pub rotation: f32,
    /// Above 0.
    pub zoom: f32,
    /// The layers to leave out.
    pub mask: BitMask,
}

/// One picture of one world. No size is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The sub-view whose world is seen; nil for the main world.
    pub world: NodeID,
    /// Without one, nothing 3D is drawn.
    pub eye_3d: Option<Eye3D>,
    /// Without one, nothing 2D is drawn.
    pub eye_2d: Option<Eye2D>,
    /// Whether there is a 3D eye, and anything for it to see.
    pub has_3d: bool,
    /// The pixels that the scene is drawn in.
    pub size: [u32; 2],
    /// The pixels of the finished picture. `render_scale` makes `size` the smaller.
    pub output: [u32; 2],
    /// The size of the window that the picture stands for. It gives the shape of the view, and the
    /// unit of every length that authors state in pixels.
    pub logical: Vec2,
    /// The project's virtual canvas.
    pub canvas: Vec2,
    /// The colour behind everything: linear, with alpha multiplied in.
    pub background: [f32; 4],
    /// Whether a sky takes its place. A sky lights the world either way.
    pub draws_sky: bool,
    /// Whether it is the window's own view, which has the scripts' shapes.
    pub is_main: bool,
    /// A shift of the 3D picture, in pixels of `size`, right and down.
    pub jitter: Vec2,
    /// When it is seen.
    pub time: Moment,
}

impl Eye3D {
    /// From the world to the eye's own space.
    pub fn view(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position).inverse()
    }

    /// The distances to the near and far planes: `0 < near < far`, whatever a script has written.
    pub fn depth_range(&self) -> (f32, f32) {
        let (CameraProjection::Perspective { near, far, .. }
        | CameraProjection::Orthographic { near, far, .. }
        | CameraProjection::Frustum { near, far, .. }) = self.projection;
        let near = near.max(0.001);
        (near, far.max(near * 1.001 + 0.001).min(f32::MAX))
    }

    /// From the eye's space to clip space, where depth runs from 0 at the near plane to 1.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        let (near, far) = self.depth_range();
        match self.projection {
            CameraProjection::Perspective { fov_y_degrees, .. } => {
                let angle = fov_y_degrees.clamp(0.1, 179.0).to_radians();
                directx::perspective(angle, aspect, near, far)
            }
            CameraProjection::Orthographic { size, .. } => {
                let half = size.abs().max(1e-6) / 2.0;
                directx::orthographic(-half * aspect, half * aspect, -half, half, near, far)
            }
            CameraProjection::Frustum {
                left,
                right,
                bottom,
                top,
                ..
            } => directx::frustum(left, right, bottom, top, near, far),
        }
    }
}

impl View {
    /// Width over height.
    pub fn aspect(&self) -> f32 {
        self.logical.x / self.logical.y
    }

    /// [`Self::size`] as numbers to compute with.
    pub fn pixels(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32))
    }

    /// The projection of `eye` in this view, with the jitter.
    pub fn projection(&self, eye: &Eye3D) -> Mat4 {
        let shift = self.jitter / self.pixels() * Vec2::new(2.0, -2.0);
        Mat4::from_translation(shift.extend(0.0)) * eye.projection(self.aspect())
    }

    /// Logical pixels for each pixel of the canvas.
    pub fn canvas_scale(&self) -> f32 {
        (self.logical / self.canvas).min_element()
    }

    /// From the 2D world to clip space.
    pub fn clip_2d(&self, eye: &Eye2D) -> Affine2 {
        Affine2::from_scale(2.0 * eye.zoom * self.canvas_scale() / self.logical)
            * Affine2::from_angle_translation(eye.rotation, eye.position).inverse()
    }
}
