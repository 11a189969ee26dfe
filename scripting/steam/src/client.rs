//! The game as the player's.

use crate::{Events, cloud, dispatch, done, lock, plain, refusal, unknown};
use perro_net::steam::{
    Backend, LobbyID, LobbyPrivacy, Score, ScoreRange, SteamError, SteamEvent, SteamID, SteamResult,
};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use steamworks::{
    CallbackResult, Client, Leaderboard, LeaderboardDataRequest, LobbyId, LobbyType, SteamId,
    UploadScoreMethod, UserStats, sys,
};

const MOST_MEMBERS: u32 = 250;
const LOBBY_MESSAGE_BYTES: usize = 4096;

/// What goes on once a leaderboard is found. The crate holds a lock while it answers, so that cannot ask anew.
type Sequel = Box<dyn FnOnce(UserStats) + Send>;

pub(crate) struct Player {
    /// `None` once the game has ended.
    client: Mutex<Option<Client>>,
    events: Events,
    sequels: Arc<Mutex<Vec<Sequel>>>,
    has_news: AtomicBool,
    has_unstored: AtomicBool,
}

impl Player {
    pub(crate) fn start() -> Result<Self, String> {
        let client = Client::init().map_err(crate::absence)?;
        Ok(Self {
            client: Mutex::new(Some(client)),
            events: Events::default(),
            sequels: Arc::default(),
            has_news: false.into(),
            has_unstored: false.into(),
        })
    }

    fn client(&self) -> SteamResult<Client> {
        lock(&self.client).clone().ok_or(SteamError::Unavailable)
    }

    fn stats(&self) -> SteamResult<UserStats> {
        Ok(self.client()?.user_stats())
    }

    fn with_board(
        &self,
        name: &str,
        then: impl FnOnce(UserStats, SteamResult<Leaderboard>, String, Events) + Send + 'static,
    ) -> SteamResult<()> {
        let (board, events, sequels) = (name.to_owned(), self.events.clone(), self.sequels.clone());
        self.stats()?.find_leaderboard(plain(name)?, move |found| {
            let found = found
                .map_err(refusal)
                .and_then(|it| it.ok_or(()).map_err(unknown(&board)));
            lock(&sequels).push(Box::new(move |stats| then(stats, found, board, events)));
        });
        Ok(())
    }
}

fn lobby_id(lobby: LobbyID) -> LobbyId {
    LobbyId::from_raw(lobby.0)
}

impl Backend for Player {
    fn pump(&self) {
        let Ok(client) = self.client() else { return };
        let hear = |callback| match callback {
            CallbackResult::LobbyChatMsg(it) => {
                let bytes = client
                    .matchmaking()
                    .get_lobby_chat_entry(it.lobby, it.chat_id, &mut [0; LOBBY_MESSAGE_BYTES])
                    .to_vec();
                self.events.push(SteamEvent::LobbyMessage {
                    lobby: LobbyID(it.lobby.raw()),
                    from: SteamID(it.user.raw()),
                    bytes,
                });
            }
            other => self.events.hear(other),
        };
        // SAFETY: this is a client's pipe, and `client` keeps it open.
        unsafe {
            dispatch(sys::SteamAPI_GetHSteamPipe, || {
                client.process_callbacks(hear)
            })
        };
        let sequels = std::mem::take(&mut *lock(&self.sequels));
        sequels.into_iter().for_each(|it| it(client.user_stats()));
        if self.has_news.swap(false, Ordering::Relaxed) {
            let _ = self.store_stats();
        }
    }

    fn finish(&self) {
        if self.has_news.load(Ordering::Relaxed) || self.has_unstored.load(Ordering::Relaxed) {
            let _ = self.store_stats();
        }
        lock(&self.client).take();
    }

    fn drain(&self) -> SteamResult<Vec<SteamEvent>> {
        self.events.drain()
    }

    fn own_id(&self) -> SteamResult<SteamID> {
        Ok(SteamID(self.client()?.user().steam_id().raw()))
    }

    fn own_name(&self) -> SteamResult<String> {
        Ok(self.client()?.friends().name())
    }

