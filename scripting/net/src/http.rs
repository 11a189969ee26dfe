//! The HTTP client. It sends nothing: each request ends as a `Failed` event.

mod messages;

pub use messages::*;

use crate::{HttpConfig, HttpQueueConfig, unavailable};
use perro_variant::Variant;
use std::collections::VecDeque;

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
    queue: HttpQueueConfig,
    events: VecDeque<HttpEvent>,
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
    pub fn with_config_and_queue(_config: HttpConfig, queue: HttpQueueConfig) -> Self {
        Self {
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

    /// Starts a request. One event with its ID follows.
    pub fn request(&mut self, request: HttpRequest) -> HttpID {
        self.last_id = self.last_id.wrapping_add(1);
        let id = HttpID(self.last_id);
        self.events.push_back(HttpEvent::Failed(HttpError {
            id,
            url: request.url,
            kind: HttpErrorKind::Unavailable,
            message: unavailable().message,
        }));
        id
    }

    /// [`Self::request`], unless the queue is full.
    pub fn try_request(&mut self, request: HttpRequest) -> Result<HttpID, HttpSubmitError> {
        let room = (self.queue.request_capacity).saturating_add(self.queue.event_capacity);
        if self.events.len() >= room {
            return Err(HttpSubmitError::QueueFull);
        }
        Ok(self.request(request))
    }

    /// The oldest event. It does not wait.
    pub fn poll(&mut self) -> Option<HttpEvent> {
        self.events.pop_front()
    }

    /// The oldest events, at most `count` of them.
    pub fn poll_all(&mut self, count: usize) -> Vec<HttpEvent> {
        self.events.drain(..count.min(self.events.len())).collect()
    }
}
