//! `perro-bake inspect`: the figures of one file, counted from what its importer gives.

use std::path::Path;

use perro_archive::{Archive, ArchiveError, Codec, VERSION};
use perro_assets::{Asset, Baked, Imported, Kind, has_extension};
use perro_import::format_of;
use perro_media::{Image, Sound};
use perro_mesh::Mesh;
use perro_source::Diagnostic;
use serde_json::{Value, json};

use crate::loose::Loose;

/// One JSON object: the figures of a model, an image or a sound, or else the entries that the file
/// gives or, as an archive, holds.
pub fn inspect(file: &Path, warnings: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let error = |message: String| Diagnostic::error(message).in_file(file.display().to_string());
    let loose = Loose::read(file)?;
    let (path, bytes) = (&loose.path, &loose.bytes);
    if format_of(path).is_none() {
        return match list(bytes) {
            Err(ArchiveError::NotAnArchive) if !has_extension(path, "perro") => Err(error(
                "this is no archive, and no importer reads such a file".into(),
            )),
            list => Ok(list.map_err(|cause| error(cause.to_string()))?.to_string()),
        };
    }
    Ok(figures(path, &loose.import(warnings)?).to_string())
}

fn figures(path: &str, imported: &Imported) -> Value {
    let count = |kind| imported.parts.iter().filter(|it| it.kind == kind).count();
    if count(Kind::Model) > 0 {
        let triangles: usize = parts::<Mesh>(imported)
            .map(|it| it.triangles().count())
            .sum();
        json!({
            "meshes": count(Kind::Mesh),
            "triangles": triangles,
            "animations": count(Kind::Clip),
            "skins": count(Kind::Skeleton),
        })
    } else if let Some(image) = imported.part::<Image>("") {
        json!({ "width": image.width.to_native(), "height": image.height.to_native() })
    } else if let Some(sound) = imported.part::<Sound>("") {
        json!({
            "channels": sound.channels.to_native(),
            "rate": sound.rate.to_native(),
            "frames": sound.frames.to_native(),
        })
    } else {
        let entries = imported.parts.iter().map(|part| {
            let (path, kind) = (format!("{path}{}", part.suffix), format!("{:?}", part.kind));
            json!({ "path": path, "kind": kind, "size": part.bytes.len() })
        });
        json!({ "entries": Vec::from_iter(entries) })
    }
}

fn parts<T: Asset>(imported: &Imported) -> impl Iterator<Item = Baked<T>> {
    let parts = imported.parts.iter().filter(|it| it.kind == T::KIND);
    parts.flat_map(|it| Baked::read(it.bytes.clone()))
}

/// Reads every entry, so that a damaged one is an error.
fn list(archive: &[u8]) -> Result<Value, ArchiveError> {
    let mut entries = Vec::new();
    for entry in Archive::open(archive)?.entries() {
        let payload = entry.payload();
        entries.push(json!({
            "path": entry.path(),
            "kind": format!("{:?}", payload.kind),
            "size": entry.bytes()?.len(),
            "stored": payload.stored,
            "left_out": payload.codec == Codec::LeftOut,
        }));
    }
    Ok(json!({ "version": VERSION, "entries": entries }))
}
