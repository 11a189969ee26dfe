//! What Steam's calls take and give. Recordings hold these, so new cases go last.

use serde::{Deserialize, Serialize};

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum SteamError {
    /// The game has no Steamworks, Steam is not running, or the call is for the other of client and server.
    #[error("Steamworks is not available")]
    Unavailable,
    /// Steam, or the engine for it, has refused.
    #[error("{0}")]
    Refused(String),
}

/// Names a Steam user, or a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SteamID(pub u64);

/// Names a lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LobbyID(pub u64);

/// Which scores of a leaderboard are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreRange {
    /// This many from the top.
    Top(u16),
    /// The player's, and this many on each side.
    AroundPlayer(u16),
    /// Those of the player's friends.
    Friends,
}

/// One line of a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// Whose it is.
    pub player: SteamID,
    /// From 1.
    pub rank: i32,
    /// The score.
    pub score: i32,
}

/// Something that Steam reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are told by their names")]
pub enum SteamEvent {
    /// The overlay has opened or closed.
    Overlay { is_open: bool },
    /// The answer to `leaderboards::upload`: the player's rank.
    ScoreUploaded {
        board: String,
        rank: Result<i32, SteamError>,
    },
    /// That to `leaderboards::download`.
    Scores {
        board: String,
        scores: Result<Vec<Score>, SteamError>,
    },
    /// That to `lobbies::create`.
    LobbyCreated(Result<LobbyID, SteamError>),
    /// That to `lobbies::search`.
    Lobbies(Result<Vec<LobbyID>, SteamError>),
    /// That to `lobbies::join`.
    LobbyJoined(Result<LobbyID, SteamError>),
    /// The player has accepted an invitation. The game should join.
    LobbyInvited { lobby: LobbyID, by: SteamID },
    /// Somebody has come into a lobby, or gone.
    LobbyMember {
        lobby: LobbyID,
        member: SteamID,
        is_in: bool,
    },
    /// A value of a lobby has changed.
    LobbyData { lobby: LobbyID },
    /// Somebody has called `lobbies::send`.
    LobbyMessage {
        lobby: LobbyID,
        from: SteamID,
        bytes: Vec<u8>,
    },
    /// The connection to Steam is up, or why it is not.
    Connection(Result<(), SteamError>),
    /// The answer to `game_server::begin_auth`. It comes again if the ticket stops being valid.
    PlayerChecked {
        player: SteamID,
        outcome: Result<(), SteamError>,
    },
}
