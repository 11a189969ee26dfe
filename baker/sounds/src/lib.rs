//! Imports sounds.

/// An [`Importer`](perro_assets::Importer).
pub fn import(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}
