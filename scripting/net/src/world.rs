//! Many sockets behind one value.

use crate::{
    NetError, NetErrorKind, NetEvent, NetHandshake, NetResult, TcpConnection, TcpHost, UdpEndpoint,
    WebSocketConnection, WebSocketHost,
};
use perro_variant::Variant;
use std::collections::BTreeMap;
use std::net::{SocketAddr, ToSocketAddrs};

macro_rules! sources {
    ($($Socket:ident $Id:ident $table:ident $remove:ident,)*) => {
        $(
            #[doc = concat!("Names a [`", stringify!($Socket), "`] in a [`NetworkWorld`].")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $Id(pub u32);
        )*

        /// The socket that an event came from. For the arrival of a client, that is its new connection.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum NetSource {
            $(#[doc = concat!("A [`", stringify!($Socket), "`].")] $Socket($Id),)*
        }

        /// Holds sockets by ID, and polls them together: hosts, then TCP, UDP and WebSockets, each in the
        /// order of their IDs. A connection that has ended is removed, unless it can be reconnected.
        #[derive(Debug, Default)]
        pub struct NetworkWorld {
            $($table: Table<$Socket>,)*
            /// Those of the WebSockets that this end connected.
            urls: BTreeMap<u32, String>,
            /// The events that the next poll starts with.
            news: Vec<NetworkEvent>,
        }

        impl NetworkWorld {$(
            /// Closes a socket. False if the ID names none.
            pub fn $remove(&mut self, id: $Id) -> bool {
                if let NetSource::WebSocketConnection(_) = NetSource::$Socket(id) {
                    self.urls.remove(&id.0);
                }
                self.$table.sockets.remove(&id.0).is_some()
            }
        )*}
    };
}

sources! {
    TcpHost TcpHostId tcp_hosts remove_tcp_host,
    TcpConnection TcpConnectionId tcp remove_tcp_connection,
    UdpEndpoint UdpEndpointId udp remove_udp,
    WebSocketHost WebSocketHostId web_hosts remove_websocket_host,
    WebSocketConnection WebSocketConnectionId web remove_websocket_connection,
}

/// An event, with its socket.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkEvent {
    /// The socket.
    pub source: NetSource,
    /// What happened.
    pub event: NetEvent,
}

#[derive(Debug)]
struct Table<S> {
    sockets: BTreeMap<u32, S>,
    count: u32,
}

impl<S> Default for Table<S> {
    fn default() -> Self {
        Self {
            sockets: BTreeMap::new(),
            count: 0,
        }
    }
}

type Polled<T> = NetResult<Option<T>>;

impl<S> Table<S> {
    fn add(&mut self, socket: S) -> u32 {
        self.sockets.insert(self.count, socket);
        self.count = self.count.wrapping_add(1);
        self.count.wrapping_sub(1)
    }

    fn get(&mut self, id: u32) -> NetResult<&mut S> {
        let missing =
            || NetErrorKind::Missing.because(format!("there is no socket {id} of that kind"));
        self.sockets.get_mut(&id).ok_or_else(missing)
    }

    /// Adds up to `most` events of each socket. `poll` may say that one is of another.
    fn poll(
        &mut self,
        (most, op, events): (usize, &str, &mut Vec<NetworkEvent>),
        own: fn(u32) -> NetSource,
        mut poll: impl FnMut(&mut S) -> Polled<(Option<NetSource>, NetEvent)>,
    ) {
        for (&id, socket) in &mut self.sockets {
            for outcome in std::iter::from_fn(|| poll(socket).transpose()).take(most) {
                let failed = |NetError { message, .. }| {
                    (
                        None,
                        NetEvent::NetError {
                            op: op.into(),
                            message,
                        },
                    )
                };
                let (source, event) = outcome.unwrap_or_else(failed);
                events.push(NetworkEvent {
                    source: source.unwrap_or(own(id)),
                    event,
                });
            }
        }
    }
}

