//! Networking and Steamworks.

use crate::any;
use perro_api::prelude::*;
use std::net::SocketAddr;

fn http<API: ScriptAPI + ?Sized>(
    ctx: &mut ScriptContext<'_, API>,
    client: &mut HttpClient,
    event: HttpEvent,
) {
    let config = HttpConfig::default()
        .timeout_ms(1)
        .max_response_bytes(1)
        .cookies_enabled(true)
        .tls_mode(any());
    let answer = HttpResponse {
        id: any(),
        url: any(),
        status: 200_u16,
        headers: any(),
        body: any(),
    };
    gives! {
        HttpClient:
            HttpClient::new(), HttpClient::default(), HttpClient::with_config(config.proxy(HttpProxy::http("a"))),
            HttpClient::with_config_and_queue(HttpConfig::new().proxy(HttpProxy::socks("a")), HttpQueueConfig::default());
        HttpID:
            client.get("a"), client.post_variant("a", any()), client.put_variant("a", any()), client.patch_variant("a", any()),
            client.post_bytes(String::new(), vec![1]), client.request(any());
        Result<HttpID, HttpSubmitError>: client.try_request(any());
        Option<HttpEvent>: client.poll();
        Vec<HttpEvent>: client.poll_all(8);
        HttpRequest:
            HttpRequest::get("a").header("a", "b").timeout_ms(1).max_response_bytes(1), HttpRequest::post_variant("a", any()),
            HttpRequest::post_bytes("a", vec![1]), HttpRequest::new(HttpMethod::Get, "a", HttpBody::Empty);
        HttpMethod: HttpMethod::Post, HttpMethod::Put, HttpMethod::Patch, HttpMethod::Delete, HttpMethod::Head;
        HttpBody: HttpBody::Bytes(vec![1]), HttpBody::Text(String::new()), HttpBody::Variant(Variant::Null);
        HttpEvent: HttpEvent::Completed(any()), HttpEvent::Failed(HttpError { id: any(), url: any(), kind: any(), message: any() });
        bool: answer.ok();
        Result<String, HttpError>: answer.text();
        Result<Variant, HttpError>: answer.variant();
        &[u8]: answer.bytes();
        Option<&str>: answer.header("a");
        usize: emit_http_event!(ctx.run, event), emit_net_event!(ctx.run, any::<NetEvent>());
        &str: event.signal_name(), any::<NetEvent>().signal_name();
        SignalID: event.signal_id(), any::<NetEvent>().signal_id();
        Vec<Variant>: event.signal_params(), any::<NetEvent>().signal_params();
    }
}

fn sockets(addr: SocketAddr, host: TcpHost, mut tcp: TcpConnection, udp: UdpEndpoint) {
    gives! {
        NetResult<TcpHost>: TcpHost::bind(addr);
        NetResult<TcpConnection>: TcpConnection::connect(any::<&str>());
        NetResult<UdpEndpoint>: perro_api::networking::UdpEndpoint::bind(any::<(&str, u16)>());
        SocketAddr: host.local_addr(), tcp.peer_addr(), udp.local_addr();
        NetResult<Option<TcpConnection>>: host.accept();
        NetResult<Option<(TcpConnection, NetEvent)>>: host.accept_event();
        NetResult<usize>: tcp.write(b"a"), udp.send_to(b"a", addr);
        NetResult<()>: tcp.write_all(b"a"), tcp.write_frame(b"a"), tcp.write_handshake(&NetHandshake::new("a", "b", 1_u16));
        NetResult<bool>: tcp.flush_pending();
        NetResult<Option<Vec<u8>>>: tcp.read_available(1), tcp.poll_frame(1);
        NetResult<Option<NetEvent>>: tcp.poll_event(1), tcp.poll_frame_event(1), udp.poll_event(1);
        NetResult<Option<NetHandshake>>: tcp.poll_handshake(1);
        NetResult<Option<UdpPacket>>: udp.recv_from(1), Ok(Some(UdpPacket { peer: addr, bytes: vec![1] }));
        NetError: NetError { kind: any::<NetErrorKind>(), message: String::new() };
    }
}

