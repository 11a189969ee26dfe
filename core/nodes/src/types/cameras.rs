//! The nodes through which the player sees and hears.

use perro_math::BitMask;

use super::{AudioListenerOptions, CameraProjection, Node2D, Node3D, PostProcessSet};
use crate::declare::declare;

macro_rules! camera {
    ($($table:tt)*) => { declare! { $($table)*
        /// Whether the camera is in use. It must be visible too.
        active: bool;
        /// The render layers to leave out.
        render_mask: BitMask = BitMask::NONE;
        /// Effects on the finished picture.
        post_processing: PostProcessSet;
        /// What the camera hears.
        audio_options: AudioListenerOptions;
        flat "" => audio_options;
    } };
}

declare! {
    /// A view of the 2D world, centred on the node.
    node Camera2D: Node2D {
        /// The magnification. 0 or less counts as 1.
        zoom: f32;
        use camera;
    }
}

declare! {
    /// A view of the 3D world, along the node's -Z axis.
    node Camera3D: Node3D {
        /// The shape of the visible space.
        script projection: CameraProjection;
        flat "" => projection;
        use camera;
    }
}

impl Camera3D {
    /// Replaces the projection.
    pub fn set_projection(&mut self, projection: CameraProjection) {
        self.projection = projection;
    }

    /// Returns the camera with another projection.
    #[must_use]
    pub fn with_projection(self, projection: CameraProjection) -> Self {
        Self { projection, ..self }
    }

    /// Switches to [`CameraProjection::perspective`].
    pub fn set_perspective(&mut self, fov_y_degrees: f32, near: f32, far: f32) {
        self.projection = CameraProjection::perspective(fov_y_degrees, near, far);
    }

    /// Switches to [`CameraProjection::orthographic`].
    pub fn set_orthographic(&mut self, size: f32, near: f32, far: f32) {
        self.projection = CameraProjection::orthographic(size, near, far);
    }

    /// Switches to [`CameraProjection::frustum`].
    pub fn set_frustum(
        &mut self,
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
    ) {
        self.projection = CameraProjection::frustum(left, right, bottom, top, near, far);
    }
}
