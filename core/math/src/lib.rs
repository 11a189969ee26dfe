//! Vectors, rotations, transforms, colours and layer masks.
