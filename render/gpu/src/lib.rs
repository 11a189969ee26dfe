//! What the parts of the renderer share: the device, textures, and the description of a view.
//!
//! A part *extracts* on the game's thread, where it may read nodes and assets. It then *draws* on
//! the render thread from its own copy, while the game simulates the next frame. Never both at once.

mod buffer;
mod device;
mod frame;
mod screen;
mod textures;
mod view;

pub use buffer::GrowingBuffer;
pub use device::{Gpu, GpuError};
pub use frame::{Clock, Extract, Frame};
pub use screen::ScreenPass;
pub use textures::{Texture, Textures};
pub use view::{COLOR_FORMAT, DEPTH_FORMAT, Eye2D, Eye3D, Target, View};
pub use wgpu;