    fn auth_ticket(&self, server: SteamID) -> SteamResult<Vec<u8>> {
        let (user, server) = (self.client()?.user(), SteamId::from_raw(server.0));
        let (_, ticket) = user.authentication_session_ticket_with_steam_id(server);
        // The crate does not look at whether Steam has refused.
        Some(ticket)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| refusal("Steam has given no ticket"))
    }

    fn is_owned(&self, app_id: u32) -> SteamResult<bool> {
        Ok(self.client()?.apps().is_subscribed_app(app_id.into()))
    }

    fn is_dlc_installed(&self, app_id: u32) -> SteamResult<bool> {
        Ok(self.client()?.apps().is_dlc_installed(app_id.into()))
    }

    fn language(&self) -> SteamResult<String> {
        Ok(self.client()?.apps().current_game_language())
    }

    fn unlock(&self, name: &str) -> SteamResult<()> {
        // A script may well ask in every frame, and Steam limits how often a game stores.
        if !self.is_unlocked(name)? {
            self.stats()?
                .achievement(name)
                .set()
                .map_err(unknown(name))?;
            self.has_news.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    fn lock(&self, name: &str) -> SteamResult<()> {
        self.stats()?
            .achievement(plain(name)?)
            .clear()
            .map_err(unknown(name))?;
        self.has_news.store(true, Ordering::Relaxed);
        Ok(())
    }

    fn is_unlocked(&self, name: &str) -> SteamResult<bool> {
        self.stats()?
            .achievement(plain(name)?)
            .get()
            .map_err(unknown(name))
    }

    fn get_i32(&self, name: &str) -> SteamResult<i32> {
        self.stats()?
            .get_stat_i32(plain(name)?)
            .map_err(unknown(name))
    }

    fn set_i32(&self, name: &str, value: i32) -> SteamResult<()> {
        self.has_unstored.store(true, Ordering::Relaxed);
        self.stats()?
            .set_stat_i32(plain(name)?, value)
            .map_err(unknown(name))
    }

    fn get_f32(&self, name: &str) -> SteamResult<f32> {
        self.stats()?
            .get_stat_f32(plain(name)?)
            .map_err(unknown(name))
    }

    fn set_f32(&self, name: &str, value: f32) -> SteamResult<()> {
        self.has_unstored.store(true, Ordering::Relaxed);
        self.stats()?
            .set_stat_f32(plain(name)?, value)
            .map_err(unknown(name))
    }

    fn store_stats(&self) -> SteamResult<()> {
        self.stats()?
            .store_stats()
            .map_err(|()| refusal("Steam has not taken the statistics"))?;
        self.has_unstored.store(false, Ordering::Relaxed);
        Ok(())
    }

    fn upload_score(&self, board: &str, score: i32) -> SteamResult<()> {
        self.with_board(board, move |stats, found, board, events| match found {
            Err(error) => events.push(SteamEvent::ScoreUploaded {
                board,
                rank: Err(error),
            }),
            Ok(found) => stats.upload_leaderboard_score(
                &found,
                UploadScoreMethod::KeepBest,
                score,
                &[],
                move |outcome| {
                    let entered = outcome
                        .map_err(refusal)
                        .and_then(|it| it.ok_or_else(|| refusal("Steam has not taken the score")));
                    events.push(SteamEvent::ScoreUploaded {
                        board,
                        rank: entered.map(|it| it.global_rank_new),
                    });
                },
            ),
        })
    }

    fn download_scores(&self, board: &str, which: ScoreRange) -> SteamResult<()> {
        // The crate casts the two to Steam's signed numbers.
        let (request, first, last) = match which {
            ScoreRange::Top(count) => (LeaderboardDataRequest::Global, 1, count.into()),
            ScoreRange::AroundPlayer(count) => (
                LeaderboardDataRequest::GlobalAroundUser,
                usize::from(count).wrapping_neg(),
                count.into(),
            ),
            _ => (LeaderboardDataRequest::Friends, 0, 0),
        };
        self.with_board(board, move |stats, found, board, events| match found {
            Err(error) => events.push(SteamEvent::Scores {
                board,
                scores: Err(error),
            }),
            Ok(found) => stats.download_leaderboard_entries(
                &found,
                request,
                first,
                last,
                0,
                move |entries| {
                    let score = |it: steamworks::LeaderboardEntry| Score {
                        player: SteamID(it.user.raw()),
                        rank: it.global_rank,
                        score: it.score,
                    };
                    events.push(SteamEvent::Scores {
                        board,
                        scores: entries
                            .map(|it| it.into_iter().map(score).collect())
                            .map_err(refusal),
                    });
                },
            ),
        })
    }

    fn write_file(&self, name: &str, bytes: &[u8]) -> SteamResult<()> {
        cloud::write(&self.client()?, name, bytes)
    }

    fn read_file(&self, name: &str) -> SteamResult<Vec<u8>> {
        cloud::read(&self.client()?, name)
    }

    fn delete_file(&self, name: &str) -> SteamResult<()> {
        done(
            self.client()?.remote_storage().file(plain(name)?).delete(),
            name,
        )
    }

    fn list_files(&self) -> SteamResult<Vec<String>> {
        Ok(self
            .client()?
            .remote_storage()
            .files()
            .into_iter()
            .map(|it| it.name)
            .collect())
    }

    fn create_lobby(&self, privacy: LobbyPrivacy, max_members: u32) -> SteamResult<()> {
        if !(1..=MOST_MEMBERS).contains(&max_members) {
            return Err(refusal(format!(
                "a lobby holds from 1 to {MOST_MEMBERS} members"
            )));
        }
        let kind = match privacy {
            LobbyPrivacy::Public => LobbyType::Public,
            LobbyPrivacy::Friends => LobbyType::FriendsOnly,
            _ => LobbyType::Private,
        };
        let events = self.events.clone();
        self.client()?
            .matchmaking()
            .create_lobby(kind, max_members, move |it| {
                events.push(SteamEvent::LobbyCreated(
                    it.map(|it| LobbyID(it.raw())).map_err(refusal),
                ))
            });
        Ok(())
    }

    fn search_lobbies(&self) -> SteamResult<()> {
        let events = self.events.clone();
        self.client()?
            .matchmaking()
            .request_lobby_list(move |found| {
                events.push(SteamEvent::Lobbies(
                    found
                        .map(|all| all.iter().map(|it| LobbyID(it.raw())).collect())
                        .map_err(refusal),
                ));
            });
        Ok(())
    }

    fn join_lobby(&self, lobby: LobbyID) -> SteamResult<()> {
        let events = self.events.clone();
        self.client()?
            .matchmaking()
            .join_lobby(lobby_id(lobby), move |it| {
                events.push(SteamEvent::LobbyJoined(
                    it.map(|_| lobby)
                        .map_err(|()| refusal("the lobby is gone, full or closed")),
                ));
            });
        Ok(())
    }

    fn leave_lobby(&self, lobby: LobbyID) -> SteamResult<()> {
        self.client()
            .map(|it| it.matchmaking().leave_lobby(lobby_id(lobby)))
    }

    fn lobby_members(&self, lobby: LobbyID) -> SteamResult<Vec<SteamID>> {
        Ok(self
            .client()?
            .matchmaking()
            .lobby_members(lobby_id(lobby))
            .iter()
            .map(|it| SteamID(it.raw()))
            .collect())
    }

    fn lobby_owner(&self, lobby: LobbyID) -> SteamResult<SteamID> {
        match self
            .client()?
            .matchmaking()
            .lobby_owner(lobby_id(lobby))
            .raw()
        {
            0 => Err(refusal("only a member of a lobby can know its owner")),
            owner => Ok(SteamID(owner)),
        }
    }

    fn lobby_data(&self, lobby: LobbyID, key: &str) -> SteamResult<Option<String>> {
        Ok(self
            .client()?
            .matchmaking()
            .lobby_data(lobby_id(lobby), plain(key)?))
    }

    fn set_lobby_data(&self, lobby: LobbyID, key: &str, value: &str) -> SteamResult<()> {
        done(
            self.client()?.matchmaking().set_lobby_data(
                lobby_id(lobby),
                plain(key)?,
                plain(value)?,
            ),
            key,
        )
    }

    fn send_to_lobby(&self, lobby: LobbyID, bytes: &[u8]) -> SteamResult<()> {
        if bytes.len() > LOBBY_MESSAGE_BYTES {
            return Err(refusal(format!(
                "a lobby's message has at most {LOBBY_MESSAGE_BYTES} bytes"
            )));
        }
        self.client()?
            .matchmaking()
            .send_lobby_chat_message(lobby_id(lobby), bytes)
            .map_err(refusal)
    }
}
