//! Assets in the form that a game reads in place.
//!
//! The baker builds a [`Scene`], and the game reads the same bytes as an [`ArchivedScene`].

mod bounded;
mod scene;
pub mod settings;
#[cfg(test)]
mod tests;
mod validate;
mod value;

pub use bounded::Bounded;
pub use scene::{
    ArchivedFields, ArchivedLook, ArchivedScene, ArchivedSceneScript, ArchivedScriptVar,
    ArchivedTagged, Fields, Look, Scene, SceneScript, ScriptVar, Tagged,
};
pub use settings::{FrameRateCap, Settings};
pub use validate::SceneError;
pub use value::{ArchivedValue, Value};
