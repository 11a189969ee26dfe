//! What the ends of a session send: frames over TCP, and packets over UDP on the same port.
//!
//! A client's first frame is a handshake, and the host's its [`Seat`]. Every other frame is a payload.

use super::NetEvent;
use crate::{NetHandshake, NetResult, TcpConnection, UdpEndpoint};
use std::net::SocketAddr;

pub(super) const PAYLOAD_BYTES: usize = 1 << 20;
/// A longer payload goes as a frame, since the loss of any fragment would lose it.
const PACKET_BYTES: usize = 1200;
/// How many messages one poll takes from one socket.
pub(super) const PER_POLL: usize = 256;
/// Nothing is read while events of this size wait.
const EVENT_BYTES: usize = 16 << 20;

/// Each of these is followed by the name of the game.
pub(super) const SEARCH: &[u8] = b"PLAN1?";
pub(super) const OFFER: &[u8] = b"PLAN1!";
/// Followed by a seat. It tells the host where that client's packets come from.
pub(super) const KNOCK: &[u8] = b"PLAN1.";
/// Followed by a seat and a payload.
pub(super) const PAYLOAD: &[u8] = b"PLAN1:";

/// A client's slot, in four big-endian bytes, and eight that only it and the host know.
pub(super) type Seat = [u8; 12];

pub(super) fn slot_of(&[a, b, c, d, ..]: &Seat) -> u32 {
    u32::from_be_bytes([a, b, c, d])
}

pub(super) fn handshake(game: &str) -> NetHandshake {
    NetHandshake::new(game, "perro.lan", 1)
}

/// Sends a payload: as a packet if there is a `way` for that and it fits, and else as a frame.
pub(super) fn send(
    bytes: &[u8],
    tcp: &mut TcpConnection,
    way: Option<(&UdpEndpoint, SocketAddr, &Seat)>,
) -> NetResult<()> {
    let Some((udp, to, seat)) = way.filter(|_| bytes.len() <= PACKET_BYTES) else {
        return tcp.write_frame(bytes);
    };
    // It was not promised to arrive.
    let _ = udp.send_to(&[PAYLOAD, seat, bytes].concat(), to);
    Ok(())
}

/// The packets that have come, and their senders.
pub(super) fn packets(
    udp: &UdpEndpoint,
    most: usize,
) -> impl Iterator<Item = (SocketAddr, Vec<u8>)> {
    let arrivals = std::iter::from_fn(|| udp.recv_from(usize::MAX).transpose());
    arrivals.take(most).flatten().map(|it| (it.peer, it.bytes))
}

/// What waits for the script.
#[derive(Default)]
pub(super) struct Events {
    pub(super) list: Vec<NetEvent>,
    bytes: usize,
}

impl Events {
    pub(super) fn has_room(&self) -> bool {
        self.bytes + self.list.len() * size_of::<NetEvent>() < EVENT_BYTES
    }

    pub(super) fn payload(&mut self, from_slot: u32, bytes: Vec<u8>) {
        self.bytes += bytes.len();
        self.list.push(NetEvent::Payload { from_slot, bytes });
    }

    /// Takes the payloads that have come as frames. It fails once the connection has ended.
    pub(super) fn read(&mut self, from_slot: u32, tcp: &mut TcpConnection) -> NetResult<()> {
        for _ in 0..PER_POLL {
            match self
                .has_room()
                .then(|| tcp.poll_frame(PAYLOAD_BYTES))
                .transpose()?
            {
                Some(Some(bytes)) => self.payload(from_slot, bytes),
                _ => break,
            }
        }
        Ok(())
    }
}
