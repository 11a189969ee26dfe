//! A process has one session, so the client is this test's program, run again.

use super::{HERE, Peer, eventually, start};
use crate::SOCKETS;
use perro_net::multiplayer::{self as session, NetEvent::*};
use perro_net::transport::Network;
use std::net::SocketAddr;

const HOST: &str = "PERRO_TEST_HOST";

fn hear(count: usize) -> Vec<session::NetEvent> {
    let mut heard = Vec::new();
    eventually(|| {
        session::poll();
        heard.extend(session::drain_events());
        (heard.len() >= count).then(|| heard.clone())
    })
}

fn payload(from_slot: u32, bytes: &[u8]) -> session::NetEvent {
    Payload {
        from_slot,
        bytes: bytes.into(),
    }
}

fn be_a_client(host: SocketAddr) {
    Box::leak(Box::new(Network::new(Some(&SOCKETS), "Tests", Some(host)))).install();
    eventually(|| session::join_lan().ok());
    assert_eq!(hear(1), [PeerJoined { slot: 0 }]);
    assert_eq!(
        (
            session::local_slot(),
            session::is_host(),
            session::lobbies()[0].addr
        ),
        (Some(1), false, Some(host))
    );
    session::send(b"quick", false);
    assert_eq!(hear(1), [payload(0, b"back")]);
    session::send(&[7; 100_000], false);
    assert_eq!(hear(2), [payload(0, b"bye"), Disconnected]);
    println!("all was heard");
}

#[test]
fn a_client_finds_the_session_and_both_send_in_both_ways_and_a_stranger_is_turned_away() {
    if let Ok(host) = std::env::var(HOST) {
        return be_a_client(host.parse().unwrap());
    }
    start();
    session::host_lan_at(HERE.parse().unwrap()).unwrap();
    let address = session::local_addr().unwrap();
    let mut stranger = perro_net::TcpConnection::connect(address).unwrap();
    stranger
        .write_handshake(&perro_net::NetHandshake::new(
            "Another game",
            "perro.lan",
            1,
        ))
        .unwrap();
    eventually(|| (session::poll(), stranger.poll_frame(64).err()).1);

    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let mut client = Peer::of(
        again
            .args(["tests::sessions", "--nocapture"])
            .env(HOST, address.to_string()),
    );
    assert_eq!(hear(2), [PeerJoined { slot: 1 }, payload(1, b"quick")]);
    session::send(b"back", false);
    assert_eq!(hear(1), [payload(1, &[7; 100_000])]);
    session::send_to_slot(2, b"for another", true);
    session::send_to_slot(1, b"bye", true);
    session::disconnect();
    while !client.line().contains("all was heard") {}

    session::host_lan_at(address).unwrap();
    let mut deaf = perro_net::TcpConnection::connect(address).unwrap();
    deaf.write_handshake(&perro_net::NetHandshake::new("Tests", "perro.lan", 1))
        .unwrap();
    assert_eq!(hear(1), [PeerJoined { slot: 1 }]);
    (0..64).for_each(|_| session::send(&[0; 1 << 20], true));
    assert_eq!(hear(1), [PeerLeft { slot: 1 }]);
}
