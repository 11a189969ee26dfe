use super::{CERTIFICATES, Peer, eventually, pem};
use perro_net::{HttpErrorKind::*, *};
use perro_variant::Variant;

/// The status and the text of the answer.
fn fetch(client: &mut HttpClient, request: HttpRequest) -> Result<String, HttpErrorKind> {
    let id = client.request(request);
    match eventually(|| client.poll()) {
        HttpEvent::Completed(it) if it.id == id => {
            Ok(format!("{} {}", it.status, it.text().unwrap()))
        }
        HttpEvent::Failed(error) if error.id == id => Err(error.kind),
        other => panic!("not of the request: {other:?}"),
    }
}

#[test]
fn every_method_and_body_reaches_a_server_and_cookies_only_if_enabled() {
    let mut server = Peer::start(&["http_server"]);
    let (port, mut client) = (server.line(), HttpClient::new());
    let url = |path: &str| format!("http://127.0.0.1:{port}{path}");
    let plain = |method, body| HttpRequest::new(method, url("/"), body);
    for (request, answer) in [
        (
            HttpRequest::get(url("/a?b")).header("X-Game", "7"),
            "200 GET /a?b - - 7 ",
        ),
        (
            HttpRequest::post_variant(url("/"), Variant::Array(vec![true.into()])),
            "200 POST / application/json - - [true]",
        ),
        (
            plain(HttpMethod::Put, HttpBody::Text("é".into())).header("Content-Type", "a/b"),
            "200 PUT / a/b - - é",
        ),
        (
            plain(HttpMethod::Patch, HttpBody::Bytes(b"x".into())),
            "200 PATCH / application/octet-stream - - x",
        ),
        (
            plain(HttpMethod::Post, HttpBody::Empty),
            "200 POST / - - - ",
        ),
        (
            plain(HttpMethod::Delete, HttpBody::Text("x".into())),
            "200 DELETE / text/plain; charset=utf-8 - - x",
        ),
        (plain(HttpMethod::Head, HttpBody::Empty), "200 "),
        (HttpRequest::get(url("/missing")), "404 GET /missing - - - "),
    ] {
        assert_eq!(fetch(&mut client, request).as_deref(), Ok(answer));
    }
    let mut client = HttpClient::with_config(HttpConfig::new().cookies_enabled(true));
    for (path, answer) in [
        ("/", "200 GET / - - - "),
        ("/moved", "200 GET /there - seen=1 - "),
    ] {
        assert_eq!(
            fetch(&mut client, HttpRequest::get(url(path))).as_deref(),
            Ok(answer)
        );
    }
    let mut client = HttpClient::with_config(
        HttpConfig::new().proxy(HttpProxy::http(format!("127.0.0.1:{port}"))),
    );
    let through = fetch(&mut client, HttpRequest::get("http://game.invalid/x"));
    assert_eq!(
        through.as_deref(),
        Ok("200 GET http://game.invalid/x - - - ")
    );
}

#[test]
fn a_redirect_keeps_the_body_or_the_password_only_where_it_should() {
    let mut servers = [(); 2].map(|()| Peer::start(&["http_server"]));
    let [here, there] = servers
        .each_mut()
        .map(|it| format!("http://127.0.0.1:{}", it.line()));
    let mut client = HttpClient::new();
    let get = |path: &str| HttpRequest::get(format!("{here}{path}")).header("Authorization", "key");
    let post = |path: &str| HttpRequest::post_bytes(format!("{here}{path}"), b"x".into());
    for (request, answer) in [
        (
            post("/307?/a"),
            Ok("200 POST /a application/octet-stream seen=1 - x"),
        ),
        (post("/303?/a"), Ok("200 GET /a - seen=1 - ")),
        (get("/308?/secret"), Ok("200 key")),
        (get(&format!("/308?{there}/secret")), Ok("200 -")),
        (get("/300"), Ok("300 GET /300 - - - ")),
        (get("?a b"), Ok("200 GET /?a%20b - - - ")),
        (get("/302?http://["), Err(Invalid)),
        (get("/round"), Err(Send)),
    ] {
        assert_eq!(fetch(&mut client, request), answer.map(str::to_owned));
    }
}

#[test]
fn a_url_or_a_certificate_that_would_be_misread_is_refused() {
    let uri = |url: &str| crate::web_socket::uri(url).map(|it| it.to_string());
    assert_eq!(uri("ws://a?b").as_deref(), Ok("ws://a/?b"));
    for url in ["ws://a:99999", "ws://1.2.3.400", "ws://me:pw@a", "http://a"] {
        assert!(uri(url).is_err(), "{url}");
    }
    let pem = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    let error = crate::trust::store(&[pem.into()]).unwrap_err();
    assert_eq!(error.kind, NetErrorKind::Invalid);
}

#[test]
fn each_way_to_fail_has_its_kind_and_a_slow_request_holds_up_no_other() {
    let mut server = Peer::start(&["http_server"]);
    let (port, queue) = (
        server.line(),
        HttpQueueConfig::new().request_capacity(1).event_capacity(1),
    );
    let mut client =
        HttpClient::with_config_and_queue(HttpConfig::new().timeout_ms(u64::MAX), queue);
    let get = |path: &str| HttpRequest::get(format!("http://127.0.0.1:{port}{path}"));
    client.request(get("/slow"));
    for (request, kind) in [
        (get("/slow").timeout_ms(50), Timeout),
        (get("/bomb"), TooLarge),
        (get("/").max_response_bytes(3), TooLarge),
        (get("/cut"), Send),
        (get("/").header("a", "b\r\nc: d"), Invalid),
        (HttpRequest::get("no url"), Invalid),
    ] {
        assert_eq!(fetch(&mut client, request), Err(kind));
    }
    client.request(get("/slow"));
    assert_eq!(
        client.try_request(get("/")),
        Err(HttpSubmitError::QueueFull)
    );
    assert_eq!(fetch(&mut client, get("/")), Err(QueueFull));
}

#[test]
fn a_certificate_must_be_trusted_and_have_the_servers_name() {
    let mut server = Peer::start(&["http_server", &CERTIFICATES]);
    let port = server.line();
    let trusting = HttpConfig::new().root_certificate(pem("authority"));
    for (config, host, outcome) in [
        (
            trusting.clone(),
            "localhost",
            Ok("200 GET / - - - ".to_owned()),
        ),
        (trusting, "127.0.0.1", Err(Tls)),
        (HttpConfig::new(), "localhost", Err(Tls)),
        (
            HttpConfig::new().tls_mode(HttpTLSMode::PlatformVerifier),
            "localhost",
            Err(Tls),
        ),
        (
            HttpConfig::new().root_certificate("none"),
            "localhost",
            Err(Invalid),
        ),
    ] {
        let request = HttpRequest::get(format!("https://{host}:{port}/"));
        assert_eq!(
            fetch(&mut HttpClient::with_config(config), request),
            outcome
        );
    }
}
