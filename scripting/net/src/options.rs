//! Settings, each with its default and a builder of the same name.

macro_rules! options {
    ($(
        $(#[$doc:meta])* $Name:ident { $($(#[$field_doc:meta])* $field:ident: $Type:ty = $default:expr,)* }
        $(+ { $($(#[$other_doc:meta])* $other:ident: $Other:ty,)* })?
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $Name {
            $($(#[$field_doc])* pub $field: $Type,)*
            $($($(#[$other_doc])* pub $other: $Other,)*)?
        }

        impl Default for $Name {
            fn default() -> Self {
                Self { $($field: $default,)* $($($other: Default::default(),)*)? }
            }
        }

        impl $Name {
            /// The defaults.
            pub fn new() -> Self {
                Self::default()
            }
            $(
                $(#[$field_doc])*
                pub fn $field(mut self, $field: $Type) -> Self {
                    self.$field = $field;
                    self
                }
            )*
        }
    )*};
}

const MEBIBYTE: usize = 1 << 20;

options! {
    /// How an [`HttpClient`](crate::HttpClient) makes its requests.
    HttpConfig {
        /// How long a request may take.
        timeout_ms: u64 = 10_000,
        /// The longest body to accept.
        max_response_bytes: usize = MEBIBYTE,
        /// Whether cookies are kept between requests.
        cookies_enabled: bool = false,
        /// Whose certificates are trusted.
        tls_mode: HttpTLSMode = HttpTLSMode::DefaultRustls,
    } + {
        /// The server that requests go through.
        proxy: Option<HttpProxy>,
    }

    /// How much an [`HttpClient`](crate::HttpClient) does at once.
    HttpQueueConfig {
        /// The requests that run side by side.
        worker_count: usize = 4,
        /// The requests that may wait.
        request_capacity: usize = 64,
        /// The events that may wait for a poll.
        event_capacity: usize = 64,
    }

    /// How a WebSocket connects.
    WebSocketConnectOptions {
        /// The longest message to accept.
        max_message_bytes: usize = MEBIBYTE,
    } + {
        /// Further headers of the opening request.
        headers: Vec<(String, String)>,
        /// The subprotocols to offer.
        subprotocols: Vec<String>,
    }

    /// What a WebSocket host accepts.
    WebSocketHostOptions {
        /// The longest message to accept.
        max_message_bytes: usize = MEBIBYTE,
    } + {
        /// The subprotocols to agree to.
        subprotocols: Vec<String>,
    }
}

/// Whose certificates are trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HttpTLSMode {
    /// The list that comes with the engine.
    #[default]
    DefaultRustls,
    /// The system's.
    PlatformVerifier,
}

/// A server that requests go through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HttpProxy {
    url: String,
    is_socks: bool,
}

impl HttpProxy {
    /// An HTTP proxy.
    pub fn http(url: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            is_socks: false,
        }
    }

    /// A SOCKS proxy.
    pub fn socks(url: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            is_socks: true,
        }
    }
}

impl HttpConfig {
    /// Sends requests through `proxy`.
    pub fn proxy(mut self, proxy: HttpProxy) -> Self {
        self.proxy = Some(proxy);
        self
    }
}

impl WebSocketConnectOptions {
    /// Adds a header to the opening request.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
}

macro_rules! subprotocols {
    ($($Options:ident)*) => {$(
        impl $Options {
            /// Adds a subprotocol.
            pub fn subprotocol(mut self, name: impl Into<String>) -> Self {
                self.subprotocols.push(name.into());
                self
            }

            /// Adds the subprotocol in which each message is a `Variant`, as JSON.
            pub fn variant_protocol(self) -> Self {
                self.subprotocol("perro.variant.v1")
            }
        }
    )*};
}

subprotocols!(WebSocketConnectOptions WebSocketHostOptions);
