//! The game's one session: a host, which has slot 0, and its clients. Steam's lobbies are not available.

mod client;
mod host;
mod lan;
mod wire;

pub(crate) use lan::Lan;

use crate::transport::Network;
use std::net::SocketAddr;
use std::sync::{MutexGuard, PoisonError};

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
    /// What [`join_lan_at`] takes, for a session on the local network.
    pub addr: Option<SocketAddr>,
    /// What [`join_steam`] takes.
    pub lobby_id: i64,
    /// Its name.
    pub name: String,
}

/// Something that happened in the session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetEvent {
    /// A player has come. A client hears this of the host, once that has taken it in.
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

fn lan() -> MutexGuard<'static, Lan> {
    Network::get()
        .lan
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

fn no_steam() -> Result<(), String> {
    perro_modules::log::not_available("a session on Steam");
    Err("Steam is not available".into())
}

/// Hosts a session on the local network, on TCP and UDP port 7777 or where `PERRO_LAN` says.
/// Like every call that starts a session, it first leaves the one before.
pub fn host_lan() -> Result<(), String> {
    lan().host(None).map_err(|it| it.message)
}

/// Hosts a session at an address. With port 0, [`local_addr`] tells which it got.
pub fn host_lan_at(addr: SocketAddr) -> Result<(), String> {
    lan().host(Some(addr)).map_err(|it| it.message)
}

/// Joins the first session of this game that answers on the local network. It waits up to a second for one.
pub fn join_lan() -> Result<(), String> {
    lan().join(None).map_err(|it| it.message)
}

/// Joins the session at an address.
pub fn join_lan_at(addr: SocketAddr) -> Result<(), String> {
    lan().join(Some(addr)).map_err(|it| it.message)
}

/// Hosts a session on Steam.
pub fn host_steam(_max_players: u32, _privacy: LobbyPrivacy) -> Result<(), String> {
    no_steam()
}

/// Joins a Steam lobby.
pub fn join_steam(_lobby_id: i64) -> Result<(), String> {
    no_steam()
}

/// Moves the session on. Call it once a frame.
pub fn poll() {
    lan().poll();
}

/// Sends at most 1 MiB to every client, or from a client to the host. What is not `reliable` may be lost or
/// overtake others.
pub fn send(bytes: &[u8], reliable: bool) {
    lan().send(None, bytes, reliable);
}

/// The same, from the host to one client.
pub fn send_to_slot(slot: u32, bytes: &[u8], reliable: bool) {
    lan().send(Some(slot), bytes, reliable);
}

/// Takes what has happened since the last call.
pub fn drain_events() -> Vec<NetEvent> {
    std::mem::take(&mut lan().events).list
}

/// Forgets the [`lobbies`], and asks the local network for them. [`poll`] takes in the answers.
pub fn refresh_lobbies() -> Result<(), String> {
    lan().search().map_err(|it| it.message)
}

/// The sessions of this game that were found.
pub fn lobbies() -> Vec<LobbyInfo> {
    lan().lobbies.clone()
}

/// Whether this game hosts the session.
pub fn is_host() -> bool {
    local_addr().is_some()
}

/// Where this game hosts the session.
pub fn local_addr() -> Option<SocketAddr> {
    lan().local_addr()
}

/// This game's number in the session, once it has one.
pub fn local_slot() -> Option<u32> {
    lan().slot()
}

/// Leaves the session.
pub fn disconnect() {
    lan().leave();
}
