//! Networking for scripts: plain values that a script owns and polls.
//!
//! This crate opens no socket. It speaks to the runner's [`transport`], through the journal.

mod events;
mod http;
mod link;
pub mod multiplayer;
mod options;
pub mod steam;
mod tcp;
#[cfg(test)]
mod tests;
pub mod transport;
mod udp;
mod web_socket;
mod web_transport;
mod world;

/// All but Steamworks.
pub mod prelude {
    pub use crate::{NetError, NetErrorKind, NetResult, multiplayer};
    pub use crate::{events::*, http::*, options::*, tcp::*, udp::*};
    pub use crate::{web_socket::*, web_transport::*, world::*};
}

pub use {
    events::*, http::*, options::*, tcp::*, udp::*, web_socket::*, web_transport::*, world::*,
};

use serde::{Deserialize, Serialize};

/// The stage at which a socket call failed.
// Recordings hold the numbers of the cases, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NetErrorKind {
    /// The game has no networking.
    Unavailable,
    /// An address, a URL, a header or a certificate cannot be used.
    Invalid,
    /// The port cannot be opened.
    Bind,
    /// The other end cannot be reached, is not trusted, or refuses.
    Connect,
    /// A packet did not go out.
    Send,
    /// Reading failed, or what came breaks the protocol.
    Receive,
    /// A message is over its limit.
    TooLarge,
    /// The other end has not read what was sent before.
    QueueFull,
    /// The connection has ended.
    Closed,
    /// The ID names no socket.
    Missing,
}

impl NetErrorKind {
    #[doc(hidden)]
    pub fn because(self, cause: impl ToString) -> NetError {
        NetError {
            kind: self,
            message: cause.to_string(),
        }
    }
}

/// Why a socket call failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct NetError {
    /// The stage.
    pub kind: NetErrorKind,
    /// The cause, in words.
    pub message: String,
}

/// The result of a socket call.
pub type NetResult<T> = Result<T, NetError>;
