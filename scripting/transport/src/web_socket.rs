//! WebSockets, over tungstenite.

use crate::pipe::{Inbox, LINGER, Outbox, Pipe};
use crate::{Opened, Sockets, failed, parse_url, tcp, trust};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use perro_net::transport::{CONTROL_BYTES, Incoming, MESSAGE_BYTES, Outgoing};
use perro_net::{NetErrorKind, NetResult, WebSocketConnectOptions, WebSocketHostOptions};
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::{ClientRequestBuilder, IntoClientRequest};
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::http::{Uri, header::SEC_WEBSOCKET_PROTOCOL};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};

type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

fn config(max_message_bytes: usize) -> Option<WebSocketConfig> {
    let limit = max_message_bytes.min(MESSAGE_BYTES);
    // The default buffer is 128 KiB, which is cleared for each read.
    let config = WebSocketConfig::default().read_buffer_size(4 << 10);
    // Without a limit, the answers to the pings of a peer that does not read would pile up.
    let config = config.max_write_buffer_size(2 * MESSAGE_BYTES);
    // A ping and a close count as frames, and must pass however low the limit is.
    let config = config.max_frame_size(Some(limit.max(CONTROL_BYTES)));
    Some(config.max_message_size(Some(limit)))
}

pub(crate) fn host(
    sockets: &'static Sockets,
    addresses: &[SocketAddr],
    options: WebSocketHostOptions,
) -> NetResult<Opened> {
    let options = Arc::new(options);
    tcp::host_with(sockets, addresses, move |stream, peer| {
        let options = Arc::clone(&options);
        async move {
            let mut agreed = Vec::new();
            let agree = |request: &Request, mut response: Response| {
                let lists = request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).iter();
                let mut offered = lists
                    .flat_map(|it| it.to_str())
                    .flat_map(|it| it.split(',').map(str::trim));
                let known = offered.find(|name| options.subprotocols.iter().any(|it| it == name));
                if let Some((name, Ok(value))) = known.map(|name| (name, name.parse())) {
                    response.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, value);
                    agreed = name.into();
                }
                Ok(response)
            };
            let (stream, config) = (
                MaybeTlsStream::Plain(stream),
                config(options.max_message_bytes),
            );
            let stream =
                tokio_tungstenite::accept_hdr_async_with_config(stream, agree, config).await;
            Some(open(sockets, stream.ok()?, peer, agreed))
        }
    })
}

/// `url`, in the form in which tungstenite takes it rightly.
pub(crate) fn uri(url: &str) -> Result<Uri, String> {
    let url = parse_url(url, None, ["ws", "wss"])?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("a name and a password go in an `Authorization` header".into());
    }
    Uri::try_from(url.as_str()).map_err(|cause| cause.to_string())
}

pub(crate) async fn connect(
    sockets: &'static Sockets,
    url: &str,
    options: WebSocketConnectOptions,
) -> NetResult<Opened> {
    let tried = format!("cannot connect to `{url}`");
    let mut request =
        ClientRequestBuilder::new(uri(url).map_err(failed(NetErrorKind::Invalid, &tried))?);
    request = (options.headers.into_iter())
        .fold(request, |it, (name, value)| it.with_header(name, value));
    request =
        (options.subprotocols.into_iter()).fold(request, ClientRequestBuilder::with_sub_protocol);
    let request = request
        .into_client_request()
        .map_err(failed(NetErrorKind::Invalid, &tried))?;
    let tls = rustls::ClientConfig::builder_with_provider(trust::provider())
        .with_safe_default_protocol_versions();
    let tls = tls.map_err(failed(NetErrorKind::Invalid, &tried))?;
    let tls = tls
        .with_root_certificates(trust::store(&options.root_certificates)?)
        .with_no_client_auth();
    let (config, tls) = (
        config(options.max_message_bytes),
        Some(Connector::Rustls(Arc::new(tls))),
    );
    let connected =
        tokio_tungstenite::connect_async_tls_with_config(request, config, true, tls).await;
    let (stream, response) = connected.map_err(|cause| match cause {
        Error::Url(_) => failed(NetErrorKind::Invalid, &tried)(cause),
        _ => failed(NetErrorKind::Connect, &tried)(cause),
    })?;
    let below = stream.get_ref().get_ref();
    tcp::tune(below);
    let peer = below
        .peer_addr()
        .map_err(failed(NetErrorKind::Connect, &tried))?;
    let agreed = response
        .headers()
        .get(SEC_WEBSOCKET_PROTOCOL)
        .map(|it| it.as_bytes().to_vec());
    Ok(open(sockets, stream, peer, agreed.unwrap_or_default()))
}

