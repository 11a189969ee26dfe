//! `perro import_anim`: one clip of a glTF file as `.panim` text.

use std::path::Path;

use perro_animation::{Skeleton, retarget_panim};
use perro_assets::{AssetPath, Assets, Baked, Imported};
use perro_model::{Model, animation_to_panim};
use perro_source::{Diagnostic, Source};

use crate::loose::Loose;

/// Which clip to convert, and how.
pub struct Conversion<'a> {
    /// The model.
    pub input: &'a Path,
    /// A clip's name, or else its index.
    pub clip: &'a str,
    /// The keys a second.
    pub fps: f32,
    /// The object that the bones' tracks go to.
    pub skeleton: &'a str,
    /// A `.pretarget` file, and perhaps the model that has its target's rest poses.
    pub retarget: Option<(&'a Path, Option<&'a Path>)>,
}

fn fault(file: &Path, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).in_file(file.display().to_string())
}

fn import(file: &Path, warnings: &mut Vec<Diagnostic>) -> Result<(String, Imported), Diagnostic> {
    let loose = Loose::read(file)?;
    if !AssetPath::split(&loose.path).is_model() {
        return Err(fault(file, "this is not a `.glb` or `.gltf` file"));
    }
    Ok((loose.path.clone(), loose.import(warnings)?))
}

fn skeletons(model: &Imported) -> Vec<Baked<Skeleton>> {
    (0..)
        .map_while(|index| model.part(&format!(":skeleton[{index}]")))
        .collect()
}

/// The text.
pub fn convert_clip(
    wanted: &Conversion<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<String, Diagnostic> {
    let (input, clip, assets) = (wanted.input, wanted.clip, Assets::default());
    let (path, imported) = import(input, warnings)?;
    assets.add(&path, &imported);
    let model = Model::load(&assets, &path).map_err(|cause| fault(input, cause.to_string()))?;
    let names = model.names("anim");
    let numbered = clip.parse().ok().filter(|&index| index < names.len());
    let index = names
        .clone()
        .position(|name| name == clip)
        .or(numbered)
        .ok_or_else(|| match names.len() {
            0 => fault(input, "the model has no clip"),
            _ => fault(
                input,
                format!("the model has no clip `{clip}`{}", model.offer("anim")),
            )
            .suggest(clip, names),
        })?;
    let text = animation_to_panim(&assets, &path, wanted.fps, index, wanted.skeleton);
    let text = text.map_err(|cause| fault(input, cause.to_string()))?;
    if !text.contains("\n@") {
        let message =
            "the clip moves no node and no bone, and `.panim` has no key for morph weights";
        warnings.push(Diagnostic::warning(message).in_file(input.display().to_string()));
    }
    let Some((map, rig)) = wanted.retarget else {
        return Ok(text);
    };
    let map = Source::decode(map.display().to_string(), &Loose::read(map)?.bytes)?;
    let mut targets = Vec::new();
    if let Some(rig) = rig {
        targets = skeletons(&import(rig, warnings)?.1);
        if targets.is_empty() {
            return Err(fault(rig, "the target rig has no skin"));
        }
    }
    retarget_panim(
        &Source::new(input.display().to_string(), text),
        &map,
        [&skeletons(&imported), &targets],
        warnings,
    )
}
