//! Networking for scripts: plain values that a script owns and polls.
//!
//! No socket is opened, and no name looked up. The first call that would need to says so, and each
//! gives its failure value.

mod events;
mod http;
pub mod multiplayer;
mod options;
mod sockets;
pub mod steam;
#[cfg(test)]
mod tests;
mod world;

/// All but Steamworks.
pub mod prelude {
    pub use crate::{NetError, NetErrorKind, NetResult, multiplayer};
    pub use crate::{events::*, http::*, options::*, sockets::*, world::*};
}

pub use {events::*, http::*, options::*, sockets::*, world::*};

/// The stage at which a socket call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NetErrorKind {
    /// The game has no networking.
    Unavailable,
}

/// Why a socket call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NetError {
    /// The stage.
    pub kind: NetErrorKind,
    /// The cause, in words.
    pub message: String,
}

/// The result of a socket call.
pub type NetResult<T> = Result<T, NetError>;

fn unavailable() -> NetError {
    perro_modules::log::not_available("networking");
    NetError {
        kind: NetErrorKind::Unavailable,
        message: "networking is not available".into(),
    }
}
