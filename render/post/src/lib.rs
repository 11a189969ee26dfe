//! Post effects, the tone map and anti-aliasing.
