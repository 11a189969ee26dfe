//! The HTTP client.

mod messages;

pub use messages::*;

use crate::link::Link;
use crate::transport::{Incoming, Open, Outgoing};
use crate::{HttpConfig, HttpQueueConfig, NetErrorKind, NetResult};
use perro_variant::Variant;
use std::collections::VecDeque;

/// How many failures of requests that were never sent wait for a poll. Older ones are dropped.
const MOST_REFUSALS: usize = 4096;

/// Why a request was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HttpSubmitError {
    /// Too many requests and events are waiting.
    #[error("too many requests are waiting; poll the client first")]
    QueueFull,
}

/// Makes requests. The script that owns it polls for their ends.
#[derive(Debug, Default)]
pub struct HttpClient {
    config: HttpConfig,
    queue: HttpQueueConfig,
    /// Opened by the first request.
    link: Option<Link>,
    /// How many requests were sent whose event is not polled yet.
    sent: usize,
    refusals: VecDeque<HttpEvent>,
    last_id: u32,
}

macro_rules! json_requests {
    ($($name:ident $Method:ident),*) => {$(
        #[doc = concat!("Sends `value` as JSON, by [`HttpMethod::", stringify!($Method), "`].")]
        pub fn $name(&mut self, url: impl Into<String>, value: Variant) -> HttpID {
            self.request(HttpRequest::new(HttpMethod::$Method, url, HttpBody::Variant(value)))
        }
    )*};
}

impl HttpClient {
    /// A client with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// A client with the default queue.
    pub fn with_config(config: HttpConfig) -> Self {
        Self::with_config_and_queue(config, HttpQueueConfig::default())
    }

    /// A client with these settings.
    pub fn with_config_and_queue(config: HttpConfig, queue: HttpQueueConfig) -> Self {
        Self {
            config,
            queue,
            ..Self::default()
        }
    }

    /// Starts a GET.
    pub fn get(&mut self, url: impl Into<String>) -> HttpID {
        self.request(HttpRequest::get(url))
    }

    /// Starts a POST of bytes.
    pub fn post_bytes(&mut self, url: impl Into<String>, bytes: Vec<u8>) -> HttpID {
        self.request(HttpRequest::post_bytes(url, bytes))
    }

    json_requests!(post_variant Post, put_variant Put, patch_variant Patch);

    /// Starts a request. One event with its ID follows, which is a failure if the queue is full.
    pub fn request(&mut self, request: HttpRequest) -> HttpID {
        self.last_id = self.last_id.wrapping_add(1);
        let (id, url) = (HttpID(self.last_id), request.url.clone());
        if let Err(error) = self.send(id, request) {
            let kind = match error.kind {
                NetErrorKind::Invalid => HttpErrorKind::Invalid,
                NetErrorKind::QueueFull => HttpErrorKind::QueueFull,
                _ => HttpErrorKind::Unavailable,
            };
            if self.refusals.len() == MOST_REFUSALS {
                self.refusals.pop_front();
            }
            let message = error.message;
            self.refusals.push_back(HttpEvent::Failed(HttpError {
                id,
                url,
                kind,
                message,
            }));
        }
        id
    }

    fn is_full(&self, waiting: usize) -> bool {
        waiting >= (self.queue.request_capacity).saturating_add(self.queue.event_capacity)
    }

    fn send(&mut self, id: HttpID, request: HttpRequest) -> NetResult<()> {
        if self.is_full(self.sent) {
            return Err(NetErrorKind::QueueFull.because(HttpSubmitError::QueueFull));
        }
        let link = match &mut self.link {
            Some(link) => link,
            none => none.insert(Link::open(|| {
                Ok(Open::HttpClient {
                    config: self.config.clone(),
                    proxy: self.config.proxy.clone().map(|it| it.url),
                    workers: self.queue.worker_count,
                })
            })?),
        };
        let call = request
            .into_call(id, &self.config)
            .map_err(|it| NetErrorKind::Invalid.because(it))?;
        link.send(|| Ok(Outgoing::Request(call.into())))?;
        self.sent += 1;
        Ok(())
    }

    /// [`Self::request`], unless the queue is full.
    pub fn try_request(&mut self, request: HttpRequest) -> Result<HttpID, HttpSubmitError> {
        if self.is_full(self.sent + self.refusals.len()) {
            return Err(HttpSubmitError::QueueFull);
        }
        Ok(self.request(request))
    }

    /// The oldest event. It does not wait.
    pub fn poll(&mut self) -> Option<HttpEvent> {
        self.refusals.pop_front().or_else(|| {
            let link = self.link.as_ref().filter(|_| self.sent > 0)?;
            let Ok(Some(Incoming::Http(event))) = link.receive() else {
                return None;
            };
            self.sent -= 1;
            Some(event)
        })
    }

    /// The oldest events, at most `count` of them.
    pub fn poll_all(&mut self, count: usize) -> Vec<HttpEvent> {
        std::iter::from_fn(|| self.poll()).take(count).collect()
    }
}
