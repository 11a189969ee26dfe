//! Follows the nodes for drawing: what changed, and how each node appears.
//!
//! [`Sight`] works out what a node inherits and where it is drawn. Each part of the renderer keeps
//! its own form of the nodes that it draws in a [`Mirror`], and is shown a [`View`] of them.

mod glide;
mod inherit;
mod kinds;
mod mirror;
mod seen;
mod sight;
#[cfg(test)]
mod tests;
mod view;

pub use mirror::Mirror;
pub use seen::Seen;
pub use sight::Sight;
pub use view::{Eye2D, Eye3D, Moment, View};
