//! WebTransport, over wtransport. A message is a length and its content, on any stream that the peer opens.

use crate::pipe::{Inbox, LINGER, Outbox, Pipe};
use crate::tcp::{HANDSHAKES, bind_any};
use crate::{CONNECTING, Opened, SILENCE, Sockets, failed, trust};
use futures_util::future::{Either, join, select};
use futures_util::{StreamExt, TryStreamExt, stream};
use perro_net::transport::{Incoming, Outgoing, within};
use perro_net::{NetErrorKind, NetResult, WebTransportConnectOptions, WebTransportHostOptions};
use rustls::pki_types::{PrivateKeyDer, pem::PemObject};
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};
use tokio::io::AsyncReadExt;
use wtransport::config::{DnsLookupFuture, DnsResolver, QuicTransportConfig};
use wtransport::endpoint::ConnectOptions;
use wtransport::error::{ConnectingError, ConnectionError};
use wtransport::tls::{self, Certificate, Sha256Digest, client::ServerHashVerification};
use wtransport::{ClientConfig, Connection, Endpoint, Identity, RecvStream, ServerConfig, VarInt};

/// How many streams of each kind a peer may have open. HTTP/3 takes up to four.
const STREAMS: u32 = 16;
/// The code with which a session is closed for a message that is too long, as in WebSockets.
const TOO_LARGE: u32 = 1009;
/// How far a client's clock may be behind that of a host which has just made its certificate.
const CLOCK_ERROR: Duration = Duration::from_secs(3600);
/// How long the first address of a name has to answer, if it has one of the other family.
const FIRST_TRY: Duration = Duration::from_secs(3);

fn transport() -> QuicTransportConfig {
    let mut config = QuicTransportConfig::default();
    config
        .max_concurrent_uni_streams(STREAMS.into())
        .max_concurrent_bidi_streams(STREAMS.into())
        .receive_window((4_u32 << 20).into())
        .send_window(4 << 20)
        .keep_alive_interval(Some(SILENCE / 6))
        .max_idle_timeout(SILENCE.try_into().ok());
    config
}

