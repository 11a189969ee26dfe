//! What all assets share: the form that is read in place, the job of importing a file, and the
//! store that a running game keeps them in.
//!
//! Each kind of asset has a crate of its own, with an [`Asset`] type and an [`Importer`].

mod baked;
mod import;
mod kind;
mod path;
mod store;
#[cfg(test)]
mod tests;

pub use baked::{Asset, AssetError, Baked, Bytes, require};
pub use import::{Files, Import, ImportOptions, Imported, Importer, Mention, Part};
pub use kind::{ArchivedKind, ArchivedShaderKind, AssetId, FileId, Kind, ShaderKind};
pub use path::{AssetPath, has_extension};
pub use store::{AssetSource, Assets};
