//! `perro dev --target web`: serves the bundle, and builds it again when a file is saved.
//!
//! The server answers from memory and opens no file, so no address leads outside the bundle.

use crate::bundle::web::{Live, Site};
use crate::commands::build::{self, Order};
use crate::platform::Toolchain;
use crate::workspace::{self, Workspace};
use crate::{Error, args, project, report};
use std::io::IsTerminal;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use tiny_http::{Header, Method, Request, Response, Server};
use walkdir::WalkDir;

/// The time between two looks at the project's files.
const PERIOD: Duration = Duration::from_millis(200);
/// Where `boot.js` asks which build is the latest.
const BUILD: &str = ".build";

pub(super) fn serve(args: &args::Dev) -> Result<ExitCode, Error> {
    let (root, tools) = (project::find(&args.run.place.path)?, Toolchain::web(true)?);
    let refused = |cause: String| Error::Serve(format!("{}, port {}", args.host, args.port), cause);
    let server = Server::http((&*args.host, args.port)).map_err(|it| refused(it.to_string()))?;
    let address = server
        .server_addr()
        .to_ip()
        .ok_or(refused("it is no IP address".into()))?;
    perro_bake::start_threads()?;
    let make = || {
        let build = format!("{:016x}", workspace::digest(&SystemTime::now()));
        let live = Live {
            scene: args.run.scene.as_deref(),
            build: Some(&*build).filter(|_| !args.run.no_reload),
        };
        let (mut site, _) = build::web(
            &Order::for_dev(&root, &Workspace::hold(&root)?, &args.run),
            &tools,
            live,
            "web-dev",
        )?;
        site.insert(BUILD.into(), build.into());
        Ok::<_, Error>(Arc::new(site))
    };
    let mut seen = stamp(&root);
    let site = Arc::new(Mutex::new(make()?));
    let served = Arc::clone(&site);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let site = served
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone();
            // A slow download holds up no other.
            std::thread::spawn(move || {
                let response = answer(&request, &site, address.ip().is_loopback());
                request.respond(response)
            });
        }
    });
    announce(address);
    loop {
        std::thread::sleep(PERIOD);
        let now = stamp(&root);
        if args.run.no_reload || std::mem::replace(&mut seen, now) == now {
            continue;
        }
        match make() {
            Ok(new) => {
                *site.lock().unwrap_or_else(PoisonError::into_inner) = new;
                report::status("Rebuilt", "the page loads again");
            }
            Err(error) => report::error(&Error::Rebuild(error.into())),
        }
    }
}

fn announce(address: SocketAddr) {
    let url = match address.ip().is_unspecified() {
        true => format!("http://localhost:{}/", address.port()),
        false => format!("http://{address}/"),
    };
    report::status("Serving", format!("{url} until Ctrl+C"));
    if !address.ip().is_loopback() {
        report::status(
            "Note",
            "other machines can fetch the game, but their browsers offer WebGPU only over HTTPS",
        );
    }
    if std::io::stderr().is_terminal() && open::that_detached(&url).is_err() {
        report::status(
            "Note",
            "no browser could be started; open that address in one",
        );
    }
}

/// Changes with any file that a build reads.
fn stamp(root: &Path) -> u64 {
    let is_shown = |it: &walkdir::DirEntry| {
        it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
    };
    let walk = |folder: &Path, depth| {
        WalkDir::new(folder)
            .max_depth(depth)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
            .flatten()
    };
    let settings = walk(root, 1).filter(|it| {
        it.path()
            .extension()
            .is_some_and(|it| it == "toml" || it == "csv")
    });
    let files = walk(&root.join("res"), usize::MAX)
        .chain(settings)
        .filter(|it| it.file_type().is_file());
    workspace::digest(&Vec::from_iter(files.map(|it| {
        (
            it.metadata().ok().map(|it| (it.len(), it.modified().ok())),
            it.into_path(),
        )
    })))
}

