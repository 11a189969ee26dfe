use super::{HERE, MAX, Peer, eventually, failure, next, start};
use crate::Sockets;
use perro_net::transport::{Open, Transport, UNSENT_BYTES};
use perro_net::{NetErrorKind::*, *};
use std::io::Write;
use std::net::{TcpStream, UdpSocket};
use std::process::Command;
use std::time::Duration;

/// A connection that a host has accepted, and its other end.
fn accepted() -> (TcpConnection, TcpStream) {
    start();
    let host = TcpHost::bind(HERE).unwrap();
    let other = TcpStream::connect(host.local_addr()).unwrap();
    (next(|| host.accept()), other)
}

#[test]
fn curl_gets_a_page_from_a_host_and_pythons_server_answers_a_connection() {
    start();
    let host = TcpHost::bind(HERE).unwrap();
    let mut curl = Peer::of(Command::new("curl").args([
        "-sS",
        "--noproxy",
        "*",
        &host.local_addr().to_string(),
    ]));
    let mut client = next(|| host.accept());
    assert_eq!(next(|| client.read_available(5)), b"GET /");
    client.write_all(b"HTTP/1.0 200 OK\r\n\r\nhello\n").unwrap();
    drop(client);
    assert_eq!(curl.line(), "hello");

    let mut server = Peer::start(&["http_server"]);
    let mut socket = TcpConnection::connect(format!("localhost:{}", server.line())).unwrap();
    assert_eq!(socket.write(b"GET /page HTTP/1.0\r\n\r\n"), Ok(22));
    let mut page = Vec::new();
    while let NetEvent::TcpData { bytes, .. } = next(|| socket.poll_event(MAX)) {
        page.extend(bytes);
    }
    assert!(page.ends_with(b"GET /page - - - "));
    assert_eq!(
        (
            socket.poll_event(MAX),
            failure(|| socket.read_available(MAX))
        ),
        (Ok(None), Closed)
    );
}

#[test]
fn frames_arrive_whole_in_whatever_pieces_and_one_too_long_ends_the_connection() {
    let (mut socket, mut other) = accepted();
    for byte in b"\0\0\0\x02hi\0\0\0\0\xff\xff\xff\xff" {
        other.write_all(&[*byte]).unwrap();
    }
    assert_eq!(
        [(); 2].map(|()| next(|| socket.poll_frame(2))),
        [&b"hi"[..], b""]
    );
    assert_eq!(failure(|| socket.poll_frame(usize::MAX)), TooLarge);
    assert!(matches!(
        socket.poll_frame_event(MAX),
        Ok(Some(NetEvent::TcpDisconnected { .. }))
    ));
    assert_eq!(std::io::read_to_string(other).unwrap(), "");
}

#[test]
fn a_peer_that_stops_reading_fills_the_queue_and_one_that_is_not_polled_is_made_to_wait() {
    let (mut socket, mut other) = accepted();
    let (piece, most) = (vec![0; MAX], 8 * UNSENT_BYTES / MAX);
    let error = (0..most).find_map(|_| socket.write_all(&piece).err());
    assert_eq!(
        (error.map(|it| it.kind), socket.flush_pending()),
        (Some(QueueFull), Ok(false))
    );
    assert_eq!(
        socket.write_frame(&vec![0; 17 * MAX]).unwrap_err().kind,
        TooLarge
    );

    other
        .set_write_timeout(Some(Duration::from_millis(300)))
        .unwrap();
    assert!((0..most).any(|_| other.write_all(&piece).is_err()));
    drop(other);
    eventually(|| {
        socket
            .poll_event(MAX)
            .unwrap()
            .filter(|it| matches!(it, NetEvent::TcpDisconnected { .. }))
    });
    eventually(|| {
        socket
            .write_all(b"late")
            .err()
            .filter(|it| it.kind == Closed)
    });
}

