//! Steamworks. No call reaches Steam: each fails with [`SteamError::Unavailable`].

pub use crate::multiplayer::LobbyPrivacy;

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SteamError {
    /// The game has no Steamworks.
    #[error("Steamworks is not available")]
    Unavailable,
}

/// Something that Steam reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SteamEvent {}

/// Names a Steam user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SteamID(pub u64);

fn unavailable<T>() -> Result<T, SteamError> {
    perro_modules::log::not_available("Steamworks");
    Err(SteamError::Unavailable)
}

macro_rules! calls {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($arg:ident: $Arg:ty),*) -> $Value:ty;)*) => {$(
        $(#[$doc])*
        pub mod $module {
            $(#[$doc])*
            #[allow(unused_variables)]
            pub fn $name($($arg: $Arg),*) -> Result<$Value, super::SteamError> {
                super::unavailable()
            }
        }
    )*};
}

calls! {
    /// Awards an achievement.
    achievements::unlock(name: &str) -> ();
    /// Sets a statistic.
    stats::set_i32(name: &str, value: i32) -> ();
    /// Asks for a lobby.
    lobbies::create(privacy: super::LobbyPrivacy, max_members: u32) -> ();
    /// Stores a file in the cloud.
    cloud::write(name: &str, bytes: &[u8]) -> ();
    /// Sends a packet to a user.
    networking::send_p2p(to: super::SteamID, bytes: &[u8], reliable: bool) -> ();
    /// Takes what has happened since the last call.
    events::drain() -> Vec<super::SteamEvent>;
}