/// Whether a request names this machine. Another site's name can be pointed at it, to let that site read the game.
fn names_this_machine(request: &Request) -> bool {
    request
        .headers()
        .iter()
        .filter(|it| it.field.equiv("Host"))
        .all(|host| {
            let host = host.value.as_str();
            let name = host
                .rsplit_once(':')
                .filter(|it| !it.1.contains(']'))
                .map_or(host, |it| it.0);
            name.rsplit('.').next() == Some("localhost")
                || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        })
}

fn answer(request: &Request, site: &Site, is_private: bool) -> Response<std::io::Cursor<Vec<u8>>> {
    let (path, query) = request
        .url()
        .split_at(request.url().find('?').unwrap_or(request.url().len()));
    let name =
        percent_encoding::percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let name = if path.ends_with('/') {
        name + "index.html"
    } else {
        name
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "text/plain",
    };
    let is_page = name.ends_with("index.html") || !name.contains('.');
    let (status, header, body) = match site.get(&*name) {
        _ if is_private && !names_this_machine(request) => (403, None, &b"Ask for localhost."[..]),
        _ if !matches!(request.method(), Method::Get | Method::Head) => (405, None, &[][..]),
        Some(bytes) => (200, Some(("Content-Type", kind.to_owned())), &bytes[..]),
        None if site.contains_key(&format!("{name}/index.html")) => (
            302,
            Some((
                "Location",
                format!("/{}/{query}", path.trim_start_matches('/')),
            )),
            &[][..],
        ),
        None if is_page => (302, Some(("Location", format!("/{query}"))), &[][..]),
        None => (404, None, &b"The bundle has no such file."[..]),
    };
    let headers = header
        .into_iter()
        .chain([("Cache-Control", "no-store".into())]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(
        Response::from_data(body).with_status_code(status),
        Response::with_header,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiny_http::TestRequest;

    #[test]
    fn only_the_bundle_is_served_and_only_under_this_machines_name() {
        let site = Site::from_iter(
            ["index.html", "app_bg.wasm", "é a/index.html"].map(|it| (it.into(), it.into())),
        );
        let get = |path: &str, host: &str| {
            let request = TestRequest::new()
                .with_path(path)
                .with_header(Header::from_bytes("Host", host).unwrap());
            let response = answer(&request.into(), &site, true);
            let header = response
                .headers()
                .iter()
                .find(|it| it.field.equiv("Location") || it.field.equiv("Content-Type"));
            format!(
                "{} {}",
                response.status_code().0,
                header.map_or("", |it| it.value.as_str())
            )
        };
        for (path, expected) in [
            ("/?PERRO_CLOCK=fixed", "200 text/html; charset=utf-8"),
            ("/app_bg.wasm", "200 application/wasm"),
            ("/%C3%A9%20a/", "200 text/html; charset=utf-8"),
            ("//%C3%A9%20a?x", "302 /%C3%A9%20a/?x"),
            ("/no/route", "302 /"),
            ("/../../project.toml", "404 "),
            ("/%2e%2e%2f%2e%2e%2fproject.toml", "404 "),
        ] {
            assert_eq!(get(path, "127.0.0.1:8000"), expected, "{path}");
        }
        let statuses = ["localhost:80", "[::1]", "[::1]:80", "localhost.example:80"]
            .map(|host| get("/app_bg.wasm", host)[..3].to_owned());
        assert_eq!(statuses, ["200", "200", "200", "403"]);
    }

    #[test]
    fn a_saved_file_is_noticed_and_a_build_is_not() {
        let root = tempfile::tempdir().unwrap();
        let changes = |path: &str| {
            let before = stamp(root.path());
            crate::disk::write(&root.path().join(path), "x").unwrap();
            stamp(root.path()) != before
        };
        let paths = [
            "res/a/b.rs",
            "routes.toml",
            "res/.b.rs.swp",
            ".output/web-dev/app.js",
            "target/x.toml",
        ];
        assert_eq!(paths.map(changes), [true, true, false, false, false]);
    }
}
