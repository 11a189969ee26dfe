//! The window, the keyboard and the mouse.
//!
//! The game's loop stays in charge, and asks a [`Window`] for news before each frame. The window's
//! [`Surface`] goes to the render thread.

mod clipboard;
mod cursor;
mod hdr;
mod images;
mod keys;
mod listener;
mod options;
mod surface;
mod window;

pub use clipboard::Clipboard;
pub use options::{Options, Presentation};
pub use surface::Surface;
pub use window::{Window, WindowError};
