//! TCP, and the listening that WebSockets share.

use crate::pipe::{Inbox, Outbox, Pipe};
use crate::{CONNECTING, Opened, SILENCE, Sockets, failed};
use futures_util::{StreamExt, stream};
use perro_net::transport::{Incoming, Outgoing};
use perro_net::{NetErrorKind, NetResult};
use socket2::{SockRef, TcpKeepalive};
use std::io;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

/// How many clients the system keeps waiting, and how many shake hands at once.
const BACKLOG: u32 = 1024;
pub(crate) const HANDSHAKES: usize = 256;
const READ_BYTES: usize = 16 << 10;

/// What `open` gives for the first of `addresses` that works.
pub(crate) fn bind_any<T>(
    addresses: &[SocketAddr],
    open: impl Fn(SocketAddr) -> io::Result<T>,
) -> NetResult<T> {
    let mut outcome = Err(NetErrorKind::Invalid.because("there is no address"));
    for &address in addresses {
        let tried = format!("cannot listen on {address}");
        outcome = outcome.or_else(|_| open(address).map_err(failed(NetErrorKind::Bind, tried)));
    }
    outcome
}

fn listen(address: SocketAddr) -> io::Result<(SocketAddr, TcpListener)> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()
    } else {
        TcpSocket::new_v6()
    }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(!cfg!(windows))?;
    socket.bind(address)?;
    Ok((socket.local_addr()?, socket.listen(BACKLOG)?))
}

/// Sends without delay, and notices a peer that has vanished. A connection works without either.
pub(crate) fn tune(stream: &TcpStream) {
    let _ = stream.set_nodelay(true);
    let probes = TcpKeepalive::new()
        .with_time(SILENCE / 3)
        .with_interval(SILENCE / 6)
        .with_retries(4);
    let _ = SockRef::from(stream).set_tcp_keepalive(&probes);
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(stream).set_tcp_user_timeout(Some(SILENCE));
}

/// Opens a host whose clients are what `greet` makes of its connections.
pub(crate) fn host_with<F: Future<Output = Option<Opened>> + Send>(
    sockets: &'static Sockets,
    addresses: &[SocketAddr],
    greet: impl Fn(TcpStream, SocketAddr) -> F + Send + Sync + 'static,
) -> NetResult<Opened> {
    let (address, listener) = bind_any(addresses, listen)?;
    let (mut pipe, inbox, _) = Pipe::new(sockets);
    pipe.hold_port(async move {
        let accept = |()| async {
            loop {
                match listener.accept().await {
                    Ok(client) => return Some((client, ())),
                    Err(cause) => {
                        inbox
                            .push(Incoming::Failed(failed(
                                NetErrorKind::Connect,
                                "cannot accept",
                            )(cause)))
                            .await;
                        // Most often the process has run out of files, which takes time to pass.
                        tokio::time::sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        };
        let (inbox, greet) = (&inbox, &greet);
        let serving = stream::unfold((), accept).for_each_concurrent(
            HANDSHAKES,
            |(stream, peer)| async move {
                tune(&stream);
                if let Ok(Some(client)) =
                    tokio::time::timeout(CONNECTING, greet(stream, peer)).await
                {
                    inbox.push_client(client).await;
                }
            },
        );
        inbox.while_open(Duration::ZERO, serving).await;
    });
    Ok(pipe.opened(address, Vec::new()))
}

pub(crate) fn host(sockets: &'static Sockets, addresses: &[SocketAddr]) -> NetResult<Opened> {
    host_with(sockets, addresses, move |stream, peer| async move {
        Some(open(sockets, stream, peer))
    })
}

pub(crate) async fn connect(
    sockets: &'static Sockets,
    addresses: &[SocketAddr],
) -> NetResult<Opened> {
    let connecting = async {
        let stream = TcpStream::connect(addresses).await?;
        io::Result::Ok((stream.peer_addr()?, stream))
    };
    let tried = format!(
        "cannot connect to {}",
        addresses
            .last()
            .map(SocketAddr::to_string)
            .unwrap_or_default()
    );
    let (peer, stream) = connecting
        .await
        .map_err(failed(NetErrorKind::Connect, tried))?;
    tune(&stream);
    Ok(open(sockets, stream, peer))
}

fn open(sockets: &'static Sockets, stream: TcpStream, peer: SocketAddr) -> Opened {
    let (pipe, inbox, outbox) = Pipe::new(sockets);
    tokio::spawn(serve(stream, inbox, outbox));
    pipe.opened(peer, Vec::new())
}

async fn serve(mut stream: TcpStream, inbox: Inbox, mut outbox: Outbox) {
    let (mut from, mut to) = stream.split();
    let reading = async {
        let mut buffer = vec![0; READ_BYTES];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            inbox.push(Incoming::Bytes(buffer[..count].to_vec())).await;
        }
        Incoming::Closed(None, String::new())
    };
    let writing = async move {
        while let Some((Outgoing::Bytes(bytes), _ticket)) = outbox.recv().await
            && to.write_all(&bytes).await.is_ok()
        {}
        let _ = to.shutdown().await;
    };
    inbox.serve(reading, writing, true).await;
}
