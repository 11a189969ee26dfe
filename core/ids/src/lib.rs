//! IDs, name hashes and resource paths: the ways one thing names another.
//!
//! ```
//! use perro_ids::{ScriptMemberID, func};
//!
//! const RING: ScriptMemberID = func!("ring");
//! assert_eq!(RING, func!(String::from("ring")));
//! ```

mod asset;
mod hash;
mod id;
mod macros;
mod res_path;
mod tag;

pub use asset::{AssetKind, BUILT_IN_MESHES, LoadAsset, ParticleProfileRef, SELECTORS, TileSetRef};
pub use hash::{hash_more, string_to_u64};
pub use id::{
    AnimationID, AnimationTreeID, AudioBusID, LightID, MaterialID, MeshID, NavMeshID, NodeID,
    ParseIdError, ParticleProfileID, PreloadedSceneID, ScriptMemberID, SignalID, SoundFontID,
    TagID, TextureID, TileSetID, TimerID, WebcamID,
};
pub use res_path::{ResPath, ResPathBuf, ResPathError, ResPathKind};
pub use tag::NodeTag;
