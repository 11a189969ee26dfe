//! UDP.

use crate::pipe::Pipe;
use crate::tcp::bind_any;
use crate::{Opened, Sockets, failed};
use futures_util::{FutureExt, future::select};
use perro_net::transport::{Incoming, Outgoing};
use perro_net::{NetErrorKind, NetResult};
use std::net::SocketAddr;
use std::pin::pin;

pub(crate) fn bind(sockets: &'static Sockets, addresses: &[SocketAddr]) -> NetResult<Opened> {
    let (address, socket) = bind_any(addresses, |address| {
        let socket = std::net::UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        socket.set_broadcast(address.is_ipv4())?;
        // The packets of many clients come in bursts. The system may grant less.
        let _ = socket2::SockRef::from(&socket).set_recv_buffer_size(1 << 20);
        Ok((
            socket.local_addr()?,
            tokio::net::UdpSocket::from_std(socket)?,
        ))
    })?;
    let (mut pipe, inbox, mut outbox) = Pipe::new(sockets);
    pipe.hold_port(async move {
        let reading = async {
            let mut buffer = vec![0; 1 << 16];
            loop {
                // An error here is some earlier packet's, come back undelivered.
                if let Ok((count, peer)) = socket.recv_from(&mut buffer).await {
                    inbox
                        .push(Incoming::Packet(peer, buffer[..count].to_vec()))
                        .await;
                }
            }
        };
        let writing = async {
            while let Some((Outgoing::Packet(peer, bytes), _ticket)) = outbox.recv().await {
                if let Err(cause) = socket.send_to(&bytes, peer).await {
                    let error = failed(NetErrorKind::Send, format!("cannot send to {peer}"))(cause);
                    // A script that never reads must not stop its own sending.
                    inbox.push(Incoming::Failed(error)).now_or_never();
                }
            }
        };
        select(pin!(reading), pin!(writing)).await;
    });
    Ok(pipe.opened(address, Vec::new()))
}
