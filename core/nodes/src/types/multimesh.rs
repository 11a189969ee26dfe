//! Many copies of one mesh.

use perro_baked::Value;
use perro_math::{Quaternion, Transform3D, Vector3};

use super::Node3D;
use super::meshes::{mesh, mesh_methods};
use crate::declare::declare;
use crate::keys::{Expected, Fault, Read, Reader, array, readers, via};

/// The most copies that `instance_grid` makes.
const MAX_GRID: f32 = 4_194_304.0;

declare! {
    /// Many copies of one mesh, each placed relative to the node.
    node MultiMeshInstance3D: Node3D {
        /// The copies.
        instances: Vec<MultiMeshInstanceTransform>;
        /// Scales every copy.
        instance_scale: f32 = 1.0;
        /// Fills `instances` with a grid of at most 4,194,304 copies.
        key instance_grid | grid_instances => |node, grid: Grid| node.instances = grid.0;
        /// Whether the copies block light.
        cast_shadows | casts_shadows: bool = true;
        /// Whether shadows fall on the copies.
        receive_shadows | receives_shadows: bool = true;
        use mesh;
    }
}

mesh_methods!(MultiMeshInstance3D);

/// One copy in a [`MultiMeshInstance3D`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MultiMeshInstanceTransform {
    /// Its place relative to the node.
    pub transform: Transform3D,
    /// Its own weights for the morph targets, in place of the node's.
    pub blend_shape_weights: Option<Vec<f32>>,
}

/// Another name for [`MultiMeshInstanceTransform`].
pub type MultiMeshInstancePose = MultiMeshInstanceTransform;

impl MultiMeshInstanceTransform {
    /// A copy at this place.
    pub const fn new(transform: Transform3D) -> Self {
        Self {
            transform,
            blend_shape_weights: None,
        }
    }

    /// An unscaled copy.
    pub const fn from_pos_rot(position: Vector3, rotation: Quaternion) -> Self {
        Self::new(Transform3D {
            position,
            rotation,
            scale: Vector3::ONE,
        })
    }
}

mod object {
    use super::*;

    /// A stretch along each axis.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Scale(pub Vector3);

    perro_digest::digest!(
        struct Scale(factors);
    );

    readers! {
        Scale: Expected::Other("one number, or 3 in parentheses"), |_| {
            Value::Number(all) => Some(Self(Vector3::ONE * *all)),
            Value::Tuple(items) => array(items).map(|axes: [f32; 3]| Self(axes.into())),
        };
    }

    declare! {
        /// A copy as a scene writes it.
        record Instance, or position {
            /// The stretch of the copy.
            key scale => |instance, scale: Scale| instance.transform.scale = scale.0;
            /// Its place.
            script transform: Transform3D;
            flat "" => transform;
            /// Its own weights for the morph targets.
            blend_shape_weights | shape_key_weights | morph_weights: Option<Vec<f32>>, range(0.0, 1.0);
        }
    }

    declare! {
        /// A grid as a scene writes it.
        record Cells: Copy {
            /// The number of cells along each axis.
            counts | count | size | dims: Vector3 = Vector3::ONE, range(0.0, MAX_GRID);
            /// The distance between cells.
            spacing: Vector3 = Vector3::ONE;
            /// The place of the first cell.
            origin: Vector3;
            /// The stretch of every copy.
            scale | instance_scale: Scale = Scale(Vector3::ONE);
            /// How much the scale varies from cell to cell.
            scale_wave | wave_scale: f32;
            /// How much the height varies from cell to cell.
            height_wave | wave_height: f32;
            /// The degrees by which each cell is turned from the one before.
            rotation_step_deg | rotation_step: Vector3;
        }
    }
}

via!(MultiMeshInstanceTransform, |copy: object::Instance| Self {
    transform: copy.transform,
    blend_shape_weights: copy.blend_shape_weights,
});

#[derive(Default)]
struct Grid(Vec<MultiMeshInstanceTransform>);

via!(Grid, |cells: object::Cells| {
    let [xs, ys, zs] = cells.counts.to_array().map(|count| count as usize);
    if xs as f32 * ys as f32 * zs as f32 > MAX_GRID {
        return Err(Fault::TooMany(MAX_GRID as usize));
    }
    let cell = |n: usize| cells.copy([n % xs, n / xs / zs, n / xs % zs].map(|index| index as f32));
    Self((0..xs * ys * zs).map(cell).collect())
});

impl object::Cells {
    fn copy(&self, [i, j, k]: [f32; 3]) -> MultiMeshInstanceTransform {
        let (spacing, step) = (self.spacing, self.rotation_step_deg);
        let rise = self.height_wave * libm::sinf(0.63 * i + 0.41 * k);
        let swell = 1.0 + self.scale_wave * libm::sinf(0.37 * i + 0.19 * j + 0.53 * k);
        let [x, y, z] = [i * step.x, (i + j + k) * step.y, k * step.z].map(f32::to_radians);
        MultiMeshInstanceTransform::new(Transform3D {
            position: self.origin
                + Vector3::new(i * spacing.x, j * spacing.y + rise, k * spacing.z),
            rotation: Quaternion::from_euler_xyz(x, y, z),
            scale: self.scale.0 * swell.max(0.0001),
        })
    }
}
