//! From the bytes of a `.gltf` or `.glb` file to its JSON document. No index is checked here.

use gltf_json::Root;
use perro_assets::Import;
use perro_source::{Diagnostic, Source};
use serde_json::{Value, json};

const SUPPORTED: [&str; 9] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

/// The document, and the binary chunk of a `.glb`. The content tells which the file is.
pub(crate) fn read<'a>(import: &Import<'a>) -> Result<(Root, Option<&'a [u8]>), Diagnostic> {
    let bytes = import.bytes;
    let (root, chunk) = if bytes.starts_with(b"glTF") {
        let (json, chunk) = chunks(bytes).map_err(|cause| import.error(cause))?;
        let text = String::from_utf8_lossy(json);
        let root = parse(text.trim_matches(['\u{feff}', '\0', ' ']));
        let fault = |error| import.error(format!("the JSON chunk is not valid glTF: {error}"));
        (root.map_err(fault)?, chunk)
    } else {
        let source = import.source()?;
        let root = parse(source.text()).map_err(|error| located(&source, &error))?;
        (root, None)
    };
    let version = &root.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(import.error(format!("the file is glTF {version}; export it as glTF 2.0")));
    }
    let mut required = root.extensions_required.iter();
    match required.find(|name| !SUPPORTED.contains(&name.as_str())) {
        Some(name) => Err(import
            .error(format!(
                "the file requires `{name}`, which is not supported"
            ))
            .help(way_out(name))),
        None => Ok((root, chunk)),
    }
}

/// A warning about the optional extensions that have no effect here, if there are any.
pub(crate) fn ignored_extensions(root: &Root) -> Option<String> {
    let used = root.extensions_used.iter();
    let ignored = used.filter(|name| !SUPPORTED.contains(&name.as_str()));
    let names: Vec<_> = ignored.map(|name| format!("`{name}`")).collect();
    let list = names.join(", ");
    (!names.is_empty()).then(|| format!("the model is imported without {list}: not supported"))
}

fn way_out(extension: &str) -> &'static str {
    match extension {
        "KHR_draco_mesh_compression" => {
            "export it again with Draco compression off, or with meshopt compression"
        }
        "KHR_texture_basisu" | "EXT_texture_avif" | "MSFT_texture_dds" => {
            "export it again with PNG, JPEG or WebP textures"
        }
        _ => "export it again without that extension",
    }
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), &'static str> {
    const CUT: &str = "the file is cut short";
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
        word.map(|&it| u32::from_le_bytes(it) as usize).ok_or(CUT)
    };
    if word(bytes, 4)? != 2 {
        return Err("the file is not GLB version 2; export it as glTF 2.0");
    }
    // The header's length is not used: some exporters get it wrong, and each chunk has its own.
    let mut rest = bytes.get(12..).ok_or(CUT)?;
    let (mut json, mut binary) = (None, None);
    while rest.len() >= 8 && binary.is_none() {
        let Some((data, after)) = rest[8..].split_at_checked(word(rest, 0)?) else {
            return Err(CUT);
        };
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or("the file has no JSON chunk")?, binary))
}

fn parse(text: &str) -> serde_json::Result<Root> {
    serde_json::from_str(text).or_else(|strict| {
        let original: Value = serde_json::from_str(text)?;
        if let Some(version) = original["asset"]["version"].as_str()
            && version.starts_with('1')
        {
            // Nothing else of that version has today's shape, and the caller refuses it by name.
            return serde_json::from_value(json!({ "asset": { "version": version } }));
        }
        let mut mended = original.clone();
        mend(&mut mended);
        // Only the first error has a line.
        if mended == original {
            return Err(strict);
        }
        serde_json::from_value(mended)
    })
}

/// Rewrites what is valid or harmless, but does not fit the types of `gltf_json`.
fn mend(root: &mut Value) {
    tidy(root);
    let needed = [
        ("scenes", "nodes"),
        ("meshes", "primitives"),
        ("skins", "joints"),
        ("animations", "channels"),
        ("animations", "samplers"),
    ];
    for (list, key) in needed {
        for object in items(root, list).filter_map(Value::as_object_mut) {
            object.entry(key).or_insert(json!([]));
        }
    }
    for animation in items(root, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| channel["target"].get("node").is_some());
        }
    }
}

fn items<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    let list = root.get_mut(list).and_then(Value::as_array_mut);
    list.into_iter().flatten()
}

/// Drops members that are null or an index of -1, and turns `2.0` into `2`. The parser has
/// bounded the depth.
fn tidy(value: &mut Value) {
    const INDICES: [&str; 6] = [
        "bufferView",
        "indices",
        "material",
        "mesh",
        "sampler",
        "skin",
    ];
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|key, it| !(it.is_null() || *it == -1 && INDICES.contains(&&**key)));
            members.values_mut().for_each(tidy);
        }
        _ => {
            if let Some(number) = value.as_f64().filter(|&it| it == f64::from(it as u32)) {
                *value = (number as u32).into();
            }
        }
    }
}

fn located(source: &Source, error: &serde_json::Error) -> Diagnostic {
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or(&text);
    let diagnostic = Diagnostic::error(format!("this is not valid glTF: {cause}"));
    let Some(lines_before) = error.line().checked_sub(1) else {
        return diagnostic.in_file(source.name());
    };
    let lines = source.text().split_inclusive('\n').take(lines_before);
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    diagnostic.at(source.at(offset..offset))
}
