//! The triangles of a mesh as a collision shape.

use perro_assets::{Assets, Baked};
use perro_ids::MeshID;
use perro_mesh::{ArchivedMesh, Mesh};
use rapier3d::prelude::{SharedShape, TriMeshFlags, Vector};

use crate::limits::{SIGNED, within};

/// The shape of a mesh at its own size, which all its users share.
struct Unscaled(Option<SharedShape>);

impl Unscaled {
    fn new(mesh: Baked<Mesh>) -> Self {
        Self(build(&mesh, Vector::ONE))
    }
}

/// `None` if the mesh has no triangle with an area, or is too large.
pub fn trimesh(assets: &Assets, id: MeshID, scale: Vector) -> Option<SharedShape> {
    if !scale.abs_diff_eq(Vector::ONE, 1e-6) {
        return build(&*assets.get::<Mesh>(id)?, scale);
    }
    assets.derived(id, Unscaled::new)?.0.clone()
}

/// The mesh at `path` at its own size. Casts come from any thread, so this must request no ID.
pub fn trimesh_at(assets: &Assets, path: &str) -> Option<SharedShape> {
    assets.derived_at(path, Unscaled::new)?.0.clone()
}

fn build(mesh: &ArchivedMesh, scale: Vector) -> Option<SharedShape> {
    let scaled = mesh
        .positions()
        .iter()
        .map(|&it| Vector::from_array(it) * scale);
    let points = scaled.map(|it| within(it, SIGNED).then_some(it));
    let points: Vec<_> = points.collect::<Option<_>>()?;
    let has_area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| points[index as usize]);
        (b - a).cross(c - a).length_squared() > 0.0
    };
    let triangles = mesh.triangles().filter(has_area).collect();
    // Without these, bodies stumble over the edges between the triangles of a flat floor.
    let flags =
        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
    SharedShape::trimesh_with_flags(points, triangles, flags).ok()
}
