//! Draws a game's frames on a thread of their own.
//!
//! [`Drawing::frame`] waits until the frame before has been recorded, lets each part copy what has
//! changed, and hands the parts to the render thread. The game simulates on meanwhile.

mod cameras;
mod drawing;
mod frame;
mod offscreen;
mod painter;
mod plan;
mod readback;
mod stopwatch;

pub use drawing::{DrawError, Drawing, MakeOverlay, Timings};
pub use frame::{Frame, Pixels, Shot, Size, Subject};
pub use offscreen::Offscreen;
pub use perro_canvas::overlay;
pub use perro_gpu::{Count, Display, Gpu, GpuError, Quality, Request};
pub use perro_sight::Moment;
