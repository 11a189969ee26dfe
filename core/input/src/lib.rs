//! The state of keys, pointers and controllers, and named actions.

/// The input of the current frame.
#[derive(Default)]
pub struct Input {}
