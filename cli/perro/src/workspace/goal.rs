//! What a workspace is asked to build.

use perro_source::Edition;
use serde::{Deserialize, Serialize};

/// What the flags `--demo`, `--playtest` and `--tools` ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Variant {
    pub is_demo: bool,
    pub is_playtest: bool,
    pub has_tools: bool,
}

impl Variant {
    pub fn of(edition: Edition, has_tools: bool) -> Self {
        Self {
            is_demo: edition == Edition::Demo,
            is_playtest: edition == Edition::Playtest,
            has_tools,
        }
    }

    pub fn edition(self) -> Edition {
        match (self.is_demo, self.is_playtest) {
            (true, _) => Edition::Demo,
            (_, true) => Edition::Playtest,
            _ => Edition::Full,
        }
    }
}

/// What is linked into a game to watch it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Profiler {
    Tracy,
    /// That of `perro bench`. With `symbols`, the game keeps its names and the scripts' lines.
    Record {
        symbols: bool,
    },
}

/// How the scripts are compiled in dev.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effort {
    /// Not optimised, and with all that a debugger can show.
    Debug,
    Quick,
    Release,
}

/// What the workspace is set up to build.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// The scripts alone, exactly as `Dev` builds them.
    Scripts,
    /// The runner, and the scripts as a dynamic library.
    Dev {
        effort: Effort,
        window: bool,
        profiler: Option<Profiler>,
    },
    /// The tests of the scripts, which are run or else only linted.
    Tests { is_linted: bool },
    /// The scripts of the one DLC among the sources, as a dynamic library for a shipped game.
    Dlc { dev_profile: bool },
    /// One executable, or for Android one library.
    Game {
        is_library: bool,
        dev_profile: bool,
        importers: bool,
        network: bool,
        window: bool,
        profiler: Option<Profiler>,
    },
}

impl Goal {
    /// Whether the scripts are a dynamic library that the runner can reload.
    pub(super) fn is_reloadable(self) -> bool {
        matches!(self, Self::Scripts | Self::Dev { .. })
    }

    /// Whether the game is a library, which Android loads.
    pub(super) fn is_library(self) -> bool {
        matches!(self, Self::Game { is_library, .. } if is_library)
    }

    pub fn has_window(self) -> bool {
        matches!(self, Self::Dev { window, .. } | Self::Game { window, .. } if window)
    }

    pub(super) fn profiler(self) -> Option<Profiler> {
        match self {
            Self::Scripts | Self::Tests { .. } | Self::Dlc { .. } => None,
            Self::Dev { profiler, .. } | Self::Game { profiler, .. } => profiler,
        }
    }
}
