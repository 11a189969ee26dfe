//! TCP, UDP and WebSocket. Opening one fails, so none exists for its other methods to be called on.

use crate::{NetEvent, NetResult, WebSocketConnectOptions, WebSocketHostOptions, unavailable};
use perro_variant::Variant;
use std::convert::Infallible;
use std::net::{SocketAddr, ToSocketAddrs};

/// One UDP packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UdpPacket {
    /// Who sent it.
    pub peer: SocketAddr,
    /// Its content.
    pub bytes: Vec<u8>,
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
}

macro_rules! sockets {
    ($(
        $(#[$doc:meta])* $Socket:ident {
            $($(#[$open_doc:meta])* [$($open:tt)+]($($setting:ident: $Setting:ty),*);)+
        } {
            $($(#[$call_doc:meta])* [$($call:tt)+]($This:ty $(, $arg:ident: $Arg:ty)*) -> $Result:ty;)+
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $Socket(Infallible);

        #[allow(unused_variables)]
        impl $Socket {
            $($(#[$open_doc])* pub $($open)+($($setting: $Setting),*) -> NetResult<Self> {
                Err(unavailable())
            })+
            $($(#[$call_doc])* pub $($call)+(self: $This $(, $arg: $Arg)*) -> $Result {
                match self.0 {}
            })+
        }
    )*};
}

sockets! {
    /// Listens for TCP connections.
    TcpHost {
        /// Starts to listen.
        [fn bind](addr: impl ToSocketAddrs);
    } {
        /// Where it listens.
        [fn local_addr](&Self) -> SocketAddr;
        /// The next client, if one waits.
        [fn accept](&Self) -> NetResult<Option<TcpConnection>>;
        /// The same, with the event of its arrival.
        [fn accept_event](&Self) -> NetResult<Option<(TcpConnection, NetEvent)>>;
    }

    /// A stream of bytes, or of frames: a length in four big-endian bytes, then the content.
    /// No read waits, and each takes at most `max` bytes.
    TcpConnection {
        /// Connects, and waits for that.
        [fn connect](addr: impl ToSocketAddrs);
    } {
        /// The other end.
        [fn peer_addr](&Self) -> SocketAddr;
        /// Sends what fits now, and counts it.
        [fn write](&mut Self, bytes: &[u8]) -> NetResult<usize>;
        /// Sends everything; what does not fit now stays pending.
        [fn write_all](&mut Self, bytes: &[u8]) -> NetResult<()>;
        /// Sends what is pending, and tells whether that is all gone.
        [fn flush_pending](&mut Self) -> NetResult<bool>;
        /// The bytes that have come.
        [fn read_available](&mut Self, max: usize) -> NetResult<Option<Vec<u8>>>;
        /// The same as an event, or the end of the connection.
        [fn poll_event](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// Sends one frame.
        [fn write_frame](&mut Self, bytes: &[u8]) -> NetResult<()>;
        /// The next whole frame.
        [fn poll_frame](&mut Self, max: usize) -> NetResult<Option<Vec<u8>>>;
        /// The same as an event, or the end of the connection.
        [fn poll_frame_event](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// Sends a handshake as a frame.
        [fn write_handshake](&mut Self, handshake: &NetHandshake) -> NetResult<()>;
        /// The next frame, as a handshake.
        [fn poll_handshake](&mut Self, max: usize) -> NetResult<Option<NetHandshake>>;
    }

    /// Sends and receives UDP packets. No read waits, and each takes at most `max` bytes.
    UdpEndpoint {
        /// Opens the port.
        [fn bind](addr: impl ToSocketAddrs);
    } {
        /// Its address.
        [fn local_addr](&Self) -> SocketAddr;
        /// Sends a packet, and counts its bytes.
        [fn send_to](&Self, bytes: &[u8], addr: impl ToSocketAddrs) -> NetResult<usize>;
        /// The next packet.
        [fn recv_from](&Self, max: usize) -> NetResult<Option<UdpPacket>>;
        /// The same as an event.
        [fn poll_event](&Self, max: usize) -> NetResult<Option<NetEvent>>;
    }

    /// Listens for WebSocket connections.
    WebSocketHost {
        /// Starts to listen.
        [fn bind](addr: impl ToSocketAddrs);
        /// The same, with options.
        [fn bind_with_options](addr: impl ToSocketAddrs, options: WebSocketHostOptions);
    } {
        /// Where it listens.
        [fn local_addr](&Self) -> SocketAddr;
        /// The next client, if one waits.
        [fn accept](&Self) -> NetResult<Option<WebSocketConnection>>;
        /// The same, with the event of its arrival.
        [fn accept_event](&Self) -> NetResult<Option<(WebSocketConnection, NetEvent)>>;
    }

    /// A WebSocket. No read waits, and each takes at most `max` bytes.
    WebSocketConnection {
        /// Connects, and waits for that.
        [fn connect](url: impl AsRef<str>);
        /// The same, with options.
        [fn connect_with_options](url: impl AsRef<str>, options: WebSocketConnectOptions);
    } {
        /// Sends text.
        [fn send_text](&mut Self, text: impl Into<String>) -> NetResult<()>;
        /// Sends bytes.
        [fn send_binary](&mut Self, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Sends a value, as JSON.
        [fn send_variant](&mut Self, value: &Variant) -> NetResult<()>;
        /// Sends text, compressed.
        [fn send_compressed_text](&mut Self, text: impl AsRef<str>) -> NetResult<()>;
        /// Sends bytes, compressed.
        [fn send_compressed_binary](&mut Self, bytes: impl AsRef<[u8]>) -> NetResult<()>;
        /// Sends a ping.
        [fn send_ping](&mut Self, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Answers a ping.
        [fn send_pong](&mut Self, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// The next message.
        [fn read_message](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// The next event.
        [fn poll_event](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// The same, with text read as JSON.
        [fn poll_variant_event](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// Closes it.
        [fn close](&mut Self) -> NetResult<()>;
        /// Closes it, and tells the other end why.
        [fn close_with_reason](&mut Self, code: u16, reason: impl Into<String>) -> NetResult<()>;
    }

    /// A [`WebSocketHost`] for async code.
    WebSocketAsyncHost {
        /// Starts to listen.
        [async fn bind](addr: impl ToSocketAddrs);
    } {
        /// Where it listens.
        [fn local_addr](&Self) -> SocketAddr;
        /// The next client.
        [async fn accept](&Self) -> NetResult<WebSocketAsyncConnection>;
    }

    /// A [`WebSocketConnection`] for async code.
    WebSocketAsyncConnection {
        /// Connects.
        [async fn connect](url: impl AsRef<str>);
    } {
        /// Sends text.
        [async fn send_text](&mut Self, text: impl Into<String>) -> NetResult<()>;
        /// Sends bytes.
        [async fn send_binary](&mut Self, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Sends a value, as JSON.
        [async fn send_variant](&mut Self, value: &Variant) -> NetResult<()>;
        /// The next event, of at most `max` bytes.
        [async fn poll_event](&mut Self, max: usize) -> NetResult<Option<NetEvent>>;
        /// Closes it.
        [async fn close](&mut Self) -> NetResult<()>;
    }
}
