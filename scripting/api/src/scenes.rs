//! The types that the calls on scenes, collections, cameras and the window take and give.

pub use crate::macros::all::{get_skeleton_bone_index, get_skeleton_bone_name, set_tags};
pub use perro_nodes::CursorIcon;
pub use perro_scripting::{
    CameraRay3D, FrameRateCap, LoadError, NodeCollection, NodeSceneSpec, NodeScriptSpec, NodeSpec,
    ProfilingSnapshot, WindowMode,
};

/// The result of a typed load.
pub type LoadResult<T> = Result<T, LoadError>;
