//! Finds and runs SteamCMD.

use crate::{Error, report};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use sysinfo::{Pid, ProcessStatus, ProcessesToUpdate, Signal, System};

const NAP: Duration = Duration::from_millis(20);
/// How long SteamCMD has to end, and its output to drain.
const GRACE: Duration = Duration::from_secs(3);

pub(super) fn find() -> Result<PathBuf, Error> {
    let look = || {
        which::which("steamcmd")
            .or_else(|_| which::which("steamcmd.sh"))
            .ok()
            .or_else(on_saved_path)
    };
    let install = || {
        let is_wanted = cfg!(windows)
            && which::which("winget").is_ok()
            && report::confirm("SteamCMD is missing. Install Valve.SteamCMD with WinGet?");
        is_wanted
            .then(|| {
                Command::new("winget")
                    .args(["install", "--exact", "--id", "Valve.SteamCMD"])
                    .status()
            })?
            .ok()
            .filter(|it| it.success())?;
        look()
    };
    look().or_else(install).ok_or_else(|| Error::Upload("SteamCMD is not installed; put `steamcmd` on the PATH (https://developer.valvesoftware.com/wiki/SteamCMD)".into()))
}

/// A terminal on Windows keeps the PATH that it was opened with.
fn on_saved_path() -> Option<PathBuf> {
    let ask = "[Environment]::GetEnvironmentVariable('Path', 'User') + ';' + [Environment]::GetEnvironmentVariable('Path', 'Machine')";
    let output = cfg!(windows)
        .then(|| {
            Command::new("powershell")
                .args(["-NoProfile", "-Command", ask])
                .output()
        })?
        .ok()?;
    which::which_in(
        "steamcmd",
        Some(String::from_utf8_lossy(&output.stdout).trim()),
        ".",
    )
    .ok()
}

/// The number of the latest signal that would have ended this program, or 0.
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub(super) fn catch() -> Result<Self, Error> {
        use signal_hook::consts::*;
        #[cfg(unix)]
        let others = [
            SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ, SIGABRT,
            SIGSYS, SIGTRAP,
        ];
        #[cfg(not(unix))]
        let others = [SIGBREAK];
        // SIGSTKFLT, SIGIO, SIGPWR and the real-time signals.
        let of_linux = [16, 29, 30]
            .into_iter()
            .chain(34..=64)
            .filter(|_| cfg!(target_os = "linux"));
        let caught = Arc::default();
        for signal in TERM_SIGNALS.iter().copied().chain(others).chain(of_linux) {
            let registered =
                signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
            // The C library may keep the first real-time signal for itself.
            if let (Err(cause), true) = (registered, TERM_SIGNALS.contains(&signal)) {
                return Err(Error::Upload(format!("cannot listen for Ctrl+C: {cause}")));
            }
        }
        Ok(Self(caught))
    }

    fn caught(&self) -> Option<u8> {
        Some(self.0.load(Ordering::Relaxed) as u8).filter(|it| *it != 0)
    }
}

/// After a signal the code is the one that a shell would give.
pub(super) fn upload(
    program: &Path,
    [user, password]: &[String; 2],
    script: &Path,
    signals: &Signals,
) -> Result<ExitCode, Error> {
    // A terminal is handed over, so that Steam Guard can ask for its code. Anything else may be a log.
    let stream = |is_terminal| {
        if is_terminal {
            Stdio::inherit()
        } else {
            Stdio::piped()
        }
    };
    let mut command = Command::new(program);
    command
        .args(["+login", user, password, "+run_app_build"])
        .arg(script)
        .arg("+quit")
        .env_remove(super::CREDENTIALS[1]);
    command
        .stdout(stream(io::stdout().is_terminal()))
        .stderr(stream(io::stderr().is_terminal()));
    let mut child = command.spawn().map_err(Error::file("start", program))?;
    let relays = [
        child
            .stdout
            .take()
            .map(|it| relay(it, io::stdout(), password)),
        child
            .stderr
            .take()
            .map(|it| relay(it, io::stderr(), password)),
    ];
    let status = loop {
        match child.try_wait().map_err(Error::file("wait for", program))? {
            None if signals.caught().is_none() => thread::sleep(NAP),
            ended => break ended,
        }
    };
    if status.is_none() {
        stop(&mut child);
    }
    wait_until(|| relays.iter().flatten().all(JoinHandle::is_finished));
    match (signals.caught(), status) {
        (None, Some(status)) if status.success() => Ok(ExitCode::SUCCESS),
        (None, Some(status)) => Err(Error::Upload(format!(
            "SteamCMD has failed ({status}), as it says above"
        ))),
        (signal, _) => {
            report::warning("the upload was stopped");
            Ok(ExitCode::from(128 + signal.unwrap_or(0)))
        }
    }
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < GRACE {
        thread::sleep(NAP);
    }
}

/// `steamcmd.sh` only starts the real program, so all that descends from it is stopped. Any may have ended already.
fn stop(child: &mut Child) {
    let Ok(mut system) = System::new() else {
        return drop(child.kill().and_then(|()| child.wait()));
    };
    system.refresh_processes(ProcessesToUpdate::All, true);
    let (mut family, mut next) = (vec![Pid::from_u32(child.id())], 0);
    while let Some(&parent) = family.get(next) {
        family.extend(
            system
                .processes()
                .values()
                .filter(|it| it.parent() == Some(parent))
                .map(|it| it.pid()),
        );
        next += 1;
    }
    let mut signal_all = |signal| {
        system.refresh_processes(ProcessesToUpdate::Some(&family), true);
        let alive = family
            .iter()
            .filter_map(|it| system.process(*it))
            .filter(|it| it.status() != ProcessStatus::Zombie);
        alive
            .inspect(|it| _ = Option::map(signal, |signal| it.kill_with(signal)))
            .count()
    };
    signal_all(Some(Signal::Term));
    wait_until(|| signal_all(None) == 0);
    signal_all(Some(Signal::Kill));
    let _ = child.wait();
}

fn relay(
    from: impl Read + Send + 'static,
    to: impl Write + Send + 'static,
    secret: &str,
) -> JoinHandle<()> {
    let secret = secret.to_owned();
    thread::spawn(move || copy_without(from, to, secret.as_bytes()))
}

/// Holds back only what may be the start of `secret`, so that a prompt shows at once. A reader that went away stops no upload.
fn copy_without(mut from: impl Read, mut to: impl Write, secret: &[u8]) {
    let (mut held, mut piece) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = from.read(&mut piece) {
        let mut shown = Vec::new();
        for &byte in &piece[..length] {
            held.push(byte);
            while !secret.starts_with(&held) {
                shown.push(held.remove(0));
            }
            if held == secret {
                held.clear();
                shown.extend(b"********");
            }
        }
        let _ = to.write_all(&shown).and_then(|()| to.flush());
    }
    let _ = to.write_all(&held).and_then(|()| to.flush());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_hidden_wherever_the_pieces_part() {
        let text = b"aaab, aab, aa";
        for cut in 0..text.len() {
            let mut shown = Vec::new();
            copy_without(text[..cut].chain(&text[cut..]), &mut shown, b"aab");
            assert_eq!(shown, b"a********, ********, aa");
        }
    }
}
