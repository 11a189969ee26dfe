//! The types that scripts use, over real sockets on loopback. The other end is a program that is not ours
//! wherever there is one: see `peers.py`.

mod http;
mod sessions;
mod sockets;
mod web;

use crate::SOCKETS;
use perro_net::transport::Network;
use perro_net::{NetErrorKind, NetResult};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Once};
use std::time::Duration;

const HERE: &str = "127.0.0.1:0";
const MAX: usize = 1 << 20;

fn start() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| Box::leak(Box::new(Network::new(Some(&SOCKETS), "Tests", None))).install());
}

/// Polls as a script would that waits in a loop.
#[track_caller]
fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let rest = || std::thread::sleep(Duration::from_millis(1));
    (0..60_000)
        .find_map(|_| poll().or_else(|| (rest(), None).1))
        .expect("it never came")
}

#[track_caller]
fn next<T>(mut poll: impl FnMut() -> NetResult<Option<T>>) -> T {
    eventually(|| poll().transpose()).unwrap()
}

#[track_caller]
fn failure<T>(mut poll: impl FnMut() -> NetResult<T>) -> NetErrorKind {
    eventually(|| poll().err()).kind
}

/// An authority, and a certificate of its for `localhost` with the key; all as PEM, in files of these names.
static CERTIFICATES: LazyLock<String> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/tmp/certificates").to_owned();
    assert_eq!(Peer::start(&["certify", &folder]).line(), "done");
    folder
});

fn pem(name: &str) -> String {
    std::fs::read_to_string(format!("{}/{name}.pem", *CERTIFICATES)).unwrap()
}

struct Peer(Child, Lines<BufReader<ChildStdout>>);

impl Peer {
    fn start(words: &[&str]) -> Self {
        start();
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut python = Command::new("python3");
        python.arg("-u").arg(folder.join("peers.py")).args(words);
        Self::of(python.env("PYTHONPATH", folder.join("../../target/peers")))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    #[track_caller]
    fn line(&mut self) -> String {
        self.1
            .next()
            .expect("the peer has ended; `sh .ci/setup peers` installs what it needs")
            .unwrap()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}
