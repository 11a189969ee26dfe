//! `perro-bake inspect`: the figures of one file, counted from what its importer gives.

use std::fs::{self, File};
use std::path::{self, Path};

use perro_archive::{Archive, ArchiveError, Codec, VERSION, is_entry_path};
use perro_assets::{Asset, Baked, Files, ImportOptions, Imported, Kind, has_extension};
use perro_import::format_of;
use perro_media::{Image, Sound};
use perro_mesh::Mesh;
use perro_source::Diagnostic;
use rkyv::util::AlignedVec;
use serde_json::{Value, json};

/// One JSON object: the figures of a model, an image or a sound, or else the entries that the file
/// gives or, as an archive, holds.
pub fn inspect(file: &Path, warnings: &mut Vec<Diagnostic>) -> Result<String, Diagnostic> {
    let error = |message: String| Diagnostic::error(message).in_file(file.display().to_string());
    let unreadable = |cause| error(format!("cannot read the file: {cause}"));
    let mut bytes = AlignedVec::<16>::new();
    let read = File::open(file).and_then(|mut it| bytes.extend_from_reader(&mut it));
    let absolute = read
        .and_then(|_| path::absolute(file))
        .map_err(unreadable)?;

    let is_res =
        |folder: &&Path| folder.ends_with("res") && folder.join("../project.toml").is_file();
    let root = absolute.ancestors().find(is_res).or(absolute.parent());
    let root = root.unwrap_or(&absolute);
    let inside = absolute.iter().skip(root.iter().count());
    let path = format!(
        "res://{}",
        Vec::from_iter(inside.map(|it| it.to_string_lossy())).join("/")
    );

    if format_of(&path).is_none() {
        return match list(&bytes) {
            Err(ArchiveError::NotAnArchive) if !has_extension(&path, "perro") => Err(error(
                "this is no archive, and no importer reads such a file".into(),
            )),
            list => Ok(list.map_err(|cause| error(cause.to_string()))?.to_string()),
        };
    }
    let imported = perro_import::import(&path, &bytes, &Beside(root), ImportOptions::default());
    let mut imported = imported.map_err(|failed| {
        warnings.extend(failed.notes.warnings);
        failed.error
    })?;
    warnings.append(&mut imported.warnings);
    Ok(figures(&path, &imported).to_string())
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

/// The files below a folder, which is not listed: it may be a whole home.
struct Beside<'a>(&'a Path);

impl Files for Beside<'_> {
    fn contains(&self, path: &str) -> bool {
        is_entry_path(path) && self.0.join(&path["res://".len()..]).is_file()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.contains(path) {
            return Err(Diagnostic::error(format!("`{path}` does not exist")));
        }
        let bytes = fs::read(self.0.join(&path["res://".len()..]));
        bytes.map_err(|cause| Diagnostic::error(format!("cannot read `{path}`: {cause}")))
    }
}
