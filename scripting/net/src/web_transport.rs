//! WebTransport: reliable messages and datagrams, over one encrypted connection that a browser can make too.

use crate::link::{Link, host, resolve};
use crate::transport::{Incoming, Open, Outgoing, within};
use crate::{NetResult, WebTransportConnectOptions, WebTransportEvent, WebTransportHostOptions};
use std::net::{SocketAddr, ToSocketAddrs};

/// What fits a datagram on any path, and the longest reason for closing.
const SHORT_BYTES: usize = 1024;

host! {
    /// Listens for WebTransport sessions, on a UDP port.
    WebTransportHost gives WebTransportConnection with WebTransportEvent::ClientConnected
}

impl WebTransportHost {
    /// Starts to listen, with a new certificate that lasts 14 days. Clients trust it by [its hash](Self::certificate_hash).
    pub fn bind(addr: impl ToSocketAddrs) -> NetResult<Self> {
        Self::bind_with_options(addr, WebTransportHostOptions::new())
    }

    /// The same, with options.
    pub fn bind_with_options(
        addr: impl ToSocketAddrs,
        options: WebTransportHostOptions,
    ) -> NetResult<Self> {
        Link::open(|| Ok(Open::WebTransportHost(resolve(addr)?, options))).map(Self)
    }

    /// The SHA-256 of its certificate.
    pub fn certificate_hash(&self) -> [u8; 32] {
        self.0.facts.note.first_chunk().copied().unwrap_or_default()
    }
}

/// A WebTransport session. No call waits once it is connected. A message that is longer than a poll's
/// `max` is dropped, with an error; one over the session's `max_message_bytes` also ends that.
#[derive(Debug)]
pub struct WebTransportConnection {
    link: Link,
}

impl WebTransportConnection {
    /// Connects to an `https://` URL, and waits for that.
    pub fn connect(url: impl AsRef<str>) -> NetResult<Self> {
        Self::connect_with_options(url, WebTransportConnectOptions::new())
    }

    /// The same, with options.
    pub fn connect_with_options(
        url: impl AsRef<str>,
        options: WebTransportConnectOptions,
    ) -> NetResult<Self> {
        Link::open(|| Ok(Open::WebTransportConnection(url.as_ref().into(), options)))
            .map(Self::over)
    }

    fn over(link: Link) -> Self {
        Self { link }
    }

    /// The other end.
    pub fn peer_addr(&self) -> SocketAddr {
        self.link.facts.address
    }

    /// The event that tells of this session's start.
    pub fn connected_event(&self) -> WebTransportEvent {
        WebTransportEvent::Connected {
            peer: self.link.peer(),
        }
    }

    /// Sends a message that arrives whole and in order: a length in four big-endian bytes and the
    /// content, on this end's one unidirectional stream.
    pub fn send_message(&mut self, bytes: &[u8]) -> NetResult<()> {
        self.link.send_frame(bytes)
    }

    /// Sends at most 1,024 bytes that may be lost, or overtake others.
    pub fn send_datagram(&mut self, bytes: &[u8]) -> NetResult<()> {
        within(bytes.len(), SHORT_BYTES)?;
        self.link
            .send(|| Ok(Outgoing::Packet(self.peer_addr(), bytes.to_vec())))
    }

    /// Closes it, once its messages have arrived. `Closed` follows.
    pub fn close(&mut self) -> NetResult<()> {
        self.close_with_reason(0, "")
    }

    /// Closes it, and tells the other end why, in at most 1,024 bytes.
    pub fn close_with_reason(&mut self, code: u32, reason: impl Into<String>) -> NetResult<()> {
        let reason = reason.into();
        within(reason.len(), SHORT_BYTES)?;
        self.link.send(|| Ok(Outgoing::Close(Some((code, reason)))))
    }

    /// The next event.
    pub fn poll_event(&mut self, max: usize) -> NetResult<Option<WebTransportEvent>> {
        use WebTransportEvent::*;
        let peer = || self.link.peer();
        Ok(Some(match self.link.receive()? {
            Some(Incoming::Bytes(bytes)) => within(bytes.len(), max).map(|()| Message {
                peer: peer(),
                bytes,
            })?,
            Some(Incoming::Packet(_, bytes)) => within(bytes.len(), max).map(|()| Datagram {
                peer: peer(),
                bytes,
            })?,
            Some(Incoming::Closed(code, reason)) => Closed {
                peer: peer(),
                code,
                reason,
            },
            _ => return Ok(None),
        }))
    }
}
