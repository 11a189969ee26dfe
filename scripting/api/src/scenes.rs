//! The types that scene and collection calls take and give.

pub use perro_scripting::{LoadError, NodeCollection, NodeSceneSpec, NodeScriptSpec, NodeSpec};

/// The result of a typed load.
pub type LoadResult<T> = Result<T, LoadError>;
