//! TCP, as a stream of bytes or of frames.

use crate::link::{Link, closed, host, resolve};
use crate::transport::{Incoming, MESSAGE_BYTES, Open, Outgoing, UNSENT_BYTES, within};
use crate::{NetErrorKind, NetEvent, NetResult};
use std::collections::VecDeque;
use std::net::{SocketAddr, ToSocketAddrs};

const HANDSHAKE: &str = "perro-handshake";

/// The frame that [`TcpConnection::poll_frame_event`] gives as [`NetEvent::HeartbeatPing`].
pub const fn heartbeat_ping() -> &'static [u8] {
    b"\0perro-ping"
}

/// The frame that it gives as [`NetEvent::HeartbeatPong`].
pub const fn heartbeat_pong() -> &'static [u8] {
    b"\0perro-pong"
}

/// The first frame of a connection, by which two ends find out whether they match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetHandshake {
    /// The game.
    pub app: String,
    /// Its protocol.
    pub protocol: String,
    /// The protocol's version.
    pub version: u16,
}

impl NetHandshake {
    /// A handshake from its parts.
    pub fn new(app: impl Into<String>, protocol: impl Into<String>, version: u16) -> Self {
        Self {
            app: app.into(),
            protocol: protocol.into(),
            version,
        }
    }

    fn read(frame: &[u8]) -> Option<Self> {
        match *Vec::from_iter(str::from_utf8(frame).ok()?.splitn(5, '\0')) {
            [HANDSHAKE, app, protocol, version] => {
                Some(Self::new(app, protocol, version.parse().ok()?))
            }
            _ => None,
        }
    }
}

host! {
    /// Listens for TCP connections.
    TcpHost gives TcpConnection with NetEvent::TcpClientConnected
}

impl TcpHost {
    /// Starts to listen.
    pub fn bind(addr: impl ToSocketAddrs) -> NetResult<Self> {
        Link::open(|| resolve(addr).map(Open::TcpHost)).map(Self)
    }
}

/// A stream of bytes, or of frames: a length in four big-endian bytes, then the content.
///
/// No read or write waits, and each read takes at most `max` bytes. Once all that the other end sent is
/// read, the polls for events give `TcpDisconnected` once, and the other reads fail as `Closed`.
#[derive(Debug)]
pub struct TcpConnection {
    link: Link,
    buffer: VecDeque<u8>,
    has_ended: bool,
    has_told: bool,
}

impl TcpConnection {
    /// Connects, and waits for that.
    pub fn connect(addr: impl ToSocketAddrs) -> NetResult<Self> {
        Link::open(|| resolve(addr).map(Open::TcpConnection)).map(Self::over)
    }

    fn over(link: Link) -> Self {
        Self {
            link,
            buffer: VecDeque::new(),
            has_ended: false,
            has_told: false,
        }
    }

    /// The other end.
    pub fn peer_addr(&self) -> SocketAddr {
        self.link.facts.address
    }

    /// The event that tells of this connection's start.
    pub fn connected_event(&self) -> NetEvent {
        NetEvent::TcpConnected {
            peer: self.link.peer(),
        }
    }

    /// Sends what fits now, and counts it.
    pub fn write(&mut self, bytes: &[u8]) -> NetResult<usize> {
        let fits = UNSENT_BYTES
            .saturating_sub(self.link.unsent())
            .min(bytes.len());
        if fits > 0 {
            self.write_all(&bytes[..fits])?;
        }
        Ok(fits)
    }

    /// Sends everything, or nothing if it fails. What does not fit now stays pending.
    pub fn write_all(&mut self, bytes: &[u8]) -> NetResult<()> {
        within(bytes.len(), MESSAGE_BYTES)?;
        self.link.send(|| Ok(Outgoing::Bytes(bytes.to_vec())))
    }

    /// Tells whether all that was pending is gone. It goes out without this call.
    pub fn flush_pending(&mut self) -> NetResult<bool> {
        Ok(self.link.unsent() == 0)
    }

