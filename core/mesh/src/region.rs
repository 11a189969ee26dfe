//! Where each surface of a mesh lies.

use glam::{Affine3A, Mat3, Vec3};
use perro_ids::MaterialID;
use perro_math::Vector3;

use crate::ArchivedMesh;

/// The triangles of one surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshDataSurfaceRegion3D {
    /// The surface.
    pub surface_index: u32,
    /// How many triangles it has.
    pub triangle_count: u32,
    /// The mean of their centres.
    pub center_local: Vector3,
    /// The lowest corner of the box around them.
    pub aabb_min_local: Vector3,
    /// The highest.
    pub aabb_max_local: Vector3,
}

/// One surface of one copy of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshMaterialRegion3D {
    /// The copy of a multimesh; 0 for a single mesh.
    pub instance_index: u32,
    /// The surface.
    pub surface_index: u32,
    /// The material that the node gives it.
    pub material: Option<MaterialID>,
    /// How many triangles it has.
    pub triangle_count: u32,
    /// The mean of their centres, in the mesh's own space.
    pub center_local: Vector3,
    /// The lowest corner of the box around them there.
    pub aabb_min_local: Vector3,
    /// The highest.
    pub aabb_max_local: Vector3,
    /// The centre in the world.
    pub center_global: Vector3,
    /// The lowest corner of the world's box around the local one.
    pub aabb_min_global: Vector3,
    /// The highest.
    pub aabb_max_global: Vector3,
}

/// The region of each surface; `None` for one without triangles.
pub struct Regions(pub Vec<Option<MeshDataSurfaceRegion3D>>);

impl Regions {
    /// Measures `mesh`.
    pub fn new(mesh: &ArchivedMesh) -> Self {
        let regions = (0..)
            .zip(mesh.surfaces.iter())
            .map(|(surface_index, surface)| {
                let vertices = mesh.triangles_of(surface).as_flattened();
                let (mut min, mut max, mut sum) = (Vec3::INFINITY, Vec3::NEG_INFINITY, [0.0; 3]);
                for &vertex in vertices {
                    let corner = Vec3::from(mesh.positions()[vertex as usize]);
                    (min, max) = (min.min(corner), max.max(corner));
                    sum = std::array::from_fn(|axis| sum[axis] + f64::from(corner[axis]));
                }
                (!vertices.is_empty()).then(|| MeshDataSurfaceRegion3D {
                    surface_index,
                    triangle_count: vertices.len() as u32 / 3,
                    center_local: sum.map(|it| (it / vertices.len() as f64) as f32).into(),
                    aabb_min_local: min.into(),
                    aabb_max_local: max.into(),
                })
            });
        Self(regions.collect())
    }
}

/// `region` as it lies in the world, on the copy at `place`.
pub fn placed_region(
    region: &MeshDataSurfaceRegion3D,
    instance_index: u32,
    place: &Affine3A,
    material: MaterialID,
) -> MeshMaterialRegion3D {
    let (min, max) = (
        Vec3::from(region.aabb_min_local),
        Vec3::from(region.aabb_max_local),
    );
    let middle = place.transform_point3(min.midpoint(max));
    let half = Mat3::from(place.matrix3.abs()) * (0.5 * (max - min));
    MeshMaterialRegion3D {
        instance_index,
        surface_index: region.surface_index,
        material: Some(material),
        triangle_count: region.triangle_count,
        center_local: region.center_local,
        aabb_min_local: region.aabb_min_local,
        aabb_max_local: region.aabb_max_local,
        center_global: place.transform_point3(region.center_local.into()).into(),
        aabb_min_global: (middle - half).into(),
        aabb_max_global: (middle + half).into(),
    }
}
