//! The line of sight through a pixel.

use perro_math::{Transform3D, Vector2, Vector3};
use perro_nodes::CameraProjection;

/// A ray from a camera into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraRay3D {
    /// The camera's position; for an orthographic view, the pixel's place beside it.
    pub origin: Vector3,
    /// Of length one.
    pub direction: Vector3,
    /// How far the camera sees.
    pub max_distance: f32,
}

impl CameraRay3D {
    /// `pixel` counts from the top left. `None` if the view has no area, or a number is not finite.
    pub(crate) fn through(
        camera: Transform3D,
        projection: CameraProjection,
        pixel: Vector2,
        viewport: Vector2,
    ) -> Option<Self> {
        // From -1 to 1, rightwards and upwards.
        let x = 2.0 * pixel.x / viewport.x - 1.0;
        let y = 1.0 - 2.0 * pixel.y / viewport.y;
        let across = |half_height: f32, z| {
            Vector3::new(
                x * half_height * viewport.x / viewport.y,
                y * half_height,
                z,
            )
        };
        let (offset, aim, max_distance) = match projection {
            CameraProjection::Perspective {
                fov_y_degrees, far, ..
            } => {
                let (sin, cos) = libm::sincosf(fov_y_degrees.to_radians() / 2.0);
                (Vector3::ZERO, across(sin, -cos), far)
            }
            CameraProjection::Orthographic { size, far, .. } => {
                (across(size / 2.0, 0.0), Vector3::new(0.0, 0.0, -1.0), far)
            }
            CameraProjection::Frustum {
                left,
                right,
                bottom,
                top,
                near,
                far,
            } => {
                let between = |low: f32, high: f32, at: f32| (low + high + (high - low) * at) / 2.0;
                let aim = Vector3::new(between(left, right, x), between(bottom, top, y), -near);
                (Vector3::ZERO, aim, far)
            }
        };
        let rotation = camera.rotation.normalized();
        let sound = viewport.x > 0.0 && viewport.y > 0.0 && (offset + aim).length().is_finite();
        sound.then(|| Self {
            origin: camera.position + rotation.rotate_vector3(offset),
            direction: rotation.rotate_vector3(aim.normalized()),
            max_distance,
        })
    }
}
