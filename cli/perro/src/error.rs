//! Every way in which a command can fail.

use perro_source::Diagnostic;
use std::{
    io,
    path::{Path, PathBuf},
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Capture(perro_capture::CaptureError),
    #[error(transparent)]
    Report(#[from] perro_report::Error),
    #[error(transparent)]
    Recording(#[from] perro_recording::Error),
    #[error("{} already exists, and a run never replaces another; choose a new `--output`", .0.display())]
    RunExists(PathBuf),
    #[error("`--cpu-samples` needs Linux's `perf`, with leave to sample this user's programs: {0}")]
    NoSampler(String),
    #[error(
        "{0}\nnote: the lines above show the profiler's scopes; `perro check` shows them as written"
    )]
    Profiled(Box<Error>),
    #[error("{0}")]
    Bench(String),
    #[error(transparent)]
    Lack(#[from] crate::platform::Lack),
    #[error("`{0}` failed: {1}")]
    Tool(String, String),
    #[error("cannot make {0}: {1}")]
    Bundle(&'static str, String),
    #[error("cannot serve on {0}: {1}; choose another `--host` or `--port`")]
    Serve(String, String),
    #[error("{} is not in a Perro project: no project.toml there or above", .0.display())]
    NoProject(PathBuf),
    #[error("{} already exists; choose another `--name`, or another place", .0.display())]
    Exists(PathBuf),
    #[error("the engine's source is not at {}; set PERRO_ENGINE_DIR to a checkout of Perro", .0.display())]
    NoEngine(PathBuf),
    #[error("this path cannot be written into a manifest or a profile, because it is not Unicode: {}", .0.display())]
    NotUnicode(PathBuf),
    #[error("this user has no cache folder; set PERRO_CACHE_DIR")]
    NoCache,
    #[error("{name}: {cause}")]
    Setting { name: &'static str, cause: String },
    #[error(
        "cannot start `cargo`: {0}; Perro needs Rust: run `curl --proto '=https' -sSf https://sh.rustup.rs | sh`, or see https://rustup.rs"
    )]
    NoCargo(io::Error),
    #[error(
        "sound and gamepads are built against ALSA and udev; run `sudo apt install pkg-config libasound2-dev libudev-dev`, \
         or `sudo dnf install pkgconf alsa-lib-devel systemd-devel`, or give the flag `--headless`"
    )]
    NoLibraries,
    #[error("Perro needs Rust {0} or later; run `rustup update`")]
    OldRust(&'static str),
    #[error(
        "`{0}` is not installed; on Debian and Ubuntu run `apt install build-essential`, \
         on Fedora `dnf install gcc-c++`, and on macOS `xcode-select --install`"
    )]
    NoCompiler(&'static str),
    #[error("this user has no home folder; set HOME")]
    NoHome,
    #[error("{}:{}: this mark of perro's has no partner, so the file is left alone; remove the line", .0.display(), .1)]
    Profile(PathBuf, usize),
    #[error("{0}\nnote: the old scripts run on")]
    Rebuild(Box<Error>),
    #[error("a test has failed")]
    Tests,
    #[error("`{0}` is not installed; run `rustup component add {1}`")]
    NoComponent(&'static str, &'static str),
    #[error("{0} would change; run `perro format`")]
    Unformatted(String),
    #[error("the doctor has found {0}")]
    Unhealthy(String),
    #[error("{0}")]
    Upload(String),
    #[error("the code does not compile")]
    Compile,
    #[error(
        "Cargo failed, as it says above; if that concerns a dependency of the scripts, mend deps.toml"
    )]
    Cargo,
    #[error("the project has {} {}", .0.len(), if .0.len() == 1 { "error" } else { "errors" })]
    Content(Vec<Diagnostic>),
    #[error("cannot {action} {}: {source}", path.display())]
    File {
        action: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    #[error("{cause}\nnote: {} is the old game, from an earlier build", game.display())]
    OldOutput { cause: Box<Error>, game: PathBuf },
}

impl Error {
    /// A mistake on the command line that its parser cannot see.
    pub fn usage(message: &str) -> Self {
        let kind = clap::error::ErrorKind::ValueValidation;
        clap::Error::raw(kind, format!("{message}\n")).into()
    }

    /// For `map_err`: what could not be done, and to which file.
    pub fn file(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File {
            action,
            path: path.to_owned(),
            source,
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Content(vec![diagnostic])
    }
}
