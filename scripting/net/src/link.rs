//! A socket as the types for scripts hold it. Every outcome goes through the journal, so a replay has no socket.

use crate::transport::{
    Arrival, Facts, Incoming, MESSAGE_BYTES, Network, Open, Outgoing, Socket, within,
};
use crate::{NetError, NetErrorKind, NetResult};
use perro_journal::{Key, ask};
use std::net::{SocketAddr, ToSocketAddrs};
use std::task::{Context, Poll};

pub(crate) struct Link {
    pub(crate) facts: Facts,
    socket: Option<Box<dyn Socket>>,
}

impl std::fmt::Debug for Link {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.facts.address.fmt(out)
    }
}

pub(crate) fn resolve(address: impl ToSocketAddrs) -> NetResult<Vec<SocketAddr>> {
    let invalid = |cause: &dyn ToString| {
        NetErrorKind::Invalid.because(format!("not an address: {}", cause.to_string()))
    };
    let found = Vec::from_iter(address.to_socket_addrs().map_err(|it| invalid(&it))?);
    Some(found)
        .filter(|it| !it.is_empty())
        .ok_or_else(|| invalid(&"it names none"))
}

pub(crate) fn closed() -> NetError {
    NetErrorKind::Closed.because("the connection has ended")
}

fn unrecorded<T>() -> NetResult<T> {
    Err(NetErrorKind::Unavailable.because("the recorded game did not make this call"))
}

impl Link {
    /// `what` is not called in a replay, which thus looks up no name.
    pub(crate) fn open(what: impl FnOnce() -> NetResult<Open>) -> NetResult<Self> {
        let mut socket = None;
        let open = || {
            let Some(transport) = Network::get().transport else {
                perro_modules::log::not_available("networking");
                return Err(NetErrorKind::Unavailable.because(match cfg!(target_family = "wasm") {
                    true => "networking is not available in a browser",
                    false => "networking is not available; `parts` under `[build]` in project.toml can add \"network\"",
                }));
            };
            let (facts, opened) = transport.open(what()?)?;
            socket = Some(opened);
            Ok(facts)
        };
        let facts = ask(Key::Named("open a socket", ""), open).unwrap_or_else(unrecorded)?;
        Ok(Self { facts, socket })
    }

    pub(crate) fn peer(&self) -> String {
        self.facts.address.to_string()
    }

    pub(crate) fn send(&self, message: impl FnOnce() -> NetResult<Outgoing>) -> NetResult<()> {
        let send = || self.socket.as_ref().ok_or_else(closed)?.send(message()?);
        ask(Key::Numbered("send", self.facts.number), send).unwrap_or_else(unrecorded)
    }

    /// Sends a length in four big-endian bytes, and then the content.
    pub(crate) fn send_frame(&self, bytes: &[u8]) -> NetResult<()> {
        within(bytes.len(), MESSAGE_BYTES)?;
        let length = (bytes.len() as u32).to_be_bytes();
        self.send(|| Ok(Outgoing::Bytes([&length, bytes].concat())))
    }

    pub(crate) fn unsent(&self) -> usize {
        let unsent = || self.socket.as_ref().map_or(0, |it| it.unsent());
        ask(
            Key::Numbered("count what is unsent", self.facts.number),
            unsent,
        )
        .unwrap_or(0)
    }

    fn next(&self) -> NetResult<Option<Arrival>> {
        let mut client = None;
        let receive = || {
            let arrival;
            (arrival, client) = self.socket.as_ref()?.receive()?;
            Some(arrival)
        };
        match ask(Key::Numbered("poll a socket", self.facts.number), receive).flatten() {
            Some(Incoming::Failed(error)) => Err(error),
            arrival => Ok(arrival.map(|it| (it, client))),
        }
    }

    pub(crate) fn receive(&self) -> NetResult<Option<Incoming>> {
        Ok(self.next()?.map(|it| it.0))
    }

    pub(crate) fn accept(&self) -> NetResult<Option<Self>> {
        Ok(match self.next()? {
            Some((Incoming::Client(facts), socket)) => Some(Self { facts, socket }),
            _ => None,
        })
    }

    /// Turns the outcome of a poll into that of a future.
    pub(crate) fn awaited<T>(
        &self,
        polled: NetResult<Option<T>>,
        task: &Context<'_>,
    ) -> Poll<NetResult<T>> {
        if let Some(outcome) = polled.transpose() {
            return Poll::Ready(outcome);
        }
        match &self.socket {
            Some(socket) => socket.wake(task.waker()),
            None => task.waker().wake_by_ref(),
        }
        Poll::Pending
    }
}

/// Declares a type that listens: its `local_addr`, `accept` and `accept_event`.
macro_rules! host {
    ($(#[$doc:meta])* $Host:ident gives $Connection:ident with $Event:ident::$Case:ident) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $Host(Link);

        impl $Host {
            /// Where it listens.
            pub fn local_addr(&self) -> std::net::SocketAddr {
                self.0.facts.address
            }

            /// The next client, if one waits.
            pub fn accept(&self) -> NetResult<Option<$Connection>> {
                Ok(self.0.accept()?.map($Connection::over))
            }

            /// The same, with the event of its arrival.
            pub fn accept_event(&self) -> NetResult<Option<($Connection, $Event)>> {
                Ok(self.accept()?.map(|client| {
                    let peer = client.link.peer();
                    (client, $Event::$Case { peer })
                }))
            }
        }
    };
}
pub(crate) use host;
