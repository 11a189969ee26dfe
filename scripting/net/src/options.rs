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
        /// Further certificates to trust, as PEM.
        root_certificates: Vec<String>,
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
        /// Further certificates to trust, as PEM.
        root_certificates: Vec<String>,
    }

    /// What a WebSocket host accepts.
    WebSocketHostOptions {
        /// The longest message to accept.
        max_message_bytes: usize = MEBIBYTE,
    } + {
        /// The subprotocols to agree to.
        subprotocols: Vec<String>,
    }

    /// How a WebTransport session connects.
    WebTransportConnectOptions {
        /// The longest message to accept.
        max_message_bytes: usize = MEBIBYTE,
    } + {
        /// Further headers of the opening request.
        headers: Vec<(String, String)>,
        /// Further certificates to trust, as PEM.
        root_certificates: Vec<String>,
        /// If there are any, the only certificates to trust, by their SHA-256.
        certificate_hashes: Vec<[u8; 32]>,
    }

    /// What a WebTransport host accepts.
    WebTransportHostOptions {
        /// The longest message to accept.
        max_message_bytes: usize = MEBIBYTE,
    } + {
        /// Its chain of certificates and its key, as PEM.
        identity: Option<(String, String)>,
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
    pub(crate) url: String,
}

impl HttpProxy {
    /// An HTTP proxy, as a URL or as `host:port`.
    pub fn http(url: impl Into<String>) -> Self {
        Self::at("http", url.into())
    }

    /// A SOCKS proxy, as a URL or as `host:port`.
    pub fn socks(url: impl Into<String>) -> Self {
        Self::at("socks5", url.into())
    }

    fn at(scheme: &str, url: String) -> Self {
        let url = if url.contains("://") {
            url
        } else {
            format!("{scheme}://{url}")
        };
        Self { url }
    }
}

impl HttpConfig {
    /// Sends requests through `proxy`.
    pub fn proxy(mut self, proxy: HttpProxy) -> Self {
        self.proxy = Some(proxy);
        self
    }
}

impl WebTransportConnectOptions {
    /// Trusts the certificate with this SHA-256, whatever its name. As in a browser, it may last at most 14 days.
    pub fn certificate_hash(mut self, hash: [u8; 32]) -> Self {
        self.certificate_hashes.push(hash);
        self
    }
}

impl WebTransportHostOptions {
    /// Shows this chain of certificates, which `key` belongs to. Both are PEM.
    pub fn identity(mut self, certificates: impl Into<String>, key: impl Into<String>) -> Self {
        self.identity = Some((certificates.into(), key.into()));
        self
    }
}

/// Gives each of some types the same builders.
macro_rules! builders {
    ($($Options:ident)+: $builders:tt) => { $(impl $Options $builders)+ };
}

builders!(HttpConfig WebSocketConnectOptions WebTransportConnectOptions: {
    /// Also trusts the certificates in `pem`, such as that of a studio's own authority.
    pub fn root_certificate(mut self, pem: impl Into<String>) -> Self {
        self.root_certificates.push(pem.into());
        self
    }
});

builders!(WebSocketConnectOptions WebTransportConnectOptions: {
    /// Adds a header to the opening request.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
});

builders!(WebSocketConnectOptions WebSocketHostOptions: {
    /// Adds a subprotocol.
    pub fn subprotocol(mut self, name: impl Into<String>) -> Self {
        self.subprotocols.push(name.into());
        self
    }

    /// Adds the subprotocol in which each message is a `Variant`, as JSON.
    pub fn variant_protocol(self) -> Self {
        self.subprotocol("perro.variant.v1")
    }
});
