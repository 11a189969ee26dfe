//! WebSockets.

mod awaited;

pub use awaited::{WebSocketAsyncConnection, WebSocketAsyncHost};

use crate::link::{Link, host, resolve};
use crate::transport::{CONTROL_BYTES, Incoming, MESSAGE_BYTES, Open, Outgoing, within};
use crate::{NetErrorKind, NetEvent, NetResult, WebSocketConnectOptions, WebSocketHostOptions};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use perro_modules::json;
use perro_variant::Variant;
use std::net::{SocketAddr, ToSocketAddrs};

/// A compressed message is a binary one: this, `t` for text or `b` for bytes, and a zlib stream.
const PACKED: &[u8] = b"\0perro-z";

host! {
    /// Listens for WebSocket connections.
    WebSocketHost gives WebSocketConnection with NetEvent::WebSocketClientConnected
}

impl WebSocketHost {
    /// Starts to listen.
    pub fn bind(addr: impl ToSocketAddrs) -> NetResult<Self> {
        Self::bind_with_options(addr, WebSocketHostOptions::new())
    }

    /// The same, with options.
    pub fn bind_with_options(
        addr: impl ToSocketAddrs,
        options: WebSocketHostOptions,
    ) -> NetResult<Self> {
        Link::open(|| Ok(Open::WebSocketHost(resolve(addr)?, options))).map(Self)
    }
}

/// A WebSocket. No call waits once it is connected. A message that is longer than a read's `max` is
/// dropped, with an error; one over the connection's `max_message_bytes` also ends that.
#[derive(Debug)]
pub struct WebSocketConnection {
    link: Link,
}

impl WebSocketConnection {
    /// Connects to a `ws://` or `wss://` URL, and waits for that.
    pub fn connect(url: impl AsRef<str>) -> NetResult<Self> {
        Self::connect_with_options(url, WebSocketConnectOptions::new())
    }

    /// The same, with options.
    pub fn connect_with_options(
        url: impl AsRef<str>,
        options: WebSocketConnectOptions,
    ) -> NetResult<Self> {
        Link::open(|| Ok(Open::WebSocketConnection(url.as_ref().into(), options))).map(Self::over)
    }

    fn over(link: Link) -> Self {
        Self { link }
    }

    /// The other end.
    pub fn peer_addr(&self) -> SocketAddr {
        self.link.facts.address
    }

    /// The subprotocol that the two ends agreed on.
    pub fn subprotocol(&self) -> Option<&str> {
        str::from_utf8(&self.link.facts.note)
            .ok()
            .filter(|it| !it.is_empty())
    }

    /// The event that tells of this connection's start.
    pub fn connected_event(&self) -> NetEvent {
        NetEvent::WebSocketConnected {
            peer: self.link.peer(),
        }
    }

    fn send<T: AsRef<[u8]>>(
        &self,
        content: T,
        limit: usize,
        make: impl FnOnce(T) -> Outgoing,
    ) -> NetResult<()> {
        within(content.as_ref().len(), limit)?;
        self.link.send(|| Ok(make(content)))
    }

    fn send_packed(&self, kind: u8, bytes: &[u8]) -> NetResult<()> {
        let pack =
            |bytes| Outgoing::Bytes([PACKED, &[kind], &compress_to_vec_zlib(bytes, 6)].concat());
        self.send(bytes, MESSAGE_BYTES, pack)
    }

    /// Sends text.
    pub fn send_text(&mut self, text: impl Into<String>) -> NetResult<()> {
        self.send(text.into(), MESSAGE_BYTES, Outgoing::Text)
    }

    /// Sends bytes.
    pub fn send_binary(&mut self, bytes: impl Into<Vec<u8>>) -> NetResult<()> {
        match bytes.into() {
            bytes if bytes.starts_with(PACKED) => self.send_packed(b'b', &bytes),
            bytes => self.send(bytes, MESSAGE_BYTES, Outgoing::Bytes),
        }
    }

    /// Sends a value, as JSON.
    pub fn send_variant(&mut self, value: &Variant) -> NetResult<()> {
        self.send_text(json::stringify(value).map_err(|it| NetErrorKind::Invalid.because(it))?)
    }

