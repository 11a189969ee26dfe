use super::{CERTIFICATES, HERE, MAX, Peer, eventually, failure, next, pem, start};
use perro_net::{NetErrorKind::*, *};
use perro_variant::{Variant, params};

/// An event's signal, and its arguments after the peer.
macro_rules! signal {
    ($poll:expr) => {{
        let event = next(|| $poll);
        (event.signal_name(), event.signal_params()[1..].to_vec())
    }};
}

macro_rules! assert_next {
    ($poll:expr, $name:literal $(, $arg:expr)*) => {
        assert_eq!(signal!($poll), ($name, params![$($arg),*].to_vec()))
    };
}

#[test]
fn a_secure_web_socket_talks_to_pythons_server_once_that_is_trusted() {
    let mut server = Peer::start(&["websocket_server", &CERTIFICATES]);
    let url = format!("wss://localhost:{}", server.line());
    let error = WebSocketConnection::connect(&url).unwrap_err();
    assert!(
        error.kind == Connect && error.message.contains("certificate"),
        "{error}"
    );
    let options = WebSocketConnectOptions::new()
        .root_certificate(pem("authority"))
        .header("X-Game", "7");
    let mut socket =
        WebSocketConnection::connect_with_options(&url, options.subprotocol("chat")).unwrap();
    assert_eq!(socket.subprotocol(), Some("chat"));
    assert_next!(socket.poll_event(MAX), "WebSocket_Text", "7");
    socket.send_ping(*b"hi").unwrap();
    assert_next!(socket.poll_event(MAX), "WebSocket_Pong", &b"hi"[..]);
    for bytes in [
        vec![7; MAX],
        b"\0perro-zt, as a compressed one starts".into(),
    ] {
        socket.send_binary(bytes.clone()).unwrap();
        assert_next!(socket.poll_event(MAX), "WebSocket_Binary", bytes);
    }
    socket.send_compressed_text("é").unwrap();
    assert_next!(socket.poll_event(MAX), "WebSocket_Text", "é");
    socket.send_compressed_binary(vec![0; MAX + 1]).unwrap();
    assert_eq!(failure(|| socket.poll_event(MAX)), TooLarge);
    socket.send_text("close").unwrap();
    assert_next!(
        socket.poll_event(MAX),
        "WebSocket_Closed",
        4000_u16,
        "as asked"
    );
    assert_eq!(failure(|| socket.send_text("late")), Closed);
}

#[test]
fn a_web_socket_ends_with_an_event_for_a_message_too_long_and_for_a_server_that_dies() {
    let mut server = Peer::start(&["websocket_server"]);
    let url = format!("ws://127.0.0.1:{}", server.line());
    let options = WebSocketConnectOptions::new().max_message_bytes(8);
    let mut small = WebSocketConnection::connect_with_options(&url, options).unwrap();
    small.send_text("nine long").unwrap();
    assert_eq!(failure(|| small.poll_event(MAX)), TooLarge);
    assert_eq!(signal!(small.poll_event(MAX)).0, "WebSocket_Closed");

    let mut world = NetworkWorld::new();
    let id = world.connect_websocket(&url).unwrap();
    world.reconnect_websocket(id).unwrap();
    drop(server);
    let is_lost =
        |it: &NetworkEvent| matches!(it.event, NetEvent::WebSocketClosed { code: None, .. });
    eventually(|| world.poll_events(8, MAX).into_iter().find(is_lost));
    assert_eq!(world.reconnect_websocket(id).unwrap_err().kind, Connect);
    assert_eq!(
        WebSocketConnection::connect("127.0.0.1").unwrap_err().kind,
        Invalid
    );
}

#[test]
fn a_web_socket_over_its_limit_is_closed_with_1009_but_a_ping_is_not() {
    start();
    let options = WebSocketHostOptions::new().max_message_bytes(8);
    let host = WebSocketHost::bind_with_options(HERE, options).unwrap();
    for length in [9, 8 * MAX] {
        let url = format!("ws://{}?room=1", host.local_addr());
        let mut client = WebSocketConnection::connect(url).unwrap();
        let mut served = next(|| host.accept());
        assert_eq!(failure(|| client.close_with_reason(1005, "")), Invalid);
        client.send_ping([1; 125]).unwrap();
        assert_eq!(signal!(served.poll_event(MAX)).0, "WebSocket_Ping");
        assert_eq!(signal!(client.poll_event(MAX)).0, "WebSocket_Pong");
        client.send_binary(vec![0; length]).unwrap();
        assert_eq!(failure(|| served.poll_event(MAX)), TooLarge);
        assert_next!(
            client.poll_event(MAX),
            "WebSocket_Closed",
            1009_u16,
            "a message is too long"
        );
    }
}

