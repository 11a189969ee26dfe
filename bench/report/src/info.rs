//! `run.json`, `symbols.json` and `trace_status.json`.

use crate::files::{self, Error};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// That of a run's format.
pub const VERSION: u64 = 1;

/// What `run.json` holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunInfo {
    /// [`VERSION`], when the run was made.
    pub version: u64,
    /// How far the game got.
    pub status: Status,
    /// The game's, unless a signal ended it.
    pub exit_code: Option<i32>,
    /// Seconds since 1970.
    pub started_unix: u64,
    /// The game's name.
    pub project: String,
    /// How it was run.
    pub settings: Settings,
    /// Where.
    pub machine: Machine,
    /// What it was made of.
    pub build: Build,
    /// The project's checkout, if it is one.
    pub git: Option<Git>,
    /// Every update hook.
    pub hooks: Vec<Hook>,
}

/// How far a game got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It has not ended, or `perro bench` was killed.
    Running,
    /// It ended well.
    Complete,
    /// It was asked to end before its frames were done.
    Interrupted,
    /// It ended with an error, or was killed.
    Failed,
}

/// The flags of `perro bench`, and what follows from them and from the environment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The first scene.
    pub scene: String,
    /// A hash of the recording that is played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// `--sim` or `PERRO_SIM`, as given.
    pub sim: Option<String>,
    /// What that does on this machine.
    pub sim_effect: String,
    /// `--headless`.
    pub headless: bool,
    /// The size of the picture, if it is drawn with no window.
    pub offscreen: Option<[u32; 2]>,
    /// `fixed` or `real`.
    pub clock: String,
    /// False under `PERRO_LANES=off`.
    pub own_lane: bool,
    /// Cargo's profile.
    pub profile: String,
    /// `--deep`.
    pub deep: bool,
    /// `--cpu-samples`.
    pub cpu_samples: bool,
    /// `--frames`.
    pub frames: Option<u64>,
    /// `--warmup-frames`.
    pub warmup_frames: u64,
    /// `--target-fps`.
    pub target_fps: f64,
    /// `--budget-ms`.
    pub budget_ms: Option<f64>,
    /// `--repeat`.
    pub repeat: u32,
    /// The cap on the trace.
    pub max_trace_bytes: u64,
}

impl Settings {
    /// Where frames go, in words.
    pub fn display(&self) -> String {
        match self.offscreen {
            Some([width, height]) => format!("offscreen at {width}x{height}"),
            None if self.headless => "headless".to_owned(),
            None => "in a window".to_owned(),
        }
    }

    pub(crate) fn has_window(&self) -> bool {
        !self.headless && self.offscreen.is_none()
    }
}

/// The hardware.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Machine {
    /// Such as `linux`.
    pub os: String,
    /// Such as `x86_64`.
    pub arch: String,
    /// The processor's name.
    pub cpu: Option<String>,
    /// How many cores a process may use.
    pub cores: usize,
    /// All of its memory.
    pub memory_bytes: Option<u64>,
    /// The name of the GPU that drew the run.
    pub gpu: Option<String>,
}

/// What a game was made of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    /// The engine's version.
    pub perro: String,
    /// The compiler's.
    pub rustc: Option<String>,
    /// Of the scripts as compiled.
    pub scripts_hash: String,
    /// Of the baked assets and settings.
    pub assets_hash: String,
}

/// The state of a checkout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Git {
    /// That of `HEAD`.
    pub commit: String,
    /// `None` when detached.
    pub branch: Option<String>,
    /// Whether the project's folder has changes.
    pub dirty: Option<bool>,
}

/// An update hook, and the lane that its source allows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hook {
    /// The script's `res://` path.
    pub source: String,
    /// `on_update` or `on_fixed_update`.
    pub name: String,
    /// `world`, `own` or `shared`.
    pub lane: String,
    /// What keeps it in the world lane.
    pub reason: Option<Reason>,
}

/// A piece of code that the own lane does not offer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    /// Its file's `res://` path.
    pub source: String,
    /// Its line.
    pub line: u32,
    /// What it does.
    pub message: String,
}

/// A piece of a script that has a scope, whether or not it ran.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Symbol {
    /// Empty for a statement.
    pub name: String,
    /// Such as `script.function` or `api.node`.
    pub category: String,
    /// Its file's `res://` path.
    pub source: String,
    /// Its line.
    pub line: u32,
    /// The text of that line.
    pub code: String,
    /// For a function whose only cost is one loop: the line of that.
    pub loop_line: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Symbols<List> {
    version: u64,
    pub symbols: List,
}

/// Writes `symbols.json`.
pub fn write_symbols(folder: &Path, symbols: &[Symbol]) -> Result<(), Error> {
    files::write_json(
        &folder.join("symbols.json"),
        &Symbols {
            version: VERSION,
            symbols,
        },
    )
}

/// Where run `number` of `--repeat` lies, counted from 1. The first is the folder itself.
pub fn repeat_folder(folder: &Path, number: u32) -> PathBuf {
    match number {
        1 => folder.to_owned(),
        _ => folder.join(format!("repeat-{number}")),
    }
}

impl RunInfo {
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let (path, absent) = (folder.join("run.json"), || Error::NoRun(folder.to_owned()));
        match files::read_json::<Versioned>(&path)?
            .ok_or_else(absent)?
            .version
        {
            version if version > VERSION => Err(Error::Newer(path, version)),
            _ => files::read_json(&path)?.ok_or_else(absent),
        }
    }

    /// Writes `run.json`.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        files::write_json(&folder.join("run.json"), self)
    }

    /// Writes it again, with what only the game could find out.
    pub fn finish(&mut self, folder: &Path) -> Result<(), Error> {
        self.machine.gpu = TraceStatus::read(folder)?.gpu;
        self.write(folder)
    }
}

/// What `trace_status.json` says, as of the last flush.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TraceStatus {
    pub complete: bool,
    pub dropped_frames: Option<u64>,
    pub dropped_events: Option<u64>,
    pub dropped_markers: Option<u64>,
    pub dropped_slices: Option<u64>,
    pub dropped_scopes: Option<u64>,
    pub write_error: Option<String>,
    pub gpu: Option<String>,
    pub threads: Vec<Thread>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Thread {
    pub name: String,
    /// Whether it is one of the pool's.
    pub core: bool,
}

impl TraceStatus {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        files::read_json(&folder.join("trace_status.json")).map(Option::unwrap_or_default)
    }
}
