//! HTTP, over ureq. Each request that is under way has a thread of tokio's pool for blocking work.

use crate::pipe::Pipe;
use crate::{Opened, Sockets, failed, trust};
use futures_util::{StreamExt, stream};
use perro_net::transport::{HttpCall, Incoming, Outgoing};
use perro_net::{
    HttpConfig, HttpError, HttpErrorKind, HttpEvent, HttpResponse, NetErrorKind, NetResult,
};
use std::io::Read;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, AsSendBody, Error, Proxy, http};

const MOST_WORKERS: usize = 64;
/// A longer timeout could overflow the clock.
const LONGEST_MS: u64 = 1 << 32;

pub(crate) fn client(
    sockets: &'static Sockets,
    config: &HttpConfig,
    proxy: Option<String>,
    workers: usize,
) -> NetResult<Opened> {
    let roots = trust::roots(config.tls_mode, &config.root_certificates)?;
    let roots = roots.iter().map(|it| Certificate::from_der(it).to_owned());
    let tls = TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(trust::provider());
    let mut settings = Agent::config_builder()
        .http_status_as_error(false)
        .tls_config(tls.build());
    if let Some(url) = proxy {
        settings = settings.proxy(Some(
            Proxy::new(&url).map_err(failed(NetErrorKind::Invalid, "cannot use the proxy"))?,
        ));
    }
    let settings = settings.build();
    // An agent has one jar of cookies. To keep none, each request borrows an agent of its own and empties that.
    let shared = config.cookies_enabled.then(|| settings.new_agent());
    let spare = Arc::new(Mutex::new(Vec::new()));
    let answer = move |call: &HttpCall| {
        if let Some(agent) = &shared {
            return fetch(agent, call);
        }
        let agent = spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let agent = agent.unwrap_or_else(|| settings.new_agent());
        let outcome = fetch(&agent, call);
        agent.cookie_jar_lock().clear();
        spare
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(agent);
        outcome
    };
    let (pipe, inbox, mut outbox) = Pipe::new(sockets);
    tokio::spawn(async move {
        let (inbox, answer) = (&inbox, &answer);
        let messages = stream::poll_fn(|task| outbox.poll_recv(task));
        let serving = messages.for_each_concurrent(
            workers.clamp(1, MOST_WORKERS),
            |(message, _ticket)| async move {
                let Outgoing::Request(call) = message else {
                    return;
                };
                let (id, url, answer) = (call.id, call.url.clone(), answer.clone());
                let outcome = tokio::task::spawn_blocking(move || answer(&call)).await;
                let outcome = outcome.unwrap_or_else(|panic| Err(Error::Other(panic.into())));
                let failure = |cause: Error| HttpError {
                    id,
                    url,
                    kind: kind_of(&cause),
                    message: cause.to_string(),
                };
                inbox
                    .push(Incoming::Http(
                        outcome
                            .map_err(failure)
                            .map_or_else(HttpEvent::Failed, HttpEvent::Completed),
                    ))
                    .await;
                drop(_ticket);
            },
        );
        serving.await;
    });
    Ok(pipe.opened((Ipv4Addr::UNSPECIFIED, 0).into(), Vec::new()))
}

fn fetch(agent: &Agent, call: &HttpCall) -> Result<HttpResponse, Error> {
    let request = http::Request::builder()
        .method(&*format!("{:?}", call.method).to_uppercase())
        .uri(&call.url);
    let request = (call.headers.iter()).fold(request, |it, (name, value)| it.header(name, value));
    let timeout = Duration::from_millis(call.timeout_ms.min(LONGEST_MS));
    let (head, body) = match &call.body {
        Some(bytes) => run(agent, request.body(&bytes[..])?, timeout),
        None => run(agent, request.body(())?, timeout),
    }?
    .into_parts();
    // ureq's own limit counts the bytes before they are unpacked.
    let (limit, mut bytes) = (call.max_response_bytes as u64, Vec::new());
    if body
        .into_reader()
        .take(limit.saturating_add(1))
        .read_to_end(&mut bytes)? as u64
        > limit
    {
        return Err(Error::BodyExceedsLimit(limit));
    }
    let text = |value: &http::HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    Ok(HttpResponse {
        id: call.id,
        url: call.url.clone(),
        status: head.status.as_u16(),
        headers: head
            .headers
            .iter()
            .map(|(name, value)| (name.to_string(), text(value)))
            .collect(),
        body: bytes,
    })
}

fn run(
    agent: &Agent,
    request: http::Request<impl AsSendBody>,
    timeout: Duration,
) -> Result<http::Response<ureq::Body>, Error> {
    agent.run(
        agent
            .configure_request(request)
            .timeout_global(Some(timeout))
            .build(),
    )
}

fn kind_of(error: &Error) -> HttpErrorKind {
    match error {
        Error::Http(_) | Error::BadUri(_) | Error::InvalidProxyUrl => HttpErrorKind::Invalid,
        Error::Timeout(_) => HttpErrorKind::Timeout,
        Error::BodyExceedsLimit(_) | Error::LargeResponseHeader(..) => HttpErrorKind::TooLarge,
        Error::Tls(_) | Error::Rustls(_) => HttpErrorKind::Tls,
        Error::Io(cause) if cause.get_ref().is_some_and(|it| it.is::<rustls::Error>()) => {
            HttpErrorKind::Tls
        }
        Error::Decompress(..) => HttpErrorKind::Read,
        _ => HttpErrorKind::Send,
    }
}
