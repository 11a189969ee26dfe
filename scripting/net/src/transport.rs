//! What the runner provides: sockets that work on a thread of their own. None of it is for scripts.
//!
//! No call may unwind, since the caller can be in another library, and only `open` may wait.

use crate::multiplayer::Lan;
use crate::{
    HttpConfig, HttpEvent, HttpID, HttpMethod, NetError, NetErrorKind, NetResult,
    WebSocketConnectOptions, WebSocketHostOptions, WebTransportConnectOptions,
    WebTransportHostOptions,
};
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use std::sync::{Mutex, OnceLock};
use std::task::Waker;

/// The longest message of any kind.
pub const MESSAGE_BYTES: usize = 16 << 20;
/// The most that a WebSocket's ping holds. The reason for closing shares that with its code.
pub const CONTROL_BYTES: usize = 125;
/// A socket takes no message while this much waits to be sent.
pub const UNSENT_BYTES: usize = 8 << 20;

static INSTALLED: OnceLock<&'static Network> = OnceLock::new();

/// What a game has one of. It outlives a reload of the scripts.
pub struct Network {
    pub(crate) transport: Option<&'static dyn Transport>,
    pub(crate) lan: Mutex<Lan>,
    /// `None` unless the project enables Steam.
    pub steam: Option<&'static dyn crate::steam::Backend>,
}

impl Network {
    /// Sessions are found by the name of the `game`. `lan` replaces the address that they use by default.
    pub fn new(
        transport: Option<&'static dyn Transport>,
        game: &str,
        lan: Option<SocketAddr>,
    ) -> Self {
        Self {
            transport,
            lan: Mutex::new(Lan::new(game, lan)),
            steam: None,
        }
    }

    /// Makes this copy of the crate use it. Only a call before any other has an effect.
    pub fn install(&'static self) {
        INSTALLED.get_or_init(|| self);
    }

    pub(crate) fn get() -> &'static Self {
        INSTALLED.get_or_init(|| Box::leak(Box::new(Self::new(None, "", None))))
    }
}

/// Opens sockets.
pub trait Transport: Sync {
    /// Opens one, and waits until it is connected.
    fn open(&'static self, what: Open) -> NetResult<(Facts, Box<dyn Socket>)>;

    /// Lets polls see what has arrived until now.
    fn begin_frame(&self);

    /// Waits a little for what is still to be sent, as the game ends.
    fn finish(&self);
}

/// An open socket. To drop it is to close it, once all is sent.
pub trait Socket: Send + Sync {
    /// Queues a message.
    fn send(&self, message: Outgoing) -> NetResult<()>;

    /// About how many bytes are queued; 0 if nothing is.
    fn unsent(&self) -> usize;

    /// The oldest arrival.
    fn receive(&self) -> Option<Arrival>;

    /// Wakes a task when there is an arrival.
    fn wake(&self, waker: &Waker);
}

/// What has arrived, with its socket if it is a client.
pub type Arrival = (Incoming, Option<Box<dyn Socket>>);

/// What to open. Of several addresses, the first that works is used.
#[expect(missing_docs, reason = "each case is named for the type that asks")]
pub enum Open {
    TcpHost(Vec<SocketAddr>),
    TcpConnection(Vec<SocketAddr>),
    UdpEndpoint(Vec<SocketAddr>),
    WebSocketHost(Vec<SocketAddr>, WebSocketHostOptions),
    WebSocketConnection(String, WebSocketConnectOptions),
    WebTransportHost(Vec<SocketAddr>, WebTransportHostOptions),
    WebTransportConnection(String, WebTransportConnectOptions),
    HttpClient {
        config: HttpConfig,
        proxy: Option<String>,
        workers: usize,
    },
}

/// What is known of a socket from its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    /// No other socket of the game has it.
    pub number: u64,
    /// The other end of a connection; else its own.
    pub address: SocketAddr,
    /// A WebSocket's subprotocol, or the hash of a WebTransport host's certificate.
    pub note: Vec<u8>,
}

/// Something to send. A kind of socket is given only the cases that it knows.
#[expect(missing_docs, reason = "the protocols define the cases")]
pub enum Outgoing {
    Bytes(Vec<u8>),
    Text(String),
    Ping(Vec<u8>),
    Pong(Vec<u8>),
    Packet(SocketAddr, Vec<u8>),
    Close(Option<(u32, String)>),
    Request(Box<HttpCall>),
}

/// A request, ready to send.
#[expect(missing_docs, reason = "as in `HttpRequest`")]
pub struct HttpCall {
    pub id: HttpID,
    pub method: HttpMethod,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<Vec<u8>>,
    pub timeout_ms: u64,
    pub max_response_bytes: usize,
}

/// Something that has arrived. Recordings hold the numbers of the cases, so a new one goes last.
#[derive(Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the protocols define the cases")]
pub enum Incoming {
    Bytes(Vec<u8>),
    Text(String),
    Ping(Vec<u8>),
    Pong(Vec<u8>),
    Packet(SocketAddr, Vec<u8>),
    /// A connection's last arrival.
    Closed(Option<u32>, String),
    Failed(NetError),
    Client(Facts),
    Http(HttpEvent),
}

/// Refuses a message of `length` bytes that is over `limit`, or over that of all messages.
pub fn within(length: usize, limit: usize) -> NetResult<()> {
    let limit = limit.min(MESSAGE_BYTES);
    if length > limit {
        let cause = format!("a message of {length} bytes is over the limit of {limit}");
        return Err(NetErrorKind::TooLarge.because(cause));
    }
    Ok(())
}
