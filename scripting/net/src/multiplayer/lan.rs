//! The session on the local network, and the search for one.
//!
//! It is built on the sockets that scripts use, and counts polls in place of time, so it replays as they do.

use super::client::{Client, port_for};
use super::host::Host;
use super::wire::{self, Events};
use super::{LobbyInfo, NetEvent};
use crate::{NetErrorKind, NetResult, UdpEndpoint};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

const PORT: u16 = 7777;
const MOST_LOBBIES: usize = 256;

pub(crate) struct Lan {
    game: String,
    /// Where to host, and the only place to search.
    address: Option<SocketAddr>,
    role: Option<Role>,
    searching: Option<UdpEndpoint>,
    pub(super) lobbies: Vec<LobbyInfo>,
    pub(super) events: Events,
}

enum Role {
    Host(Host),
    Client(Client),
}

impl Lan {
    pub(crate) fn new(game: &str, address: Option<SocketAddr>) -> Self {
        Self {
            game: game.to_owned(),
            address,
            role: None,
            searching: None,
            lobbies: Vec::new(),
            events: Events::default(),
        }
    }

    fn address(&self) -> SocketAddr {
        self.address.unwrap_or((Ipv4Addr::UNSPECIFIED, PORT).into())
    }

    pub(super) fn host(&mut self, address: Option<SocketAddr>) -> NetResult<()> {
        self.leave();
        self.role = Some(Role::Host(Host::open(address.unwrap_or(self.address()))?));
        Ok(())
    }

    pub(super) fn join(&mut self, address: Option<SocketAddr>) -> NetResult<()> {
        self.leave();
        let address = address.map_or_else(|| self.find(), Ok)?;
        self.role = Some(Role::Client(Client::open(&self.game, address)?));
        Ok(())
    }

    fn find(&mut self) -> NetResult<SocketAddr> {
        for round in 0..100 {
            // A packet may be lost.
            if round % 25 == 0 {
                self.search()?;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.poll();
            if let Some(address) = self.lobbies.first().and_then(|it| it.addr) {
                return Ok(address);
            }
        }
        let (game, port) = (&self.game, self.address().port());
        Err(NetErrorKind::Connect.because(format!("no session of `{game}` answers on port {port}")))
    }

    pub(super) fn search(&mut self) -> NetResult<()> {
        let address = self.address();
        let udp = match &mut self.searching {
            Some(udp) => udp,
            none => none.insert(port_for(address)?),
        };
        let everywhere =
            [Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST].map(|it| (it, address.port()).into());
        let places = if address.ip().is_unspecified() {
            &everywhere[..]
        } else {
            &[address]
        };
        let question = [wire::SEARCH, self.game.as_bytes()].concat();
        self.lobbies.clear();
        places
            .iter()
            .try_for_each(|place| udp.send_to(&question, place).map(drop))
    }

    pub(super) fn poll(&mut self) {
        for (from, packet) in self
            .searching
            .iter()
            .flat_map(|udp| wire::packets(udp, wire::PER_POLL))
        {
            let lobby = || LobbyInfo {
                addr: Some(from),
                lobby_id: 0,
                name: self.game.clone(),
            };
            if packet.strip_prefix(wire::OFFER) == Some(self.game.as_bytes())
                && self.lobbies.len() < MOST_LOBBIES
                && !self.lobbies.contains(&lobby())
            {
                self.lobbies.push(lobby());
            }
        }
        if let Some(Role::Host(host)) = &mut self.role {
            host.poll(&self.game, &mut self.events);
        }
        if let Some(Role::Client(client)) = &mut self.role
            && client.poll(&mut self.events).is_err()
        {
            self.role = None;
            self.events.list.push(NetEvent::Disconnected);
        }
    }

    pub(super) fn send(&mut self, slot: Option<u32>, bytes: &[u8], reliable: bool) {
        if let Err(error) = crate::transport::within(bytes.len(), wire::PAYLOAD_BYTES) {
            return perro_modules::log::warn(format_args!("the session sends nothing: {error}"));
        }
        match (&mut self.role, slot) {
            (Some(Role::Host(host)), _) => host.send(slot, bytes, reliable),
            (Some(Role::Client(client)), None | Some(0)) => client.send(bytes, reliable),
            (Some(Role::Client(_)), Some(_)) => {
                perro_modules::log::not_available("sending from client to client")
            }
            (None, _) => {}
        }
    }

    pub(super) fn local_addr(&self) -> Option<SocketAddr> {
        match &self.role {
            Some(Role::Host(host)) => Some(host.listener.local_addr()),
            _ => None,
        }
    }

    pub(super) fn slot(&self) -> Option<u32> {
        match self.role.as_ref()? {
            Role::Host(_) => Some(0),
            Role::Client(client) => client.seat.as_ref().map(wire::slot_of),
        }
    }

    pub(super) fn leave(&mut self) {
        (self.role, self.events) = (None, Events::default());
    }
}
