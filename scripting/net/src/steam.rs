//! Steamworks, for a project with `[steam] enabled`. Where Steam is absent, each call fails with
//! [`SteamError::Unavailable`]. What takes time is answered by a [`SteamEvent`].

mod types;

pub use crate::multiplayer::LobbyPrivacy;
pub use types::*;

use crate::transport::Network;
use perro_journal::{Key, ask_or};
use serde::{Serialize, de::DeserializeOwned};

/// The outcome of a call.
pub type SteamResult<T> = Result<T, SteamError>;

#[track_caller]
fn ask<T: Serialize + DeserializeOwned>(
    name: &str,
    call: impl FnOnce(&dyn Backend) -> SteamResult<T>,
) -> SteamResult<T> {
    let steam = Network::get().steam;
    if steam.is_none() {
        perro_modules::log::not_available(
            "Steamworks, which needs a desktop and `enabled = true` under `[steam]`,",
        );
    }
    let absent = || Err(SteamError::Unavailable);
    ask_or(
        Key::Named("steam", name),
        || steam.map_or_else(absent, call),
        absent,
    )
}

macro_rules! calls {
    ($($(#[$about:meta])* $module:ident {$(
        $(#[$doc:meta])* $name:ident = $method:ident($($arg:ident: $Arg:ty),*) -> $Value:ty;
    )*})*) => {
        /// What the runner provides. It is not for scripts, and no method may unwind.
        #[doc(hidden)]
        #[allow(unused_variables)]
        pub trait Backend: Sync {
            /// Takes in what Steam has sent.
            fn pump(&self) {}
            /// Stores what is unsaved, and leaves Steam.
            fn finish(&self) {}
            $($(fn $method(&self, $($arg: $Arg),*) -> SteamResult<$Value> {
                Err(SteamError::Unavailable)
            })*)*
        }

        $($(#[$about])* pub mod $module {
            use super::*;
            $($(#[$doc])* pub fn $name($($arg: $Arg),*) -> SteamResult<$Value> {
                ask(stringify!($method), |steam| steam.$method($($arg),*))
            })*
        })*
    };
}

calls! {
    /// The player.
    account {
        /// Their ID.
        id = own_id() -> SteamID;
        /// Their name.
        name = own_name() -> String;
        /// A ticket that proves who they are to that server.
        auth_ticket = auth_ticket(server: SteamID) -> Vec<u8>;
    }
    /// What the player owns.
    apps {
        /// Whether they own an app or a DLC.
        is_owned = is_owned(app_id: u32) -> bool;
        /// Whether they own a DLC, and have it installed.
        is_dlc_installed = is_dlc_installed(app_id: u32) -> bool;
        /// The language that they have chosen for the game, such as `english`.
        language = language() -> String;
    }
    /// Achievements, by their API names. A change is stored at the end of the frame.
    achievements {
        /// Awards one.
        unlock = unlock(name: &str) -> ();
        /// Takes one back.
        clear = lock(name: &str) -> ();
        /// Whether the player has it.
        is_unlocked = is_unlocked(name: &str) -> bool;
    }
    /// Statistics. They are stored by `store`, with an achievement, and when the game ends.
    stats {
        /// Reads a whole number.
        get_i32 = get_i32(name: &str) -> i32;
        /// Sets one.
        set_i32 = set_i32(name: &str, value: i32) -> ();
        /// Reads any other number.
        get_f32 = get_f32(name: &str) -> f32;
        /// Sets one.
        set_f32 = set_f32(name: &str, value: f32) -> ();
        /// Sends them to Steam.
        store = store_stats() -> ();
    }
    /// Leaderboards, by the names that they were given on Steam.
    leaderboards {
        /// Enters a score, if it is the player's best. [`SteamEvent::ScoreUploaded`] follows.
        upload = upload_score(board: &str, score: i32) -> ();
        /// Asks for scores. [`SteamEvent::Scores`] follows.
        download = download_scores(board: &str, which: ScoreRange) -> ();
    }
    /// The player's files in the cloud.
    cloud {
        /// Stores one.
        write = write_file(name: &str, bytes: &[u8]) -> ();
        /// Reads one.
        read = read_file(name: &str) -> Vec<u8>;
        /// Removes one.
        delete = delete_file(name: &str) -> ();
        /// The names of all.
        list = list_files() -> Vec<String>;
    }
    /// Groups of players.
    lobbies {
        /// Asks for one of at most 250. [`SteamEvent::LobbyCreated`] follows.
        create = create_lobby(privacy: LobbyPrivacy, max_members: u32) -> ();
        /// Asks for those that can be joined. [`SteamEvent::Lobbies`] follows.
        search = search_lobbies() -> ();
        /// Asks to join one. [`SteamEvent::LobbyJoined`] follows.
        join = join_lobby(lobby: LobbyID) -> ();
        /// Leaves one.
        leave = leave_lobby(lobby: LobbyID) -> ();
        /// Who is in it.
        members = lobby_members(lobby: LobbyID) -> Vec<SteamID>;
        /// Who may set its data.
        owner = lobby_owner(lobby: LobbyID) -> SteamID;
        /// Reads one of its values.
        data = lobby_data(lobby: LobbyID, key: &str) -> Option<String>;
        /// Sets one.
        set_data = set_lobby_data(lobby: LobbyID, key: &str, value: &str) -> ();
        /// Sends at most 4,096 bytes to all in it.
        send = send_to_lobby(lobby: LobbyID, bytes: &[u8]) -> ();
    }
    /// A headless game, which is a server to Steam.
    game_server {
        /// Its ID, once it has logged on.
        id = server_id() -> SteamID;
        /// Names its map in the list of servers.
        set_map = set_map(name: &str) -> ();
        /// Checks a player's ticket. [`SteamEvent::PlayerChecked`] follows. It also fetches their statistics.
        begin_auth = begin_auth(player: SteamID, ticket: &[u8]) -> ();
        /// Stores a player's statistics, and forgets them.
        end_auth = end_auth(player: SteamID) -> ();
        /// Reads a statistic of a player.
        get_i32 = get_player_i32(player: SteamID, name: &str) -> i32;
        /// Sets one.
        set_i32 = set_player_i32(player: SteamID, name: &str, value: i32) -> ();
        /// Awards them an achievement.
        unlock = unlock_for_player(player: SteamID, name: &str) -> ();
    }
    /// What Steam reports.
    events {
        /// Takes what has happened since the last call. The latest 4,096 are kept.
        drain = drain() -> Vec<SteamEvent>;
    }
}

/// Packets between players, which are not available.
pub mod networking {
    /// Warns once, and fails.
    pub fn send_p2p(_to: super::SteamID, _bytes: &[u8], _reliable: bool) -> super::SteamResult<()> {
        perro_modules::log::not_available("Steam's networking");
        Err(super::SteamError::Unavailable)
    }
}
