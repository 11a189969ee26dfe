//! Reads the keys of a `.pmat` file or an inline material. A key that cannot be used is a warning.

mod custom;
mod keys;
mod lines;
mod modifiers;
mod values;

use perro_assets::{AssetPath, Import, Kind as AssetKind};
use perro_scn::{Entry, Kind, Value, read_object};
use perro_source::{Diagnostic, Warnings};

use crate::{AlphaMode, Custom, Material, Shading, TextureSlot};
use keys::{Keys, Notes, is_named};
use values::{COLOR, COUNT, FLAG, INDEX, NUMBER, choice};

const PBR: &str = "pbr_metallic_roughness";

/// The [`Importer`](perro_assets::Importer) of `.pmat` files.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let mut found = Vec::new();
    let (object, fault) = match read_object(&source, &mut Warnings::new(&mut found)) {
        Ok(object) => (object, None),
        Err(fault) if lines::has_braces(&source) => return Err(fault),
        Err(fault) => (
            lines::read(&source, &mut Warnings::new(&mut found)),
            Some(fault),
        ),
    };
    let (material, has_keys) = read(&object, import, &mut found)?;
    if !has_keys {
        let empty = || object.at.error("the file has no key of a material");
        return Err(fault
            .unwrap_or_else(empty)
            .help("the smallest material is `type = \"standard\"`"));
    }
    import.out.warnings.append(&mut found);
    import.emit("", &material)
}

/// Reads an inline `material = { .. }`. Its warnings and the files that it names go to `import`.
pub fn from_value(value: &Value, import: &mut Import<'_>) -> Result<Material, Diagnostic> {
    let mut found = Vec::new();
    let (material, has_keys) = read(value, import, &mut found)?;
    if !has_keys && found.is_empty() {
        found.push(Diagnostic::warning("this material has no keys").at(value.at.clone()));
    }
    import.out.warnings.append(&mut found);
    Ok(material)
}

/// The material, and whether any key was one that materials have.
fn read(
    object: &Value,
    import: &mut Import<'_>,
    found: &mut Vec<Diagnostic>,
) -> Result<(Material, bool), Diagnostic> {
    let Kind::Object(entries) = &object.kind else {
        return Err(object
            .at
            .error("a material must be an object, such as `{ color = (1, 0, 0) }`"));
    };
    let mut notes = Notes::new(found, &mut import.out.mentions);
    let (name, shading) = shading(entries, &mut notes);
    let mut flat = Vec::new();
    flatten(entries, &mut flat);
    let has_keys = entries.iter().any(|entry| is_named(entry, "type"));
    flat.retain(|entry| !is_named(entry, "type"));

    let mut keys = Keys::new(flat, &mut notes);
    let material = read_keys(&mut keys, shading);
    let has_keys = has_keys || keys.has_known();
    keys.finish_with(&format!("a material of type `{name}`"), type_with);
    if let Shading::Custom(custom) = &material.shading {
        custom::check(custom, &object.at, &mut notes);
    }
    found.sort_by_key(|warning| warning.location().map_or(usize::MAX, |at| at.bytes().start));
    Ok((material, has_keys))
}

fn flatten<'v>(entries: &'v [Entry], flat: &mut Vec<&'v Entry>) {
    for entry in entries {
        match &entry.value.kind {
            Kind::Object(inner) if is_named(entry, PBR) => flatten(inner, flat),
            _ => flat.push(entry),
        }
    }
}

/// Each type, by its names.
fn types() -> [(&'static str, Shading); 6] {
    [
        ("standard pbr", Shading::Standard),
        ("unlit", Shading::Unlit),
        ("toon cel", Shading::TOON),
        ("hand_drawn drawn", Shading::HAND_DRAWN),
        ("pixel_surface pixel", Shading::PIXEL_SURFACE),
        ("custom", Shading::Custom(Custom::default())),
    ]
}

/// The first `type` counts, wherever it stands.
fn shading(entries: &[Entry], notes: &mut Notes<'_>) -> (&'static str, Shading) {
    let options = types().map(|(names, shading)| (names, (keys::first(names), shading)));
    let mut written = entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| is_named(entry, "type"));
    let Some((place, entry)) = written.next() else {
        return options[0].1.clone();
    };
    for (_, later) in written {
        notes.warn(&later.name.at, "only the first `type` counts");
    }
    let chosen = choice(entry, &options, notes).unwrap_or_else(|| options[0].1.clone());
    if place > 0 && chosen.1 != Shading::Standard {
        let help = "it counts here, but reference Perro makes this a standard material";
        notes.advise(&entry.name.at, "`type` is not the first key", |it| {
            it.help(help)
        });
    }
    chosen
}

