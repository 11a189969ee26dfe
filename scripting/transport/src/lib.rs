//! The sockets behind the networking of scripts: tokio, ureq, tungstenite and wtransport, all with rustls.
//!
//! One thread, which starts with the first socket, does the reading and writing. A script only ever touches a
//! socket's two queues, so no peer can hold up a frame.

mod http;
mod pipe;
mod tcp;
#[cfg(test)]
mod tests;
mod trust;
mod udp;
mod web_socket;
mod web_transport;

use perro_net::transport::{Facts, Open, Socket, Transport};
use perro_net::{NetError, NetErrorKind, NetResult};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};
use tokio::runtime::{Builder, Runtime};
use url::Url;

/// How long a connection may take to be made, at either end.
const CONNECTING: Duration = Duration::from_secs(10);
/// How long a peer may stay silent, though it is asked for signs of life, before it counts as gone.
const SILENCE: Duration = Duration::from_secs(30);
/// How long a game that ends waits for what it has sent.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// The sockets of a game.
pub static SOCKETS: Sockets = Sockets::new();

/// See [`SOCKETS`].
pub struct Sockets {
    runtime: OnceLock<std::io::Result<Runtime>>,
    frame: AtomicU64,
    opened: AtomicU64,
    /// How many messages wait, in all sockets.
    unsent: AtomicUsize,
}

type Opened = (Facts, Box<dyn Socket>);

impl Sockets {
    const fn new() -> Self {
        Self {
            runtime: OnceLock::new(),
            frame: AtomicU64::new(0),
            opened: AtomicU64::new(0),
            unsent: AtomicUsize::new(0),
        }
    }

    async fn start(&'static self, what: Open) -> NetResult<Opened> {
        match what {
            Open::TcpHost(addresses) => tcp::host(self, &addresses),
            Open::TcpConnection(addresses) => tcp::connect(self, &addresses).await,
            Open::UdpEndpoint(addresses) => udp::bind(self, &addresses),
            Open::WebSocketHost(addresses, options) => web_socket::host(self, &addresses, options),
            Open::WebSocketConnection(url, options) => {
                web_socket::connect(self, &url, options).await
            }
            Open::WebTransportHost(addresses, options) => {
                web_transport::host(self, &addresses, options)
            }
            Open::WebTransportConnection(url, options) => {
                web_transport::connect(self, &url, options).await
            }
            Open::HttpClient {
                config,
                proxy,
                workers,
            } => http::client(self, &config, proxy, workers),
        }
    }
}

impl Transport for Sockets {
    fn open(&'static self, what: Open) -> NetResult<Opened> {
        let build = || {
            Builder::new_multi_thread()
                .worker_threads(1)
                .thread_name("perro-net")
                .enable_all()
                .build()
        };
        // tokio panics if it cannot start its thread.
        let build = || {
            perro_jobs::catch(build).unwrap_or_else(|_| Err(std::io::ErrorKind::OutOfMemory.into()))
        };
        let runtime = self.runtime.get_or_init(build).as_ref();
        let runtime =
            runtime.map_err(failed(NetErrorKind::Unavailable, "cannot start networking"))?;
        let (sender, outcome) = mpsc::channel();
        runtime.spawn(async move {
            drop(sender.send(tokio::time::timeout(CONNECTING, self.start(what)).await))
        });
        let opened = outcome
            .recv()
            .map_err(failed(NetErrorKind::Invalid, "cannot open the socket"))?;
        opened.map_err(|_| {
            NetErrorKind::Connect.because(format!("no answer within {CONNECTING:?}"))
        })?
    }

    fn begin_frame(&self) {
        self.frame.fetch_add(1, Relaxed);
    }

    fn finish(&self) {
        let start = Instant::now();
        while self.unsent.load(Relaxed) > 0 && start.elapsed() < LAST_WORDS {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Adds to an error what was tried.
fn failed<E: std::fmt::Display>(
    kind: NetErrorKind,
    tried: impl std::fmt::Display,
) -> impl FnOnce(E) -> NetError {
    move |cause| kind.because(format!("{tried}: {cause}"))
}

/// `text` as a browser reads it, from `base` if it is relative. The parser of ureq and tungstenite lets a
/// port of 99999 stand for the default one, and leaves `host?query` with no path.
fn parse_url(text: &str, base: Option<&Url>, schemes: [&str; 2]) -> Result<Url, String> {
    let url = Url::options().base_url(base).parse(text);
    let url = url.map_err(|cause| cause.to_string())?;
    if !schemes.contains(&url.scheme()) {
        let [plain, secure] = schemes;
        return Err(format!("it must start with `{plain}://` or `{secure}://`"));
    }
    Ok(url)
}
