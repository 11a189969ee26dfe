//! The host's side of a session.

use super::NetEvent;
use super::wire::{self, Events, PER_POLL, Seat};
use crate::{NetResult, TcpConnection, TcpHost, UdpEndpoint};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

const MOST_CLIENTS: usize = 1024;
/// For how many polls a connection may put off its handshake.
const PATIENCE: u32 = 3600;

pub(super) struct Host {
    pub(super) listener: TcpHost,
    udp: UdpEndpoint,
    /// With the polls that each has left.
    strangers: Vec<(TcpConnection, u32)>,
    clients: BTreeMap<u32, Client>,
}

struct Client {
    tcp: TcpConnection,
    seat: Seat,
    /// Where its packets come from, once one has.
    udp: Option<SocketAddr>,
    /// Whether a reliable payload could not be sent.
    is_lost: bool,
}

impl Host {
    pub(super) fn open(address: SocketAddr) -> NetResult<Self> {
        let listener = TcpHost::bind(address)?;
        let udp = UdpEndpoint::bind(listener.local_addr())?;
        Ok(Self {
            listener,
            udp,
            strangers: Vec::new(),
            clients: BTreeMap::new(),
        })
    }

    pub(super) fn poll(&mut self, game: &str, events: &mut Events) {
        self.admit(game, events);
        self.clients.retain(|&slot, client| {
            let stays = !client.is_lost && events.read(slot, &mut client.tcp).is_ok();
            events
                .list
                .extend((!stays).then_some(NetEvent::PeerLeft { slot }));
            stays
        });
        for (from, packet) in wire::packets(&self.udp, PER_POLL * (1 + self.clients.len())) {
            if packet.strip_prefix(wire::SEARCH) == Some(game.as_bytes()) {
                let _ = self
                    .udp
                    .send_to(&[wire::OFFER, game.as_bytes()].concat(), from);
            }
            let (payload, knock) = (
                packet.strip_prefix(wire::PAYLOAD),
                packet.strip_prefix(wire::KNOCK),
            );
            if let Some((seat, bytes)) = payload.or(knock).and_then(<[u8]>::split_first_chunk)
                && let Some(client) = self.clients.get_mut(&wire::slot_of(seat))
                && client.seat == *seat
            {
                client.udp = Some(from);
                if payload.is_some() && events.has_room() {
                    events.payload(wire::slot_of(seat), bytes.to_vec());
                }
            }
        }
    }

    fn admit(&mut self, game: &str, events: &mut Events) {
        while events.has_room()
            && self.strangers.len() < MOST_CLIENTS
            && let Ok(Some(tcp)) = self.listener.accept()
        {
            self.strangers.push((tcp, PATIENCE));
        }
        for (mut tcp, polls) in std::mem::take(&mut self.strangers) {
            match tcp.poll_handshake(1024 + game.len()) {
                Ok(None) if polls > 0 => self.strangers.push((tcp, polls - 1)),
                Ok(Some(said))
                    if said == wire::handshake(game) && self.clients.len() < MOST_CLIENTS =>
                {
                    let slot = (1..)
                        .find(|slot| !self.clients.contains_key(slot))
                        .unwrap_or(0);
                    let secret =
                        perro_journal::observe("secret", RandomState::new().hash_one(slot));
                    let mut seat = Seat::default();
                    seat[..4].copy_from_slice(&slot.to_be_bytes());
                    seat[4..].copy_from_slice(&secret.to_be_bytes());
                    let is_lost = tcp.write_frame(&seat).is_err();
                    self.clients.insert(
                        slot,
                        Client {
                            tcp,
                            seat,
                            udp: None,
                            is_lost,
                        },
                    );
                    events.list.push(NetEvent::PeerJoined { slot });
                }
                _ => {}
            }
        }
    }

    /// Sends to the client in `slot`, or to all.
    pub(super) fn send(&mut self, slot: Option<u32>, bytes: &[u8], reliable: bool) {
        for client in self
            .clients
            .range_mut(slot.unwrap_or(0)..=slot.unwrap_or(u32::MAX))
            .map(|it| it.1)
        {
            let way = client
                .udp
                .filter(|_| !reliable)
                .map(|to| (&self.udp, to, &client.seat));
            client.is_lost = client.is_lost || wire::send(bytes, &mut client.tcp, way).is_err();
        }
    }
}
