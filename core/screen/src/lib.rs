//! What scripts ask of the window and the picture.

pub mod capture;
mod display;
mod draw;
mod wishes;

pub use display::{HdrColorSpace, HdrFallback, HdrMode, HdrStatus, parse_size};
pub use draw::{DrawShape2D, Shape};
pub use wishes::Wishes;