    /// Sends text, compressed. Another Perro game reads it as text.
    pub fn send_compressed_text(&mut self, text: impl AsRef<str>) -> NetResult<()> {
        self.send_packed(b't', text.as_ref().as_bytes())
    }

    /// Sends bytes, compressed. Another Perro game reads them as they were.
    pub fn send_compressed_binary(&mut self, bytes: impl AsRef<[u8]>) -> NetResult<()> {
        self.send_packed(b'b', bytes.as_ref())
    }

    /// Sends a ping of at most 125 bytes.
    pub fn send_ping(&mut self, bytes: impl Into<Vec<u8>>) -> NetResult<()> {
        self.send(bytes.into(), CONTROL_BYTES, Outgoing::Ping)
    }

    /// Sends a pong. Every ping is answered without this call.
    pub fn send_pong(&mut self, bytes: impl Into<Vec<u8>>) -> NetResult<()> {
        self.send(bytes.into(), CONTROL_BYTES, Outgoing::Pong)
    }

    /// Closes it. `WebSocketClosed` follows.
    pub fn close(&mut self) -> NetResult<()> {
        self.link.send(|| Ok(Outgoing::Close(None)))
    }

    /// Closes it, and tells the other end why, in at most 123 bytes. A game's own codes are from 4000 to 4999.
    pub fn close_with_reason(&mut self, code: u16, reason: impl Into<String>) -> NetResult<()> {
        // A peer takes any other for a breach of the protocol, and drops the reason.
        if !matches!(code, 1000..=1003 | 1007..=1013 | 3000..=4999) {
            return Err(NetErrorKind::Invalid.because(format!(
                "a WebSocket cannot close with the code {code}; use 1000, or one from 4000 to 4999"
            )));
        }
        let close = |reason| Outgoing::Close(Some((code.into(), reason)));
        self.send(reason.into(), CONTROL_BYTES - 2, close)
    }

    /// The same as [`Self::poll_event`].
    pub fn read_message(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        self.poll_event(max)
    }

    /// The next event.
    pub fn poll_event(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        let Some(arrival) = self.link.receive()? else {
            return Ok(None);
        };
        let peer = self.link.peer();
        Ok(Some(match unpacked(arrival, max)? {
            Incoming::Text(text) => {
                within(text.len(), max).map(|()| NetEvent::WebSocketText { peer, text })?
            }
            Incoming::Bytes(bytes) => {
                within(bytes.len(), max).map(|()| NetEvent::WebSocketBinary { peer, bytes })?
            }
            Incoming::Ping(bytes) => NetEvent::WebSocketPing { peer, bytes },
            Incoming::Pong(bytes) => NetEvent::WebSocketPong { peer, bytes },
            Incoming::Closed(code, reason) => {
                let code = code.and_then(|it| it.try_into().ok());
                NetEvent::WebSocketClosed { peer, code, reason }
            }
            _ => return Ok(None),
        }))
    }

    /// The same, with text read as JSON.
    pub fn poll_variant_event(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        Ok(self.poll_event(max)?.map(|event| match event {
            NetEvent::WebSocketText { peer, text } => match json::parse(&text) {
                Ok(value) => NetEvent::WebSocketVariant { peer, value },
                Err(error) => NetEvent::WebSocketInvalidJson {
                    peer,
                    text,
                    message: error.to_string(),
                },
            },
            other => other,
        }))
    }
}

fn unpacked(arrival: Incoming, max: usize) -> NetResult<Incoming> {
    let Incoming::Bytes(bytes) = &arrival else {
        return Ok(arrival);
    };
    let Some([kind @ (b't' | b'b'), packed @ ..]) = bytes.strip_prefix(PACKED) else {
        return Ok(arrival);
    };
    let limit = max.min(MESSAGE_BYTES);
    let damaged = || NetErrorKind::Receive.because("a compressed message is damaged");
    let bytes =
        decompress_to_vec_zlib_with_limit(packed, limit).map_err(|error| match error.status {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => NetErrorKind::TooLarge.because(
                format!("a compressed message is over the limit of {limit} bytes"),
            ),
            _ => damaged(),
        })?;
    match kind {
        b't' => String::from_utf8(bytes)
            .map(Incoming::Text)
            .map_err(|_| damaged()),
        _ => Ok(Incoming::Bytes(bytes)),
    }
}
