//! UDP.

use crate::link::{Link, resolve};
use crate::transport::{Incoming, Open, Outgoing, within};
use crate::{NetEvent, NetResult};
use std::net::{SocketAddr, ToSocketAddrs};

/// The most that fits a packet of IPv4.
const PACKET_BYTES: usize = 65_507;

/// One UDP packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UdpPacket {
    /// Who sent it.
    pub peer: SocketAddr,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Sends and receives UDP packets. No call waits.
#[derive(Debug)]
pub struct UdpEndpoint(Link);

impl UdpEndpoint {
    /// Opens the port.
    pub fn bind(addr: impl ToSocketAddrs) -> NetResult<Self> {
        Link::open(|| resolve(addr).map(Open::UdpEndpoint)).map(Self)
    }

    /// Its address.
    pub fn local_addr(&self) -> SocketAddr {
        self.0.facts.address
    }

    /// Sends a packet, and counts its bytes. A host's name is looked up, which waits. If the system
    /// then refuses the packet, a later read gives that error.
    pub fn send_to(&self, bytes: &[u8], addr: impl ToSocketAddrs) -> NetResult<usize> {
        within(bytes.len(), PACKET_BYTES)?;
        self.0.send(|| {
            let found = resolve(addr)?;
            let alike = found
                .iter()
                .find(|it| it.is_ipv4() == self.local_addr().is_ipv4());
            Ok(Outgoing::Packet(
                *alike.unwrap_or(&found[0]),
                bytes.to_vec(),
            ))
        })?;
        Ok(bytes.len())
    }

    /// The next packet. One that is longer than `max` is dropped, with an error.
    pub fn recv_from(&self, max: usize) -> NetResult<Option<UdpPacket>> {
        let Some(Incoming::Packet(peer, bytes)) = self.0.receive()? else {
            return Ok(None);
        };
        within(bytes.len(), max).map(|()| Some(UdpPacket { peer, bytes }))
    }

    /// The same as an event.
    pub fn poll_event(&self, max: usize) -> NetResult<Option<NetEvent>> {
        let event = |UdpPacket { peer, bytes }| NetEvent::UdpPacket {
            peer: peer.to_string(),
            bytes,
        };
        Ok(self.recv_from(max)?.map(event))
    }
}
