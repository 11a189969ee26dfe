//! Child processes. Every wait has a deadline, and no child outlives its test.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::{
    env,
    ffi::OsStr,
    fmt, fs,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    str::FromStr,
    thread,
    time::{Duration, Instant},
};
use tempfile::NamedTempFile;

/// For a command that may compile the engine, or wait for another that does.
pub const COMPILING: Duration = Duration::from_secs(30 * 60);
/// For a game that has started.
pub const PLAYING: Duration = Duration::from_secs(3 * 60);

/// The beginnings of the variables that steer a game, and of those that Cargo sets for a test.
const NOT_INHERITED: [&str; 11] = [
    "DISPLAY",
    "WAYLAND_",
    "PERRO_",
    "YARDSTICK",
    "CARGO_BIN_",
    "CARGO_CRATE_",
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "CARGO_TARGET_DIR",
    "CARGO_TARGET_TMPDIR",
    "LD_LIBRARY_PATH",
];

/// Variables for a child.
pub type Vars<'a> = &'a [(&'a str, &'a str)];

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if NOT_INHERITED.iter().any(|start| text.starts_with(start)) {
            command.env_remove(name);
        }
    }
    command
}

/// The `perro` program, with the cache and the profile that all tests share.
pub fn perro(args: &[&str]) -> Command {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("perro-cache");
    let mut perro = command(env!("CARGO_BIN_EXE_perro"));
    perro
        .args(args)
        .env("PERRO_CACHE_DIR", cache)
        .env("PERRO_BUILD_PROFILE", "dev")
        // The tests spend far longer compiling the engine than running it.
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "1");
    perro
}

/// A child that leads a process group of its own.
pub struct Running {
    child: Child,
    label: String,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let vars = command.get_envs();
        let vars = vars.filter_map(|(name, value)| Some((name, value?)));
        let label = format!(
            "{:?} {:?} with {:?}",
            command.get_program(),
            command.get_args().collect::<Vec<_>>(),
            vars.collect::<Vec<_>>()
        );
        let child = command
            .stdin(Stdio::null())
            .stdout(stdout.reopen().unwrap())
            .stderr(stderr.reopen().unwrap())
            .process_group(0)
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {label}: {error}"));
        Self {
            child,
            label,
            stdout,
            stderr,
        }
    }

    /// Waits until the output so far is `enough`, or the child has ended.
    #[track_caller]
    pub fn wait_until(&mut self, limit: Duration, enough: impl Fn(&Run) -> bool) -> Run {
        let read = |file| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
        let start = Instant::now();
        loop {
            let run = Run {
                status: self.child.try_wait().unwrap(),
                label: self.label.clone(),
                stdout: read(&self.stdout),
                stderr: read(&self.stderr),
            };
            if run.status.is_some() || enough(&run) {
                return run;
            }
            assert!(start.elapsed() < limit, "timed out after {limit:?}: {run}");
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn finish(mut self, limit: Duration) -> Run {
        self.wait_until(limit, |_| false)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Kills the child and all that it started.
    pub fn kill(&mut self) {
        // Once the child is reaped, its ID may belong to someone else.
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

/// What a child has done. It displays in full, for the message of a failed assertion.
pub struct Run {
    label: String,
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        self.exits_with(0)
    }

    /// Ends in an error of its own: neither a crash nor a panic of the engine.
    #[track_caller]
    pub fn fails(&self) -> &Self {
        self.exits_with(1).never_says("the engine panicked")
    }

    /// Succeeds with no warning and no error.
    #[track_caller]
    pub fn is_clean(&self) -> &Self {
        self.succeeds().never_says("warning").never_says("error:")
    }

    #[track_caller]
    pub fn exits_with(&self, code: i32) -> &Self {
        let actual = self.status.and_then(|status| status.code());
        assert_eq!(actual, Some(code), "{self}");
        self
    }

    /// Standard error holds `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "`{text}` is missing: {self}");
        self
    }

    #[track_caller]
    pub fn says_once(&self, text: &str) -> &Self {
        assert_eq!(self.stderr.matches(text).count(), 1, "`{text}`: {self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.stderr.contains(text), "`{text}` is there: {self}");
        self
    }

    /// Standard output is exactly `lines`.
    #[track_caller]
    pub fn prints(&self, lines: &[&str]) -> &Self {
        assert_eq!(self.stdout.lines().collect::<Vec<_>>(), lines, "{self}");
        self
    }

    /// The value of the first `name=value` on standard output.
    #[track_caller]
    pub fn value<T: FromStr>(&self, name: &str) -> T {
        let mut words = self.stdout.split_whitespace();
        match words.find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok()) {
            Some(value) => value,
            None => panic!("no value for `{name}`: {self}"),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.status.map_or("running".into(), |end| end.to_string());
        write!(
            out,
            "{}\n{status}\n--- stdout\n{}--- stderr\n{}",
            self.label, self.stdout, self.stderr
        )
    }
}
