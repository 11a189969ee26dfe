//! Lights the 3D worlds: clusters, shadows, the sky, occlusion and decals.
