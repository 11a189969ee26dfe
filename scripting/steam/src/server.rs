//! A headless game as a server. The `steamworks` crate has no players' statistics, so those go through its bindings.

use crate::{Events, dispatch, done, lock, plain, refusal};
use perro_baked::Settings;
use perro_net::steam::{Backend, SteamError, SteamEvent, SteamID, SteamResult};
use std::ffi::{CString, c_char};
use std::net::Ipv4Addr;
use std::str::FromStr;
use std::sync::Mutex;
use steamworks::{Client, Server, ServerMode, SteamId, sys};

pub(crate) struct Host {
    /// `None` once the game has ended.
    server: Mutex<Option<(Server, Client)>>,
    events: Events,
}

/// The value of `PERRO_STEAM_` and `name`.
fn setting<T: FromStr>(name: &str, default: T) -> Result<T, String> {
    match std::env::var(format!("PERRO_STEAM_{name}"))
        .ok()
        .filter(|it| !it.is_empty())
    {
        Some(text) => text
            .trim()
            .parse()
            .map_err(|_| format!("PERRO_STEAM_{name} cannot be `{text}`")),
        None => Ok(default),
    }
}

impl Host {
    pub(crate) fn start(settings: &Settings, app_id: &str) -> Result<Self, String> {
        let text = |name, default: &str| setting(name, default.replace('\0', ""));
        let is_on = |name| text(name, "1").map(|it| it != "0");
        let (ports, players) = (
            [setting("GAME_PORT", 27015)?, setting("QUERY_PORT", 27016)?],
            setting("MAX_PLAYERS", 64_u16)?,
        );
        let mode = if is_on("SECURE")? {
            ServerMode::AuthenticationAndSecure
        } else {
            ServerMode::Authentication
        };
        let version = settings
            .version
            .as_deref()
            .unwrap_or("1.0.0.0")
            .replace('\0', "");
        let started = Server::init(
            setting("SERVER_IP", Ipv4Addr::UNSPECIFIED)?,
            ports[0],
            ports[1],
            mode,
            &version,
        );
        let (server, client) = started.map_err(crate::absence)?;
        server.set_product(&text("PRODUCT", app_id)?);
        server.set_game_description(&text("GAME_DESCRIPTION", &settings.name)?);
        server.set_mod_dir(&settings.slug());
        server.set_server_name(&text("SERVER_NAME", &settings.name)?);
        server.set_max_players(players.into());
        server.set_dedicated_server(true);
        match &*text("GSLT", "")? {
            "" => server.log_on_anonymous(),
            token => server.log_on(token),
        }
        server.set_advertise_server_active(is_on("LISTED")?);
        Ok(Self {
            server: Mutex::new(Some((server, client))),
            events: Events::default(),
        })
    }

    fn with<T>(&self, work: impl FnOnce(&Server) -> T) -> SteamResult<T> {
        lock(&self.server)
            .as_ref()
            .map(|it| work(&it.0))
            .ok_or(SteamError::Unavailable)
    }

    /// Gives `work` the live interface of the statistics, and `name` as a C string, both for the length of the call.
    fn with_stats<T>(
        &self,
        name: &str,
        work: impl FnOnce(*mut sys::ISteamGameServerStats, *const c_char) -> T,
    ) -> SteamResult<T> {
        let name = CString::new(plain(name)?).map_err(refusal)?;
        // SAFETY: the server is running, and the lock keeps it so.
        let stats = || unsafe { sys::SteamAPI_SteamGameServerStats_v001() };
        let stats = || Some(stats()).filter(|it| !it.is_null());
        self.with(|_| stats().map(|stats| work(stats, name.as_ptr())))?
            .ok_or(SteamError::Unavailable)
    }

    fn store(&self, player: SteamID) -> SteamResult<()> {
        self.with_stats("", |stats, _| {
            // SAFETY: see `with_stats`.
            _ = unsafe { sys::SteamAPI_ISteamGameServerStats_StoreUserStats(stats, player.0) }
        })
    }
}

impl Backend for Host {
    fn pump(&self) {
        let _ = self.with(|server| {
            let process = || server.process_callbacks(|it| self.events.hear(it));
            // SAFETY: this is a server's pipe, and the lock keeps the server running.
            unsafe { dispatch(sys::SteamGameServer_GetHSteamPipe, process) }
        });
    }

    fn finish(&self) {
        lock(&self.server).take();
    }

    fn drain(&self) -> SteamResult<Vec<SteamEvent>> {
        self.events.drain()
    }

    fn server_id(&self) -> SteamResult<SteamID> {
        self.with(|server| SteamID(server.steam_id().raw()))
    }

    fn set_map(&self, name: &str) -> SteamResult<()> {
        plain(name).and_then(|name| self.with(|server| server.set_map_name(name)))
    }

    fn begin_auth(&self, player: SteamID, ticket: &[u8]) -> SteamResult<()> {
        self.with(|server| {
            server.begin_authentication_session(SteamId::from_raw(player.0), ticket)
        })?
        .map_err(refusal)?;
        self.with_stats("", |stats, _| {
            // SAFETY: see `with_stats`.
            _ = unsafe { sys::SteamAPI_ISteamGameServerStats_RequestUserStats(stats, player.0) }
        })
    }

    fn end_auth(&self, player: SteamID) -> SteamResult<()> {
        self.store(player)
            .and(self.with(|server| server.end_authentication_session(SteamId::from_raw(player.0))))
    }

    fn get_player_i32(&self, player: SteamID, name: &str) -> SteamResult<i32> {
        let mut value = 0;
        // SAFETY: see `with_stats`; `value` outlives the call.
        let read = |stats, name| unsafe {
            sys::SteamAPI_ISteamGameServerStats_GetUserStatInt32(stats, player.0, name, &mut value)
        };
        done(self.with_stats(name, read)?, name).map(|()| value)
    }

    fn set_player_i32(&self, player: SteamID, name: &str, value: i32) -> SteamResult<()> {
        // SAFETY: see `with_stats`.
        let set = |stats, name| unsafe {
            sys::SteamAPI_ISteamGameServerStats_SetUserStatInt32(stats, player.0, name, value)
        };
        done(self.with_stats(name, set)?, name)
    }

    fn unlock_for_player(&self, player: SteamID, name: &str) -> SteamResult<()> {
        // SAFETY: see `with_stats`.
        let set = |stats, name| unsafe {
            sys::SteamAPI_ISteamGameServerStats_SetUserAchievement(stats, player.0, name)
        };
        done(self.with_stats(name, set)?, name).and_then(|()| self.store(player))
    }
}
