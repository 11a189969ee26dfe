//! The window, the keyboard and the mouse.
