//! The window, the keyboard and the mouse.
//!
//! The game's loop stays in charge, and asks a [`Window`] for news before each frame. The window's
//! [`Surface`] goes to the render thread.

#[cfg_attr(
    not(any(windows, target_os = "linux", target_os = "macos")),
    path = "clipboard/own.rs"
)]
mod clipboard;
mod cursor;
mod hdr;
mod images;
mod keys;
mod listener;
mod options;
#[cfg_attr(
    any(target_family = "wasm", target_os = "ios"),
    path = "pump/hosted.rs"
)]
mod pump;
mod surface;
mod window;

pub use clipboard::Clipboard;
pub use options::{Options, Presentation};
#[cfg(target_os = "android")]
pub use pump::{ANDROID_APP, AndroidApp};
pub use surface::Surface;
pub use window::{Window, WindowError};