/// With the hash of its certificate.
fn identity(given: Option<(String, String)>) -> NetResult<(rustls::ServerConfig, Sha256Digest)> {
    let (chain, key) = match given {
        Some(identity) => identity,
        None => {
            let made = Identity::self_signed_builder()
                .subject_alt_names(["localhost", "127.0.0.1", "::1"])
                .not_before((SystemTime::now() - CLOCK_ERROR).into())
                .validity_days(14)
                .build();
            let made = made.map_err(failed(NetErrorKind::Invalid, "cannot make a certificate"))?;
            let chain = made
                .certificate_chain()
                .as_slice()
                .iter()
                .map(Certificate::to_pem);
            (chain.collect(), made.private_key().to_secret_pem())
        }
    };
    let chain = trust::certificates(&chain)?;
    let first = Certificate::from_der(chain[0].to_vec());
    let hash = first
        .map_err(failed(NetErrorKind::Invalid, "cannot read the certificate"))?
        .hash();
    let key = PrivateKeyDer::from_pem_slice(key.trim_start_matches('\u{feff}').as_bytes());
    let key = key.map_err(failed(NetErrorKind::Invalid, "cannot read the key"))?;
    // wtransport's own builder panics if the two do not belong together.
    let config = rustls::ServerConfig::builder_with_provider(trust::provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .and_then(|it| it.with_no_client_auth().with_single_cert(chain, key));
    let mut config = config.map_err(failed(NetErrorKind::Invalid, "cannot use the certificate"))?;
    config.alpn_protocols = vec![tls::WEBTRANSPORT_ALPN.to_vec()];
    Ok((config, hash))
}

pub(crate) fn host(
    sockets: &'static Sockets,
    addresses: &[SocketAddr],
    options: WebTransportHostOptions,
) -> NetResult<Opened> {
    let ((tls, hash), limit) = (identity(options.identity)?, options.max_message_bytes);
    let (address, endpoint) = bind_any(addresses, |address| {
        let config = ServerConfig::builder().with_bind_address(address);
        let endpoint = Endpoint::server(
            config
                .with_custom_tls_and_transport(tls.clone(), transport())
                .build(),
        )?;
        Ok((endpoint.local_addr()?, endpoint))
    })?;
    let (mut pipe, inbox, _) = Pipe::new(sockets);
    pipe.hold_port(async move {
        let (inbox, endpoint) = (&inbox, &endpoint);
        let sessions = stream::repeat(()).then(|()| endpoint.accept());
        let serving = sessions.for_each_concurrent(HANDSHAKES, |session| async move {
            let greeting = async { session.await?.accept().await };
            if let Ok(Ok(connection)) = tokio::time::timeout(CONNECTING, greeting).await {
                inbox.push_client(open(sockets, connection, limit)).await;
            }
        });
        inbox.while_open(Duration::ZERO, serving).await;
    });
    Ok(pipe.opened(address, hash.as_ref().to_vec()))
}

/// Gives a name's first address, and when asked again its first of the other family. wtransport tries
/// only one, and that of `localhost` is often `::1`, where a host on IPv4 does not listen.
#[derive(Clone, Debug, Default)]
struct Resolver {
    other: Arc<OnceLock<SocketAddr>>,
}

impl DnsResolver for Resolver {
    fn resolve(&self, host: &str) -> Pin<Box<dyn DnsLookupFuture>> {
        let (host, other) = (host.to_owned(), Arc::clone(&self.other));
        Box::pin(async move {
            if let Some(&address) = other.get() {
                return Ok(Some(address));
            }
            let mut found = tokio::net::lookup_host(host).await?;
            let first = found.next();
            let differs = |it: &SocketAddr| Some(it.is_ipv4()) != first.map(|it| it.is_ipv4());
            if let Some(address) = found.find(differs) {
                other.get_or_init(|| address);
            }
            Ok(first)
        })
    }
}

pub(crate) async fn connect(
    sockets: &'static Sockets,
    url: &str,
    options: WebTransportConnectOptions,
) -> NetResult<Opened> {
    let tried = format!("cannot connect to `{url}`");
    let hashes = options.certificate_hashes;
    let pinned = (!hashes.is_empty()).then(|| {
        Arc::new(ServerHashVerification::new(
            hashes.into_iter().map(Sha256Digest::new),
        )) as _
    });
    let tls =
        tls::client::build_default_tls_config(trust::store(&options.root_certificates)?, pinned);
    let resolver = Resolver::default();
    let own = both_families().or_else(|_| std::net::UdpSocket::bind("0.0.0.0:0"));
    let endpoint = own.and_then(|own| {
        let config = ClientConfig::builder()
            .with_bind_socket(own)
            .with_custom_tls_and_transport(tls, transport());
        Endpoint::client(config.dns_resolver(resolver.clone()).build())
    });
    let endpoint = endpoint.map_err(failed(NetErrorKind::Bind, &tried))?;
    // HTTP/3 knows only names in lower case.
    let headers = options
        .headers
        .into_iter()
        .map(|(name, value)| (name.to_lowercase(), value));
    let request = headers.fold(ConnectOptions::builder(url), |it, (name, value)| {
        it.add_header(name, value)
    });
    let request = request.build();
    let mut first = pin!(endpoint.connect(request.clone()));
    let connected = match tokio::time::timeout(FIRST_TRY, &mut first).await {
        Err(_) | Ok(Err(ConnectingError::InvalidRemoteAddress(_)))
            if resolver.other.get().is_some() =>
        {
            endpoint.connect(request).await
        }
        Err(_) => first.await,
        Ok(connected) => connected,
    };
    let connection = connected.map_err(|cause| match cause {
        ConnectingError::InvalidUrl(_) | ConnectingError::ReservedHeader(_) => {
            failed(NetErrorKind::Invalid, &tried)(cause)
        }
        _ => failed(NetErrorKind::Connect, &tried)(cause),
    })?;
    Ok(open(sockets, connection, options.max_message_bytes))
}

/// A port for IPv6 and IPv4. Not every machine has the first.
fn both_families() -> std::io::Result<std::net::UdpSocket> {
    let socket = socket2::Socket::new(socket2::Domain::IPV6, socket2::Type::DGRAM, None)?;
    socket.set_only_v6(false)?;
    socket.bind(&SocketAddr::from(([0_u16; 8], 0)).into())?;
    Ok(socket.into())
}

fn open(sockets: &'static Sockets, connection: Connection, limit: usize) -> Opened {
    let (pipe, inbox, outbox) = Pipe::new(sockets);
    let peer = connection.remote_address();
    let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
    tokio::spawn(async move {
        inbox
            .serve(
                read(&connection, &inbox, limit),
                write(&connection, outbox),
                false,
            )
            .await;
    });
    pipe.opened(peer, Vec::new())
}

async fn read(connection: &Connection, inbox: &Inbox, limit: usize) -> Incoming {
    let streams = stream::select(
        stream::unfold((), |()| async {
            Some((connection.accept_uni().await.ok()?, ()))
        }),
        stream::unfold((), |()| async {
            Some((connection.accept_bi().await.ok()?.1, ()))
        }),
    );
    let messages = async {
        let each = streams
            .map(Ok)
            .try_for_each_concurrent(None, |it| read_messages(it, inbox, limit));
        each.await
            .inspect_err(|error| connection.close(TOO_LARGE.into(), error.message.as_bytes()))
    };
    let datagrams = async {
        loop {
            match connection.receive_datagram().await {
                Ok(datagram) => {
                    inbox
                        .push(Incoming::Packet(
                            connection.remote_address(),
                            datagram.to_vec(),
                        ))
                        .await
                }
                Err(end) => return end,
            }
        }
    };
    match join(messages, datagrams).await {
        (Err(error), _) => Incoming::Failed(error),
        (_, ConnectionError::ApplicationClosed(why)) => {
            let reason = String::from_utf8_lossy(why.reason()).into_owned();
            Incoming::Closed(why.code().into_inner().try_into().ok(), reason)
        }
        (_, end) => Incoming::Closed(None, end.to_string()),
    }
}

async fn read_messages(mut stream: RecvStream, inbox: &Inbox, limit: usize) -> NetResult<()> {
    while let Ok(length) = stream.read_u32().await {
        within(length as usize, limit)?;
        let mut bytes = Vec::new();
        if (&mut stream)
            .take(length.into())
            .read_to_end(&mut bytes)
            .await
            .ok()
            != Some(length as usize)
        {
            break;
        }
        inbox.push(Incoming::Bytes(bytes)).await;
    }
    Ok(())
}

async fn write(connection: &Connection, mut outbox: Outbox) {
    // Messages have a queue of their own, so that no datagram waits behind one.
    let (queue, mut messages) = tokio::sync::mpsc::unbounded_channel::<(Vec<u8>, _)>();
    let sorting = async move {
        loop {
            match outbox.recv().await? {
                (Outgoing::Packet(_, bytes), _) => drop(connection.send_datagram(bytes)),
                (Outgoing::Bytes(bytes), ticket) => drop(queue.send((bytes, ticket))),
                (Outgoing::Close(why), ticket) => return Some((why, ticket)),
                _ => {}
            }
        }
    };
    let sending = async move {
        let mut next = Some(messages.recv().await?);
        let mut stream = connection.open_uni().await.ok()?.await.ok()?;
        while let Some((bytes, ticket)) = next {
            stream.write_all(&bytes).await.ok()?;
            drop(ticket);
            next = messages.recv().await;
        }
        // This waits until the peer has them all.
        stream.finish().await.ok()
    };
    let (why, _ticket) = match select(pin!(sorting), pin!(sending)).await {
        Either::Left((closing, sending)) => {
            let _ = tokio::time::timeout(LINGER, sending).await;
            closing.unzip()
        }
        Either::Right(_) => (None, None),
    };
    let (code, reason) = why.flatten().unwrap_or_default();
    connection.close(VarInt::from_u32(code), reason.as_bytes());
    // The last packet is sent by another task, which a game that ends must give its turn.
    tokio::time::sleep(Duration::from_millis(5)).await;
}