async fn web_sockets(addr: SocketAddr, host: WebSocketHost, mut socket: WebSocketConnection) {
    let options = WebSocketConnectOptions::default()
        .header("a", "b")
        .subprotocol("a")
        .variant_protocol()
        .max_message_bytes(1);
    gives! {
        NetResult<WebSocketHost>: WebSocketHost::bind(addr), WebSocketHost::bind_with_options(addr, WebSocketHostOptions::default());
        NetResult<WebSocketConnection>: WebSocketConnection::connect("a"), WebSocketConnection::connect_with_options("a", options);
        SocketAddr: host.local_addr();
        NetResult<Option<WebSocketConnection>>: host.accept();
        NetResult<Option<(WebSocketConnection, NetEvent)>>: host.accept_event();
        NetResult<()>:
            socket.send_text("a"), socket.send_binary(vec![1]), socket.send_variant(&Variant::Null),
            socket.send_compressed_text("a"), socket.send_compressed_binary([1]), socket.send_ping(vec![1]), socket.send_pong(vec![1]),
            socket.close(), socket.close_with_reason(1000_u16, "a");
        NetResult<Option<NetEvent>>: socket.read_message(1), socket.poll_event(1), socket.poll_variant_event(1);
        NetResult<WebSocketAsyncHost>: WebSocketAsyncHost::bind(addr).await;
        NetResult<WebSocketAsyncConnection>: WebSocketAsyncConnection::connect("a").await;
    }
}

fn world(addr: SocketAddr) -> NetResult<()> {
    let mut world = NetworkWorld::new();
    let (tcp_host, web_host) = (world.bind_tcp_host(addr)?, world.bind_websocket_host(addr)?);
    let (tcp, udp, web) = (
        world.connect_tcp(addr)?,
        world.bind_udp(addr)?,
        world.connect_websocket("a")?,
    );
    gives! {
        NetResult<usize>: world.tcp_send(tcp, b"a"), world.udp_send_to(udp, b"a", addr);
        NetResult<()>:
            world.tcp_send_frame(tcp, b"a"), world.tcp_send_handshake(tcp, any()), world.websocket_send_text(web, "a"),
            world.websocket_send_binary(web, vec![1]), world.websocket_send_variant(web, any()), world.websocket_close(web);
        bool:
            world.remove_tcp_host(tcp_host), world.remove_tcp_connection(tcp), world.remove_udp(udp),
            world.remove_websocket_host(web_host), world.remove_websocket_connection(web);
        Vec<NetworkEvent>: world.poll_events(1, 1), world.poll_frame_events(1, 1), world.poll_variant_events(1, 1);
        NetworkEvent: NetworkEvent { source: any::<NetSource>(), event: any() };
    }
    world.reconnect_websocket(web)
}

fn events() {
    use NetEvent::*;
    gives! {
        NetEvent:
            TcpConnected { peer: String::new() }, TcpClientConnected { peer: any() }, TcpDisconnected { peer: any() },
            TcpData { peer: any(), bytes: vec![1] }, TcpFrame { peer: any(), bytes: any() }, UdpPacket { peer: any(), bytes: any() },
            HeartbeatPing { peer: any() }, HeartbeatPong { peer: any() }, NetError { op: any(), message: any() },
            WebSocketConnected { peer: any() }, WebSocketClientConnected { peer: any() }, WebSocketText { peer: any(), text: any() },
            WebSocketBinary { peer: any(), bytes: any() }, WebSocketPing { peer: any(), bytes: any() },
            WebSocketPong { peer: any(), bytes: any() }, WebSocketVariant { peer: any(), value: Variant::Null },
            WebSocketInvalidJson { peer: any(), text: any(), message: any() }, WebSocketClosed { peer: any(), code: any(), reason: any() };
    }
}

fn sessions() {
    gives! {
        Result<(), String>:
            multiplayer::host_lan(), multiplayer::host_steam(4, any()), multiplayer::join_lan(),
            multiplayer::join_lan_at(any()), multiplayer::join_steam(1);
        (): multiplayer::poll(), multiplayer::send(b"a", true), multiplayer::send_to_slot(1, b"a", true), multiplayer::disconnect();
        Vec<multiplayer::NetEvent>: multiplayer::drain_events();
        Vec<multiplayer::LobbyInfo>: multiplayer::lobbies();
        bool: multiplayer::is_host();
        Result<(), SteamError>:
            steam_ach_unlock!("a"), steam_stat_set_i32!("a", 1), steam_lobby_create!(any(), 4), steam_cloud_write!("a", b"a"),
            steam_p2p_send!(any(), b"a", true), steam::achievements::unlock("a");
        Result<Vec<SteamEvent>, perro_api::steam::SteamError>: steam_events!();
    }
}
