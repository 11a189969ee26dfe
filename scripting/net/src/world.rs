//! Many sockets behind one value. None opens, so it stays empty.

use crate::{NetEvent, NetHandshake, NetResult, unavailable};
use perro_variant::Variant;
use std::net::ToSocketAddrs;

macro_rules! sources {
    ($($Socket:ident $Id:ident $remove:ident,)*) => {
        $(
            #[doc = concat!("Names a [`", stringify!($Socket), "`](crate::", stringify!($Socket), ") in a [`NetworkWorld`].")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $Id(pub u32);
        )*

        /// The socket that an event came from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum NetSource {
            $(#[doc = concat!("A [`", stringify!($Socket), "`](crate::", stringify!($Socket), ").")] $Socket($Id),)*
        }

        impl NetworkWorld {$(
            /// Closes a socket. False if the ID names none.
            pub fn $remove(&mut self, _id: $Id) -> bool {
                false
            }
        )*}
    };
}

sources! {
    TcpHost TcpHostId remove_tcp_host,
    TcpConnection TcpConnectionId remove_tcp_connection,
    UdpEndpoint UdpEndpointId remove_udp,
    WebSocketHost WebSocketHostId remove_websocket_host,
    WebSocketConnection WebSocketConnectionId remove_websocket_connection,
}

/// An event, with its socket.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkEvent {
    /// The socket.
    pub source: NetSource,
    /// What happened.
    pub event: NetEvent,
}

/// Holds sockets by ID, and polls them together.
#[derive(Debug, Default)]
pub struct NetworkWorld(());

macro_rules! calls {
    ($outcome:expr; $($(#[$doc:meta])* $name:ident($($arg:ident: $Arg:ty),*) -> $Result:ty;)*) => {$(
        $(#[$doc])*
        #[allow(unused_variables)]
        pub fn $name(&mut self, $($arg: $Arg),*) -> $Result {
            $outcome
        }
    )*};
}

impl NetworkWorld {
    /// A world with no sockets.
    pub fn new() -> Self {
        Self(())
    }

    calls! { Err(unavailable());
        /// Listens for TCP connections.
        bind_tcp_host(addr: impl ToSocketAddrs) -> NetResult<TcpHostId>;
        /// Connects by TCP, and waits for that.
        connect_tcp(addr: impl ToSocketAddrs) -> NetResult<TcpConnectionId>;
        /// Opens a UDP port.
        bind_udp(addr: impl ToSocketAddrs) -> NetResult<UdpEndpointId>;
        /// Listens for WebSocket connections.
        bind_websocket_host(addr: impl ToSocketAddrs) -> NetResult<WebSocketHostId>;
        /// Connects by WebSocket, and waits for that.
        connect_websocket(url: impl AsRef<str>) -> NetResult<WebSocketConnectionId>;
        /// Connects a WebSocket again, under the same ID.
        reconnect_websocket(id: WebSocketConnectionId) -> NetResult<()>;
        /// Sends what fits now, and counts it.
        tcp_send(id: TcpConnectionId, bytes: &[u8]) -> NetResult<usize>;
        /// Sends one frame.
        tcp_send_frame(id: TcpConnectionId, bytes: &[u8]) -> NetResult<()>;
        /// Sends a handshake.
        tcp_send_handshake(id: TcpConnectionId, handshake: &NetHandshake) -> NetResult<()>;
        /// Sends a packet, and counts its bytes.
        udp_send_to(id: UdpEndpointId, bytes: &[u8], addr: impl ToSocketAddrs) -> NetResult<usize>;
        /// Sends text.
        websocket_send_text(id: WebSocketConnectionId, text: impl Into<String>) -> NetResult<()>;
        /// Sends bytes.
        websocket_send_binary(id: WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Sends a value, as JSON.
        websocket_send_variant(id: WebSocketConnectionId, value: &Variant) -> NetResult<()>;
        /// Sends text, compressed.
        websocket_send_compressed_text(id: WebSocketConnectionId, text: impl AsRef<str>) -> NetResult<()>;
        /// Sends bytes, compressed.
        websocket_send_compressed_binary(id: WebSocketConnectionId, bytes: impl AsRef<[u8]>) -> NetResult<()>;
        /// Sends a ping.
        websocket_send_ping(id: WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Answers a ping.
        websocket_send_pong(id: WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> NetResult<()>;
        /// Closes a WebSocket.
        websocket_close(id: WebSocketConnectionId) -> NetResult<()>;
    }

    calls! { Vec::new();
        /// Up to `per_socket` events from each socket, of at most `max` bytes each.
        poll_events(per_socket: usize, max: usize) -> Vec<NetworkEvent>;
        /// The same, with TCP read as frames.
        poll_frame_events(per_socket: usize, max: usize) -> Vec<NetworkEvent>;
        /// The same, with WebSocket text read as JSON.
        poll_variant_events(per_socket: usize, max: usize) -> Vec<NetworkEvent>;
    }
}