/// The first type that has this key.
fn type_with(entry: &Entry) -> Option<&'static str> {
    types().into_iter().find_map(|(names, shading)| {
        let (mut warnings, mut mentions) = (Vec::new(), Vec::new());
        let mut notes = Notes::new(&mut warnings, &mut mentions);
        let mut keys = Keys::new([entry], &mut notes);
        read_keys(&mut keys, shading);
        keys.has_known().then(|| keys::first(names))
    })
}

fn read_keys(keys: &mut Keys<'_, '_, '_>, shading: Shading) -> Material {
    let mut it = Material::new(shading);
    keys.set("base_color_factor color", COLOR, &mut it.base_color_factor);
    if let Some([red, green, blue, _]) = keys.get("emissive_factor", COLOR) {
        it.emissive_factor = [red, green, blue];
    }
    let modes = [
        ("OPAQUE", AlphaMode::Opaque),
        ("MASK", AlphaMode::Mask),
        ("BLEND", AlphaMode::Blend),
    ];
    it.alpha_mode = keys.choose("alpha_mode", &modes).unwrap_or(it.alpha_mode);
    keys.set("alpha_cutoff", NUMBER, &mut it.alpha_cutoff);
    keys.set("double_sided", FLAG, &mut it.double_sided);
    keys.set("flat_shading", FLAG, &mut it.flat_shading);
    it.base_color_texture = slot(keys, "base_color_texture", "");
    it.vertex_modifiers = keys
        .read("vertex_modifiers", modifiers::list)
        .unwrap_or_default();
    match &mut it.shading {
        Shading::Standard | Shading::Unlit => {}
        Shading::Toon {
            band_count,
            rim_strength,
            outline_width,
        } => {
            keys.set("band_count", COUNT, band_count);
            keys.set("rim_strength", NUMBER, rim_strength);
            keys.set("outline_width", NUMBER, outline_width);
            it.ramp_texture = slot(keys, "ramp_texture", "");
        }
        Shading::HandDrawn {
            band_count,
            hatch_scale,
            grain_strength,
        } => {
            keys.set("band_count", COUNT, band_count);
            keys.set("hatch_scale", NUMBER, hatch_scale);
            keys.set("grain_strength", NUMBER, grain_strength);
        }
        Shading::PixelSurface {
            pixel_count,
            color_levels,
            dither_strength,
        } => {
            keys.set("pixel_count", COUNT, pixel_count);
            keys.set("color_levels", COUNT, color_levels);
            keys.set("dither_strength", NUMBER, dither_strength);
        }
        Shading::Custom(custom) => custom::read(keys, custom),
    }
    if matches!(it.shading, Shading::Standard | Shading::Custom(_)) {
        keys.set("roughness_factor", NUMBER, &mut it.roughness_factor);
        keys.set("metallic_factor", NUMBER, &mut it.metallic_factor);
        keys.set("occlusion_strength", NUMBER, &mut it.occlusion_strength);
        keys.set("normal_scale", NUMBER, &mut it.normal_scale);
        it.metallic_roughness_texture = slot(keys, "metallic_roughness_texture", AssetPath::LINEAR);
        it.normal_texture = slot(keys, "normal_texture", AssetPath::LINEAR);
        it.occlusion_texture = slot(keys, "occlusion_texture", AssetPath::LINEAR);
        it.emissive_texture = slot(keys, "emissive_texture", "");
        // Those that are objects have been flattened.
        keys.read(PBR, |entry, notes| notes.refuse::<()>(entry, "an object"));
    }
    it
}

/// `suffix` goes after the path of a whole image file.
fn slot(keys: &mut Keys<'_, '_, '_>, name: &'static str, suffix: &str) -> TextureSlot {
    let slot = keys.read(name, |entry, notes| {
        let index = match &entry.value.kind {
            Kind::Word(word) if matches!(&**word, "null" | "none") => {
                return Some(TextureSlot::NONE);
            }
            Kind::Text(path) => {
                let split = AssetPath::split(path);
                let is_whole = !path.is_empty() && split.suffix.is_empty() && !split.is_model();
                let path = format!("{path}{}", if is_whole { suffix } else { "" });
                notes.mention(&path, AssetKind::Image, &entry.value.at);
                return Some(TextureSlot {
                    path,
                    ..TextureSlot::NONE
                });
            }
            Kind::Object(entries) => {
                let mut keys = Keys::new(entries.iter(), notes);
                let index = keys.get("index slot", INDEX);
                keys.finish("a texture slot");
                index
            }
            _ => (INDEX.read)(&entry.value),
        };
        let Some(index) = index else {
            return notes.refuse(entry, "the path of an image");
        };
        let help = "write a path, such as `\"res://wood.png\"` or `\"res://ship.glb:tex[0]\"`";
        notes.advise(
            &entry.value.at,
            "a texture's index alone names no image",
            |it| it.help(help),
        );
        Some(TextureSlot {
            index,
            ..TextureSlot::NONE
        })
    });
    slot.unwrap_or_default()
}
