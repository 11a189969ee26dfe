//! Requests, and what comes of them.

use crate::HttpConfig;
use crate::transport::HttpCall;
use perro_ids::SignalID;
use perro_modules::json;
use perro_variant::Variant;
use serde::{Deserialize, Serialize};

/// Names a request among those of one client.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct HttpID(pub u32);

/// The verb of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "HTTP defines the cases")]
pub enum HttpMethod {
    Get,
    Post,
    Put,
    Patch,
    Delete,
    Head,
}

/// What a request carries.
#[derive(Clone, Debug, PartialEq)]
pub enum HttpBody {
    /// Nothing.
    Empty,
    /// These bytes.
    Bytes(Vec<u8>),
    /// This text.
    Text(String),
    /// This value, as JSON.
    Variant(Variant),
}

/// A request, before it is sent.
#[derive(Clone, Debug, PartialEq)]
pub struct HttpRequest {
    method: HttpMethod,
    pub(super) url: String,
    body: HttpBody,
    headers: Vec<(String, String)>,
    timeout_ms: Option<u64>,
    max_response_bytes: Option<usize>,
}

impl HttpRequest {
    /// A request with no headers, and with the limits of the client that sends it.
    pub fn new(method: HttpMethod, url: impl Into<String>, body: HttpBody) -> Self {
        Self {
            method,
            url: url.into(),
            body,
            headers: Vec::new(),
            timeout_ms: None,
            max_response_bytes: None,
        }
    }

    /// A GET.
    pub fn get(url: impl Into<String>) -> Self {
        Self::new(HttpMethod::Get, url, HttpBody::Empty)
    }

    /// A POST of a value, as JSON.
    pub fn post_variant(url: impl Into<String>, value: Variant) -> Self {
        Self::new(HttpMethod::Post, url, HttpBody::Variant(value))
    }

    /// A POST of bytes.
    pub fn post_bytes(url: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(HttpMethod::Post, url, HttpBody::Bytes(bytes))
    }

    /// Adds a header.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// How long this request may take.
    pub fn timeout_ms(mut self, limit: u64) -> Self {
        self.timeout_ms = Some(limit);
        self
    }

    /// The longest body to accept for this request.
    pub fn max_response_bytes(mut self, limit: usize) -> Self {
        self.max_response_bytes = Some(limit);
        self
    }

    /// It fails if the body has no JSON form.
    pub(super) fn into_call(mut self, id: HttpID, config: &HttpConfig) -> Result<HttpCall, String> {
        let body = match self.body {
            HttpBody::Empty => None,
            HttpBody::Bytes(bytes) => Some((bytes, "application/octet-stream")),
            HttpBody::Text(text) => Some((text.into(), "text/plain; charset=utf-8")),
            HttpBody::Variant(value) => Some((
                json::stringify(&value).map_err(|it| it.to_string())?.into(),
                "application/json",
            )),
        };
        let (body, kind) = body.unzip();
        if !self
            .headers
            .iter()
            .any(|it| it.0.eq_ignore_ascii_case("content-type"))
        {
            self.headers
                .extend(kind.map(|it| ("content-type".into(), it.into())));
        }
        Ok(HttpCall {
            id,
            method: self.method,
            url: self.url,
            headers: self.headers,
            body,
            timeout_ms: self.timeout_ms.unwrap_or(config.timeout_ms),
            max_response_bytes: self.max_response_bytes.unwrap_or(config.max_response_bytes),
        })
    }
}

/// A server's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HttpResponse {
    /// The request.
    pub id: HttpID,
    /// Where that went.
    pub url: String,
    /// The status code.
    pub status: u16,
    /// Each header's name and value.
    pub headers: Vec<(String, String)>,
    /// The body.
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// Whether the status is from 200 to 299.
    pub fn ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The body.
    pub fn bytes(&self) -> &[u8] {
        &self.body
    }

    /// The body, if it is UTF-8.
    pub fn text(&self) -> HttpResult<String> {
        String::from_utf8(self.body.clone()).map_err(|error| self.unreadable(error))
    }

    /// The body's value, if it is JSON.
    pub fn variant(&self) -> HttpResult<Variant> {
        json::parse(&self.text()?).map_err(|error| self.unreadable(error))
    }

    /// The first header of this name, in any letter case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let (_, value) = headers.find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    fn unreadable(&self, cause: impl ToString) -> HttpError {
        HttpError {
            id: self.id,
            url: self.url.clone(),
            kind: HttpErrorKind::Read,
            message: cause.to_string(),
        }
    }
}

/// The stage at which a request failed.
// Recordings hold the numbers of the cases, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum HttpErrorKind {
    /// The game has no networking.
    Unavailable,
    /// The body is not what was asked for.
    Read,
    /// The URL, a header, the body or a setting cannot be used.
    Invalid,
    /// Too many requests and events were waiting.
    QueueFull,
    /// The server cannot be reached, or broke off.
    Send,
    /// Its certificate is not trusted, or TLS failed otherwise.
    Tls,
    /// It took too long.
    Timeout,
    /// The body is over its limit.
    TooLarge,
}

/// Why a request gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{url}: {message}")]
pub struct HttpError {
    /// The request.
    pub id: HttpID,
    /// Where that went.
    pub url: String,
    /// The stage.
    pub kind: HttpErrorKind,
    /// The cause, in words.
    pub message: String,
}

/// The result of reading a response.
pub type HttpResult<T> = Result<T, HttpError>;

/// The end of a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HttpEvent {
    /// The server answered, with any status. Signal: `HTTP_Completed(id, status, url, bytes)`.
    Completed(HttpResponse),
    /// It did not. Signal: `HTTP_Failed(id, url, kind, message)`.
    Failed(HttpError),
}

impl HttpEvent {
    /// The name of its signal.
    pub fn signal_name(&self) -> &'static str {
        match self {
            Self::Completed(_) => "HTTP_Completed",
            Self::Failed(_) => "HTTP_Failed",
        }
    }

    /// The ID of its signal.
    pub fn signal_id(&self) -> SignalID {
        SignalID::from_string(self.signal_name())
    }

    /// The arguments of its signal.
    pub fn signal_params(&self) -> Vec<Variant> {
        match self {
            Self::Completed(HttpResponse {
                id,
                url,
                status,
                body,
                ..
            }) => {
                vec![
                    id.0.into(),
                    (*status).into(),
                    url.into(),
                    Variant::bytes(body),
                ]
            }
            Self::Failed(HttpError {
                id,
                url,
                kind,
                message,
            }) => {
                vec![
                    id.0.into(),
                    url.into(),
                    format!("{kind:?}").into(),
                    message.into(),
                ]
            }
        }
    }
}
