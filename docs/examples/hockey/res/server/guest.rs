// One connection to the server, and the checks on all that it sends.
use crate::shared::protocol::*;
use perro_api::prelude::*;

/// Room for all that an honest client sends while the line stalls for `MAX_SILENCE`.
const MAX_MESSAGES_PER_TICK: usize = 400;

pub struct Guest {
    connection: TcpConnection,
    silence: f32,
    pub has_greeted: bool,
    /// Its side in this match, or `None` while it waits for one.
    pub side: Option<usize>,
    pub aim: Vector2,
}

impl Guest {
    pub fn new(connection: TcpConnection) -> Self {
        Self { connection, silence: 0.0, has_greeted: false, side: None, aim: Vector2::ZERO }
    }

    /// Reads what has come. An error is the reason to hang up.
    pub fn listen(&mut self, dt: f32, has_room: bool) -> Result<(), String> {
        self.silence += dt;
        if !self.has_greeted {
            match self.connection.poll_handshake(MAX_FRAME).map_err(|it| it.message)? {
                Some(it) if it != handshake() => return Err("this is another game or version".into()),
                Some(_) if !has_room => return Err("the table already has two players".into()),
                Some(_) => self.has_greeted = true,
                None => return self.check_silence(),
            }
            log_info!("{} has joined", self.connection.peer_addr());
        }
        for _ in 0..MAX_MESSAGES_PER_TICK {
            let Some(frame) = self.connection.poll_frame(MAX_FRAME).map_err(|it| it.message)? else {
                return self.check_silence();
            };
            let Some(Message::Aim(aim)) = Message::decode(&frame) else {
                return Err("a message made no sense".into());
            };
            (self.aim, self.silence) = (aim, 0.0);
        }
        Err("too many messages came at once".into())
    }

    fn check_silence(&self) -> Result<(), String> {
        match self.silence < MAX_SILENCE {
            true => Ok(()),
            false => Err(format!("nothing came for {MAX_SILENCE} seconds")),
        }
    }

    pub fn send(&mut self, message: &Message) {
        // If the connection has ended, `listen` finds that out.
        let _ = self.connection.write_frame(&message.encode());
    }

    pub fn dismiss(&mut self, reason: String) {
        log_info!("{} is gone: {reason}", self.connection.peer_addr());
        self.send(&Message::Goodbye(reason));
    }
}
