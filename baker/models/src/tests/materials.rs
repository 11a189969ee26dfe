use perro_assets::{Import, Imported, Kind};
use perro_material::{AlphaMode, Filter, Material, Shading, UvSet, Wrap};
use perro_media::{ColorSpace, Image};
use perro_model::{Model, material_to_pmat};
use serde_json::json;

use super::{File, PATH, PNG, assert_near};

fn material(imported: &Imported, suffix: &str) -> Material {
    imported.part::<Material>(suffix).unwrap().to_material()
}

pub(super) fn textured() -> File {
    let transform = json!({ "offset": [0.5, 0], "rotation": 1, "scale": [2, 3], "texCoord": 1 });
    File::quad(json!({
        "images": [{ "uri": PNG }, { "uri": "../my%20tex.png" }],
        "samplers": [{ "wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729 }],
        "textures": [{ "source": 0 }, { "source": 0 }, { "source": 1, "sampler": 0 }],
        "materials": [{
            "pbrMetallicRoughness": {
                "baseColorFactor": [0.214, 0, 1, 0.5],
                "baseColorTexture": { "index": 0 },
                "metallicRoughnessTexture": { "index": 0 },
            },
            "emissiveTexture": { "index": 1 },
            "normalTexture": { "index": 2, "extensions": { "KHR_texture_transform": transform } },
            "emissiveFactor": [1, 0, 0],
            "alphaMode": "MASK",
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4.954 } },
        }],
    }))
}

#[test]
fn a_file_without_materials_has_the_default_one() {
    let imported = File::quad(json!({})).import();
    let default = material(&imported, ":mat[0]");
    assert_eq!(
        (default.base_color_factor, default.metallic_factor),
        ([1.0; 4], 1.0)
    );
    assert!(imported.part::<Model>("").unwrap().materials.is_empty());
    assert_eq!(textured().mesh().surfaces[0].material.as_ref().unwrap(), &1);
}

#[test]
fn an_embedded_picture_is_decoded_once_for_each_colour_space() {
    let imported = textured().import();
    let image = |suffix| imported.part::<Image>(suffix).unwrap();
    assert!(image(":tex[0]").is(&image(":tex[1]")));
    assert_eq!(image(":tex[0]").space, ColorSpace::Srgb);
    assert_eq!(image(":linear[0]").space, ColorSpace::Linear);
    let material = material(&imported, ":mat[0]");
    assert_eq!(material.emissive_texture.path, format!("{PATH}:tex[0]"));
    assert_eq!(
        material.metallic_roughness_texture.path,
        format!("{PATH}:linear[0]")
    );
}

#[test]
fn an_external_picture_is_named_and_not_read() {
    let imported = textured().import();
    let path = "res://my tex.png:linear";
    let mentions = imported.mentions.iter().map(|it| (&*it.path, it.kind));
    assert_eq!(Vec::from_iter(mentions), [(path, Kind::Image)]);
    assert_eq!(
        imported.part::<Model>("").unwrap().texture_path(2),
        Some(path)
    );
    assert!(imported.part::<Image>(":tex[2]").is_none());

    let slot = material(&imported, ":mat[0]").normal_texture;
    assert_eq!((&*slot.path, slot.uv_set), (path, UvSet::Second));
    assert_eq!(
        (slot.offset, slot.rotation, slot.scale),
        ([0.5, 0.0], 1.0, [2.0, 3.0])
    );
    assert_eq!(slot.sampler.wrap, [Wrap::Clamp, Wrap::Mirror]);
    assert_eq!(
        (slot.sampler.magnify, slot.sampler.mipmaps),
        (Some(Filter::Nearest), None)
    );
}

#[test]
fn unlit_and_glossy_materials_are_converted() {
    let glossy = |diffuse: f32, specular: f32| {
        let (diffuse, specular) = ([diffuse, 0.0, 0.0, 1.0], [specular; 3]);
        json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": {
            "diffuseFactor": diffuse, "specularFactor": specular, "glossinessFactor": 0.75,
        }}})
    };
    let unlit = json!({ "extensions": { "KHR_materials_unlit": {} } });
    let imported =
        File::new(json!({ "materials": [unlit, glossy(0.8, 0.04), glossy(0.0, 0.9)] })).import();
    assert_eq!(material(&imported, ":mat[0]").shading, Shading::Unlit);
    for (suffix, wanted) in [(":mat[1]", [0.8, 0.0, 0.25]), (":mat[2]", [0.9, 1.0, 0.25])] {
        let it = material(&imported, suffix);
        assert_near(
            [
                it.base_color_factor[0],
                it.metallic_factor,
                it.roughness_factor,
            ],
            wanted,
        );
    }
}

#[test]
fn pmat_text_reads_back_in_srgb() {
    let assets = textured().assets();
    let text = material_to_pmat(&assets, PATH, 0).unwrap();
    let read = Import::alone(perro_material::import, "res://a.pmat", text.as_bytes()).unwrap();
    assert!(read.warnings.is_empty(), "{:?}", read.warnings);
    let material = material(&read, "");
    assert_near(material.base_color_factor, [0.5, 0.0, 1.0, 0.5]);
    assert_near(material.emissive_factor, [2.0, 0.0, 0.0]);
    assert_eq!(material.alpha_mode, AlphaMode::Mask);
    assert_eq!(material.normal_texture.path, "res://my tex.png:linear");
    let error = material_to_pmat(&assets, PATH, 1).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("`{PATH}` has no material 1; it has 1")
    );
}

#[test]
fn a_picture_without_an_images_extension_is_taken_in() {
    let mut file = textured();
    file.json["images"][1]["uri"] = "wall.jfif".into();
    let bytes = crate::uri::data(PNG).unwrap().unwrap();
    file.others.insert("res://ship/wall.jfif".into(), bytes);
    let imported = file.import();
    assert!(imported.mentions.is_empty() && imported.part::<Image>(":tex[2]").is_some());
}
