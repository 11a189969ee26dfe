//! A model's material as `.pmat` text.

use perro_assets::Assets;
use perro_material::{AlphaMode, Material, Shading};
use perro_math::srgb;

use crate::{ConvertError, Model, quoted};

/// The text of the material `index` of the model at `path`. Textures are named by their paths;
/// `.pmat` has no keys for their samplers, UV sets or transforms.
pub fn material_to_pmat(assets: &Assets, path: &str, index: usize) -> Result<String, ConvertError> {
    let count = Model::load(assets, path)?.materials.len();
    ConvertError::check_index(path, "material", index, count)?;
    let material = crate::part::<Material>(assets, path, "mat", index)?.to_material();
    let is_lit = material.shading != Shading::Unlit;

    let mut text = String::new();
    let mut key = |key: &str, value: String| text += &format!("{key} = {value}\n");
    let color = |rgb: [f32; 3]| {
        let [red, green, blue] = if material.linear_factors {
            rgb.map(srgb::from_linear_precisely)
        } else {
            rgb
        };
        format!("{red}, {green}, {blue}")
    };
    let [red, green, blue, alpha] = material.base_color_factor;
    let mode = match material.alpha_mode {
        AlphaMode::Opaque => "OPAQUE",
        AlphaMode::Mask => "MASK",
        AlphaMode::Blend => "BLEND",
    };
    key("type", quoted(if is_lit { "standard" } else { "unlit" }));
    key(
        "base_color_factor",
        format!("({}, {alpha})", color([red, green, blue])),
    );
    key(
        "emissive_factor",
        format!("({})", color(material.emissive_factor)),
    );
    key("alpha_mode", quoted(mode));
    key("alpha_cutoff", material.alpha_cutoff.to_string());
    key("double_sided", material.double_sided.to_string());
    if is_lit {
        key("roughness_factor", material.roughness_factor.to_string());
        key("metallic_factor", material.metallic_factor.to_string());
        key(
            "occlusion_strength",
            material.occlusion_strength.to_string(),
        );
        key("normal_scale", material.normal_scale.to_string());
    }
    let slots = [
        ("base_color_texture", &material.base_color_texture),
        (
            "metallic_roughness_texture",
            &material.metallic_roughness_texture,
        ),
        ("normal_texture", &material.normal_texture),
        ("occlusion_texture", &material.occlusion_texture),
        ("emissive_texture", &material.emissive_texture),
    ];
    for (name, slot) in slots.iter().filter(|(_, slot)| !slot.path.is_empty()) {
        key(name, quoted(&slot.path));
    }
    Ok(text)
}
