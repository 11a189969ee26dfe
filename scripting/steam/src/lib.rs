//! Steamworks, over the `steamworks` crate. Only a game with `[steam] enabled` links it.
//!
//! That crate panics on a NUL in a name and on some sizes, so each is refused here first.

mod client;
mod cloud;
mod server;

use perro_baked::Settings;
use perro_net::steam::{Backend, LobbyID, SteamError, SteamEvent, SteamID, SteamResult};
use std::collections::VecDeque;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use steamworks::{CallbackResult, ChatMemberStateChange, sys};

const MOST_EVENTS: usize = 4096;

/// Connects to Steam, as a server or as the player. The error says why it could not.
///
/// # Safety
/// Unless `SteamAppId` and `SteamGameId` hold the app's ID already, no other thread may be running.
pub unsafe fn start(settings: &Settings, is_server: bool) -> Result<&'static dyn Backend, String> {
    let app_id = settings.steam.app_id.unwrap_or_default().to_string();
    for name in ["SteamAppId", "SteamGameId"] {
        if std::env::var(name).as_ref() != Ok(&app_id) {
            // SAFETY: the caller's word.
            unsafe { std::env::set_var(name, &app_id) };
        }
    }
    Ok(match is_server {
        true => Box::leak(Box::new(server::Host::start(settings, &app_id)?)),
        false => Box::leak(Box::new(client::Player::start()?)),
    })
}

/// What waits for the scripts.
#[derive(Clone, Default)]
struct Events(Arc<Mutex<VecDeque<SteamEvent>>>);

impl Events {
    fn push(&self, event: SteamEvent) {
        let mut events = lock(&self.0);
        if events.len() == MOST_EVENTS {
            events.pop_front();
        }
        events.push_back(event);
    }

    fn drain(&self) -> SteamResult<Vec<SteamEvent>> {
        Ok(lock(&self.0).drain(..).collect())
    }

    fn hear(&self, callback: CallbackResult) {
        use CallbackResult::*;
        self.push(match callback {
            GameOverlayActivated(it) => SteamEvent::Overlay { is_open: it.active },
            GameLobbyJoinRequested(it) => SteamEvent::LobbyInvited {
                lobby: LobbyID(it.lobby_steam_id.raw()),
                by: SteamID(it.friend_steam_id.raw()),
            },
            LobbyChatUpdate(it) => SteamEvent::LobbyMember {
                lobby: LobbyID(it.lobby.raw()),
                member: SteamID(it.user_changed.raw()),
                is_in: matches!(it.member_state_change, ChatMemberStateChange::Entered),
            },
            LobbyDataUpdate(it) if it.success => SteamEvent::LobbyData {
                lobby: LobbyID(it.lobby.raw()),
            },
            SteamServersConnected(_) => SteamEvent::Connection(Ok(())),
            SteamServersDisconnected(it) => SteamEvent::Connection(Err(refusal(it.reason))),
            SteamServerConnectFailure(it) => SteamEvent::Connection(Err(refusal(it.reason))),
            ValidateAuthTicketResponse(it) => SteamEvent::PlayerChecked {
                player: SteamID(it.steam_id.raw()),
                outcome: it.response.map_err(refusal),
            },
            _ => return,
        });
    }
}

/// Runs the crate's `process_callbacks`. That panics on some values that Steam may send, such as a
/// disconnection whose reason is "OK", and then that one callback is lost.
///
/// # Safety
/// `pipe` must give the live pipe that `process` reads.
unsafe fn dispatch(pipe: unsafe extern "C" fn() -> sys::HSteamPipe, process: impl FnOnce()) {
    if catch_unwind(AssertUnwindSafe(process)).is_err() {
        // SAFETY: the caller's word. The crate panics only while it holds a callback, and Steam
        // wants that freed before it gives the next.
        unsafe { sys::SteamAPI_ManualDispatch_FreeLastCallback(pipe()) };
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refusal(cause: impl Display) -> SteamError {
    SteamError::Refused(cause.to_string())
}

/// `text`, if it can be a C string.
fn plain(text: &str) -> SteamResult<&str> {
    (!text.contains('\0'))
        .then_some(text)
        .ok_or_else(|| refusal("a name for Steam cannot hold a NUL"))
}

/// For `map_err`, where Steam gives no reason.
fn unknown<E>(name: &str) -> impl FnOnce(E) -> SteamError {
    move |_| {
        refusal(format!(
            "Steam has no `{name}` of that kind, or will not let this game at it"
        ))
    }
}

/// For a call that tells only whether it worked.
fn done(is_done: bool, name: &str) -> SteamResult<()> {
    is_done.then_some(()).ok_or(()).map_err(unknown(name))
}

/// Why Steam did not start. The crate's own text for the usual case says nothing.
fn absence(error: steamworks::SteamAPIInitError) -> String {
    match error {
        steamworks::SteamAPIInitError::FailedGeneric(cause) if !cause.is_empty() => cause,
        other => other.to_string(),
    }
}
