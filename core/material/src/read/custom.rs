//! The keys that only a custom material has.

use perro_assets::Kind as AssetKind;
use perro_scn::{Kind, Value};
use perro_source::Location;

use super::keys::{Keys, Notes};
use super::values::{FLAG, Form, NUMBER, tuple};
use crate::{Custom, MAX_BAKE_SIDE, MAX_IMAGES, Named, ParamValue};

const SIDES: Form<[u32; 2]> = Form {
    wanted: "1 number, or 2 in parentheses, from 1 to 8192",
    read: |value| {
        let sides = tuple(value).or_else(|| (NUMBER.read)(value).map(|side| [side; 2]))?;
        let sides = sides.map(|side| side as u32);
        sides
            .iter()
            .all(|side| (1..=MAX_BAKE_SIDE).contains(side))
            .then_some(sides)
    },
};

pub(super) fn read(keys: &mut Keys<'_, '_, '_>, custom: &mut Custom) {
    let shader = keys.read("shader_path shader path", |entry, notes| {
        match &entry.value.kind {
            Kind::Text(path) => Some((path, &entry.value.at)),
            _ => notes.refuse(entry, "the path of a `.wgsl` file"),
        }
    });
    if let Some((path, at)) = shader {
        keys.notes.mention(path, AssetKind::Shader, at);
        custom.shader_path = path.to_string();
    }
    if let Some(value) = keys.read("params custom_params", |entry, _| Some(&entry.value)) {
        custom.params = params(value, keys.notes);
    }
    if let Some(value) = keys.read("images image_params textures", |entry, _| {
        Some(&entry.value)
    }) {
        custom.images = images(value, keys.notes);
    }
    let outputs = [
        ("surface standard lit pbr true", false),
        ("final raw unlit none false", true),
    ];
    custom.is_final =
        keys.choose("output shader_output lighting light lit", &outputs) == Some(true);
    keys.set("release_bake", FLAG, &mut custom.release_bake);
    keys.set(
        "bake_resolution bake_size",
        SIDES,
        &mut custom.bake_resolution,
    );
    let uses = [("runtime", false), ("baked bake auto both", true)];
    custom.release_bake |= keys.choose("shader_use bake_mode", &uses) == Some(true);
}

/// Reports what is amiss in the material as a whole.
pub(super) fn check(custom: &Custom, at: &Location, notes: &mut Notes<'_>) {
    if custom.shader_path.is_empty() {
        notes.warn(at, "a custom material needs a `shader_path`");
    }
    if custom.release_bake {
        notes.warn(
            at,
            "shaders are not baked into textures, so this material keeps its shader in a build",
        );
    }
}

/// The values of an object or a list, or else the value itself.
fn members(value: &Value) -> Vec<(Option<String>, &Value)> {
    match &value.kind {
        Kind::Object(entries) => entries
            .iter()
            .map(|it| (Some(it.name.to_string()), &it.value))
            .collect(),
        Kind::Array(items) => items.iter().map(|item| (None, item)).collect(),
        _ => vec![(None, value)],
    }
}

fn params(all: &Value, notes: &mut Notes<'_>) -> Vec<Named<ParamValue>> {
    let params = members(all).into_iter().filter_map(|(name, written)| {
        let value = (NUMBER.read)(written)
            .map(ParamValue::F32)
            .or_else(|| (FLAG.read)(written).map(ParamValue::Bool))
            .or_else(|| tuple(written).map(ParamValue::Vec2))
            .or_else(|| tuple(written).map(ParamValue::Vec3))
            .or_else(|| tuple(written).map(ParamValue::Vec4));
        if value.is_none() {
            skip(
                written,
                "a param must be a number, a tuple, `true` or `false`",
                notes,
            );
        }
        Some(Named {
            name,
            value: value?,
        })
    });
    params.collect()
}

fn images(all: &Value, notes: &mut Notes<'_>) -> Vec<Named<String>> {
    let mut images = Vec::new();
    for (name, value) in members(all) {
        match &value.kind {
            _ if images.len() == MAX_IMAGES => {
                notes.warn(
                    &value.at,
                    format!("only the first {MAX_IMAGES} images count"),
                );
                break;
            }
            Kind::Text(path) => {
                notes.mention(path, AssetKind::Image, &value.at);
                images.push(Named {
                    name,
                    value: path.to_string(),
                });
            }
            _ => skip(value, "an image must be a path in quotes", notes),
        }
    }
    images
}

fn skip(value: &Value, message: &str, notes: &mut Notes<'_>) {
    let help = "it is left out, and those after it move up one place";
    notes.advise(&value.at, message, |warning| warning.help(help));
}
