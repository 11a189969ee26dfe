//! Runs scripts: one batch per script type, three lanes, signals, timers and scene loads.
//!
//! Scripts see this crate through `perro_api`. The runner drives it through [`Game`].

mod attach;
mod batch;
mod behaviour;
mod by_name;
pub mod calls;
mod camera_ray;
mod code;
mod collections;
mod commands;
mod context;
mod depth;
mod dispatch;
mod game;
mod lanes;
mod library;
mod panics;
mod passes;
mod pause;
mod picture;
mod plain;
mod preloads;
mod reload;
mod removal;
mod reports;
mod scenes;
mod scripts;
mod signals;
mod tasks;
#[cfg(test)]
mod tests;
mod timers;
mod translated;
mod tweens;
mod window;

pub use batch::StateDigest;
pub use behaviour::{Behaviour, CallError, Lane, Pass, Vars};
pub use by_name::Member;
pub use camera_ray::CameraRay3D;
pub use code::ScriptType;
pub use collections::{NodeBatch, NodeCollection, NodeSceneSpec, NodeScriptSpec, NodeSpec};
pub use context::{
    InputWindow, LooseContext, ResourceWindow, RuntimeWindow, ScriptAPI, ScriptContext,
};
pub use dispatch::{Project, Site};
pub use game::Game;
pub use library::{Host, Library, fingerprint};
pub use panics::{Panic, guarded, install_panic_hook};
pub use picture::{Picture, SharedPicture, Still, StillOf};
pub use plain::{NotPlain, Plain, PlainProof, Probe, assert_plain};
pub use reload::{Codec, Field, NoCodec, ReloadError, SceneReload, Shape};
pub use scenes::{LoadError, SceneKey, SceneSource};
pub use scripts::{Options, Scripts};
pub use tasks::{Task, TaskID, TasksModule};
pub use tweens::{Ease, Tween, TweenID, Tweenable, TweensModule};
pub use window::{FrameRateCap, ProfilingSnapshot, WindowLink, WindowMode, WindowRequest};

// `node_collection!` names its types by the paths that they have in a game.
#[cfg(test)]
extern crate self as perro_api;
#[cfg(test)]
use crate as runtime_api;