    /// Sends one frame.
    pub fn write_frame(&mut self, bytes: &[u8]) -> NetResult<()> {
        self.link.send_frame(bytes)
    }

    /// Sends a handshake as a frame.
    pub fn write_handshake(&mut self, handshake: &NetHandshake) -> NetResult<()> {
        let NetHandshake {
            app,
            protocol,
            version,
        } = handshake;
        if app.contains('\0') || protocol.contains('\0') {
            return Err(NetErrorKind::Invalid.because("a handshake cannot hold a zero byte"));
        }
        self.write_frame(format!("{HANDSHAKE}\0{app}\0{protocol}\0{version}").as_bytes())
    }

    /// Whether the buffer has `wanted` bytes, once it has taken what has arrived.
    fn fill(&mut self, wanted: usize) -> NetResult<bool> {
        while self.buffer.len() < wanted && !self.has_ended {
            match self.link.receive()? {
                Some(Incoming::Bytes(bytes)) => self.buffer.extend(bytes),
                Some(_) => self.has_ended = true,
                None => return Ok(false),
            }
        }
        (self.buffer.len() >= wanted)
            .then_some(true)
            .ok_or_else(closed)
    }

    /// The bytes that have come.
    pub fn read_available(&mut self, max: usize) -> NetResult<Option<Vec<u8>>> {
        match self.fill(max.min(MESSAGE_BYTES)) {
            Err(error) if self.buffer.is_empty() => Err(error),
            _ => {
                let count = self.buffer.len().min(max);
                Ok((count > 0).then(|| self.buffer.drain(..count).collect()))
            }
        }
    }

    /// The next whole frame. One that is longer than `max` is an error, and nothing after it is read.
    pub fn poll_frame(&mut self, max: usize) -> NetResult<Option<Vec<u8>>> {
        if !self.fill(4)? {
            return Ok(None);
        }
        let length = u32::from_be_bytes(std::array::from_fn(|at| self.buffer[at])) as usize;
        if let Err(error) = within(length, max) {
            (self.buffer, self.has_ended) = (VecDeque::new(), true);
            let _ = self.link.send(|| Ok(Outgoing::Close(None)));
            return Err(error);
        }
        Ok((self.fill(4 + length)?).then(|| self.buffer.drain(..4 + length).skip(4).collect()))
    }

    /// The next frame, as a handshake.
    pub fn poll_handshake(&mut self, max: usize) -> NetResult<Option<NetHandshake>> {
        let foreign = || NetErrorKind::Receive.because("the frame is not a handshake");
        (self
            .poll_frame(max)?
            .map(|it| NetHandshake::read(&it).ok_or_else(foreign)))
        .transpose()
    }

    /// The bytes that have come as an event, or the end of the connection.
    pub fn poll_event(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        let read = self.read_available(max);
        self.event(read, |peer, bytes| NetEvent::TcpData { peer, bytes })
    }

    /// The next whole frame as an event, or the end of the connection.
    pub fn poll_frame_event(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        let read = self.poll_frame(max);
        self.event(read, |peer, bytes| match &*bytes {
            it if it == heartbeat_ping() => NetEvent::HeartbeatPing { peer },
            it if it == heartbeat_pong() => NetEvent::HeartbeatPong { peer },
            _ => NetEvent::TcpFrame { peer, bytes },
        })
    }

    fn event(
        &mut self,
        read: NetResult<Option<Vec<u8>>>,
        make: fn(String, Vec<u8>) -> NetEvent,
    ) -> NetResult<Option<NetEvent>> {
        match read {
            Err(error) if error.kind == NetErrorKind::Closed => {
                let is_news = !std::mem::replace(&mut self.has_told, true);
                Ok(is_news.then(|| NetEvent::TcpDisconnected {
                    peer: self.link.peer(),
                }))
            }
            read => Ok(read?.map(|bytes| make(self.link.peer(), bytes))),
        }
    }
}
