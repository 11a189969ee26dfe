// What server and client say to each other: a handshake, and then one TCP frame for each message.
use crate::shared::rules::{Phase, Snapshot};
use perro_api::prelude::*;

pub const PORT: u16 = 47400;
/// A longer frame ends the connection.
pub const MAX_FRAME: usize = 128;
/// Both ends talk all the time, so one that says nothing for this many seconds is gone.
pub const MAX_SILENCE: f32 = 5.0;
const MAX_COORDINATE: f32 = 10_000.0;

pub fn handshake() -> NetHandshake {
    NetHandshake::new("hockey", "match", 1)
}

/// Adds the usual port to an address that has none.
pub fn with_port(address: &str) -> String {
    match address.trim() {
        address if address.contains(':') => address.into(),
        host => format!("{host}:{PORT}"),
    }
}

#[derive(Debug, PartialEq)]
pub enum Message {
    /// From a client: where it wants its mallet.
    Aim(Vector2),
    /// From the server: the table.
    State(Snapshot),
    /// From the server: why it hangs up.
    Goodbye(String),
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        let point = |it: Vector2| [it.x, it.y].map(f32::to_le_bytes).concat();
        match self {
            Self::Aim(aim) => [vec![b'A'], point(*aim)].concat(),
            Self::State(it) => [
                vec![b'S', it.you.unwrap_or(2) as u8, it.phase as u8],
                vec![it.favoured as u8, it.hits, it.bounces],
                it.score.to_vec(),
                [it.tick, it.ticks_left].map(u32::to_le_bytes).concat(),
                [it.puck, it.mallets[0], it.mallets[1]].map(point).concat(),
            ]
            .concat(),
            Self::Goodbye(reason) => [b"G", reason.as_bytes()].concat(),
        }
    }

    /// Gives `None` for a frame that is too short, too long or has a value out of range.
    pub fn decode(frame: &[u8]) -> Option<Self> {
        use Phase::*;
        let rest = &mut { frame };
        let message = match take(rest)? {
            [b'A'] => Self::Aim(take_point(rest)?),
            [b'S'] => {
                let [you, phase, favoured, hits, bounces] = take(rest)?;
                Self::State(Snapshot {
                    you: (you < 2).then_some(you.into()),
                    phase: *[Countdown, Play, Goal, Foul, Won, Forfeit].get(usize::from(phase))?,
                    favoured: (favoured < 2).then_some(favoured.into())?,
                    hits,
                    bounces,
                    score: take(rest)?,
                    tick: u32::from_le_bytes(take(rest)?),
                    ticks_left: u32::from_le_bytes(take(rest)?),
                    puck: take_point(rest)?,
                    mallets: [take_point(rest)?, take_point(rest)?],
                })
            }
            [b'G'] => return Some(Self::Goodbye(str::from_utf8(rest).ok()?.into())),
            _ => return None,
        };
        rest.is_empty().then_some(message)
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_point(rest: &mut &[u8]) -> Option<Vector2> {
    let [x, y] = [take(rest)?, take(rest)?].map(f32::from_le_bytes);
    // A NaN fails these comparisons too.
    (x.abs() < MAX_COORDINATE && y.abs() < MAX_COORDINATE).then_some(Vector2::new(x, y))
}
