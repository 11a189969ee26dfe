//! The shape of water, which physics and drawing share.
//!
//! A [`Basin`] is what a node says, and a [`Stir`] what the fixed steps have made of it. The height of the surface is a
//! formula of the two, which `surface.wgsl` repeats for the GPU. 2D water is the plane Z = 0 of 3D water, seen from the side.

mod basin;
mod stir;
mod surface;

pub use basin::{Basin, MOST_LINKS, link};
pub use stir::{Ripple, Shore, Stir};
pub use surface::{Level, Water, Wave, level};

/// The surface's formula for a shader. It binds the first three of group 1.
pub const WGSL: &str = include_str!("surface.wgsl");