#[test]
fn a_host_serves_pythons_client_while_another_never_shakes_hands() {
    start();
    let host =
        WebSocketHost::bind_with_options(HERE, WebSocketHostOptions::new().variant_protocol())
            .unwrap();
    let _silent = std::net::TcpStream::connect(host.local_addr()).unwrap();
    let mut client = Peer::start(&["websocket_client", &host.local_addr().port().to_string()]);
    let mut socket = next(|| host.accept());
    let hp = Variant::Object([("hp".into(), 3_i64.into())].into());
    assert_next!(
        socket.poll_variant_event(MAX),
        "WebSocket_Variant",
        hp.clone()
    );
    assert_eq!(
        signal!(socket.poll_variant_event(MAX)).0,
        "WebSocket_InvalidJson"
    );
    assert_next!(
        socket.read_message(MAX),
        "WebSocket_Binary",
        &b"in pieces"[..]
    );
    assert_next!(socket.read_message(MAX), "WebSocket_Ping", &b"hi"[..]);
    socket
        .send_variant(&hp)
        .and(socket.close_with_reason(4001, "bye"))
        .unwrap();
    assert_eq!(
        [client.line(), client.line()],
        [r#"perro.variant.v1 {"hp":3}"#, "4001 bye"]
    );
    assert_next!(socket.poll_event(MAX), "WebSocket_Closed", 4001_u16, "bye");
}

#[test]
fn the_async_types_wait_for_one_another() {
    start();
    pollster::block_on(async {
        let host = WebSocketAsyncHost::bind(HERE).await.unwrap();
        let mut client = WebSocketAsyncConnection::connect(format!("ws://{}", host.local_addr()))
            .await
            .unwrap();
        let mut served = host.accept().await.unwrap();
        client
            .send_text("a")
            .await
            .and(client.close().await)
            .unwrap();
        for name in [Some("WebSocket_Text"), Some("WebSocket_Closed"), None] {
            assert_eq!(
                served
                    .poll_event(MAX)
                    .await
                    .unwrap()
                    .map(|it| it.signal_name()),
                name
            );
        }
    });
}

/// `peer` sends back what it gets.
fn talk(session: &mut WebTransportConnection, peer: &mut Peer) {
    let messages = [vec![1; 100_000], Vec::new(), vec![2]];
    messages
        .iter()
        .for_each(|it| session.send_message(it).unwrap());
    for bytes in messages {
        assert_next!(session.poll_event(MAX), "WebTransport_Message", bytes);
    }
    session.send_datagram(&[3; 1024]).unwrap();
    assert_next!(
        session.poll_event(MAX),
        "WebTransport_Datagram",
        vec![3_u8; 1024]
    );
    session.close_with_reason(7, "bye").unwrap();
    assert_eq!(peer.line(), "closed 7 bye");
    assert_eq!(signal!(session.poll_event(MAX)).0, "WebTransport_Closed");
}

#[test]
fn a_web_transport_session_talks_to_aioquics_server_once_that_is_trusted() {
    let mut server = Peer::start(&["web_transport_server", &CERTIFICATES]);
    let url = format!("https://localhost:{}/play", server.line());
    let options = WebTransportConnectOptions::new()
        .root_certificate(pem("authority"))
        .header("X-Game", "7");
    let mut session = WebTransportConnection::connect_with_options(&url, options).unwrap();
    assert_eq!(server.line(), "7");
    talk(&mut session, &mut server);
    let error = WebTransportConnection::connect(&url).unwrap_err();
    assert!(
        error.kind == Connect && error.message.contains("certificate"),
        "{error}"
    );
}

#[test]
fn a_web_transport_host_serves_aioquics_client() {
    start();
    let bind = |chain| {
        WebTransportHost::bind_with_options(
            HERE,
            WebTransportHostOptions::new().identity(pem(chain), pem("key")),
        )
    };
    assert_eq!(bind("authority").unwrap_err().kind, Invalid);
    let host = bind("chain").unwrap();
    let mut client = Peer::start(&[
        "web_transport_client",
        &CERTIFICATES,
        &host.local_addr().port().to_string(),
    ]);
    talk(&mut next(|| host.accept()), &mut client);
}

#[test]
fn a_hosts_own_certificate_is_trusted_by_its_hash_and_a_message_too_long_ends_the_session() {
    start();
    let host = WebTransportHost::bind_with_options(
        HERE,
        WebTransportHostOptions::new().max_message_bytes(8),
    )
    .unwrap();
    let connect = |hash| {
        let options = WebTransportConnectOptions::new().certificate_hash(hash);
        WebTransportConnection::connect_with_options(
            format!("https://{}", host.local_addr()),
            options,
        )
    };
    assert_eq!(connect([0; 32]).unwrap_err().kind, Connect);
    let (mut client, mut served) = (
        connect(host.certificate_hash()).unwrap(),
        next(|| host.accept()),
    );
    client.send_message(&[0; 9]).unwrap();
    assert_eq!(failure(|| served.poll_event(MAX)), TooLarge);
    assert_next!(
        client.poll_event(MAX),
        "WebTransport_Closed",
        1009_u32,
        "a message of 9 bytes is over the limit of 8"
    );

    let (mut client, mut served) = (
        connect(host.certificate_hash()).unwrap(),
        next(|| host.accept()),
    );
    client.send_message(b"last").unwrap();
    drop(client);
    assert_next!(served.poll_event(MAX), "WebTransport_Message", &b"last"[..]);
    assert_next!(served.poll_event(MAX), "WebTransport_Closed", 0_u32, "");
}
