//! The GPU, and what all drawing shares.
//!
//! A part of the renderer works in two phases. While the game stands still, it *extracts* from a
//! [`Stage`] all that it needs, assets included. Then it *draws* each view on the render thread,
//! beside the next frame's simulation. Every view is submitted by itself, so a buffer may be
//! written once for each.
//!
//! Every colour target is [`COLOR`]: linear, with alpha multiplied in.

mod buffer;
mod counts;
mod device;
mod display;
mod guard;
mod health;
mod layout;
mod pipeline;
mod quality;
mod screen;
mod stage;
mod table;
mod targets;
mod textures;
mod values;

pub use buffer::Growing;
pub use counts::{Count, Counts};
pub use device::{Gpu, GpuError, Request};
pub use display::Display;
pub use layout::Binding;
pub use pipeline::{Stages, depth_state};
pub use quality::Quality;
pub use screen::{Encoding, cover};
pub use stage::Stage;
pub use table::Table;
pub use targets::{COLOR, DEPTH, Multisampled, Targets, color_pass, depth_attachment};
pub use textures::{Texture, Textures, texture_descriptor};
pub use values::lanes;
