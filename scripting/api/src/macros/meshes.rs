//! Meshes, materials and mesh queries.