/// Each passes its arguments on to a socket.
macro_rules! sends {
    ($($(#[$doc:meta])* $name:ident($Id:ident $(, $arg:ident: $Arg:ty)*) -> $Result:ty = $table:ident.$call:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, id: $Id, $($arg: $Arg),*) -> NetResult<$Result> {
            self.$table.get(id.0)?.$call($($arg),*)
        }
    )*};
}

impl NetworkWorld {
    /// A world with no sockets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Listens for TCP connections.
    pub fn bind_tcp_host(&mut self, addr: impl ToSocketAddrs) -> NetResult<TcpHostId> {
        Ok(TcpHostId(self.tcp_hosts.add(TcpHost::bind(addr)?)))
    }

    /// Connects by TCP, and waits for that.
    pub fn connect_tcp(&mut self, addr: impl ToSocketAddrs) -> NetResult<TcpConnectionId> {
        let socket = TcpConnection::connect(addr)?;
        let event = socket.connected_event();
        let id = TcpConnectionId(self.tcp.add(socket));
        self.tell(NetSource::TcpConnection(id), event);
        Ok(id)
    }

    /// Opens a UDP port.
    pub fn bind_udp(&mut self, addr: impl ToSocketAddrs) -> NetResult<UdpEndpointId> {
        Ok(UdpEndpointId(self.udp.add(UdpEndpoint::bind(addr)?)))
    }

    /// Listens for WebSocket connections.
    pub fn bind_websocket_host(&mut self, addr: impl ToSocketAddrs) -> NetResult<WebSocketHostId> {
        Ok(WebSocketHostId(
            self.web_hosts.add(WebSocketHost::bind(addr)?),
        ))
    }

    /// Connects by WebSocket, and waits for that.
    pub fn connect_websocket(&mut self, url: impl AsRef<str>) -> NetResult<WebSocketConnectionId> {
        let socket = WebSocketConnection::connect(&url)?;
        let event = socket.connected_event();
        let id = WebSocketConnectionId(self.web.add(socket));
        self.urls.insert(id.0, url.as_ref().into());
        self.tell(NetSource::WebSocketConnection(id), event);
        Ok(id)
    }

    /// Connects a WebSocket again, under the same ID.
    pub fn reconnect_websocket(&mut self, id: WebSocketConnectionId) -> NetResult<()> {
        let socket = self.web.get(id.0)?;
        let accepted =
            || NetErrorKind::Invalid.because("only the end that connected can connect again");
        *socket = WebSocketConnection::connect(self.urls.get(&id.0).ok_or_else(accepted)?)?;
        let event = socket.connected_event();
        self.tell(NetSource::WebSocketConnection(id), event);
        Ok(())
    }

    fn tell(&mut self, source: NetSource, event: NetEvent) {
        self.news.push(NetworkEvent { source, event });
    }

    /// The address of a host or a UDP port, or that of a connection's other end.
    pub fn addr(&self, source: NetSource) -> Option<SocketAddr> {
        Some(match source {
            NetSource::TcpHost(id) => self.tcp_hosts.sockets.get(&id.0)?.local_addr(),
            NetSource::TcpConnection(id) => self.tcp.sockets.get(&id.0)?.peer_addr(),
            NetSource::UdpEndpoint(id) => self.udp.sockets.get(&id.0)?.local_addr(),
            NetSource::WebSocketHost(id) => self.web_hosts.sockets.get(&id.0)?.local_addr(),
            NetSource::WebSocketConnection(id) => self.web.sockets.get(&id.0)?.peer_addr(),
        })
    }

