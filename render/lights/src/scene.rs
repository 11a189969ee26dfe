//! What every 3D shader knows of the frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use perro_sight::View;

/// `EngineScene` of `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SceneUniform {
    view_proj: [f32; 16],
    inv_view_proj: [f32; 16],
    camera_pos: [f32; 4],
    pub(crate) ambient_color: [f32; 4],
    pub(crate) horizon_light: [f32; 4],
    resolution: [f32; 2],
    inv_resolution: [f32; 2],
    time: f32,
    delta_time: f32,
    frame_index: f32,
    pixel: f32,
}

impl SceneUniform {
    /// `view` through `view_proj`, from a camera at `position`, with no ambient light.
    pub fn new(view: &View, view_proj: Mat4, position: Vec3) -> Self {
        Self {
            view_proj: view_proj.to_cols_array(),
            inv_view_proj: view_proj.as_dmat4().inverse().as_mat4().to_cols_array(),
            camera_pos: position.extend(1.0).to_array(),
            resolution: view.pixels().to_array(),
            inv_resolution: view.pixels().recip().to_array(),
            time: (view.time.elapsed % 3600.0) as f32,
            delta_time: view.time.delta,
            frame_index: view.time.frame as f32,
            pixel: (view.pixels().y / view.logical.y).max(1.0),
            ..Self::zeroed()
        }
    }
}
