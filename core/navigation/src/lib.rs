//! Navigation meshes and path finding.
//!
//! A mesh is baked with its edges, islands, link landings and a search tree. A query reads those in
//! place, so its cost follows the ground that it explores and not the size of the mesh.

mod bake;
mod corridor;
mod data;
mod geometry;
mod mesh;
mod path;
mod query;
mod search;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use data::{NavMesh3D, NavMeshError, NavMeshLink3D, NavMeshResource3D, NavMeshTriangle3D};
pub use mesh::{ArchivedNavMesh, NavMesh};
pub use query::{
    NavMeshAreaCost, NavMeshObstacle3D, NavMeshPath3D, NavMeshPathOptions, NavMeshPathStatus,
    NavMeshQueryOptions,
};
pub use text::import;
