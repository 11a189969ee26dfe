//! Meshes: the baked form, the built-in ones and queries.
