//! Meshes: the baked form, the built-in ones, the form that scripts edit, and queries.

mod built_in;
mod mesh;
mod probe;
mod query;
mod region;
mod script;
#[cfg(test)]
mod tests;
mod tree;

pub use mesh::{
    ArchivedMesh, ArchivedMorphTarget, ArchivedSurface, Bounds, IndexRange, Lod, MAX_LODS, Mesh,
    MorphTarget, Surface, Topology,
};
pub use query::{MeshDataSurfaceHit3D, MeshSurfaceHit3D, MeshSurfaceRay3D};
pub use region::{MeshDataSurfaceRegion3D, MeshMaterialRegion3D, Regions, placed_region};
pub use script::{
    Mesh3D, MeshSurfaceRange, RuntimeMeshBlendShape, RuntimeMeshBlendShapeVertex, RuntimeMeshVertex,
};
pub use tree::TriangleTree;
