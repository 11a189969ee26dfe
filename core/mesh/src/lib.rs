//! Meshes: the baked form, the built-in ones and queries.

mod mesh;

pub use mesh::{
    ArchivedMesh, ArchivedMorphTarget, ArchivedSurface, Bounds, IndexRange, Lod, MAX_LODS, Mesh,
    MorphTarget, Surface, Topology,
};
