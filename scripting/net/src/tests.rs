use crate::*;
use perro_ids::SignalID;
use perro_variant::{Variant, params};
use std::net::{SocketAddr, ToSocketAddrs};

/// An address that must not be looked at.
struct Untouched;

impl ToSocketAddrs for Untouched {
    type Iter = std::iter::Empty<SocketAddr>;

    fn to_socket_addrs(&self) -> std::io::Result<Self::Iter> {
        panic!("the address was looked up")
    }
}

fn response(status: u16, body: &[u8]) -> HttpResponse {
    HttpResponse {
        id: HttpID(3),
        url: "here".into(),
        status,
        headers: vec![("Content-Type".into(), "text/plain".into())],
        body: body.to_vec(),
    }
}

#[test]
fn with_no_transport_no_socket_opens_and_no_address_is_looked_up() {
    let mut world = NetworkWorld::new();
    let errors = [
        TcpHost::bind(Untouched).unwrap_err(),
        TcpConnection::connect(Untouched).unwrap_err(),
        UdpEndpoint::bind(Untouched).unwrap_err(),
        WebSocketHost::bind(Untouched).unwrap_err(),
        WebSocketConnection::connect("").unwrap_err(),
        world.connect_tcp(Untouched).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.kind),
        [NetErrorKind::Unavailable; 6]
    );
    assert_eq!(world.poll_events(8, 1024), []);
    assert!(
        multiplayer::host_lan()
            .unwrap_err()
            .starts_with("networking is not available")
    );
    assert_eq!(
        steam::achievements::unlock("a"),
        Err(steam::SteamError::Unavailable)
    );
}

#[test]
fn each_request_ends_as_one_failure_in_order() {
    let queue = HttpQueueConfig::new().request_capacity(1).event_capacity(1);
    let mut client = HttpClient::with_config_and_queue(HttpConfig::new(), queue);
    let ids = [client.get("a"), client.put_variant("b", Variant::Null)];
    assert_eq!(
        client.try_request(HttpRequest::get("c")),
        Err(HttpSubmitError::QueueFull)
    );
    let first = client.poll().unwrap();
    assert_eq!(first.signal_id(), SignalID::from_string("HTTP_Failed"));
    assert_eq!(
        first.signal_params()[..3],
        params![ids[0].0, "a", "Unavailable"][..]
    );
    let last = client.try_request(HttpRequest::get("c")).unwrap();
    let rest = client
        .poll_all(usize::MAX)
        .into_iter()
        .map(|event| match event {
            HttpEvent::Failed(error) => (error.id, error.url),
            HttpEvent::Completed(_) => panic!("nothing was sent"),
        });
    assert_eq!(
        Vec::from_iter(rest),
        [(ids[1], "b".into()), (last, "c".into())]
    );
    assert_eq!(client.poll(), None);
}

#[test]
fn a_response_reads_as_text_and_as_json() {
    let good = response(299, b"[7]");
    assert!(good.ok() && !response(300, b"").ok() && !response(199, b"").ok());
    assert_eq!(good.text().unwrap(), "[7]");
    assert_eq!(good.variant().unwrap(), Variant::Array(vec![7_i64.into()]));
    assert_eq!(
        (good.header("content-type"), good.header("x")),
        (Some("text/plain"), None)
    );
    assert_eq!(
        response(200, b"\xff").text().unwrap_err().kind,
        HttpErrorKind::Read
    );
    assert_eq!(response(200, b"[").variant().unwrap_err().id, HttpID(3));
    let event = HttpEvent::Completed(good);
    assert_eq!(event.signal_name(), "HTTP_Completed");
    assert_eq!(
        event.signal_params(),
        params![3_u32, 299_u16, "here", &b"[7]"[..]]
    );
}

#[test]
fn the_fields_of_an_event_are_the_arguments_of_its_signal() {
    let peer = || String::from("ann");
    let packet = NetEvent::UdpPacket {
        peer: peer(),
        bytes: vec![1],
    };
    assert_eq!(packet.signal_id(), SignalID::from_string("UDP_Packet"));
    assert_eq!(packet.signal_params(), params!["ann", vec![1_u8]]);
    let closed = |code| NetEvent::WebSocketClosed {
        peer: peer(),
        code,
        reason: "bye".into(),
    };
    assert_eq!(closed(None).signal_name(), "WebSocket_Closed");
    assert_eq!(
        closed(Some(1000)).signal_params(),
        params!["ann", 1000_u16, "bye"]
    );
    assert_eq!(closed(None).signal_params()[1], Variant::Null);
}

#[test]
fn a_builder_changes_one_default() {
    let config = HttpConfig::default().cookies_enabled(true);
    assert_eq!(
        (
            config.timeout_ms,
            config.max_response_bytes,
            config.cookies_enabled,
            config.proxy
        ),
        (10_000, 1 << 20, true, None)
    );
    let queue = HttpQueueConfig::default();
    assert_eq!(
        [
            queue.worker_count,
            queue.request_capacity,
            queue.event_capacity
        ],
        [4, 64, 64]
    );
    let options = WebSocketConnectOptions::new()
        .subprotocol("chat")
        .header("a", "b");
    assert_eq!(options.max_message_bytes, 1 << 20);
    assert_eq!(
        (options.subprotocols, options.headers.len()),
        (vec!["chat".into()], 1)
    );
}
