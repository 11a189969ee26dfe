//! Imports glTF files.

/// An [`Importer`](perro_assets::Importer).
pub fn import(_: &mut perro_assets::Import<'_>) -> Result<(), perro_source::Diagnostic> {
    Ok(())
}

/// The file's default scene as `.scn` text, for `root_of`.
pub fn scene_text(
    import: &mut perro_assets::Import<'_>,
) -> Result<String, perro_source::Diagnostic> {
    Err(import.error("instancing a model's scene is not built yet"))
}
