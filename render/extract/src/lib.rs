//! What drawing needs to know of the nodes, found at a cost that follows what changed.
//!
//! Numerous nodes, such as sprites and meshes, are mirrored by a [`Tracker`]. The few others, such
//! as cameras and lights, are read anew in each frame through [`Lineage::each`].

mod lineage;
#[cfg(test)]
mod tests;
mod tracker;

pub use lineage::{Lineage, Seen};
pub use tracker::{Item, Tracker};
