//! Clips, blend trees and skeletons, and playing them.

mod clip;
mod property;
mod skeleton;

pub use clip::*;
pub use property::Property;
pub use skeleton::*;

/// An [`Importer`](perro_assets::Importer).
pub fn import_clip(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}

/// An [`Importer`](perro_assets::Importer).
pub fn import_tree(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}

/// An [`Importer`](perro_assets::Importer).
pub fn import_skeleton(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}

/// An [`Importer`](perro_assets::Importer).
pub fn import_retarget(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}