fn open(
    sockets: &'static Sockets,
    stream: Stream,
    peer: SocketAddr,
    subprotocol: Vec<u8>,
) -> Opened {
    let (pipe, inbox, outbox) = Pipe::new(sockets);
    tokio::spawn(serve(stream, inbox, outbox));
    pipe.opened(peer, subprotocol)
}

async fn serve(stream: Stream, inbox: Inbox, outbox: Outbox) {
    let (mut to, mut from) = stream.split();
    let mut complaint = None;
    let reading = async {
        read(&mut from, &inbox).await.unwrap_or_else(|cause| {
            let last;
            (last, complaint) = end(cause);
            last
        })
    };
    inbox.serve(reading, write(&mut to, outbox), false).await;
    if let (Some(why), Ok(stream)) = (complaint, to.reunite(from)) {
        let _ = timeout(LINGER, complain(stream, why)).await;
    }
}

/// Passes on all messages, and gives the close that follows them.
async fn read(from: &mut SplitStream<Stream>, inbox: &Inbox) -> Result<Incoming, Error> {
    while let Some(message) = from.next().await {
        let arrival = match message? {
            Message::Text(text) => Incoming::Text(text.as_str().into()),
            Message::Binary(bytes) => Incoming::Bytes(bytes.to_vec()),
            Message::Ping(bytes) => Incoming::Ping(bytes.to_vec()),
            Message::Pong(bytes) => Incoming::Pong(bytes.to_vec()),
            Message::Frame(_) => continue,
            Message::Close(frame) => {
                // One more read sends the answer.
                let _ = timeout(LINGER, from.next()).await;
                let (code, reason) = frame
                    .map(|it| (u16::from(it.code).into(), it.reason.as_str().into()))
                    .unzip();
                return Ok(Incoming::Closed(code, reason.unwrap_or_default()));
            }
        };
        inbox.push(arrival).await;
    }
    Ok(Incoming::Closed(None, String::new()))
}

async fn write(to: &mut SplitSink<Stream, Message>, mut outbox: Outbox) {
    while let Some((message, _ticket)) = outbox.recv().await {
        let message = match message {
            Outgoing::Text(text) => Message::text(text),
            Outgoing::Bytes(bytes) => Message::binary(bytes),
            Outgoing::Ping(bytes) => Message::Ping(bytes.into()),
            Outgoing::Pong(bytes) => Message::Pong(bytes.into()),
            Outgoing::Close(why) => {
                let (code, reason) = why.unwrap_or((1000, String::new()));
                Message::Close(Some(close_frame(code as u16, &reason)))
            }
            Outgoing::Packet(..) | Outgoing::Request(_) => continue,
        };
        if message.is_close() | to.send(message).await.is_err() {
            break;
        }
    }
}

fn close_frame(code: u16, reason: &str) -> CloseFrame {
    CloseFrame {
        code: code.into(),
        reason: reason.into(),
    }
}

/// What the script is told of an error, and what the peer is. tungstenite tells it nothing.
fn end(cause: Error) -> (Incoming, Option<CloseFrame>) {
    use tokio_tungstenite::tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
    let (kind, code, reason) = match cause {
        Error::Io(_) | Error::Protocol(ResetWithoutClosingHandshake) => {
            let lost = format!("the connection was lost: {cause}");
            return (Incoming::Closed(None, lost), None);
        }
        Error::Capacity(_) => (NetErrorKind::TooLarge, 1009, "a message is too long"),
        Error::Utf8(_) => (NetErrorKind::Receive, 1007, "a text is not UTF-8"),
        _ => (NetErrorKind::Receive, 1002, "a frame breaks the protocol"),
    };
    let failure = Incoming::Failed(kind.because(cause));
    (failure, Some(close_frame(code, reason)))
}

async fn complain(mut stream: Stream, why: CloseFrame) -> Result<(), Error> {
    stream.close(Some(why)).await?;
    // To hang up with bytes unread resets the connection, and the peer may then never see why.
    let below = stream.get_mut();
    below.shutdown().await?;
    tokio::io::copy(below, &mut tokio::io::sink()).await?;
    Ok(())
}
