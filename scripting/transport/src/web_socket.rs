//! WebSockets, over tungstenite.

use crate::pipe::{Inbox, Outbox, Pipe};
use crate::{Opened, Sockets, failed, tcp, trust};
use futures_util::{SinkExt, StreamExt};
use perro_net::transport::{Incoming, MESSAGE_BYTES, Outgoing};
use perro_net::{NetErrorKind, NetResult, WebSocketConnectOptions, WebSocketHostOptions};
use std::net::SocketAddr;
use std::sync::Arc;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::{ClientRequestBuilder, IntoClientRequest};
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::http::header::SEC_WEBSOCKET_PROTOCOL;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};

type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

fn config(max_message_bytes: usize) -> Option<WebSocketConfig> {
    let limit = Some(max_message_bytes.min(MESSAGE_BYTES));
    // The default buffer is 128 KiB, which is cleared for each read.
    let config = WebSocketConfig::default().read_buffer_size(4 << 10);
    // Without a limit, the answers to the pings of a peer that does not read would pile up.
    let config = config.max_write_buffer_size(2 * MESSAGE_BYTES);
    Some(config.max_message_size(limit).max_frame_size(limit))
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

pub(crate) async fn connect(
    sockets: &'static Sockets,
    url: &str,
    options: WebSocketConnectOptions,
) -> NetResult<Opened> {
    let tried = format!("cannot connect to `{url}`");
    let mut request =
        ClientRequestBuilder::new(url.parse().map_err(failed(NetErrorKind::Invalid, &tried))?);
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

async fn serve(stream: Stream, inbox: Inbox, mut outbox: Outbox) {
    let (mut to, mut from) = stream.split();
    let reading = async {
        loop {
            let arrival = match from.next().await {
                Some(Ok(Message::Text(text))) => Incoming::Text(text.as_str().into()),
                Some(Ok(Message::Binary(bytes))) => Incoming::Bytes(bytes.to_vec()),
                Some(Ok(Message::Ping(bytes))) => Incoming::Ping(bytes.to_vec()),
                Some(Ok(Message::Pong(bytes))) => Incoming::Pong(bytes.to_vec()),
                Some(Ok(Message::Frame(_))) => continue,
                Some(Ok(Message::Close(frame))) => {
                    // One more read sends the answer.
                    let _ = tokio::time::timeout(crate::pipe::LINGER, from.next()).await;
                    let (code, reason) = frame
                        .map(|it| (u16::from(it.code).into(), it.reason.as_str().into()))
                        .unzip();
                    return Incoming::Closed(code, reason.unwrap_or_default());
                }
                Some(Err(cause)) => return end(cause),
                None => return Incoming::Closed(None, String::new()),
            };
            inbox.push(arrival).await;
        }
    };
    let writing = async move {
        while let Some((message, _ticket)) = outbox.recv().await {
            let message = match message {
                Outgoing::Text(text) => Message::text(text),
                Outgoing::Bytes(bytes) => Message::binary(bytes),
                Outgoing::Ping(bytes) => Message::Ping(bytes.into()),
                Outgoing::Pong(bytes) => Message::Pong(bytes.into()),
                Outgoing::Close(why) => {
                    let (code, reason) = why.unwrap_or((1000, String::new()));
                    Message::Close(Some(CloseFrame {
                        code: (code as u16).into(),
                        reason: reason.into(),
                    }))
                }
                Outgoing::Packet(..) | Outgoing::Request(_) => continue,
            };
            if message.is_close() | to.send(message).await.is_err() {
                break;
            }
        }
    };
    inbox.serve(reading, writing, false).await;
}

fn end(cause: Error) -> Incoming {
    use tokio_tungstenite::tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
    match cause {
        Error::Capacity(_) => Incoming::Failed(NetErrorKind::TooLarge.because(cause)),
        Error::Io(_) | Error::Protocol(ResetWithoutClosingHandshake) => {
            Incoming::Closed(None, format!("the connection was lost: {cause}"))
        }
        _ => Incoming::Failed(NetErrorKind::Receive.because(cause)),
    }
}
