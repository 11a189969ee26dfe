//! WebSockets for async code. They work with any executor.

use super::{WebSocketConnection, WebSocketHost};
use crate::{NetErrorKind, NetEvent, NetResult};
use perro_variant::Variant;
use std::future::poll_fn;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Poll, Waker};

/// A [`WebSocketHost`] for async code.
#[derive(Debug)]
pub struct WebSocketAsyncHost(WebSocketHost);

impl WebSocketAsyncHost {
    /// Starts to listen.
    pub async fn bind(addr: impl ToSocketAddrs) -> NetResult<Self> {
        WebSocketHost::bind(addr).map(Self)
    }

    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.0.local_addr()
    }

    /// The next client.
    pub async fn accept(&self) -> NetResult<WebSocketAsyncConnection> {
        let client = poll_fn(|task| self.0.0.awaited(self.0.accept(), task)).await;
        client.map(WebSocketAsyncConnection::over)
    }
}

/// A [`WebSocketConnection`] for async code.
#[derive(Debug)]
pub struct WebSocketAsyncConnection {
    socket: WebSocketConnection,
    has_ended: bool,
}

impl WebSocketAsyncConnection {
    fn over(socket: WebSocketConnection) -> Self {
        Self {
            socket,
            has_ended: false,
        }
    }

    /// Connects, on a background thread.
    pub async fn connect(url: impl AsRef<str>) -> NetResult<Self> {
        // `None` once the job is about to end.
        let waiting = Arc::new(Mutex::new(Some(Waker::noop().clone())));
        let (url, own) = (url.as_ref().to_owned(), Arc::clone(&waiting));
        let mut job = perro_modules::jobs::spawn(move || {
            let socket = WebSocketConnection::connect(url);
            let waker = own.lock().unwrap_or_else(PoisonError::into_inner).take();
            waker.into_iter().for_each(Waker::wake);
            socket
        });
        let outcome = poll_fn(|task| {
            if let Some(outcome) = job.try_take().transpose() {
                return Poll::Ready(outcome);
            }
            match &mut *waiting.lock().unwrap_or_else(PoisonError::into_inner) {
                Some(waker) if !perro_journal::is_replaying() => waker.clone_from(task.waker()),
                _ => task.waker().wake_by_ref(),
            }
            Poll::Pending
        });
        outcome
            .await
            .map_err(|it| NetErrorKind::Connect.because(it))?
            .map(Self::over)
    }

    /// Sends text.
    pub async fn send_text(&mut self, text: impl Into<String>) -> NetResult<()> {
        self.socket.send_text(text)
    }

    /// Sends bytes.
    pub async fn send_binary(&mut self, bytes: impl Into<Vec<u8>>) -> NetResult<()> {
        self.socket.send_binary(bytes)
    }

    /// Sends a value, as JSON.
    pub async fn send_variant(&mut self, value: &Variant) -> NetResult<()> {
        self.socket.send_variant(value)
    }

    /// Waits for the next event, of at most `max` bytes. After `WebSocketClosed` it gives `None`.
    pub async fn poll_event(&mut self, max: usize) -> NetResult<Option<NetEvent>> {
        if self.has_ended {
            return Ok(None);
        }
        let event = poll_fn(|task| {
            let polled = self.socket.poll_event(max);
            self.socket.link.awaited(polled, task)
        });
        let event = event.await?;
        self.has_ended = matches!(event, NetEvent::WebSocketClosed { .. });
        Ok(Some(event))
    }

    /// Closes it.
    pub async fn close(&mut self) -> NetResult<()> {
        self.socket.close()
    }
}
