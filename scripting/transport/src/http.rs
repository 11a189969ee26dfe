//! HTTP, over ureq. Each request that is under way has a thread of tokio's pool for blocking work.

use crate::pipe::Pipe;
use crate::{Opened, Sockets, failed, parse_url, trust};
use futures_util::{StreamExt, stream};
use perro_net::transport::{HttpCall, Incoming, Outgoing};
use perro_net::{
    HttpConfig, HttpError, HttpErrorKind, HttpEvent, HttpMethod, HttpResponse, NetErrorKind,
    NetResult,
};
use std::io::Read;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, AsSendBody, Error, Proxy, http};
use url::Url;

const SCHEMES: [&str; 2] = ["http", "https"];
const MOST_WORKERS: usize = 64;
const MOST_REDIRECTS: usize = 10;
/// A longer timeout could overflow the clock.
const LONGEST_MS: u64 = 1 << 32;

fn settings(config: &HttpConfig, proxy: Option<String>) -> NetResult<ureq::config::Config> {
    let roots = trust::roots(config.tls_mode, &config.root_certificates)?;
    let roots = roots.iter().map(|it| Certificate::from_der(it).to_owned());
    let tls = TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(trust::provider());
    let mut settings = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .tls_config(tls.build());
    if let Some(url) = proxy {
        let tried = "cannot use the proxy";
        Url::parse(&url).map_err(failed(NetErrorKind::Invalid, tried))?;
        let proxy = Proxy::new(&url).map_err(failed(NetErrorKind::Invalid, tried))?;
        settings = settings.proxy(Some(proxy));
    }
    Ok(settings.build())
}

pub(crate) fn client(
    sockets: &'static Sockets,
    config: &HttpConfig,
    proxy: Option<String>,
    workers: usize,
) -> NetResult<Opened> {
    let settings = settings(config, proxy)?;
    // An agent has one jar of cookies. To keep none, each request borrows an agent of its own and empties that.
    let shared = config.cookies_enabled.then(|| settings.new_agent());
    let spare = Arc::new(Mutex::new(Vec::new()));
    let answer = move |call: &HttpCall| {
        if let Some(agent) = &shared {
            return fetch(agent, call);
        }
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let agent = spare().pop().unwrap_or_else(|| settings.new_agent());
        let outcome = fetch(&agent, call);
        agent.cookie_jar_lock().clear();
        spare().push(agent);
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
                let event = match outcome {
                    Ok(response) => HttpEvent::Completed(response),
                    Err(cause) => HttpEvent::Failed(HttpError {
                        id,
                        url,
                        kind: kind_of(&cause),
                        message: cause.to_string(),
                    }),
                };
                inbox.push(Incoming::Http(event)).await;
                drop(_ticket);
            },
        );
        serving.await;
    });
    Ok(pipe.opened((Ipv4Addr::UNSPECIFIED, 0).into(), Vec::new()))
}

fn fetch(agent: &Agent, call: &HttpCall) -> Result<HttpResponse, Error> {
    let (head, body) = follow(agent, call)?.into_parts();
    // ureq's own limit counts the bytes before they are unpacked.
    let (limit, mut bytes) = (call.max_response_bytes as u64, Vec::new());
    let mut body = body.into_reader().take(limit.saturating_add(1));
    if body.read_to_end(&mut bytes)? as u64 > limit {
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

/// The answer after all redirects. ureq's own following fails a 307 or 308 of a POST, and any other
/// status from 300 to 399 that names no place; it panics on some places.
fn follow(agent: &Agent, call: &HttpCall) -> Result<http::Response<ureq::Body>, Error> {
    let deadline = Instant::now() + Duration::from_millis(call.timeout_ms.min(LONGEST_MS));
    let mut url = parse_url(&call.url, None, SCHEMES).map_err(Error::BadUri)?;
    let (mut method, mut body) = (call.method, call.body.as_deref());
    let mut headers = Vec::from_iter(&call.headers);
    for _ in 0..=MOST_REDIRECTS {
        let request = http::Request::builder()
            .method(&*format!("{method:?}").to_uppercase())
            .uri(url.as_str());
        let request = (headers.iter()).fold(request, |it, (name, value)| it.header(name, value));
        let response = match body {
            Some(bytes) => run(agent, request.body(bytes)?, deadline),
            None => run(agent, request.body(())?, deadline),
        }?;
        let (status @ (301..=303 | 307 | 308), Some(place)) = (
            response.status().as_u16(),
            response.headers().get(http::header::LOCATION),
        ) else {
            return Ok(response);
        };
        let place = String::from_utf8_lossy(place.as_bytes());
        let next = parse_url(&place, Some(&url), SCHEMES)
            .map_err(|cause| Error::BadUri(format!("the redirect to `{place}`: {cause}")))?;
        let (keeps_body, stays) = (status >= 307, next.origin() == url.origin());
        headers.retain(|(name, _)| match &*name.to_ascii_lowercase() {
            "authorization" | "cookie" | "host" => stays,
            "transfer-encoding" => keeps_body,
            name => keeps_body || !name.starts_with("content-"),
        });
        if !keeps_body && method != HttpMethod::Head {
            (method, body) = (HttpMethod::Get, None);
        }
        url = next;
    }
    Err(Error::TooManyRedirects)
}

fn run(
    agent: &Agent,
    request: http::Request<impl AsSendBody>,
    deadline: Instant,
) -> Result<http::Response<ureq::Body>, Error> {
    let left = deadline.saturating_duration_since(Instant::now());
    let request = agent.configure_request(request).timeout_global(Some(left));
    agent.run(request.build())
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
