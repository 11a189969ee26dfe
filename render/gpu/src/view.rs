//! One picture of one world: the window's, a camera stream's or a sub-view's.

use glam::{Mat4, Vec4};
use perro_ids::NodeID;
use perro_math::{BitMask, Transform2D, Transform3D};
use perro_nodes::CameraProjection;

/// A view's colours: linear, unbounded, and with alpha multiplied in.
pub const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// A view's depths: 1 at the near plane and 0 at the far one, which spreads a float's precision evenly.
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// What is to be drawn into a [`Target`].
#[derive(Clone, Debug)]
pub struct View {
    /// Tells the views of a frame apart, and is the same from frame to frame: nil for the window's.
    pub key: NodeID,
    /// The sub-view whose world is drawn, or nil for the main world.
    pub world: NodeID,
    /// The target's size in pixels.
    pub size: [u32; 2],
    /// The size of the window that the view stands for. Supersampling and `render_scale` leave it be.
    pub logical: [f32; 2],
    /// The 2D camera.
    pub eye_2d: Eye2D,
    /// The 3D camera.
    pub eye_3d: Eye3D,
    /// Whether the sky is drawn. It lights the world either way.
    pub sky: bool,
}

/// Where a view is drawn. It has been cleared to the background and to depth 0.
pub struct Target<'a> {
    /// In [`COLOR_FORMAT`].
    pub color: &'a wgpu::TextureView,
    /// In [`DEPTH_FORMAT`].
    pub depth: &'a wgpu::TextureView,
}

/// A 2D camera.
#[derive(Clone, Copy, Debug)]
pub struct Eye2D {
    /// What is at the view's centre, and how the view is turned. Its scale counts for nothing.
    pub place: Transform2D,
    /// Logical pixels for each unit of the world: the zoom, and the canvas's fit in the window.
    pub pixels_per_unit: f32,
    /// The layers that are left out.
    pub mask: BitMask,
}

/// A 3D camera.
#[derive(Clone, Copy, Debug)]
pub struct Eye3D {
    /// Where it is. Its scale counts for nothing.
    pub place: Transform3D,
    /// Its lens.
    pub projection: CameraProjection,
    /// The layers that are left out.
    pub mask: BitMask,
    /// Moves the picture by a part of a pixel, in clip space, for temporal anti-aliasing.
    pub jitter: [f32; 2],
}

impl View {
    /// From the 3D world into the camera's space, where it looks along -Z.
    pub fn view_matrix(&self) -> Mat4 {
        let Transform3D {
            position, rotation, ..
        } = self.eye_3d.place;
        let rotation = Vec4::from(rotation.to_array()).normalize_or(Vec4::W);
        let rotation = glam::Quat::from_vec4(rotation);
        Mat4::from_rotation_translation(rotation, position.to_array().into()).inverse()
    }

    /// The distances of the 3D camera's near and far planes.
    pub fn depth_range(&self) -> (f32, f32) {
        use CameraProjection::*;
        let (Perspective { near, far, .. }
        | Orthographic { near, far, .. }
        | Frustum { near, far, .. }) = self.eye_3d.projection;
        let near = near.max(0.001);
        (near, far.max(near + 0.001))
    }

    /// From the camera's space into clip space, with depths as in [`DEPTH_FORMAT`].
    pub fn projection(&self) -> Mat4 {
        let (aspect, (near, far)) = (self.logical[0] / self.logical[1], self.depth_range());
        let centred = |top: f32| [-top * aspect, top * aspect, -top, top];
        let ([left, right, bottom, top], is_flat) = match self.eye_3d.projection {
            CameraProjection::Perspective { fov_y_degrees, .. } => {
                let half = fov_y_degrees.clamp(1.0, 179.0).to_radians() / 2.0;
                (centred(near * libm::tanf(half)), false)
            }
            CameraProjection::Orthographic { size, .. } => (centred(size / 2.0), true),
            CameraProjection::Frustum {
                left,
                right,
                bottom,
                top,
                ..
            } => ([left, right, bottom, top], false),
        };
        let (width, height, depth) = (right - left, top - bottom, far - near);
        let columns = if is_flat {
            [
                [2.0 / width, 0.0, 0.0, 0.0],
                [0.0, 2.0 / height, 0.0, 0.0],
                [0.0, 0.0, 1.0 / depth, 0.0],
                [0.0, 0.0, far / depth, 1.0],
            ]
        } else {
            [
                [2.0 * near / width, 0.0, 0.0, 0.0],
                [0.0, 2.0 * near / height, 0.0, 0.0],
                [
                    (right + left) / width,
                    (top + bottom) / height,
                    near / depth,
                    -1.0,
                ],
                [0.0, 0.0, near * far / depth, 0.0],
            ]
        };
        let [x, y] = self.eye_3d.jitter;
        Mat4::from_translation([x, y, 0.0].into()) * Mat4::from_cols_array_2d(&columns)
    }
}
