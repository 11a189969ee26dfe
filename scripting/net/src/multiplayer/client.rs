//! A client's side of a session.

use super::NetEvent;
use super::wire::{self, Events, PER_POLL, Seat};
use crate::link::closed;
use crate::{NetResult, TcpConnection, UdpEndpoint};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Every so many polls the host is told again where to send packets, which also keeps a router's way open.
const KNOCK_POLLS: u64 = 60;

pub(super) struct Client {
    tcp: TcpConnection,
    udp: UdpEndpoint,
    pub(super) seat: Option<Seat>,
    polls: u64,
    is_lost: bool,
}

/// Opens a port from which `peer` can be reached; for loopback, no further.
pub(super) fn port_for(peer: SocketAddr) -> NetResult<UdpEndpoint> {
    let own = match peer.ip() {
        own if own.is_loopback() => own,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    UdpEndpoint::bind((own, 0))
}

impl Client {
    pub(super) fn open(game: &str, host: SocketAddr) -> NetResult<Self> {
        let mut tcp = TcpConnection::connect(host)?;
        tcp.write_handshake(&wire::handshake(game))?;
        Ok(Self {
            tcp,
            udp: port_for(host)?,
            seat: None,
            polls: 0,
            is_lost: false,
        })
    }

    /// Fails once the session is over.
    pub(super) fn poll(&mut self, events: &mut Events) -> NetResult<()> {
        let seat = match self.seat {
            _ if self.is_lost => return Err(closed()),
            Some(seat) => seat,
            None => {
                let Some(frame) = self.tcp.poll_frame(size_of::<Seat>())? else {
                    return Ok(());
                };
                let seat = *self.seat.insert(frame.try_into().map_err(|_| closed())?);
                events.list.push(NetEvent::PeerJoined { slot: 0 });
                seat
            }
        };
        if self.polls.is_multiple_of(KNOCK_POLLS) {
            let _ = self
                .udp
                .send_to(&[wire::KNOCK, &seat].concat(), self.tcp.peer_addr());
        }
        self.polls += 1;
        for (_, packet) in wire::packets(&self.udp, PER_POLL) {
            let bytes = packet
                .strip_prefix(wire::PAYLOAD)
                .and_then(|it| it.strip_prefix(&seat));
            if let Some(bytes) = bytes.filter(|_| events.has_room()) {
                events.payload(0, bytes.to_vec());
            }
        }
        events.read(0, &mut self.tcp)
    }

    pub(super) fn send(&mut self, bytes: &[u8], reliable: bool) {
        let seat = self.seat.as_ref().filter(|_| !reliable);
        let way = seat.map(|seat| (&self.udp, self.tcp.peer_addr(), seat));
        self.is_lost = self.is_lost || wire::send(bytes, &mut self.tcp, way).is_err();
    }
}
