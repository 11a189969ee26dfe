//! Networking.

/// Goes into the prelude.
pub mod prelude {}
