//! Keys that are read and checked, but that nothing acts on, because the engine lacks the feature.
//! They are listed on request and never warned about: setting them is no mistake.

use std::fmt;

use perro_source::Location;

/// A part of the engine that has settings but is not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// Drawing meshes in clusters.
    Meshlets,
    /// `input` under `[steam]`.
    SteamInput,
}

impl Feature {
    /// The feature that `key` waits for, or `None` if the key takes effect.
    pub(crate) fn of(key: &str) -> Option<Self> {
        Some(match key.split_once('.').unwrap_or((key, "")) {
            ("graphics", name) if name.contains("meshlet") => Self::Meshlets,
            ("steam", "input") => Self::SteamInput,
            _ => return None,
        })
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Meshlets => "meshlets",
            Self::SteamInput => "Steam Input",
        })
    }
}

/// A key that a project sets and that has no effect.
#[derive(Clone, Debug)]
pub struct DormantKey {
    /// Its dotted name, such as `graphics.meshlets`.
    pub key: &'static str,
    /// Where its value stands.
    pub at: Location,
    /// What it waits for.
    pub needs: Feature,
}