    sends! {
        /// Sends what fits now, and counts it.
        tcp_send(TcpConnectionId, bytes: &[u8]) -> usize = tcp.write;
        /// Sends one frame.
        tcp_send_frame(TcpConnectionId, bytes: &[u8]) -> () = tcp.write_frame;
        /// Sends a handshake.
        tcp_send_handshake(TcpConnectionId, handshake: &NetHandshake) -> () = tcp.write_handshake;
        /// Sends a packet, and counts its bytes.
        udp_send_to(UdpEndpointId, bytes: &[u8], addr: impl ToSocketAddrs) -> usize = udp.send_to;
        /// Sends text.
        websocket_send_text(WebSocketConnectionId, text: impl Into<String>) -> () = web.send_text;
        /// Sends bytes.
        websocket_send_binary(WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> () = web.send_binary;
        /// Sends a value, as JSON.
        websocket_send_variant(WebSocketConnectionId, value: &Variant) -> () = web.send_variant;
        /// Sends text, compressed.
        websocket_send_compressed_text(WebSocketConnectionId, text: impl AsRef<str>) -> () = web.send_compressed_text;
        /// Sends bytes, compressed.
        websocket_send_compressed_binary(WebSocketConnectionId, bytes: impl AsRef<[u8]>) -> () = web.send_compressed_binary;
        /// Sends a ping.
        websocket_send_ping(WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> () = web.send_ping;
        /// Answers a ping.
        websocket_send_pong(WebSocketConnectionId, bytes: impl Into<Vec<u8>>) -> () = web.send_pong;
        /// Closes a WebSocket.
        websocket_close(WebSocketConnectionId) -> () = web.close;
    }

    /// Up to `per_socket` events from each socket, of at most `max` bytes each.
    pub fn poll_events(&mut self, per_socket: usize, max: usize) -> Vec<NetworkEvent> {
        self.poll(
            per_socket,
            max,
            TcpConnection::poll_event,
            WebSocketConnection::poll_event,
        )
    }

    /// The same, with TCP read as frames.
    pub fn poll_frame_events(&mut self, per_socket: usize, max: usize) -> Vec<NetworkEvent> {
        self.poll(
            per_socket,
            max,
            TcpConnection::poll_frame_event,
            WebSocketConnection::poll_event,
        )
    }

    /// The same, with WebSocket text read as JSON.
    pub fn poll_variant_events(&mut self, per_socket: usize, max: usize) -> Vec<NetworkEvent> {
        self.poll(
            per_socket,
            max,
            TcpConnection::poll_event,
            WebSocketConnection::poll_variant_event,
        )
    }

    fn poll(
        &mut self,
        most: usize,
        max: usize,
        poll_tcp: fn(&mut TcpConnection, usize) -> Polled<NetEvent>,
        poll_web: fn(&mut WebSocketConnection, usize) -> Polled<NetEvent>,
    ) -> Vec<NetworkEvent> {
        let tcp = |id| NetSource::TcpConnection(TcpConnectionId(id));
        let web = |id| NetSource::WebSocketConnection(WebSocketConnectionId(id));
        let own = |polled: Polled<NetEvent>| Ok(polled?.map(|event| (None, event)));
        let mut all = std::mem::take(&mut self.news);
        self.tcp_hosts.poll(
            (most, "tcp_accept", &mut all),
            |id| NetSource::TcpHost(TcpHostId(id)),
            |host| {
                Ok(host
                    .accept_event()?
                    .map(|(client, event)| (Some(tcp(self.tcp.add(client))), event)))
            },
        );
        let host = |id| NetSource::WebSocketHost(WebSocketHostId(id));
        self.web_hosts
            .poll((most, "websocket_accept", &mut all), host, |host| {
                Ok(host
                    .accept_event()?
                    .map(|(client, event)| (Some(web(self.web.add(client))), event)))
            });
        self.tcp.poll((most, "tcp_read", &mut all), tcp, |it| {
            own(poll_tcp(it, max))
        });
        let udp = |id| NetSource::UdpEndpoint(UdpEndpointId(id));
        self.udp.poll((most, "udp_read", &mut all), udp, |it| {
            own(it.poll_event(max))
        });
        self.web
            .poll((most, "websocket_read", &mut all), web, |it| {
                own(poll_web(it, max))
            });
        for NetworkEvent { source, event } in &all {
            match (*source, event) {
                (NetSource::TcpConnection(id), NetEvent::TcpDisconnected { .. }) => {
                    self.remove_tcp_connection(id)
                }
                (NetSource::WebSocketConnection(id), NetEvent::WebSocketClosed { .. }) => {
                    !self.urls.contains_key(&id.0) && self.remove_websocket_connection(id)
                }
                _ => false,
            };
        }
        all
    }
}
