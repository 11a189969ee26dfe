//! Everything that `project.toml` and `input_map.toml` say, as plain data.
//! Every type here can be written as a constant, so a shipped game keeps its settings in a `static`.

mod bindings;
mod choices;
mod folders;
mod keys;
mod tables;
mod values;

pub use bindings::{
    Action, GamepadButton, InputBinding, JoyConButton, KeyCode, MouseButton, StickPush,
};
pub use choices::{
    AntiAlias, Choice, Hdr, OcclusionCulling, Os, ParticleSim, PowerPreference, ShadowQuality,
    Ssao, SteamInput, SystemFont, TextureFilter, ToneMap,
};
pub use tables::{Audio, Graphics, Localization, Physics, Runtime, Settings, Steam, Ui, Web};
pub use values::{AspectRatio, Depot, Font, FrameRateCap, List, Text};
pub use {choices::Part, tables::Build};