#[test]
fn packets_go_to_python_and_back_and_one_too_long_is_refused() {
    let mut echo = Peer::start(&["udp_echo"]);
    let (udp, peer) = (
        UdpEndpoint::bind(HERE).unwrap(),
        format!("127.0.0.1:{}", echo.line()),
    );
    assert_eq!(
        [&b"too long"[..], b"fits"].map(|it| udp.send_to(it, &peer)),
        [Ok(8), Ok(4)]
    );
    assert_eq!(failure(|| udp.recv_from(4)), TooLarge);
    assert_eq!(udp.send_to(&[0; 70_000], &peer).unwrap_err().kind, TooLarge);
    assert_eq!(
        next(|| udp.poll_event(4)),
        NetEvent::UdpPacket {
            peer,
            bytes: b"fits".into()
        }
    );
}

#[test]
fn a_port_is_refused_while_it_is_open_and_free_as_soon_as_it_is_dropped() {
    start();
    let (tcp, udp) = (
        TcpHost::bind(HERE).unwrap(),
        UdpEndpoint::bind(HERE).unwrap(),
    );
    let ports = [tcp.local_addr(), udp.local_addr()];
    let again = || {
        [
            TcpHost::bind(ports[0]).map(drop),
            UdpEndpoint::bind(ports[1]).map(drop),
        ]
    };
    assert_eq!(again().map(|it| it.unwrap_err().kind), [Bind; 2]);
    drop((tcp, udp));
    assert_eq!(again(), [Ok(()), Ok(())]);
    assert_eq!(TcpConnection::connect(ports[0]).unwrap_err().kind, Connect);
    assert_eq!(TcpConnection::connect("no port").unwrap_err().kind, Invalid);
}

#[test]
fn what_arrives_during_a_frame_shows_in_the_next() {
    static OWN: Sockets = Sockets::new();
    let (facts, socket) = OWN
        .open(Open::UdpEndpoint(vec![HERE.parse().unwrap()]))
        .unwrap();
    UdpSocket::bind(HERE)
        .unwrap()
        .send_to(b"a", facts.address)
        .unwrap();
    pollster::block_on(std::future::poll_fn({
        let (mut was_woken, socket) = (false, &socket);
        move |task| match std::mem::replace(&mut was_woken, true) {
            true => std::task::Poll::Ready(()),
            false => (socket.wake(task.waker()), std::task::Poll::Pending).1,
        }
    }));
    assert!(socket.receive().is_none());
    OWN.begin_frame();
    assert!(socket.receive().is_some());
}

#[test]
fn a_world_gives_each_client_a_connection_and_removes_it_at_its_end() {
    start();
    let mut world = NetworkWorld::new();
    let host = world.bind_tcp_host(HERE).unwrap();
    let address = world.addr(NetSource::TcpHost(host)).unwrap();
    let (mut other, handshake) = (
        TcpConnection::connect(address).unwrap(),
        NetHandshake::new("a", "b", 3),
    );
    other.write_frame(heartbeat_ping()).unwrap();
    let mut heard = Vec::new();
    let mut hear = |world: &mut NetworkWorld, count| {
        eventually(|| {
            heard.extend(
                world
                    .poll_frame_events(1, MAX)
                    .iter()
                    .map(|it| (it.source, it.event.signal_name())),
            );
            heard.get(count).copied()
        })
    };
    let (source @ NetSource::TcpConnection(client), "TCP_ClientConnected") = hear(&mut world, 0)
    else {
        panic!("no client");
    };
    assert_eq!(hear(&mut world, 1), (source, "Net_HeartbeatPing"));
    world.tcp_send_handshake(client, &handshake).unwrap();
    assert_eq!(next(|| other.poll_handshake(MAX)), handshake);
    drop(other);
    assert_eq!(hear(&mut world, 2), (source, "TCP_Disconnected"));
    assert_eq!(world.tcp_send(client, b"a").unwrap_err().kind, Missing);
}
