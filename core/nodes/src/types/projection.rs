//! The shape of a 3D view. Constructors and scene keys keep `0 < near < far`.

use crate::Fault;
use crate::declare::{key, words};
use crate::keys::{Keyed, Walk};

const FOV: f32 = 60.0;
const NEAR: f32 = 0.1;
const FAR: f32 = 1e6;
/// The least `near`, and the least distance from there to `far`.
const MIN_DEPTH: f32 = 0.001;

macro_rules! depth_keys {
    ($near:ident, $far:ident) => {
        [
            key! {
                /// The distance to the nearest visible point.
                $near, range(MIN_DEPTH, f32::INFINITY)
            },
            key! {
                /// The distance to the farthest visible point.
                $far
            },
        ]
    };
}

macro_rules! edge_key {
    ($name:ident) => {
        key! {
            /// Where this edge of the view crosses the near plane.
            $name
        }
    };
}

/// The shape of the space that a 3D camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraProjection {
    /// Distant things look smaller.
    Perspective {
        /// The angle from the bottom of the view to its top.
        fov_y_degrees: f32,
        /// The distance to the nearest visible point.
        near: f32,
        /// The distance to the farthest visible point.
        far: f32,
    },
    /// Things keep their size at any distance.
    Orthographic {
        /// The full height of the view.
        size: f32,
        /// The distance to the nearest visible point.
        near: f32,
        /// The distance to the farthest visible point.
        far: f32,
    },
    /// A perspective view that may be off centre.
    Frustum {
        /// The left edge of the near plane.
        left: f32,
        /// The right edge of the near plane.
        right: f32,
        /// The bottom edge of the near plane.
        bottom: f32,
        /// The top edge of the near plane.
        top: f32,
        /// The distance to the nearest visible point.
        near: f32,
        /// The distance to the farthest visible point.
        far: f32,
    },
}

impl Default for CameraProjection {
    #[inline]
    fn default() -> Self {
        Self::Perspective {
            fov_y_degrees: FOV,
            near: NEAR,
            far: FAR,
        }
    }
}

impl CameraProjection {
    /// A perspective view. The angle is held between 10 and 180 degrees.
    pub fn perspective(fov_y_degrees: f32, near: f32, far: f32) -> Self {
        let (near, far) = depth_range(near, far);
        Self::Perspective {
            fov_y_degrees: fov_y_degrees.clamp(10.0, 180.0),
            near,
            far,
        }
    }

    /// An orthographic view, `size` units high.
    pub fn orthographic(size: f32, near: f32, far: f32) -> Self {
        let (near, far) = depth_range(near, far);
        Self::Orthographic { size, near, far }
    }

    /// A perspective view through a rectangle on the near plane.
    pub fn frustum(left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) -> Self {
        let (near, far) = depth_range(near, far);
        Self::Frustum {
            left,
            right,
            bottom,
            top,
            near,
            far,
        }
    }

    fn kind(&self) -> Kind {
        match self {
            Self::Perspective { .. } => Kind::Perspective,
            Self::Orthographic { .. } => Kind::Orthographic,
            Self::Frustum { .. } => Kind::Frustum,
        }
    }

    /// Offers the keys of the present case.
    fn case_keys(&mut self, walk: &mut Walk<'_, '_>) {
        let (near, far, [near_key, far_key]) = match self {
            Self::Perspective {
                fov_y_degrees,
                near,
                far,
            } => {
                let fov = key! {
                    /// The angle from the bottom of the view to its top.
                    perspective_fov_y_degrees, range(10.0, 120.0)
                };
                walk.field(fov, "fov_y_degrees", fov_y_degrees);
                let zoom = key! {
                    /// Sets the angle of a perspective view to 60 degrees divided by this.
                    zoom
                };
                if let Some(written) = walk.value::<f32>(zoom) {
                    let used = if written > 0.0 {
                        written.clamp(0.5, 6.0)
                    } else {
                        1.0
                    };
                    if used != written && written > 0.0 {
                        walk.note(Fault::Clamped { written, used });
                    }
                    *fov_y_degrees = FOV / used;
                }
                (near, far, depth_keys!(perspective_near, perspective_far))
            }
            Self::Orthographic { size, near, far } => {
                let height = key! {
                    /// The full height of the view.
                    orthographic_size
                };
                walk.field(height, "size", size);
                (near, far, depth_keys!(orthographic_near, orthographic_far))
            }
            Self::Frustum {
                left,
                right,
                bottom,
                top,
                near,
                far,
            } => {
                walk.field(edge_key!(frustum_left), "left", left);
                walk.field(edge_key!(frustum_right), "right", right);
                walk.field(edge_key!(frustum_bottom), "bottom", bottom);
                walk.field(edge_key!(frustum_top), "top", top);
                (near, far, depth_keys!(frustum_near, frustum_far))
            }
        };
        if walk.field(near_key, "near", near) {
            *far = depth_range(*near, *far).1;
        }
        if walk.field(far_key, "far", far) {
            let written = std::mem::replace(far, depth_range(*near, *far).1);
            if written != *far {
                walk.note(Fault::Clamped {
                    written,
                    used: *far,
                });
            }
        }
    }
}

fn depth_range(near: f32, far: f32) -> (f32, f32) {
    let near = near.max(MIN_DEPTH);
    (near, far.max(near + MIN_DEPTH))
}

words! {
    /// The cases of [`CameraProjection`].
    enum Kind {
        Perspective = perspective,
        Orthographic = orthographic,
        Frustum = frustum,
    }
}

impl Kind {
    fn defaults(self) -> CameraProjection {
        match self {
            Self::Perspective => CameraProjection::default(),
            Self::Orthographic => CameraProjection::orthographic(10.0, NEAR, FAR),
            Self::Frustum => CameraProjection::frustum(-1.0, 1.0, -1.0, 1.0, NEAR, FAR),
        }
    }

    fn entry(self) -> &'static str {
        match self {
            Self::Perspective => "projection = perspective",
            Self::Orthographic => "projection = orthographic",
            Self::Frustum => "projection = frustum",
        }
    }
}

impl Keyed for CameraProjection {
    fn keys(&mut self, walk: &mut Walk<'_, '_>) {
        let projection = key! {
            /// The kind of view, with its defaults. Write it before the keys of that kind.
            projection
        };
        if let Some(kind) = walk.value::<Kind>(projection) {
            if *self != self.kind().defaults() {
                walk.note(Fault::Resets("projection"));
            }
            *self = kind.defaults();
        }
        for &kind in Kind::CASES {
            if kind == self.kind() {
                self.case_keys(walk);
            } else {
                walk.only_after(kind.entry(), |walk| kind.defaults().case_keys(walk));
            }
        }
    }
}
