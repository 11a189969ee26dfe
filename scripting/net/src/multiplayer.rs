//! The game's one session, on the local network or on Steam. None can be started.

use crate::unavailable;
use std::net::SocketAddr;

/// Who can find a Steam lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LobbyPrivacy {
    /// Everyone.
    Public,
    /// The host's friends.
    Friends,
    /// Those who are invited.
    Private,
}

/// A session that can be joined.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LobbyInfo {
    /// What [`join_steam`] takes.
    pub lobby_id: i64,
    /// Its name.
    pub name: String,
}

/// Something that happened in the session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetEvent {
    /// A player has come.
    PeerJoined {
        /// Their number.
        slot: u32,
    },
    /// A player has gone.
    PeerLeft {
        /// Their number.
        slot: u32,
    },
    /// A player sent a message.
    Payload {
        /// Their number.
        from_slot: u32,
        /// The message.
        bytes: Vec<u8>,
    },
    /// The session is over.
    Disconnected,
}

macro_rules! calls {
    ($outcome:expr; $($(#[$doc:meta])* $name:ident($($arg:ident: $Arg:ty),*) $(-> $Result:ty)?;)*) => {$(
        $(#[$doc])*
        #[allow(unused_variables)]
        pub fn $name($($arg: $Arg),*) $(-> $Result)? {
            $outcome
        }
    )*};
}

calls! { Err(unavailable().message);
    /// Hosts a session on the local network.
    host_lan() -> Result<(), String>;
    /// Hosts a session on Steam.
    host_steam(max_players: u32, privacy: LobbyPrivacy) -> Result<(), String>;
    /// Joins the session that is found on the local network.
    join_lan() -> Result<(), String>;
    /// Joins the session at an address.
    join_lan_at(addr: SocketAddr) -> Result<(), String>;
    /// Joins a Steam lobby.
    join_steam(lobby_id: i64) -> Result<(), String>;
}

calls! { { unavailable(); Default::default() };
    /// Moves the session on. Call it once a frame.
    poll();
    /// Sends to every client, or from a client to the host.
    send(bytes: &[u8], reliable: bool);
    /// Sends from the host to one client.
    send_to_slot(slot: u32, bytes: &[u8], reliable: bool);
    /// Takes what has happened since the last call.
    drain_events() -> Vec<NetEvent>;
    /// The sessions that were found.
    lobbies() -> Vec<LobbyInfo>;
    /// Whether this game hosts the session.
    is_host() -> bool;
    /// Leaves the session.
    disconnect();
}
